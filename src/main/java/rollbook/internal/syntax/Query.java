package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * A question, as it stands after {@code show} or {@code expect}, or in braces.
 *
 * @param number the P of a percentile or the N of first, or the input that is searched; else null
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
    WAYS("ways to"),
    /** Arithmetic on answers. */
    NUMBER(""),
    /** The least value of an input that passes a test on answers. */
    LEAST("least"),
    GREATEST("greatest"),
    /** The value of an input that makes arithmetic on answers highest. */
    HIGHEST("with the highest"),
    LOWEST("with the lowest");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    /** Whether it is worked out from other answers, and not from trials. */
    public boolean isDerived() {
      return switch (this) {
        case NUMBER, LEAST, GREATEST, HIGHEST, LOWEST -> true;
        case CHANCE,
            TIMES,
            MEAN,
            VARIANCE,
            DEVIATION,
            MEDIAN,
            PERCENTILE,
            MODE,
            DISTRIBUTION,
            FIRST,
            WAYS ->
            false;
      };
    }

    public String words() {
      return words;
    }
  }
}
