package rollbook.internal.parse.fix;

import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL_WORD;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.Vocabulary;
import rollbook.internal.parse.generated.ProseLexer;
import rollbook.internal.parse.grammar.FileNames;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.NumberWords;

/** Finds the one word of a faulty statement whose correction mends it. */
public final class Misspellings {
  /** The error of `NAME if C` where nothing reads the name, which may be a slip for an ending. */
  public static final String UNREAD_EVENT = "unread-event";

  private static final List<String> TALLIES = List.of("damage", "score", "payout");

  /** With another first letter these are other words: heals, line, sin. */
  private static final Pattern RHYMING = Pattern.compile("(deal|score|pay|cost)s?|win|lose|tie");

  /** One of these for another is another meaning, and no slip. */
  private static final Set<String> JOINING =
      Set.of("in", "is", "of", "or", "and", "nor", "xor", "nand", "not", "no");

  private final FileNames names;
  private final Set<String> fileWords = new LinkedHashSet<>(TALLIES);
  private final Set<String> known = new LinkedHashSet<>(Vocabulary.words());

  /** The words of sentences. There are so many that they only mend text which was not read. */
  private final Set<String> prose = new LinkedHashSet<>();

  /** A word, and one that it may be a slip for. */
  private record Slip(Lexeme token, String word, int distance) {}

  public Misspellings(List<StatementText> statements) {
    names = new FileNames(statements, List.of(), Limits.STANDARD);
    for (StatementText statement : statements) {
      statement.tokens().stream().filter(names::sets).forEach(name -> fileWords.add(name.word()));
    }
    IntStream.rangeClosed(0, 20).forEach(n -> known.add(NumberWords.count(BigDecimal.valueOf(n))));
    known.addAll(fileWords);
    for (int type = 1; type <= ProseLexer.VOCABULARY.getMaxTokenType(); type++) {
      String quoted = ProseLexer.VOCABULARY.getLiteralName(type);
      if (quoted != null && quoted.matches("'[a-z]{4,}'")) {
        prose.add(quoted.replace("'", ""));
      }
    }
  }

  /** The error with a fix for each nearest word that mends the statement; null if none does. */
  public @Nullable Diagnostic offer(Diagnostic error, StatementText statement, Rereader rereader) {
    List<Slip> mending = new ArrayList<>();
    for (Slip slip : slips(error, statement)) {
      boolean asNear = mending.isEmpty() || rank(mending.get(0)) == rank(slip);
      if (asNear
          && mending.stream().noneMatch(other -> isSameWord(slip, other))
          && (slip.token.is(WORD) || Fragments.parses(mended(statement, slip)))
          && rereader.faults(statement.span(), new Edit(slip.token.span(), slip.word)) == 0) {
        mending.add(slip);
      }
    }
    if (mending.isEmpty()) {
      return null;
    }
    List<Fix> fixes = new ArrayList<>();
    for (Slip slip : mending) {
      String inPlace =
          fileWords.contains(slip.word) && !Keywords.words().contains(slip.word)
              ? ""
              : " Write `" + mended(statement, slip) + "`.";
      fixes.add(
          new Fix(
              "Did you mean `" + slip.word + "`?" + inPlace,
              List.of(new Edit(slip.token.span(), slip.word)),
              mending.size() == 1 && isCertain(slip, error, statement.tokens())));
    }
    if (error.code().equals(UNREAD_EVENT)) {
      error.remedies().stream()
          .filter(fix -> !fix.advice().startsWith("Did you mean"))
          .forEach(fixes::add);
      return error.offering(fixes);
    }
    Span place = mending.get(0).token.span();
    return (place.equals(error.span()) && !Rereader.isUnread(error)
            ? error
            : Diagnostic.error("misspelt", place, "`" + place.text() + "` has no meaning here."))
        .offering(fixes);
  }

  /** Whether both correct one token to the same word, but for a plural. */
  private static boolean isSameWord(Slip one, Slip other) {
    return one.token.equals(other.token)
        && (one.word.equals(other.word + "s") || other.word.equals(one.word + "s"))
        && one.word.matches("(deal|score|pay|cost|cancel|pair|triple|set|even|odd)s?");
  }

  /** The nearest first, and of those first the ones of words that have no meaning at all. */
  private int rank(Slip slip) {
    return 3 * slip.distance + (!slip.token.is(WORD) ? 2 : known.contains(slip.word) ? 0 : 1);
  }

  private List<Slip> slips(Diagnostic error, StatementText statement) {
    Span place = Objects.requireNonNull(error.span());
    List<Slip> slips = new ArrayList<>();
    for (Lexeme token : statement.tokens()) {
      String typed = token.span().text().toLowerCase(Locale.ROOT);
      boolean blamed =
          Rereader.isUnread(error)
              || ((token.is(WORD) || error.code().equals("unknown-name"))
                  && place.start() <= token.span().start()
                  && token.span().end() <= place.end());
      if (!Character.isLetter(typed.charAt(0))
          || token.is(NOTATION)
          || names.sets(token)
          || !blamed) {
        continue;
      }
      DamerauLevenshteinDistance within =
          new DamerauLevenshteinDistance(typed.length() < 6 ? 1 : 2);
      Set<String> words = new LinkedHashSet<>(known);
      if (Rereader.isUnread(error) && token.is(WORD) && !prose.contains(typed)) {
        words.addAll(prose);
      }
      for (String word : words) {
        int distance =
            Math.abs(word.length() - typed.length()) > 2 ? -1 : within.apply(typed, word);
        // Any one letter is one slip from another.
        if (distance > 0
            && word.length() > 1
            && !(JOINING.contains(typed) && JOINING.contains(word))
            && (typed.length() > 2 || !fileWords.contains(word))) {
          slips.add(new Slip(token, word, distance));
        }
      }
    }
    slips.sort(Comparator.comparingInt(this::rank));
    return slips;
  }

  private static String mended(StatementText statement, Slip slip) {
    String text = statement.span().text();
    int start = statement.span().start();
    return text.substring(0, slip.token.span().start() - start)
        + slip.word
        + text.substring(slip.token.span().end() - start);
  }

  /** Whether the word cannot well be another that its writer meant: `fire` is not `five`. */
  private boolean isCertain(Slip slip, Diagnostic error, List<Lexeme> tokens) {
    String typed = slip.token.word();
    if (slip.distance > 1
        || typed.length() == 1
        || !slip.token.is(WORD)
        || prose.contains(typed)
        || (typed.charAt(0) != slip.word.charAt(0)
            && typed.length() == slip.word.length()
            && typed.charAt(1) == slip.word.charAt(1)
            && RHYMING.matcher(slip.word).matches())) {
      return false;
    } else if (!known.contains(slip.word)) {
      return typed.length() > 6;
    } else if (error.code().equals(UNREAD_EVENT)) {
      // `wni` and `wn`, but not `wind`.
      return typed.length() <= slip.word.length()
          && typed.chars().allMatch(letter -> slip.word.indexOf(letter) >= 0);
    } else if (fileWords.contains(slip.word)) {
      return Math.max(slip.word.length(), typed.length()) > 4
          && typed.chars().noneMatch(Character::isDigit);
    }
    Lexeme next = Tokens.at(tokens, tokens.indexOf(slip.token) + 1);
    return next.is(PLURAL, PLURAL_WORD, OF)
        || (NumberWords.value(slip.word) < 0
            && (Rereader.isUnread(error)
                || slip.word.length() > 4
                || tokens.get(0).equals(slip.token)));
  }
}
