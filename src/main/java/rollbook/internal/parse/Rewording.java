package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.STRING;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Replaces the errors of a statement that was written by guesswork with the wording that works.
 * Each wording is first tried in the writer's own file, so none is offered that would be refused as
 * nonsense.
 */
public final class Rewording {
  private static final int LONGEST_STATEMENT = 200;
  private static final int LONGEST_CHAIN = 5;
  private static final int MOST_DRAFTS = 40;

  /** How many characters may be read again for one refusal, and the least that one try counts. */
  private static final int BUDGET = 500_000;

  private static final int LEAST_COST = 2500;

  /** Each try works out the file's other errors anew, and one takes as long as this much text. */
  private static final int ERROR_COST = 200;

  /** Stands for the first text in quotes, which no guess may look into. */
  private static final char FIRST_QUOTED = '\uE000';

  /** The errors of text that is not understood at all. */
  private static final Set<String> UNREAD = Set.of("syntax", "stray", "misspelt");

  /** The errors of text that was probably read as something that its writer never meant. */
  private static final Set<String> MISREAD =
      Set.of(
          "not-a-die",
          "type",
          "trigger",
          "chain",
          "ambiguous-faces",
          "reserved",
          "bracket",
          "which-branch");

  /** The other errors that guesswork causes. Any that is not listed keeps its own advice. */
  private static final Set<String> UNFOUND =
      Set.of(
          "unknown-name",
          "no-roll",
          "no-dice",
          "no-such-face",
          "bare-face",
          "not-callable",
          "arguments",
          "not-constant",
          "no-end");

  private final Function<Source, ?> reader;
  private final Map<Source, List<StatementText>> lines = new HashMap<>();
  private int budget = BUDGET;

  /** A statement after some guesses, which were applied in the order of their table. */
  private record Draft(String text, List<Integer> guesses, List<String> labels) {
    Draft then(int guess, Guess.Reading reading) {
      return new Draft(
          reading.wording(),
          Stream.concat(guesses.stream(), Stream.of(guess)).toList(),
          Stream.concat(labels.stream(), Stream.of(reading.label()))
              .filter(label -> !label.isEmpty())
              .toList());
    }
  }

  private Rewording(Function<Source, ?> reader) {
    this.reader = reader;
  }

  /**
   * What the reader makes of a source, or its refusal with better advice.
   *
   * @param reader parses and checks a text, and throws a {@link Refusal} for a faulty one
   */
  public static <T> T read(Source source, Function<Source, T> reader) {
    try {
      return reader.apply(source);
    } catch (Refusal refusal) {
      throw refusal.whileRunning()
          ? refusal
          : Refusal.of(new Rewording(reader).improve(refusal.diagnostics()));
    }
  }

  private List<Diagnostic> improve(List<Diagnostic> diagnostics) {
    List<Diagnostic> improved = new ArrayList<>();
    Set<StatementText> tried = new HashSet<>();
    Set<StatementText> reworded = new HashSet<>();
    for (Diagnostic diagnostic : diagnostics) {
      StatementText line = statementOf(diagnostic);
      if (line != null && mayBeGuessed(diagnostic.code()) && tried.add(line)) {
        Diagnostic advice = advice(line, UNREAD.contains(diagnostic.code()));
        if (advice != null) {
          improved.add(advice);
          reworded.add(line);
        }
      }
      if (!reworded.contains(line)) {
        improved.add(diagnostic);
      }
    }
    return improved;
  }

  private static boolean mayBeGuessed(String code) {
    return UNREAD.contains(code) || MISREAD.contains(code) || UNFOUND.contains(code);
  }

  private @Nullable StatementText statementOf(Diagnostic diagnostic) {
    Span place = diagnostic.span();
    if (place == null || !diagnostic.isError() || place.source().text().length() > BUDGET / 10) {
      return null;
    }
    Source source = place.source();
    for (StatementText line : lines.computeIfAbsent(source, StatementText::split)) {
      if (line.span().start() <= place.start() && place.start() < line.span().end()) {
        return line.span().end() - line.span().start() > LONGEST_STATEMENT ? null : line;
      }
    }
    return null;
  }

