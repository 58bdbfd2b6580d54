package rollbook.internal.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.inference.BinomialTest;
import org.apache.commons.statistics.inference.ChiSquareTest;

/**
 * Tests counts against chances: by the exact binomial test for two outcomes, and else by Pearson's
 * chi-squared statistic, whose distribution is simulated when an expected count is small.
 */
final class GoodnessOfFit {
  /** Below this expected count, the chi-squared distribution is no safe guide. */
  static final double SMALL = 5;

  static final int SIMULATIONS = 20_000;

  /** How often the bias that {@link #missable} gives is caught. */
  private static final double POWER = 0.8;

  /** How the p-value is found. */
  enum Method {
    BINOMIAL,
    CHI_SQUARED,
    SIMULATED
  }

  private final double[] chances;
  private final int total;
  private final double risk;
  private final Method method;
  private final double statistic;
  private final double pValue;

  /** The statistic past which the test blames more than luck. */
  private double critical;

  /**
   * Tests two or more counts.
   *
   * @param risk how often results that follow the chances may be found not to
   */
  GoodnessOfFit(double[] chances, long[] counts, double risk) {
    this.chances = chances.clone();
    this.total = (int) LongStream.of(counts).sum();
    this.risk = risk;
    this.statistic = ChiSquareTest.withDefaults().statistic(chances, counts);
    this.method =
        chances.length == 2
            ? Method.BINOMIAL
            : DoubleStream.of(chances).allMatch(chance -> chance * total >= SMALL - 1e-9)
                ? Method.CHI_SQUARED
                : Method.SIMULATED;
    this.critical = ChiSquaredDistribution.of(chances.length - 1).inverseSurvivalProbability(risk);
    this.pValue =
        switch (method) {
          case BINOMIAL -> binomial(0, (int) counts[0]);
          case CHI_SQUARED -> ChiSquareTest.withDefaults().test(chances, counts).getPValue();
          case SIMULATED -> simulate();
        };
  }

  Method method() {
    return method;
  }

  double statistic() {
    return statistic;
  }

  /** How often luck alone gives counts at least this far from those expected. */
  double pValue() {
    return pValue;
  }

  boolean isPastLuck() {
    return pValue <= risk;
  }

  private double binomial(int outcome, int count) {
    return BinomialTest.withDefaults().test(total, count, chances[outcome]).getPValue();
  }

  /** The seed is fixed, so that the same results always get the same verdict. */
  private double simulate() {
    double[] upTo = chances.clone();
    for (int at = 1; at < upTo.length; at++) {
      upTo[at] += upTo[at - 1];
    }
    Random random = new Random(1);
    double[] statistics = new double[SIMULATIONS];
    for (int run = 0; run < SIMULATIONS; run++) {
      long[] counts = new long[chances.length];
      for (int result = 0; result < total; result++) {
        int found = Arrays.binarySearch(upTo, random.nextDouble());
        counts[Math.min(counts.length - 1, found < 0 ? -found - 1 : found)]++;
      }
      statistics[run] = ChiSquareTest.withDefaults().statistic(chances, counts);
    }
    Arrays.sort(statistics);
    critical = statistics[(int) Math.min(SIMULATIONS - 1, (1 - risk) * SIMULATIONS)] * (1 + 1e-9);
    return (1.0 + DoubleStream.of(statistics).filter(one -> one >= statistic * (1 - 1e-9)).count())
        / (1 + SIMULATIONS);
  }

  /**
   * The true chance of an outcome at which the test still misses the bias one time in five, when
   * the other outcomes give way evenly; empty if it would miss any bias more often.
   */
  Optional<Double> missable(int outcome) {
    int enough = method == Method.BINOMIAL ? leastSignificant(outcome) : 0;
    double low = chances[outcome];
    double high = 1;
    if (power(outcome, high, enough) < POWER) {
      return Optional.empty();
    }
    for (int step = 0; step < 24; step++) {
      double middle = (low + high) / 2;
      if (power(outcome, middle, enough) < POWER) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Optional.of(high);
  }

  /**
   * The least count above the expected one that the binomial test puts past luck; past the total if
   * none.
   */
  private int leastSignificant(int outcome) {
    int low = (int) (total * chances[outcome]);
    int high = total + 1;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (binomial(outcome, middle) <= risk) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  /**
   * How often a bias is caught. The statistic is the sum of a part that the outcome's own count
   * fixes and a part among the other outcomes, which is chi-squared once it is scaled to their
   * total.
   */
  private double power(int outcome, double truth, int enough) {
    BinomialDistribution own = BinomialDistribution.of(total, truth);
    if (method == Method.BINOMIAL) {
      return own.survivalProbability(enough - 1);
    }
    ChiSquaredDistribution others = ChiSquaredDistribution.of(chances.length - 2);
    double mean = total * chances[outcome];
    double power = 0;
    int last = own.inverseSurvivalProbability(1e-6);
    for (int count = own.inverseCumulativeProbability(1e-6); count <= last; count++) {
      double room = critical - (count - mean) * (count - mean) / (mean * (1 - chances[outcome]));
      power +=
          own.probability(count)
              * (room < 0
                  ? 1
                  : count == total
                      ? 0
                      : others.survivalProbability(room * (total - mean) / (total - count)));
    }
    return power;
  }
}
