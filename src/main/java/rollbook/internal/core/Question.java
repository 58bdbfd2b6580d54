package rollbook.internal.core;

import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * A question about many trials. Its expressions are evaluated when a trial ends, and dice in them
 * are rolled afresh for it.
 *
 * @param given evaluated first; where it is 0 the trial is discarded and nothing more is evaluated
 */
public record Question(String label, Ask ask, @Nullable Expr given, Span span) {
  /** Whether only a simulation can answer it. */
  public boolean needsTrials() {
    return ask instanceof Times || ask instanceof First;
  }

  /** The value whose mean, or total, is asked for; null if anything else is. */
  public @Nullable Expr averaged() {
    return ask instanceof Chance chance
        ? chance.condition()
        : ask instanceof Times times
            ? times.condition()
            : ask instanceof Mean mean ? mean.value() : null;
  }

  /** What is asked. */
  public sealed interface Ask {
    <R> R accept(Visitor<R> visitor);

    /** One method for each kind, so that a new kind does not compile until it is handled. */
    interface Visitor<R> {
      R visitChance(Chance chance);

      R visitTimes(Times times);

      R visitMean(Mean mean);

      R visitSpread(Spread spread);

      R visitQuantile(Quantile quantile);

      R visitMode(Mode mode);

      R visitDistribution(Distribution distribution);

      R visitFirst(First first);

      R visitWays(Ways ways);

      R visitCompare(Compare compare);
    }
  }

  /** The share of trials in which a condition is 1. */
  public record Chance(Expr condition) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitChance(this);
    }
  }

  /** The number of simulated trials in which a condition is 1. */
  public record Times(Expr condition) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTimes(this);
    }
  }

  /** The mean of a number. */
  public record Mean(Expr value) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMean(this);
    }
  }

  /** The variance of a number, or with {@code root} its standard deviation. */
  public record Spread(Expr value, boolean root) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSpread(this);
    }
  }

  /**
   * The least value that occurs and at which the share of values up to it reaches the given one.
   */
  public record Quantile(Expr value, BigFraction share, boolean median) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitQuantile(this);
    }
  }

  /** The least of the likeliest values. */
  public record Mode(Expr value) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMode(this);
    }
  }

  /**
   * The table of one value, or the joint table of several. A pool has a row for each sorted hand.
   */
  public record Distribution(List<Shown> columns) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDistribution(this);
    }
  }

  /** The values in the first simulated trials that are not discarded. None is a pool. */
  public record First(int count, List<Shown> columns) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFirst(this);
    }
  }

  /**
   * The combinations of the trial's one roll for which a condition holds. That roll is a top-level
   * assignment of the given dice (constant count and sides, equally likely faces, no suffix) to the
   * slot, and nothing else in the trial or the question rolls.
   */
  public record Ways(Expr condition, int slot, Expr.Dice dice) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitWays(this);
    }
  }

  /**
   * Whether the first condition is more, less or as likely as the second. The labels name them with
   * the inputs filled in.
   *
   * @param within the positive difference below which a simulation calls them equal
   */
  public record Compare(Shown first, Shown second, BigFraction within) implements Ask {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCompare(this);
    }
  }
}
