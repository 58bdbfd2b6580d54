package rollbook.internal.answer;

import org.jspecify.annotations.Nullable;

/**
 * A figure that was computed, not simulated.
 *
 * @param fraction null when the value is irrational or approximate
 * @param approximate whether probability was cut off or floating point was used
 * @param unresolved the part of the probability that was cut off, or 0
 * @param error a bound on how far the value is from the truth; 0 if none was worked out
 */
public record Exact(
    double value,
    @Nullable Fraction fraction,
    boolean approximate,
    double unresolved,
    double error) {
  /** How far floating point may have moved a figure, as a share of it. */
  private static final double ROUNDING = 1e-12;

  /** The unresolved tail holds a mean's largest values, so it weighs more than its probability. */
  private static final double TAIL_WEIGHT = 1000;

  public static Exact of(Fraction fraction) {
    return new Exact(fraction.toDouble(), fraction, false, 0, 0);
  }

  /** Right to the last digit but no fraction, as most standard deviations are. */
  public static Exact irrational(double value) {
    return new Exact(value, null, false, 0, 0);
  }

  public static Exact approximately(double value, double unresolved) {
    return new Exact(value, null, true, unresolved, 0);
  }

  /** A figure from floating point, with a bound on its error. */
  public static Exact within(double value, double error) {
    return new Exact(value, null, true, 0, error);
  }

  /** How far the truth may be from it, as a figure of the given kind. */
  public double doubt(Answer.Kind kind) {
    double size = Math.abs(value);
    if (fraction != null) {
      return 0;
    }
    return error
        + switch (kind) {
          case MEDIAN, PERCENTILE, MODE, SEARCH -> value == Math.rint(value) ? 0 : Math.ulp(size);
          case CHANCE -> unresolved + ROUNDING * size;
          case TIMES, MEAN, VARIANCE, DEVIATION, NUMBER ->
              TAIL_WEIGHT * unresolved * Math.max(1, size) + ROUNDING * size;
        };
  }
}
