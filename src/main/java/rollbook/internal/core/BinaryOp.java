package rollbook.internal.core;

import org.apache.commons.numbers.core.ArithmeticUtils;
import rollbook.internal.source.Span;

/** What each operator on two numbers means. A comparison gives 0 or 1. */
public enum BinaryOp {
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** Always gives a fraction. */
  DIVIDE,
  /** Division rounded toward minus infinity, of whole numbers only. */
  FLOOR_DIVIDE,
  /** The remainder with the divisor's sign. */
  MOD,
  /** The exponent is whole, and is never negative where the result's type is whole. */
  POWER,
  MIN,
  MAX,
  EQUAL,
  NOT_EQUAL,
  LESS,
  AT_MOST,
  MORE,
  AT_LEAST;

  public boolean isComparison() {
    return switch (this) {
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> true;
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR_DIVIDE, MOD, POWER, MIN, MAX -> false;
    };
  }

  public long apply(long left, long right, Span span) {
    if (right == 0 && (this == FLOOR_DIVIDE || this == MOD)) {
      throw Fault.divisionByZero(span);
    }
    try {
      return switch (this) {
        case ADD -> Math.addExact(left, right);
        case SUBTRACT -> Math.subtractExact(left, right);
        case MULTIPLY -> Math.multiplyExact(left, right);
        case DIVIDE -> throw new IllegalStateException("a quotient is a fraction");
        case FLOOR_DIVIDE -> right == -1 ? Math.negateExact(left) : Math.floorDiv(left, right);
        case MOD -> Math.floorMod(left, right);
        case POWER -> power(left, right);
        case MIN -> Math.min(left, right);
        case MAX -> Math.max(left, right);
        case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST ->
            holds(Long.compare(left, right)) ? 1 : 0;
      };
    } catch (ArithmeticException e) {
      throw Fault.overflow(span);
    }
  }

  public Ratio apply(Ratio left, Ratio right, Span span) {
    if (right.signum() == 0 && (this == DIVIDE || this == FLOOR_DIVIDE || this == MOD)) {
      throw Fault.divisionByZero(span);
    } else if (this == POWER && left.signum() == 0 && right.signum() < 0) {
      throw Fault.divisionByZero(span);
    }
    try {
      return switch (this) {
        case ADD -> left.plus(right, 1);
        case SUBTRACT -> left.plus(right, -1);
        case MULTIPLY -> left.times(right);
        case DIVIDE -> left.over(right);
        case FLOOR_DIVIDE -> Ratio.of(left.over(right).floor());
        case MOD -> left.plus(right.times(Ratio.of(left.over(right).floor())), -1);
        case POWER -> left.power(right.numerator());
        case MIN -> left.compareTo(right) <= 0 ? left : right;
        case MAX -> left.compareTo(right) >= 0 ? left : right;
        case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST ->
            Ratio.of(holds(left.compareTo(right)) ? 1 : 0);
      };
    } catch (Ratio.TooLong e) {
      throw Fault.longFraction(span);
    } catch (ArithmeticException e) {
      throw Fault.overflow(span);
    }
  }

  /** Whether this comparison holds, given the sign of left minus right. */
  public boolean holds(int order) {
    return switch (this) {
      case EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case MORE -> order > 0;
      case AT_LEAST -> order >= 0;
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, FLOOR_DIVIDE, MOD, POWER, MIN, MAX ->
          throw new IllegalStateException(this + " is no comparison");
    };
  }

  private static long power(long base, long exponent) {
    // Past 64 only 0, 1 and -1 have a power that fits, and for those only the parity matters.
    return ArithmeticUtils.pow(base, (int) (exponent > 64 ? 64 + (exponent & 1) : exponent));
  }
}
