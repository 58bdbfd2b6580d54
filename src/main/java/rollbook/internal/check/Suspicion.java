package rollbook.internal.check;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Statement;

/**
 * A warning that is due only if something is proved impossible.
 *
 * @param reached must be possible, so that nothing is said of a line that never runs; null if no
 *     such proof is needed
 */
public record Suspicion(Diagnostic warning, Probe impossible, @Nullable Probe reached) {
  /**
   * The event that, somewhere in a trial, a condition would come out otherwise if a part of it had
   * a fixed truth.
   *
   * @param before the statement at which it is looked at; null for the end of the trial
   * @param part the condition itself, or an operand of its {@code and} or {@code or}
   */
  public record Probe(
      @Nullable Statement before,
      @Nullable Expression given,
      Expression condition,
      Expression part,
      boolean fixed) {}
}
