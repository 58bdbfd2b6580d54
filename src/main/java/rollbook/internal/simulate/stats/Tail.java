package rollbook.internal.simulate.stats;

import java.util.Arrays;

/** The greatest few of many numbers, which show how heavy their upper tail is. */
final class Tail {
  static final int KEPT = 64;
  private static final int FEWEST = 8;

  /** Ascending. */
  private final double[] greatest = new double[KEPT];

  Tail() {
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
  }

  void add(double value, long times) {
    if (value > greatest[0]) {
      int below = 1;
      while (below < KEPT && greatest[below] < value) {
        below++;
      }
      int copies = (int) Math.min(times, below);
      System.arraycopy(greatest, copies, greatest, 0, below - copies);
      Arrays.fill(greatest, below - copies, below, value);
    }
  }

  void merge(Tail other, double shift) {
    for (int place = 1; place <= KEPT; place++) {
      add(other.at(place) + shift, 1);
    }
  }

  /** The number at a place, counted from 1 for the greatest. */
  double at(int place) {
    return greatest[KEPT - place];
  }

  /**
   * Hill's estimate of the tail index, from the numbers above the one at a place, measured from a
   * base below them. A tail with an index of 1 or more has no mean. It is 0 if they are too few.
   */
  double index(int place, double base) {
    double threshold = at(place);
    double logs = 0;
    int above = 0;
    while (threshold > base && at(above + 1) > threshold) {
      logs += StrictMath.log((at(++above) - base) / (threshold - base));
    }
    return above < FEWEST ? 0 : logs / above;
  }
}
