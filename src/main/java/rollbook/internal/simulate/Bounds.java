package rollbook.internal.simulate;

import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.UnaryOp;

/**
 * What a whole number, or each face of a pool, lies within. An end that might overflow stays at the
 * end of a long.
 *
 * @param size the most dice in a pool; 0 for a number
 */
record Bounds(long low, long high, long size) {
  static final Bounds ANY = of(Long.MIN_VALUE, Long.MAX_VALUE);
  static final Bounds ZERO = of(0, 0);
  static final Bounds TRUTH = of(0, 1);

  /** The empty pool. */
  static final Bounds NONE = of(Long.MAX_VALUE, Long.MIN_VALUE);

  static Bounds of(long low, long high) {
    return new Bounds(low, high, 0);
  }

  Bounds sized(long dice) {
    return new Bounds(low, high, dice);
  }

  /** Whether the operation that gave these bounds cannot have overflowed. */
  boolean fits() {
    return low > Long.MIN_VALUE && high < Long.MAX_VALUE;
  }

  /** Whether there are at most so many values from the lowest to the highest. */
  boolean spansAtMost(long values) {
    return low > high || difference(high, low) < values;
  }

  boolean covers(Bounds other) {
    return low <= other.low && high >= other.high && size >= other.size;
  }

  Bounds join(Bounds other) {
    return new Bounds(
        Math.min(low, other.low), Math.max(high, other.high), Math.max(size, other.size));
  }

  /** Leaps past each end that the other passes, so that a loop's bounds soon stop growing. */
  Bounds widen(Bounds other, long mostDice) {
    return new Bounds(
        other.low < low ? Long.MIN_VALUE : low,
        other.high > high ? leap(other.high) : high,
        other.size > size ? Math.min(leap(other.size), mostDice) : size);
  }

  /** The stops are numbers of dice that common histograms can just hold. */
  private static long leap(long past) {
    return past <= 6 ? 6 : past <= 14 ? 14 : past <= 30 ? 30 : Long.MAX_VALUE;
  }

  /** Of the sum of up to so many values. */
  Bounds sumOf(long count) {
    return of(product(Math.min(low, 0), count), product(Math.max(high, 0), count));
  }

  Bounds apply(UnaryOp op) {
    return switch (op) {
      case NEGATE -> ZERO.apply(BinaryOp.SUBTRACT, this);
      case ABS -> of(0, Math.max(high, difference(0, low)));
      default -> this;
    };
  }

  Bounds apply(BinaryOp op, Bounds right) {
    return switch (op) {
      case ADD -> of(sum(low, right.low), sum(high, right.high));
      case SUBTRACT -> of(difference(low, right.high), difference(high, right.low));
      case MULTIPLY -> times(right.low).join(times(right.high));
      case FLOOR_DIVIDE -> right.low > 0 ? over(right.low).join(over(right.high)) : ANY;
      case MOD -> right.low > 0 ? of(0, right.high - 1) : ANY;
      case MIN -> of(Math.min(low, right.low), Math.min(high, right.high));
      case MAX -> of(Math.max(low, right.low), Math.max(high, right.high));
      case DIVIDE, POWER -> ANY;
      default -> TRUTH;
    };
  }

  private Bounds times(long factor) {
    long one = product(low, factor);
    long other = product(high, factor);
    return of(Math.min(one, other), Math.max(one, other));
  }

  private Bounds over(long divisor) {
    return of(Math.floorDiv(low, divisor), Math.floorDiv(high, divisor));
  }

  static long sum(long left, long right) {
    long sum = left + right;
    return ((left ^ sum) & (right ^ sum)) < 0 ? end(left < 0) : sum;
  }

  private static long difference(long left, long right) {
    long difference = left - right;
    return ((left ^ right) & (left ^ difference)) < 0 ? end(left < 0) : difference;
  }

  static long product(long left, long right) {
    long high = Math.multiplyHigh(left, right);
    return high == (left * right) >> 63 ? left * right : end(high < 0);
  }

  private static long end(boolean negative) {
    return negative ? Long.MIN_VALUE : Long.MAX_VALUE;
  }
}