  /**
   * Finds the shortest chain of guesses that leaves the statement faultless.
   *
   * @param unread whether to settle for a wording whose remaining errors have advice of their own
   */
  private @Nullable Diagnostic advice(StatementText line, boolean unread) {
    if (budget <= 0) {
      return null;
    }
    budget -= LEAST_COST;
    List<String> quoted = new ArrayList<>();
    List<Draft> drafts = List.of(new Draft(masked(line, quoted), List.of(), List.of()));
    List<Draft> best = new ArrayList<>();
    int fewest = unread ? Integer.MAX_VALUE : 1;
    for (int length = 1; length <= LONGEST_CHAIN && fewest > 0; length++) {
      drafts = next(drafts);
      for (Draft draft : drafts) {
        int faults = faults(line.span(), unmasked(draft.text(), quoted));
        if (faults < fewest) {
          fewest = faults;
          best = new ArrayList<>(List.of(draft));
        } else if (faults == fewest
            && !best.isEmpty()
            && best.get(0).guesses().equals(draft.guesses())) {
          best.add(draft);
        }
      }
    }
    return best.isEmpty() ? null : offer(line.span(), best, quoted);
  }

  private static List<Draft> next(List<Draft> drafts) {
    List<Draft> next = new ArrayList<>();
    for (Draft draft : drafts) {
      int from =
          draft.guesses().isEmpty() ? 0 : draft.guesses().get(draft.guesses().size() - 1) + 1;
      for (int guess = from; guess < Guess.ALL.size() && next.size() < MOST_DRAFTS; guess++) {
        for (Guess.Reading reading : Guess.ALL.get(guess).reword(draft.text())) {
          if (!reading.wording().isEmpty() && !reading.wording().equals(draft.text())) {
            next.add(draft.then(guess, reading));
          }
        }
      }
    }
    return next;
  }

  /**
   * How many errors a wording has in the statement's place; the most there is, if it is nonsense.
   */
  private int faults(Span statement, String wording) {
    Source source = statement.source();
    String text =
        source.text().substring(0, statement.start())
            + wording
            + source.text().substring(statement.end());
    budget -= Math.max(LEAST_COST, text.length());
    if (budget < 0) {
      return Integer.MAX_VALUE;
    }
    Source edited = source.edited(source.name(), text);
    try {
      Objects.requireNonNull(reader.apply(edited));
      return 0;
    } catch (Refusal refusal) {
      budget -= ERROR_COST * refusal.diagnostics().size();
      int faults = 0;
      for (Diagnostic found : refusal.diagnostics()) {
        Span place = found.span();
        if (found.isError()
            && place != null
            && place.source().equals(edited)
            && place.start() >= statement.start()
            && place.start() < statement.start() + wording.length()) {
          if (isNonsense(found)) {
            return Integer.MAX_VALUE;
          }
          faults++;
        }
      }
      return faults;
    }
  }

  /** An unknown name is a word that no guess explained, unless it is a slip for a known one. */
  private static boolean isNonsense(Diagnostic error) {
    return UNREAD.contains(error.code())
        || MISREAD.contains(error.code())
        || (error.code().equals("unknown-name")
            && error.fixes().stream().noneMatch(fix -> fix.startsWith("Did you mean")));
  }

  private static Diagnostic offer(Span statement, List<Draft> readings, List<String> quoted) {
    String message =
        readings.get(0).guesses().stream()
            .map(guess -> Guess.ALL.get(guess).message())
            .distinct()
            .collect(Collectors.joining(" "));
    List<String> fixes = new ArrayList<>();
    for (Draft draft : readings) {
      String verb =
          draft.labels().isEmpty() ? "Write" : String.join("; ", draft.labels()) + ", write";
      fixes.add(unmasked(verb + " `" + draft.text() + "`.", quoted));
    }
    return Diagnostic.error("syntax", statement, message, fixes.toArray(String[]::new));
  }

  /** The statement on one line, without comments, and with one letter for each text in quotes. */
  private static String masked(StatementText line, List<String> quoted) {
    StringBuilder text = new StringBuilder();
    Lexeme before = null;
    for (Lexeme token : line.tokens()) {
      if (before != null && !before.touches(token)) {
        text.append(' ');
      }
      if (token.is(STRING)) {
        text.append('"').append((char) (FIRST_QUOTED + quoted.size())).append('"');
        quoted.add(token.word());
      } else {
        text.append(Scanner.plain(token.span().text()));
      }
      before = token;
    }
    return text.toString();
  }

  private static String unmasked(String text, List<String> quoted) {
    StringBuilder whole = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      int index = text.charAt(at) - FIRST_QUOTED;
      whole.append(index >= 0 && index < quoted.size() ? quoted.get(index) : text.charAt(at));
    }
    return whole.toString();
  }
}
