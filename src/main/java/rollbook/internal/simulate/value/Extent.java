package rollbook.internal.simulate.value;

import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Interval;

/**
 * Bounds on a number, or on the faces and the size of a pool.
 *
 * @param fewest the dice that a pool surely has; 0 for a number
 * @param most the dice that it may have; 0 for a number
 */
public record Extent(Interval values, long fewest, long most) {
  public static final Extent NO_DICE = of(Interval.EMPTY);

  public static Extent of(Interval values) {
    return new Extent(values, 0, 0);
  }

  /** Whether there are at most so many whole numbers in an interval. */
  public static boolean spansAtMost(Interval values, long count) {
    long width = values.high() - values.low();
    return values.isBounded() && width >= 0 && width < count;
  }

  public Extent sized(long least, long greatest) {
    return new Extent(values, Math.min(least, greatest), greatest);
  }

  public boolean covers(Extent other) {
    return values.covers(other.values) && fewest <= other.fewest && most >= other.most;
  }

  public Extent join(Extent other) {
    return new Extent(
        values.join(other.values), Math.min(fewest, other.fewest), Math.max(most, other.most));
  }

  /** Leaps past each end that the other passes, so that a loop's bounds soon stop growing. */
  public Extent widen(Extent other, long mostDice) {
    Interval both = values.join(other.values);
    return new Extent(
        both.isEmpty() || values.isEmpty()
            ? both
            : new Interval(
                both.low() < values.low() ? Long.MIN_VALUE : values.low(),
                both.high() > values.high() ? leap(both.high()) : values.high()),
        other.fewest < fewest ? 0 : fewest,
        other.most > most ? Math.min(leap(other.most), mostDice) : most);
  }

  /** The stops are numbers of dice that common histograms can just hold. */
  private static long leap(long past) {
    return past <= 6 ? 6 : past <= 14 ? 14 : past <= 30 ? 30 : Long.MAX_VALUE;
  }

  /** Of the sum of all the dice. */
  public Interval sum() {
    return values.isEmpty()
        ? Interval.ZERO
        : values.apply(BinaryOp.MULTIPLY, new Interval(fewest, most));
  }
}
