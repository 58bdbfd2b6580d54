package rollbook.internal.engine;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Applies every fix that has one meaning, again and again, until none is left. */
public final class Mender {
  private static final int MOST_ROUNDS = 30;

  /**
   * What mending made of a text.
   *
   * @param applied the errors that were mended, in order, each with just the fix that did it
   * @param left the errors and warnings of the mended text
   */
  public record Mended(Source source, List<Diagnostic> applied, List<Diagnostic> left) {
    public boolean runs() {
      return left.stream().noneMatch(Diagnostic::isError);
    }
  }

  private Mender() {}

  public static Mended mend(Source faulty, Rules.Reach reach, Limits limits) {
    Source source = faulty;
    List<Diagnostic> applied = new ArrayList<>();
    for (int round = 0; ; round++) {
      List<Diagnostic> left = diagnostics(source, reach, limits);
      List<Edit> edits = new ArrayList<>();
      for (Diagnostic error : round < MOST_ROUNDS ? left : List.<Diagnostic>of()) {
        for (Fix fix : error.remedies()) {
          if (error.isError() && fix.certain() && fits(fix, source, edits)) {
            edits.addAll(fix.edits());
            applied.add(error.offering(List.of(fix)));
          }
        }
      }
      if (edits.isEmpty()) {
        return new Mended(source, List.copyOf(applied), left);
      }
      source = source.edited(source.name(), Edit.apply(source, edits));
    }
  }

  private static List<Diagnostic> diagnostics(Source source, Rules.Reach reach, Limits limits) {
    try {
      return Rules.load(source, reach, limits).warnings();
    } catch (Refusal refusal) {
      return refusal.diagnostics();
    }
  }

  /** Whether the fix edits this source alone, and nothing that is edited already. */
  private static boolean fits(Fix fix, Source source, List<Edit> taken) {
    for (Edit edit : fix.edits()) {
      Span span = edit.span();
      if (!span.source().equals(source)
          || taken.stream()
              .anyMatch(
                  other ->
                      other.span().start() <= span.end() && span.start() <= other.span().end())) {
        return false;
      }
    }
    return true;
  }
}
