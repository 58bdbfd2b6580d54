package rollbook.internal.exact.plan;

import java.util.Arrays;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;

/**
 * Whole bounds on a number; beyond what a double holds exactly they are infinite.
 *
 * @param denominator a multiple of every denominator that it can have; 0 if none is known
 */
public record Range(double low, double high, long denominator) {
  private static final double EXACT = 0x1p52;
  private static final double INFINITY = Double.POSITIVE_INFINITY;
  private static final long MOST_DENOMINATOR = 1L << 30;

  /** Of a variable that nothing has set yet. */
  static final Range NONE = new Range(INFINITY, -INFINITY, 1);

  static final Range ZERO = new Range(0, 0, 1);
  static final Range TRUTH = new Range(0, 1, 1);

  static Range any(Type type) {
    return new Range(-INFINITY, INFINITY, type == Type.FRACTION ? 0 : 1);
  }

  static Range of(double low, double high) {
    return of(low, high, 1);
  }

  static Range of(double low, double high, long denominator) {
    return new Range(
        low < -EXACT || Double.isNaN(low) ? -INFINITY : Math.min(EXACT, Math.floor(low)),
        high > EXACT || Double.isNaN(high) ? INFINITY : Math.max(-EXACT, Math.ceil(high)),
        denominator > MOST_DENOMINATOR ? 0 : denominator);
  }

  boolean isNone() {
    return low > high;
  }

  boolean isConstant() {
    return low == high && denominator == 1;
  }

  public double magnitude() {
    return Math.max(Math.abs(low), Math.abs(high));
  }

  /** Whether both parts of every value surely fit 64 bits. */
  boolean fits() {
    return isNone() || (denominator > 0 && magnitude() * denominator < 0x1p61);
  }

  boolean holdsZero() {
    return low <= 0 && high >= 0;
  }

  boolean covers(Range other) {
    return other.isNone()
        || (low <= other.low && high >= other.high && commonDenominator(other) == denominator);
  }

  private long commonDenominator(Range other) {
    if (denominator == 0 || other.denominator == 0) {
      return 0;
    }
    long shared = denominator;
    for (long rest = other.denominator; rest != 0; ) {
      long next = shared % rest;
      shared = rest;
      rest = next;
    }
    return denominator / shared * other.denominator;
  }

  Range or(Range other) {
    if (isNone() || other.isNone()) {
      return isNone() ? other : this;
    }
    return of(Math.min(low, other.low), Math.max(high, other.high), commonDenominator(other));
  }

  Range negated() {
    return new Range(-high, -low, denominator);
  }

  Range apply(UnaryOp op) {
    if (isNone()) {
      return this;
    }
    return switch (op) {
      case NEGATE -> negated();
      case ABS ->
          of(holdsZero() ? 0 : Math.min(Math.abs(low), Math.abs(high)), magnitude(), denominator);
      case FLOOR, CEIL, WHOLE -> of(low, high);
      case NO_ROW -> ZERO;
    };
  }

  Range apply(BinaryOp op, Range other) {
    if (isNone() || other.isNone()) {
      return NONE;
    }
    long common = commonDenominator(other);
    return switch (op) {
      case ADD -> of(low + other.low, high + other.high, common);
      case SUBTRACT -> of(low - other.high, high - other.low, common);
      case MULTIPLY -> times(other);
      case DIVIDE -> over(other);
      case FLOOR_DIVIDE -> over(other).apply(UnaryOp.FLOOR);
      case MOD -> of(Math.min(0, other.low), Math.max(0, other.high), common);
      case POWER -> power(other);
      case MIN -> of(Math.min(low, other.low), Math.min(high, other.high), common);
      case MAX -> of(Math.max(low, other.low), Math.max(high, other.high), common);
      default -> TRUTH;
    };
  }

  private static double product(double left, double right) {
    return left == 0 || right == 0 ? 0 : left * right;
  }

  private Range times(Range other) {
    double[] corners = {
      product(low, other.low), product(low, other.high),
      product(high, other.low), product(high, other.high)
    };
    Arrays.sort(corners);
    return of(corners[0], corners[3], denominator * other.denominator);
  }

  private Range over(Range other) {
    if (other.isConstant() && other.low != 0) {
      double slack = magnitude() > 0x1p30 ? 1 : 0;
      double size = Math.abs(other.low);
      Range quotient =
          of(
              low >= 0 ? Math.max(0, low / size - slack) : low / size - slack,
              high / size + slack,
              size > MOST_DENOMINATOR ? 0 : denominator * (long) size);
      return other.low > 0 ? quotient : quotient.negated();
    }
    double most =
        other.denominator == 0 ? INFINITY : product(magnitude(), (double) other.denominator);
    return of(low >= 0 && other.low >= 0 ? 0 : -most, most, 0);
  }

  private Range power(Range exponent) {
    if (exponent.low < 0 || denominator != 1) {
      return any(Type.FRACTION);
    }
    double most = magnitude() <= 1 ? 1 : StrictMath.pow(magnitude(), exponent.high) * (1 + 1e-12);
    return of(low >= 0 ? 0 : -most, most);
  }
}
