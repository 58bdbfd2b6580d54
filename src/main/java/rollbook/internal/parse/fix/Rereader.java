package rollbook.internal.parse.fix;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Tries a wording in the writer's own file, within one budget for all the file's mistakes. */
public final class Rereader {
  /** The faults of a wording that is not understood, or was not tried. */
  static final int NONSENSE = Integer.MAX_VALUE;

  /** How many characters may be read again for one refusal, and the least that one try counts. */
  private static final int BUDGET = 500_000;

  private static final int LEAST_COST = 2000;

  /** Each try works out the file's other errors anew, and one takes as long as this much text. */
  private static final int ERROR_COST = 200;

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
          "which-branch",
          "unknown-name",
          "not-callable",
          "arguments",
          "bare-face",
          "no-dice");

  /** The other errors that guesswork causes. Any that is not listed keeps its own advice. */
  private static final Set<String> UNFOUND =
      Set.of("no-roll", "no-such-face", "not-constant", "described-dice", "stray-end");

  private final Function<Source, ?> reader;
  private int budget = BUDGET;

  /** Takes what parses and checks a text, and throws a {@link Refusal} for a faulty one. */
  public Rereader(Function<Source, ?> reader) {
    this.reader = reader;
  }

  public static boolean isUnread(Diagnostic error) {
    return UNREAD.contains(error.code());
  }

  /** Whether other words than the error's own advice may be what was meant. */
  public static boolean mayBeGuessed(Diagnostic error) {
    return isUnread(error) || MISREAD.contains(error.code()) || UNFOUND.contains(error.code());
  }

  /** Charges for looking at one more statement of a source; false once nothing is left. */
  public boolean affords(Source source) {
    budget -= LEAST_COST;
    return budget > 0 && source.text().length() <= BUDGET / 10;
  }

  /** How many errors a statement has after an edit inside it. */
  int faults(Span statement, Edit edit) {
    Source source = statement.source();
    budget -= Math.max(LEAST_COST, source.text().length());
    if (budget < 0) {
      return NONSENSE;
    }
    Source edited = source.edited(source.name(), Edit.apply(source, List.of(edit)));
    int end = statement.end() + edited.text().length() - source.text().length();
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
            && place.start() < end
            && !found.code().equals("no-end")) {
          if (isUnread(found) || MISREAD.contains(found.code())) {
            return NONSENSE;
          }
          faults++;
        }
      }
      return faults;
    }
  }
}
