package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * A question, as it stands after {@code show} or {@code expect}, or in braces.
 *
 * @param number the P of a percentile or the N of first; else null
 * @param values several only for a distribution or first
 */
public record Query(
    Kind kind,
    @Nullable Expression number,
    List<Expression> values,
    @Nullable Expression given,
    Span span) {
  /** What is asked, with the words that ask it. */
  public enum Kind {
    CHANCE("chance of"),
    TIMES("times"),
    MEAN("mean of"),
    VARIANCE("variance of"),
    DEVIATION("standard deviation of"),
    MEDIAN("median of"),
    PERCENTILE("percentile"),
    MODE("mode of"),
    DISTRIBUTION("distribution of"),
    FIRST("first"),
    WAYS("ways to");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }
}
