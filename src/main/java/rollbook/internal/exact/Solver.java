package rollbook.internal.exact;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Answers programs exactly. One solver serves a whole sweep, and shares work between its runs. */
public final class Solver {
  private final Limits limits;
  private final OddsCache earlierRuns;

  public Solver(Limits limits) {
    this.limits = limits;
    this.earlierRuns = new OddsCache(limits.exactBytes() / 8);
  }

  /**
   * One answer for each question, in order. One that needs trials, or that is over the budget, is
   * unanswered.
   *
   * @param overBudget null if all fitted; else why not, as a clause such as "its loop has too many
   *     states"
   * @param culprit the roll or loop that was too large, if one is to blame
   */
  public record Result(List<Answer> answers, @Nullable String overBudget, @Nullable Span culprit) {}

  /**
   * Throws a {@link Refusal} when a trial can fail, with the chance of that.
   *
   * @param work the budget of steps; what fits in it is the same on every machine
   */
  public Result solve(Program program, long work, Monitor monitor) {
    return DeepStack.call(() -> solveHere(program, work, monitor));
  }

  private Result solveHere(Program program, long work, Monitor monitor) {
    Budget budget = new Budget(work, limits.exactBytes(), monitor);
    OddsFinder trial = new OddsFinder(program, limits, budget, earlierRuns);
    int waiting = 0;
    for (Question question : program.questions()) {
      waiting += question.needsTrials() ? 0 : 1;
    }
    List<Answer> answers = new ArrayList<>();
    OverBudget first = null;
    for (Question question : program.questions()) {
      QuestionSolver inquiry = new QuestionSolver(trial, question);
      // A question may take most of what is left, but never all that the later ones have.
      long left = work - budget.spent();
      waiting -= question.needsTrials() ? 0 : 1;
      budget.stopAt(budget.spent() + (waiting == 0 ? left : left / 4 * 3));
      try {
        answers.add(question.ask().accept(inquiry));
      } catch (OverBudget e) {
        first = first == null ? e : first;
        answers.add(inquiry.unanswered(e.reason()));
      }
    }
    return first == null
        ? new Result(answers, null, null)
        : new Result(answers, first.reason(), first.culprit());
  }
}
