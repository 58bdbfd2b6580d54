package rollbook.internal.simulate.stats;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;

/**
 * The first four powers of many numbers, summed, and the figures that they give. Each number is
 * measured from the first, so that huge ones which lie close together lose no digits.
 */
public final class Moments {
  /** Ends the caveat of a figure whose tail looks too heavy for it to exist. */
  public static final String DOUBT = " For all that the trials show, it may not exist.";

  /** Fewer trials often miss an outcome with a chance of 5%; a variance needs more still. */
  private static final int TRIALS_FOR_MEAN = 60;

  private static final int TRIALS_FOR_VARIANCE = 100;

  /** The trials' worth that must carry the variance, where the kurtosis is heavy. */
  private static final int CARRIERS_FOR_MEAN = 5;

  private static final int CARRIERS_FOR_VARIANCE = 20;
  private static final int AMPLE_CARRIERS = 100;
  private static final int HEAVY_KURTOSIS = 6;
  private static final double HEAVY_TAIL_INDEX = 0.9;
  private static final double MOST_STRETCH = 4;

  private final Tail highs = new Tail();

  /** Of the numbers with their signs changed. */
  private final Tail lows = new Tail();

  private long count;
  private double origin;
  private long wholeOrigin;
  private double sum;
  private double squares;
  private double cubes;
  private double fourths;

  void addWholes(long[] values, int length) {
    Cluster cluster = Cluster.of(values, length);
    if (cluster == null) {
      for (int i = 0; i < length; i++) {
        add(values[i], 0, 1);
      }
      return;
    }
    for (int i = 0; i < cluster.counts.length; i++) {
      if (cluster.counts[i] > 0) {
        add(cluster.lowest + i, 0, cluster.counts[i]);
      }
    }
  }

  /** Adds a fraction several times. */
  void add(Outcome.Numeric value, long times) {
    if (value.large() != null) {
      BigInteger[] parts =
          value.toFraction().numerator().divideAndRemainder(value.toFraction().denominator());
      add(
          parts[0].longValue(),
          Fraction.of(parts[1], value.toFraction().denominator()).toDouble(),
          times);
      return;
    }
    long numerator = value.numerator();
    long denominator = value.denominator();
    long whole = Math.floorDiv(numerator, denominator);
    add(whole, (double) (numerator - whole * denominator) / (double) denominator, times);
  }

  /** Adds {@code whole + rest} several times. */
  void add(long whole, double rest, long times) {
    if (count == 0) {
      wholeOrigin = whole;
      origin = rest;
    }
    double value = fromOrigin(whole, rest);
    double weighted = value * (double) times;
    count += times;
    sum += weighted;
    squares += weighted * value;
    cubes += weighted * value * value;
    fourths += weighted * value * value * value;
    highs.add(value, times);
    lows.add(-value, times);
  }

  private double fromOrigin(long whole, double rest) {
    long difference = whole - wholeOrigin;
    boolean overflowed = ((whole ^ wholeOrigin) & (whole ^ difference)) < 0;
    return (overflowed ? (double) whole - (double) wholeOrigin : (double) difference)
        + (rest - origin);
  }

