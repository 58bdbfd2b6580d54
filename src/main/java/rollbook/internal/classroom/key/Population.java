package rollbook.internal.classroom.key;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;

/** The exact distribution of a number, and how averages of it scatter. */
public final class Population {
  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  /**
   * While a mean's squared skewness and its excess kurtosis are both below this, they add less than
   * 0.014% to the normal curve's 0.27% beyond three standard errors (by Edgeworth's series).
   */
  private static final double NEARLY_NORMAL = 0.015;

  private static final int SLOPES = 240;

  private final double[] values;
  private final double[] shares;
  private final double mean;
  private final double variance;
  private final double unevenness;
  private final double gap;
  private double @Nullable [] cumulants;

  private Population(double[] values, double[] shares) {
    this.values = values;
    this.shares = shares;
    this.mean = moment(0, 1);
    this.variance = moment(mean, 2);
    double skewness = moment(mean, 3) / Math.pow(variance, 1.5);
    double kurtosis = moment(mean, 4) / (variance * variance) - 3;
    this.unevenness = Math.max(skewness * skewness, Math.abs(kurtosis));
    double[] sorted = Arrays.stream(values).distinct().sorted().toArray();
    this.gap =
        IntStream.range(1, sorted.length)
            .mapToDouble(i -> sorted[i] - sorted[i - 1])
            .min()
            .orElse(0);
  }

  /** From the exact side of a table of numbers or truths. */
  static Population of(Answer.Table table) {
    List<Answer.Row> rows = table.rows().stream().filter(row -> share(row) > 0).toList();
    double all = rows.stream().mapToDouble(Population::share).sum();
    return new Population(
        rows.stream().mapToDouble(row -> number(row.outcome())).toArray(),
        rows.stream().mapToDouble(row -> share(row) / all).toArray());
  }

  /** The simplest with a mean and a variance. */
  static Population like(double mean, double variance) {
    double deviation = Math.sqrt(variance);
    return new Population(
        new double[] {mean - deviation, mean + deviation}, new double[] {0.5, 0.5});
  }

  private static double share(Answer.Row row) {
    return row.exact() == null ? 0 : row.exact().value();
  }

  double share(DoublePredicate which) {
    double share = 0;
    for (int i = 0; i < values.length; i++) {
      share += which.test(values[i]) ? shares[i] : 0;
    }
    return Math.min(1, share);
  }

  private static double number(Outcome outcome) {
    return outcome instanceof Outcome.Truth truth
        ? (truth.value() ? 1 : 0)
        : ((Outcome.Numeric) outcome).toDouble();
  }

  /** The least distance between two of its values. */
  public double gap() {
    return gap;
  }

  private double moment(double about, int power) {
    return IntStream.range(0, values.length)
        .mapToDouble(i -> shares[i] * Math.pow(values[i] - about, power))
        .sum();
  }

  /** The distribution of the squared distance from the mean. */
  Population squares() {
    return new Population(
        Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray(), shares);
  }

  /** The mean of so many trials: by the normal curve where that is good, else Chernoff's bound. */
  SamplingDistribution mean(int trials) {
    return new SamplingDistribution() {
      @Override
      public double error() {
        return Math.sqrt(variance / trials);
      }

      @Override
      public double outside(double low, double high) {
        if (gap == 0) {
          return likelyOutside(low, high);
        }
        double halfStep = gap / 2 / trials;
        return unevenness / trials < NEARLY_NORMAL
            ? likelyOutside(low + halfStep, high - halfStep)
            : Math.min(1, chernoff(trials, low - mean, -1) + chernoff(trials, high - mean, 1));
      }

      @Override
      public double likelyOutside(double low, double high) {
        return normalOutside(mean, gap == 0 ? 0 : error(), low, high);
      }
    };
  }

  /**
   * The variance of so many trials, or its root, whether a program divides by n or by n - 1. It is
   * the mean of the squares, less the square of the mean's own error.
   */
  SamplingDistribution spread(int trials, Population squares, boolean root) {
    SamplingDistribution ofSquares = squares.mean(trials);
    SamplingDistribution ofMean = mean(trials);
    double stray = 4.5 * ofMean.error() + gap / trials;
    return new SamplingDistribution() {
      @Override
      public double error() {
        double error = Math.hypot(ofSquares.error(), Math.sqrt(2) * variance / trials);
        return root && variance > 0 ? error / 2 / Math.sqrt(variance) : error;
      }

      @Override
      public double outside(double low, double high) {
        if (trials < 2) {
          return 1;
        }
        double most = (root ? high * high : high) * (trials - 1) / trials;
        if (low <= 0) {
          return ofSquares.outside(-Double.MAX_VALUE, most);
        }
        double least = root ? low * low : low;
        return ofMean.outside(mean - stray, mean + stray)
            + ofSquares.outside(least + stray * stray, most);
      }

      @Override
      public double likelyOutside(double low, double high) {
        return normalOutside(root ? Math.sqrt(variance) : variance, error(), low, high);
      }
    };
  }

  private static double normalOutside(double centre, double error, double low, double high) {
    if (error == 0) {
      double noise = 1e-12 * Math.abs(centre);
      return low - noise <= centre && centre <= high + noise ? 0 : 1;
    }
    return Math.min(
        1,
        NORMAL.cumulativeProbability((low - centre) / error)
            + NORMAL.survivalProbability((high - centre) / error));
  }

  /** A bound on the chance that the mean strays past a distance, upward (1) or downward (-1). */
  private double chernoff(int trials, double distance, int side) {
    if (cumulants == null) {
      cumulants =
          IntStream.range(0, 2 * SLOPES)
              .mapToDouble(i -> cumulant(i < SLOPES ? slope(i) : -slope(i - SLOPES)))
              .toArray();
    }
    double least = 0;
    for (int i = 0; i < SLOPES; i++) {
      least = Math.min(least, cumulants[side > 0 ? i : SLOPES + i] - side * slope(i) * distance);
    }
    return Math.exp(trials * least);
  }

  /** Every slope gives a true bound; these span those that give the best one. */
  private double slope(int index) {
    return 100 * Math.pow(0.9, index) / Math.sqrt(variance);
  }

  private double cumulant(double slope) {
    double peak = Arrays.stream(values).map(x -> slope * (x - mean)).max().orElse(0);
    double shift = peak > 500 ? peak : 0;
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      double exponent = slope * (values[i] - mean);
      sum += shares[i] * (shift == 0 ? Math.expm1(exponent) : Math.exp(exponent - shift));
    }
    return shift == 0 ? Math.log1p(sum) : shift + Math.log(sum);
  }
}
