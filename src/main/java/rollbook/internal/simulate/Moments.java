package rollbook.internal.simulate;

import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;

/**
 * The first four powers of many numbers, summed, and the figures that they give. Each number is
 * measured from the first, so that huge ones which lie close together lose no digits.
 */
final class Moments {
  /** With less than this many trials' worth behind the variance, a few trials dominate. */
  private static final int ENOUGH_TRIALS = 30;

  private static final int HANDFUL = 10;
  private static final int HEAVY_KURTOSIS = 12;
  private static final int MANY_MAGNITUDES = 7;

  private long count;
  private long origin;
  private double originPart;
  private double sum;
  private double squares;
  private double cubes;
  private double fourths;
  private double previous;

  /** A bit for each power of two that the step from one number to the next has been near. */
  private long magnitudes;

  void addWholes(long[] values, int length) {
    Cluster cluster = Cluster.of(values, length);
    if (cluster == null) {
      addEach(values, length);
      return;
    }
    for (int i = 0; i < cluster.counts.length; i++) {
      if (cluster.counts[i] > 0) {
        add(cluster.lowest + i, 1, cluster.counts[i]);
      }
    }
  }

  private void addEach(long[] values, int length) {
    if (count == 0 && length > 0) {
      origin = values[0];
    }
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    double last = previous;
    long seen = magnitudes;
    for (int i = 0; i < length; i++) {
      double value = fromOrigin(values[i]);
      double square = value * value;
      first += value;
      second += square;
      third += square * value;
      fourth += square * square;
      seen |= magnitude(value - last);
      last = value;
    }
    count += length;
    sum += first;
    squares += second;
    cubes += third;
    fourths += fourth;
    previous = last;
    magnitudes = seen;
  }

  /** Adds a fraction several times. */
  void add(long numerator, long denominator, long times) {
    long whole = denominator == 1 ? numerator : Math.floorDiv(numerator, denominator);
    double part = (double) (numerator - whole * denominator) / (double) denominator;
    if (count == 0) {
      origin = whole;
      originPart = part;
    }
    double value = fromOrigin(whole) + (part - originPart);
    double weighted = value * (double) times;
    count += times;
    sum += weighted;
    squares += weighted * value;
    cubes += weighted * value * value;
    fourths += weighted * value * value * value;
    magnitudes |= magnitude(value - previous);
    previous = value;
  }

  private static long magnitude(double step) {
    return 1L << (Double.doubleToRawLongBits(step) >>> 52);
  }

  private double fromOrigin(long value) {
    long difference = value - origin;
    boolean overflowed = ((value ^ origin) & (value ^ difference)) < 0;
    return overflowed ? (double) value - (double) origin : (double) difference;
  }

  void merge(Moments later) {
    if (count == 0) {
      origin = later.origin;
      originPart = later.originPart;
    }
    double[] powers = later.shifted(fromOrigin(later.origin) + (later.originPart - originPart));
    count += later.count;
    sum += powers[0];
    squares += powers[1];
    cubes += powers[2];
    fourths += powers[3];
    magnitudes |= later.magnitudes;
  }

  /** The four sums as they would be if every number were larger by so much. */
  private double[] shifted(double by) {
    double all = (double) count * by;
    return new double[] {
      sum + all,
      squares + by * (2 * sum + all),
      cubes + by * (3 * squares + by * (3 * sum + all)),
      fourths + by * (4 * cubes + by * (6 * squares + by * (4 * sum + all)))
    };
  }

  /** The mean, variance or deviation of one number or more. */
  Answer.Figure figure(Answer.Kind kind, String label, Confidence confidence) {
    double trials = (double) count;
    double[] central = shifted(-sum / trials);
    double spread = Math.max(central[1], 0);
    double carriers = spread > 0 && central[3] > 0 ? spread * spread / central[3] : trials;
    boolean dominated = carriers < ENOUGH_TRIALS && trials / carriers > HEAVY_KURTOSIS;
    boolean unsettled = dominated && Long.bitCount(magnitudes) >= MANY_MAGNITUDES;
    Estimate estimate =
        kind == Answer.Kind.MEAN
            ? mean(spread, central[2], unsettled, confidence)
            : variance(spread, trials / carriers, unsettled, confidence);
    if (kind == Answer.Kind.DEVIATION) {
      estimate =
          estimate(
              Math.sqrt(estimate.value()), Math.sqrt(estimate.low()), Math.sqrt(estimate.high()));
    }
    String caveat = null;
    if (unsettled) {
      caveat =
          "A few extreme trials dominate the simulated figure, so it has not settled: for all that"
              + " the trials show, the true one may be far from it, or may not exist.";
    } else if (dominated && carriers < HANDFUL) {
      caveat = "This figure rests on a few rare trials, so its interval is rough.";
    } else if (spread == 0 && count > 1) {
      caveat = "Every trial gave the same value, so the interval cannot allow for a rarer one.";
    }
    return new Answer.Figure(kind, label, null, estimate, caveat);
  }

  /**
   * Student's interval, leaning toward the longer tail: as in Wilson's, the variance is taken at
   * each mean that is tried, and here it changes with the mean as the skewness says.
   */
  private Estimate mean(double spread, double skew, boolean unsettled, Confidence confidence) {
    double trials = (double) count;
    double mean =
        originPart == 0 && Math.abs((double) origin * trials) < 0x1p53
            ? ((double) origin * trials + sum) / trials
            : (double) origin + (originPart + sum / trials);
    if (count == 1) {
      return estimate(mean, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    if (spread == 0) {
      return estimate(mean, mean, mean);
    }
    double critical = confidence.student(count - 1);
    double scale = critical * critical / trials;
    double lean = scale * skew / spread / 2;
    double plain = Math.sqrt(scale * spread / (trials - 1));
    double leaning = Math.sqrt(lean * lean + plain * plain) + Math.abs(lean);
    double far = unsettled ? Double.POSITIVE_INFINITY : leaning;
    return estimate(
        mean,
        Math.nextDown(mean - (lean < 0 ? far : plain)),
        Math.nextUp(mean + (lean < 0 ? plain : far)));
  }

  /** Bonett's interval, which uses the kurtosis and so does not take the numbers to be normal. */
  private Estimate variance(
      double spread, double kurtosis, boolean unsettled, Confidence confidence) {
    double trials = (double) count;
    double variance = spread / Math.max(trials - 1, 1);
    double critical = count == 1 ? trials : confidence.student(count - 1);
    if (trials <= critical) {
      return estimate(variance, 0, Double.POSITIVE_INFINITY);
    }
    double stretch = trials / (trials - critical);
    double error = stretch * Math.sqrt((kurtosis - (trials - 3) / trials) / (trials - 1));
    double factor = StrictMath.exp(critical * error);
    double high = spread == 0 ? 0 : stretch * variance * factor;
    return estimate(
        variance,
        spread == 0 ? 0 : Math.min(variance, stretch * variance / factor),
        unsettled ? Double.POSITIVE_INFINITY : high);
  }

  private Estimate estimate(double value, double low, double high) {
    return new Estimate(value, low, high, 0, count);
  }
}
