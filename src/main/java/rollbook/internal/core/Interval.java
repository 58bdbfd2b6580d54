package rollbook.internal.core;

import java.util.function.LongBinaryOperator;

/**
 * Interval arithmetic: whole bounds, both included, on a number that may be a fraction. The ends of
 * a {@code long} stand for no bound, and a bound that would overflow becomes none.
 */
public record Interval(long low, long high) {
  public static final Interval ANY = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);
  public static final Interval EMPTY = new Interval(Long.MAX_VALUE, Long.MIN_VALUE);
  public static final Interval ZERO = of(0);
  public static final Interval TRUTH = new Interval(0, 1);

  public static Interval of(long value) {
    return new Interval(value, value);
  }

  public boolean isEmpty() {
    return low > high;
  }

  /** Whether both ends are bounds, so that the whole operation that gave it cannot overflow. */
  public boolean isBounded() {
    return low > Long.MIN_VALUE && high < Long.MAX_VALUE;
  }

  public boolean contains(long value) {
    return low <= value && value <= high;
  }

  public boolean covers(Interval other) {
    return other.isEmpty() || (low <= other.low && high >= other.high);
  }

  /** A bound on the absolute value. */
  public long magnitude() {
    return isEmpty() ? 0 : Math.max(high, product(low, -1));
  }

  /** The least interval that covers both. */
  public Interval join(Interval other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return new Interval(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** What lies in both. */
  public Interval meet(Interval other) {
    Interval both = new Interval(Math.max(low, other.low), Math.min(high, other.high));
    return both.isEmpty() ? EMPTY : both;
  }

  /** Bounds on the result, wherever the operator does not fail. */
  public Interval apply(UnaryOp op) {
    if (isEmpty()) {
      return EMPTY;
    }
    Interval negated = new Interval(product(high, -1), product(low, -1));
    return switch (op) {
      case NEGATE -> negated;
      case ABS -> new Interval(Math.max(0, Math.max(low, negated.low)), magnitude());
      case FLOOR, CEIL, WHOLE -> this;
      case NO_ROW, SECOND_PRIZE -> ZERO;
    };
  }

  /** Bounds on the result for whole operands, wherever the operator does not fail. */
  public Interval apply(BinaryOp op, Interval right) {
    return apply(op, right, true);
  }

  /** Likewise, for operands that may be fractions unless both are {@code whole}. */
  public Interval apply(BinaryOp op, Interval right, boolean whole) {
    if (isEmpty() || right.isEmpty()) {
      return EMPTY;
    }
    return switch (op) {
      case ADD -> plus(right);
      case SUBTRACT -> plus(right.apply(UnaryOp.NEGATE));
      case MULTIPLY -> corners(right, Interval::product);
      case DIVIDE -> over(right, whole, true);
      case FLOOR_DIVIDE -> over(right, whole, false);
      case MOD ->
          new Interval(
              right.low >= 0 ? 0 : sum(right.low, whole ? 1 : 0),
              right.high <= 0 ? 0 : sum(right.high, whole ? -1 : 0));
      case POWER -> power(right);
      case MIN -> new Interval(Math.min(low, right.low), Math.min(high, right.high));
      case MAX -> new Interval(Math.max(low, right.low), Math.max(high, right.high));
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> TRUTH;
    };
  }

  private Interval plus(Interval right) {
    return new Interval(
        Math.min(low, right.low) == Long.MIN_VALUE ? Long.MIN_VALUE : sum(low, right.low),
        Math.max(high, right.high) == Long.MAX_VALUE ? Long.MAX_VALUE : sum(high, right.high));
  }

  private Interval corners(Interval right, LongBinaryOperator op) {
    return of(op.applyAsLong(low, right.low))
        .join(of(op.applyAsLong(low, right.high)))
        .join(of(op.applyAsLong(high, right.low)))
        .join(of(op.applyAsLong(high, right.high)));
  }

  private Interval over(Interval right, boolean whole, boolean exact) {
    if (right.high < 0) {
      return apply(UnaryOp.NEGATE).over(right.apply(UnaryOp.NEGATE), whole, exact);
    } else if (right.low <= 0) {
      long most = whole ? magnitude() : Long.MAX_VALUE;
      return new Interval(low >= 0 && right.low == 0 ? 0 : product(most, -1), most);
    }
    Interval floors = corners(right, Interval::quotient);
    return exact
        ? floors.join(
            apply(UnaryOp.NEGATE).corners(right, Interval::quotient).apply(UnaryOp.NEGATE))
        : floors;
  }

  private static long quotient(long dividend, long positive) {
    return isEnd(dividend) ? dividend : Math.floorDiv(dividend, positive);
  }

  private Interval power(Interval exponent) {
    long most = exponent.low < 0 ? Long.MAX_VALUE : 1;
    for (long times = 0; magnitude() > 1 && times < exponent.high && !isEnd(most); times++) {
      most = product(most, magnitude());
    }
    return new Interval(low >= 0 ? 0 : product(most, -1), most);
  }

  private static boolean isEnd(long bound) {
    return bound == Long.MIN_VALUE || bound == Long.MAX_VALUE;
  }

  /** A saturating sum; an end of a {@code long} stays one. */
  public static long sum(long left, long right) {
    if (isEnd(left) || isEnd(right)) {
      return isEnd(left) ? left : right;
    }
    long sum = left + right;
    return ((left ^ sum) & (right ^ sum)) < 0 ? end(left < 0) : sum;
  }

  /** A saturating product; an end of a {@code long} stays one, unless the other factor is 0. */
  public static long product(long left, long right) {
    if (left == 0 || right == 0) {
      return 0;
    }
    boolean fits =
        !isEnd(left) && !isEnd(right) && Math.abs(left) <= Long.MAX_VALUE / Math.abs(right);
    return fits ? left * right : end((left < 0) != (right < 0));
  }

  private static long end(boolean negative) {
    return negative ? Long.MIN_VALUE : Long.MAX_VALUE;
  }
}
