package rollbook.internal.simulate.stats;

import org.apache.commons.statistics.distribution.TDistribution;
import rollbook.internal.answer.Estimate;

/**
 * A confidence level and its critical values. Those are rounded to the digits of a float, so that
 * the last bits of a platform's logarithm cannot reach a figure.
 */
public final class Confidence {
  private static final int FEW_DEGREES = 500;

  private final double risk;
  private final double normal;

  public Confidence(double level) {
    this.risk = 1 - level;
    this.normal = normalFor(1);
  }

  /** The chance of error that is allowed. */
  double risk() {
    return risk;
  }

  /** The normal critical value when the risk is shared among several claims. */
  double normalFor(long claims) {
    return Estimate.criticalValue(risk / (double) claims);
  }

  /** Student's critical value; for many degrees of freedom, by its series in their inverse. */
  double student(long degrees) {
    if (degrees < FEW_DEGREES) {
      return (float) TDistribution.of((double) degrees).inverseSurvivalProbability(risk / 2);
    }
    return normal * (1 + (normal * normal + 1) / (4.0 * (double) degrees));
  }

  /** A share with Wilson's interval. Of no trials it is 0, and could be anything. */
  Estimate share(long count, long trials) {
    return trials == 0 ? new Estimate(0, 0, 1, 0, 0) : Estimate.wilson(count, trials, normal);
  }
}
