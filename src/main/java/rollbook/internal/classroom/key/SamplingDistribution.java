package rollbook.internal.classroom.key;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/** How the figure that a simulation gives varies from one run to the next. */
public interface SamplingDistribution {
  /** The standard error; 0 where there is none to speak of. */
  double error();

  /** The chance that the figure is not between the ends, or a bound above that chance. */
  double outside(double low, double high);

  /** As {@link #outside}, but an estimate where that is a bound. */
  default double likelyOutside(double low, double high) {
    return outside(low, high);
  }

  /** The trials in which something happens, counted and then divided by {@code per}. */
  record Count(int trials, double chance, double per) implements SamplingDistribution {
    @Override
    public double error() {
      return Math.sqrt(trials * chance * (1 - chance)) / per;
    }

    @Override
    public double outside(double low, double high) {
      BinomialDistribution count = BinomialDistribution.of(trials, chance);
      return count.cumulativeProbability((int) (Math.ceil(low * per) - 1))
          + count.survivalProbability((int) Math.floor(high * per));
    }
  }

  /** A percentile of the trials, whether or not a program interpolates between two of them. */
  record Quantile(int trials, Population population, double share) implements SamplingDistribution {
    @Override
    public double error() {
      return 0;
    }

    @Override
    public double outside(double low, double high) {
      int first = (int) Math.max(1, Math.floor(share * trials));
      int last = (int) Math.min(trials, Math.ceil(share * trials) + 1);
      double tooLow =
          BinomialDistribution.of(trials, population.share(value -> value < low))
              .survivalProbability(first - 1);
      double tooHigh =
          BinomialDistribution.of(trials, population.share(value -> value <= high))
              .cumulativeProbability(last - 1);
      return Math.min(1, tooLow + tooHigh);
    }
  }

  /** A figure from only those trials that meet a condition, whose number itself varies. */
  final class Kept implements SamplingDistribution {
    private static final double NEGLIGIBLE = 1e-7;
    private static final int MOST_SIZES = 300;

    private final List<Size> sizes = new ArrayList<>();
    private final SamplingDistribution typical;
    private final double tooFew;

    private record Size(double chance, SamplingDistribution scatter) {}

    Kept(int trials, double chance, IntFunction<SamplingDistribution> ofSize) {
      BinomialDistribution kept = BinomialDistribution.of(trials, chance);
      int least = Math.max(1, kept.inverseCumulativeProbability(NEGLIGIBLE));
      int most = kept.inverseSurvivalProbability(NEGLIGIBLE);
      int step = 1 + Math.max(0, most - least) / MOST_SIZES;
      for (int size = least; size <= most; size += step) {
        sizes.add(new Size(kept.probability(size - 1, size - 1 + step), ofSize.apply(size)));
      }
      this.tooFew = kept.cumulativeProbability(least - 1) + NEGLIGIBLE;
      this.typical = ofSize.apply((int) Math.max(1, Math.round(trials * chance)));
    }

    @Override
    public double error() {
      return typical.error();
    }

    @Override
    public double outside(double low, double high) {
      return tooFew
          + sizes.stream().mapToDouble(s -> s.chance() * s.scatter().outside(low, high)).sum();
    }

    @Override
    public double likelyOutside(double low, double high) {
      return typical.likelyOutside(low, high);
    }
  }
}
