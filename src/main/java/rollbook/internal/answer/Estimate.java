package rollbook.internal.answer;

import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * A simulated figure with its confidence interval, whose ends may be infinite after too few trials.
 *
 * @param count for a chance, a row or "times", the trials in which it happened; else 0
 * @param trials the trials that it rests on: those that {@code given} did not discard
 */
public record Estimate(double value, double low, double high, long count, long trials) {
  /** The share of at least one trial in which something happened, with its Wilson interval. */
  public static Estimate share(long count, long trials, double confidence) {
    double share = (double) count / trials;
    // The library's own Wilson interval counts trials in an int.
    double z = NormalDistribution.of(0, 1).inverseSurvivalProbability((1 - confidence) / 2);
    double pull = z * z / trials;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return new Estimate(
        share, count == 0 ? 0 : centre - reach, count == trials ? 1 : centre + reach, count, trials);
  }
}
