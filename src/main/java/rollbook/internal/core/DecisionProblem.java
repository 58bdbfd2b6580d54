package rollbook.internal.core;

import java.util.List;
import java.util.Map;
import rollbook.internal.source.Span;

/**
 * A program that has {@link Stmt.Choice}s, with what they are for.
 *
 * @param names the slots that the rules name, each as a load
 * @param routineNames likewise for each routine
 */
public record DecisionProblem(
    Program program, Aim aim, List<Shown> names, Map<Routine, List<Shown>> routineNames) {
  /**
   * The mean that the player makes highest or lowest, and an opponent the reverse.
   *
   * @param label such as "chance of win"
   * @param value evaluated like a question's, when a trial ends
   * @param chance whether the value is a truth
   */
  public record Aim(String label, Expr value, boolean chance, boolean highest, Span span) {}
}
