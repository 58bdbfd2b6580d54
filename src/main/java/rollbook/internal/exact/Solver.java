package rollbook.internal.exact;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;

/** Answers programs exactly. One solver serves a whole sweep, and shares work between its runs. */
public final class Solver {
  public Solver(Limits limits) {}

  /**
   * One answer for each question, in order. One that needs trials, or that is over the budget, is
   * unanswered.
   *
   * @param overBudget null if all fitted; else why not, as a clause such as "its loop has too many
   *     states"
   */
  public record Result(List<Answer> answers, @Nullable String overBudget) {}

  /**
   * Throws a {@link Refusal} when a trial can fail, with the chance of that.
   *
   * @param work the budget of steps; what fits in it is the same on every machine
   */
  public Result solve(Program program, long work, Monitor monitor) {
    throw new UnsupportedOperationException();
  }
}
