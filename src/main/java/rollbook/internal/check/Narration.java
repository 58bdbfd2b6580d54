package rollbook.internal.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Program;
import rollbook.internal.core.Shown;

/**
 * A rule file lowered to tell one trial.
 *
 * @param choices null unless the program has some, which must be made before it can run
 * @param ending each name that matters, the outcome, and, if only they roll, the questions' values;
 *     for an example, last, its {@link #CLAIM}
 */
public record Narration(Program program, @Nullable DecisionProblem choices, List<Shown> ending) {
  /** The label of the truth that an example says it gives. No name can be spelled so. */
  public static final String CLAIM = "(gives)";
}
