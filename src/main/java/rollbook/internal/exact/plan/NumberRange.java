package rollbook.internal.exact.plan;

import org.apache.commons.numbers.core.ArithmeticUtils;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Interval;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.exact.pool.Partition;

/**
 * Bounds on a number.
 *
 * @param denominator a multiple of every denominator that it can have; 0 if none is known
 */
record NumberRange(Interval bounds, long denominator) {
  private static final long MOST_DENOMINATOR = 1L << 30;

  /** Of a variable that nothing has set yet. */
  static final NumberRange NONE = new NumberRange(Interval.EMPTY, 1);

  static NumberRange of(Interval whole) {
    return new NumberRange(whole, 1);
  }

  long low() {
    return bounds.low();
  }

  long high() {
    return bounds.high();
  }

  long width() {
    return bounds.isEmpty() ? 0 : bounds.apply(BinaryOp.SUBTRACT, bounds).high();
  }

  boolean isConstant() {
    return low() == high() && denominator == 1 && bounds.isBounded();
  }

  /** Whether both parts of every value surely fit 64 bits. */
  boolean fits() {
    return bounds.isEmpty()
        || (denominator > 0 && Interval.product(bounds.magnitude(), denominator) < Partition.FAR);
  }

  NumberRange join(NumberRange other) {
    return new NumberRange(bounds.join(other.bounds), common(other));
  }

  private long common(NumberRange other) {
    return known(ArithmeticUtils.lcm(denominator, other.denominator));
  }

  private static long known(long denominator) {
    return denominator > MOST_DENOMINATOR ? 0 : denominator;
  }

  NumberRange apply(UnaryOp op) {
    return new NumberRange(
        bounds.apply(op),
        switch (op) {
          case NEGATE, ABS -> denominator;
          case FLOOR, CEIL, WHOLE, NO_ROW, SECOND_PRIZE -> 1;
        });
  }

  NumberRange apply(BinaryOp op, NumberRange other) {
    Interval result = bounds.apply(op, other.bounds, denominator == 1 && other.denominator == 1);
    return result.isEmpty()
        ? NONE
        : new NumberRange(
            result,
            switch (op) {
              case ADD, SUBTRACT, MOD, MIN, MAX -> common(other);
              case MULTIPLY -> known(denominator * other.denominator);
              case DIVIDE ->
                  other.isConstant()
                      ? known(Interval.product(denominator, other.bounds.magnitude()))
                      : 0;
              case POWER -> denominator == 1 && other.low() >= 0 ? 1 : 0;
              case FLOOR_DIVIDE, EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> 1;
            });
  }
}
