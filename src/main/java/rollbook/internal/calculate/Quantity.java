package rollbook.internal.calculate;

import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Formula;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/**
 * A number, with bounds on it where it is not known exactly.
 *
 * @param fraction null unless it is known exactly
 */
record Quantity(@Nullable BigFraction fraction, double value, double low, double high) {
  private static final int MOST_BITS = 100_000;

  static Quantity of(BigFraction fraction) {
    double value = Fraction.of(fraction.getNumerator(), fraction.getDenominator()).toDouble();
    return new Quantity(fraction, value, value, value);
  }

  /** The least and the greatest of some values bound it; if one is no number, nothing does. */
  static Quantity spanning(double value, double... ends) {
    double low = Arrays.stream(ends).reduce(value, Math::min);
    double high = Arrays.stream(ends).reduce(value, Math::max);
    return Double.isNaN(low) ? unbounded(value) : new Quantity(null, value, low, high);
  }

  private static Quantity unbounded(double value) {
    return new Quantity(null, value, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  boolean mayBeZero() {
    return fraction == null ? low <= 0 && high >= 0 : fraction.signum() == 0;
  }

  boolean isZero() {
    return mayBeZero() && low == high;
  }

  Quantity apply(Formula.Function function, Span span) {
    return switch (function) {
      case NEGATE -> of(BigFraction.ZERO).apply(BinaryOp.SUBTRACT, this, span);
      case ABS ->
          fraction != null
              ? of(fraction.abs())
              : spanning(
                  Math.abs(value),
                  Math.abs(low),
                  Math.abs(high),
                  mayBeZero() ? 0 : Math.abs(value));
      case FLOOR -> apply(BinaryOp.FLOOR_DIVIDE, of(BigFraction.ONE), span);
      case CEIL ->
          apply(Formula.Function.NEGATE, span)
              .apply(Formula.Function.FLOOR, span)
              .apply(Formula.Function.NEGATE, span);
      case SQRT -> root(span);
    };
  }

  private Quantity root(Span span) {
    if (high < 0) {
      throw Refusal.running(
          Diagnostic.error(
              "negative-root",
              span,
              "This takes the square root of a negative number.",
              "Check the order of the subtraction, or use `abs(...)`."));
    }
    if (fraction != null) {
      BigFraction root =
          BigFraction.of(
              fraction.getNumerator().abs().sqrt(), fraction.getDenominator().abs().sqrt());
      if (root.multiply(root).subtract(fraction).signum() == 0) {
        return of(root);
      }
    }
    return spanning(Math.sqrt(Math.max(0, value)), Math.sqrt(Math.max(0, low)), Math.sqrt(high))
        .rounded();
  }

  /** Widened by what floating point may have lost. */
  private Quantity rounded() {
    return new Quantity(
        null,
        value,
        low - 2 * Math.ulp(low) * Math.abs(Math.signum(low)),
        high + 2 * Math.ulp(high) * Math.abs(Math.signum(high)));
  }

  Quantity apply(BinaryOp op, Quantity right, Span span) {
    boolean divides = op == BinaryOp.DIVIDE || op == BinaryOp.FLOOR_DIVIDE || op == BinaryOp.MOD;
    if ((divides && right.isZero()) || (op == BinaryOp.POWER && isZero() && right.value < 0)) {
      throw Refusal.running(Diagnostic.error("division-by-zero", span, "This divides by zero."));
    } else if (op == BinaryOp.POWER
        && (right.low != right.high || right.value != Math.rint(right.value))) {
      throw Refusal.running(
          Diagnostic.error(
              "not-whole",
              span,
              "The number after `^` must be whole.",
              "For a square root, write `sqrt(...)`."));
    } else if (fraction != null && right.fraction != null) {
      return of(exactly(op, fraction, right.fraction, span));
    } else if (op == BinaryOp.MOD) {
      return apply(
          BinaryOp.SUBTRACT,
          right.apply(BinaryOp.MULTIPLY, apply(BinaryOp.FLOOR_DIVIDE, right, span), span),
          span);
    }
    double result = roughly(op, value, right.value);
    if ((divides && right.mayBeZero())
        || (op == BinaryOp.POWER && mayBeZero() && right.value < 0)) {
      return unbounded(result);
    }
    // Between the corners lie only these turning points: equal operands, and a power of zero.
    double meeting = Math.max(low, right.low);
    double turn =
        op.isComparison() && meeting <= Math.min(high, right.high)
            ? roughly(op, meeting, meeting)
            : op == BinaryOp.POWER && mayBeZero() ? roughly(op, 0, right.value) : result;
    Quantity bounds =
        spanning(
            result,
            turn,
            roughly(op, low, right.low),
            roughly(op, low, right.high),
            roughly(op, high, right.low),
            roughly(op, high, right.high));
    return !op.isComparison() && op != BinaryOp.FLOOR_DIVIDE
        ? bounds.rounded()
        : bounds.low == bounds.high ? of(BigFraction.from(result)) : bounds;
  }

  static double roughly(BinaryOp op, double left, double right) {
    return switch (op) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case FLOOR_DIVIDE -> Math.floor(left / right);
      case MOD -> left - right * Math.floor(left / right);
      case POWER -> StrictMath.pow(left, right);
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST ->
          op.holds(left < right ? -1 : left > right ? 1 : 0) ? 1 : 0;
    };
  }

  private static BigFraction exactly(BinaryOp op, BigFraction left, BigFraction right, Span span) {
    double bits = Math.max(left.getNumerator().bitLength(), left.getDenominator().bitLength()) - 1;
    if (op == BinaryOp.POWER && Math.max(1, bits) * Math.abs(right.doubleValue()) > MOST_BITS) {
      throw Refusal.running(
          Diagnostic.error(
              "limit", span, "This number is too large: the limit here is about 30,000 digits."));
    }
    return switch (op) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right);
      case FLOOR_DIVIDE ->
          BigFraction.of(left.divide(right).bigDecimalValue(0, RoundingMode.FLOOR).toBigInteger());
      case MOD -> left.subtract(right.multiply(exactly(BinaryOp.FLOOR_DIVIDE, left, right, span)));
      case POWER -> left.pow(right.intValue());
      case MIN -> left.subtract(right).signum() <= 0 ? left : right;
      case MAX -> left.subtract(right).signum() >= 0 ? left : right;
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST ->
          BigFraction.of(op.holds(left.subtract(right).signum()) ? 1 : 0);
    };
  }

  /** One of two, where it is not sure which. */
  Quantity or(Quantity other) {
    return fraction != null && fraction.equals(other.fraction)
        ? this
        : spanning(value, low, high, other.low, other.high);
  }
}
