package rollbook.internal.exact.base;

import org.jspecify.annotations.Nullable;

/**
 * The chance of a state, perhaps with the moments of a number that has been added up on the way
 * there. Alternatives add, and steps that follow each other multiply.
 */
public sealed interface Weight permits RationalWeight, FloatWeight, MomentWeight {
  Weight plus(Weight other);

  Weight times(Weight other);

  /**
   * This over the other's denominator, without the factors that the two share; null for a double.
   */
  default @Nullable Weight cancelling(RationalWeight other) {
    return null;
  }

  /** The chance alone, as a double. */
  double chance();

  /** Whether the chance is zero. */
  boolean isZero();

  /** The length in 64-bit words, for the budget. */
  long words();

  /** How many moments it has; the chance is the first. */
  default int orders() {
    return 1;
  }

  /** The sum, over the ways to the state, of their chance times a power of their number. */
  default Weight moment(int power) {
    return this;
  }
}
