package rollbook.internal.core;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * A line that asks how an answer comes about. Its expressions are evaluated when a trial ends.
 *
 * @param value what a sample space has in each cell, a bare tree at each leaf, or a mean or a
 *     distribution is of
 * @param condition where it holds, outcomes are marked or their chances added
 * @param given evaluated first; where it is 0 nothing more is
 * @param names the trial's variables, after which its dice may be called
 */
public record WorkingQuestion(
    String label,
    Form form,
    @Nullable Shown value,
    @Nullable Shown condition,
    @Nullable Shown given,
    List<Shown> names,
    Span span) {
  /** What is shown. */
  public enum Form {
    SAMPLE_SPACE,
    TREE,
    /** The lines that lead to a chance. */
    CHANCE,
    MEAN,
    DISTRIBUTION
  }
}