  void merge(Moments later) {
    if (count == 0) {
      wholeOrigin = later.wholeOrigin;
      origin = later.origin;
    }
    double shift = fromOrigin(later.wholeOrigin, later.origin);
    double[] powers = later.shifted(shift);
    count += later.count;
    sum += powers[0];
    squares += powers[1];
    cubes += powers[2];
    fourths += powers[3];
    highs.merge(later.highs, shift);
    lows.merge(later.lows, -shift);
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

  /** The sums of the second, third and fourth powers of the distances from the mean. */
  private record Central(double spread, double skew, double fourths) {}

  private Central central() {
    double[] powers = shifted(-sum / (double) count);
    return new Central(Math.max(powers[1], 0), powers[2], powers[3]);
  }

  /** How many trials' worth carry the variance: their number over the kurtosis. */
  private double carriers() {
    Central central = central();
    return central.spread > 0 && central.fourths > 0
        ? central.spread / central.fourths * central.spread
        : (double) count;
  }

  /** The mean, variance or deviation of one number or more. */
  Answer.Figure figure(Answer.Kind kind, String label, Confidence confidence) {
    boolean ofMean = kind == Answer.Kind.MEAN;
    Moments padded = withPhantom();
    Estimate seen = ofMean ? mean(confidence) : variance(confidence);
    Estimate feared = ofMean ? padded.mean(confidence) : padded.variance(confidence);
    double low = central().spread > 0 ? Math.min(seen.low(), feared.low()) : seen.low();
    double high = central().spread > 0 ? Math.max(seen.high(), feared.high()) : seen.high();
    boolean doubted = isDominated(CARRIERS_FOR_VARIANCE) && tailIndex() >= HEAVY_TAIL_INDEX;
    if (doubted && ofMean && central().skew < 0) {
      low = Double.NEGATIVE_INFINITY;
    } else if (doubted) {
      high = Double.POSITIVE_INFINITY;
    }
    Estimate estimate =
        kind == Answer.Kind.DEVIATION
            ? estimate(Math.sqrt(seen.value()), Math.sqrt(low), Math.sqrt(high))
            : estimate(seen.value(), low, high);
    return new Answer.Figure(kind, label, null, estimate, caveat(ofMean, doubted));
  }

  private @Nullable String caveat(boolean ofMean, boolean doubted) {
    if (doubted) {
      return "A few extreme trials dominate the simulated figure, so it has not settled." + DOUBT;
    } else if (isDominated(ofMean ? CARRIERS_FOR_MEAN : CARRIERS_FOR_VARIANCE)) {
      return "The simulated figure rests on a few rare trials, so its interval is rough.";
    } else if (central().spread == 0 && count > 1) {
      return "Every trial gave the same value, so the interval cannot allow for a rarer one.";
    } else if (count < (ofMean ? TRIALS_FOR_MEAN : TRIALS_FOR_VARIANCE)) {
      return "The simulated figure rests on only "
          + (count == 1 ? "one trial" : count + " trials")
          + ", so its interval is rough.";
    }
    return null;
  }

  private boolean isDominated(int enough) {
    return carriers() < enough && (double) count / carriers() > HEAVY_KURTOSIS;
  }

  /** Of the heavier tail, measured from 0 or, if that is outside the bulk, from the bulk's end. */
  private double tailIndex() {
    int place = (int) Math.max(1, Math.min(Tail.KEPT, count / 8));
    double base = Math.max(-lows.at(place), Math.min(highs.at(place), fromOrigin(0, 0)));
    return Math.max(highs.index(place, base), lows.index(place, -base));
  }

  /**
   * These numbers and one more, beyond the farthest. A sample of skewed values that has missed
   * their tail looks both smaller and steadier than they are, so an interval must also hold if the
   * next trial is extreme. The further the farthest already stands out, the further beyond it the
   * phantom goes, unless ample trials carry the variance; for a plain die it is one more 1 or 6.
   */
  private Moments withPhantom() {
    double mean = sum / (double) count;
    double up = highs.at(1) - mean;
    double down = lows.at(1) + mean;
    double farthest = up >= down ? up : -down;
    double deviations = Math.abs(farthest) / Math.sqrt(central().spread / (double) count);
    double doubt = Math.min(1, AMPLE_CARRIERS / carriers());
    double stretch = 1 + doubt * Math.max(0, Math.min(MOST_STRETCH, deviations - 0.5) - 1);
    Moments padded = new Moments();
    padded.merge(this);
    padded.add(wholeOrigin, origin + mean + stretch * farthest, 1);
    return padded;
  }

  /**
   * Student's interval, leaning toward the longer tail: as in Wilson's, the variance is taken at
   * each mean that is tried, and here it changes with the mean as the skewness says.
   */
  private Estimate mean(Confidence confidence) {
    double trials = (double) count;
    double mean =
        origin == 0 && Math.abs((double) wholeOrigin * trials) < 0x1p53
            ? ((double) wholeOrigin * trials + sum) / trials
            : (double) wholeOrigin + (origin + sum / trials);
    Central central = central();
    if (count == 1) {
      return estimate(mean, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    } else if (central.spread == 0) {
      return estimate(mean, mean, mean);
    }
    double critical = confidence.student(count - 1);
    double scale = critical * critical / trials;
    double lean = scale * central.skew / central.spread / 2;
    double plain = Math.sqrt(scale * central.spread / (trials - 1));
    double far = Math.sqrt(lean * lean + plain * plain) + Math.abs(lean);
    return estimate(
        mean,
        Math.nextDown(mean - (lean < 0 ? far : plain)),
        Math.nextUp(mean + (lean < 0 ? plain : far)));
  }

  /** Bonett's interval, which uses the kurtosis and so does not take the numbers to be normal. */
  private Estimate variance(Confidence confidence) {
    double trials = (double) count;
    double variance = central().spread / Math.max(trials - 1, 1);
    double critical = count == 1 ? trials : confidence.student(count - 1);
    if (trials <= critical) {
      return estimate(variance, 0, Double.POSITIVE_INFINITY);
    } else if (variance == 0) {
      return estimate(0, 0, 0);
    }
    double stretch = trials / (trials - critical);
    double kurtosis = trials / carriers();
    double error = stretch * Math.sqrt((kurtosis - (trials - 3) / trials) / (trials - 1));
    double factor = StrictMath.exp(critical * error);
    return estimate(
        variance, Math.min(variance, stretch * variance / factor), stretch * variance * factor);
  }

  private Estimate estimate(double value, double low, double high) {
    return new Estimate(value, low, high, 0, count);
  }
}
