package rollbook.internal.parse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.fix.BlockLayout;
import rollbook.internal.parse.fix.FalseFriends;
import rollbook.internal.parse.fix.HabitSearch;
import rollbook.internal.parse.fix.Misspellings;
import rollbook.internal.parse.fix.QuotedEdits;
import rollbook.internal.parse.fix.Rereader;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Gives a file's errors the edits that mend them. Each edit is first tried in the writer's own
 * file, so none is offered that would be refused as nonsense.
 */
public final class Rewording {
  private static final int LONGEST_STATEMENT = 200;

  /** The errors that a program's layout causes. */
  private static final Set<String> OF_LAYOUT =
      Set.of("no-end", "stray-otherwise", "stray-end", "bracket");

  private final Source source;
  private final Rereader rereader;
  private final List<StatementText> statements;
  private @Nullable Misspellings misspellings;

  private Rewording(Source source, Function<Source, ?> reader) {
    this.source = source;
    this.rereader = new Rereader(reader);
    this.statements = rereader.affords(source) ? StatementText.split(source) : List.of();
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
          : Refusal.of(new Rewording(source, reader).improve(refusal.diagnostics()));
    }
  }

  private List<Diagnostic> improve(List<Diagnostic> diagnostics) {
    List<Diagnostic> misread = statements.isEmpty() ? List.of() : FalseFriends.in(source);
    if (!misread.isEmpty()) {
      // Mending the rest would let these lines run, with a meaning that was not meant.
      return misread;
    }
    Diagnostic layout = layout(diagnostics);
    if (layout != null) {
      // Until the blocks are known, the other errors are noise.
      return List.of(layout);
    }
    List<Diagnostic> improved = new ArrayList<>();
    Set<Integer> tried = new HashSet<>();
    Set<Integer> reworded = new HashSet<>();
    for (Diagnostic diagnostic : diagnostics) {
      int index = statementOf(diagnostic);
      if (index < 0 || !rereader.affords(source)) {
        improved.add(diagnostic);
        continue;
      }
      Diagnostic advice =
          Rereader.mayBeGuessed(diagnostic) && tried.add(index) ? advice(diagnostic, index) : null;
      if (advice != null) {
        improved.add(advice);
        reworded.add(index);
      } else if (!reworded.contains(index)) {
        StatementText statement = statements.get(index);
        Diagnostic slip =
            diagnostic.code().equals(Misspellings.UNREAD_EVENT)
                ? slip(diagnostic, statement)
                : null;
        improved.add(
            QuotedEdits.attach(slip == null ? diagnostic : slip, statement.span(), rereader));
      }
    }
    return improved;
  }

  private @Nullable Diagnostic layout(List<Diagnostic> diagnostics) {
    for (Diagnostic error : diagnostics) {
      if (statementOf(error) >= 0
          && (Rereader.isUnread(error) || OF_LAYOUT.contains(error.code()))) {
        return new BlockLayout(source).offer(error);
      }
    }
    return null;
  }

  /** The index of the short statement that an error is in; -1 for any other diagnostic. */
  private int statementOf(Diagnostic diagnostic) {
    Span place = diagnostic.span();
    if (place == null || !diagnostic.isError() || !place.source().equals(source)) {
      return -1;
    }
    for (int index = 0; index < statements.size(); index++) {
      Span span = statements.get(index).span();
      if (span.start() <= place.start() && place.start() < span.end()) {
        return span.end() - span.start() > LONGEST_STATEMENT ? -1 : index;
      }
    }
    return -1;
  }

  private @Nullable Diagnostic advice(Diagnostic error, int index) {
    if (error.remedies().stream().anyMatch(fix -> !fix.edits().isEmpty())) {
      return null;
    }
    StatementText statement = statements.get(index);
    HabitSearch habits = new HabitSearch(statement.span(), rereader);
    if (!habits.mends()
        && index > 0
        && statement.tokens().get(0).says("add", "subtract")
        && statements.get(index - 1).tokens().get(0).says("roll")) {
      // A bonus on the line below its roll.
      habits = new HabitSearch(statements.get(index - 1).span().to(statement.span()), rereader);
    }
    Diagnostic reworded = habits.offer();
    if (habits.mends() && isCertain(reworded)) {
      return reworded;
    }
    Diagnostic slip = slip(error, statement);
    // Text that was not read at all may settle for a wording whose errors have advice of their own.
    boolean fits = habits.mends() || (slip == null && Rereader.isUnread(error));
    return fits && !isCertain(slip) ? reworded : slip;
  }

  private @Nullable Diagnostic slip(Diagnostic error, StatementText statement) {
    if (misspellings == null) {
      misspellings = new Misspellings(statements);
    }
    return misspellings.offer(error, statement, rereader);
  }

  private static boolean isCertain(@Nullable Diagnostic error) {
    return error != null && error.remedies().get(0).certain();
  }
}
