package rollbook.internal.simulate.stats;

import org.jspecify.annotations.Nullable;

/**
 * A column of whole numbers that lie close together, as most do, counted by value. Counting them
 * first is quicker than hashing each one or raising it to powers.
 */
final class Cluster {
  private static final int WIDTH = 512;

  final long lowest;

  /** How often each value occurs, from the lowest. */
  final int[] counts = new int[WIDTH];

  private Cluster(long lowest) {
    this.lowest = lowest;
  }

  /** Null if the values are spread out, or too few to be worth it. */
  static @Nullable Cluster of(long[] values, int length) {
    if (length < WIDTH / 4) {
      return null;
    }
    long lowest = values[0] - WIDTH / 2;
    long bits = 0;
    for (int i = 0; i < length; i++) {
      bits |= values[i] - lowest;
    }
    if ((bits & -WIDTH) != 0) {
      return null;
    }
    Cluster cluster = new Cluster(lowest);
    int[] counts = cluster.counts;
    for (int i = 0; i < length; i++) {
      counts[(int) (values[i] - lowest) & (WIDTH - 1)]++;
    }
    return cluster;
  }
}
