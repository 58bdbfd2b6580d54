package rollbook.internal.check;

import java.util.List;
import rollbook.internal.core.Program;
import rollbook.internal.core.Shown;

/**
 * A rule file lowered to tell one trial.
 *
 * @param ending each name that matters, the outcome, and, if only they roll, the questions' values;
 *     for an example, last, its {@link #CLAIM}
 */
public record Narration(Program program, List<Shown> ending) {
  /** The label of the truth that an example says it gives. No name can be spelled so. */
  public static final String CLAIM = "(gives)";
}
