package rollbook.internal.answer;

import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * A simulated figure with its confidence interval, whose ends may be infinite after too few trials.
 *
 * @param count for a chance, a row or "times", the trials in which it happened; else 0
 * @param trials the trials that it rests on: those that {@code given} did not discard
 */
public record Estimate(double value, double low, double high, long count, long trials) {
  /** The share of at least one trial in which something happened, with its Wilson interval. */
  public static Estimate share(long count, long trials, double confidence) {
    return wilson(count, trials, criticalValue(1 - confidence));
  }

  /**
   * The number of standard deviations that a normal figure strays beyond with the given chance. It
   * is rounded to a float, so that the last bits of a platform's logarithm cannot reach a figure.
   */
  public static double criticalValue(double risk) {
    return (float) (Math.sqrt(2) * InverseErfc.value(risk));
  }

  /** As {@link #share}, for a critical value. The library's own counts its trials in an int. */
  public static Estimate wilson(long count, long trials, double z) {
    double share = (double) count / trials;
    double pull = z * z / trials;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return new Estimate(
        share,
        count == 0 ? 0 : centre - reach,
        count == trials ? 1 : centre + reach,
        count,
        trials);
  }
}
