package rollbook.internal.exact.pool;

import java.util.Arrays;
import rollbook.internal.core.Interval;

/**
 * Which values of a number the rest of the program can tell apart. A cut at c parts c - 1 from c,
 * and values with no cut between them are one cell.
 */
public final class Partition {
  /** Stands for no bound; it leaves room to add two without overflow. */
  public static final long FAR = 1L << 61;

  public static final Partition ONE = new Partition(new long[0]);
  public static final Partition ALL = new Partition(new long[] {-FAR, FAR});

  private static final int MOST_STRETCHES = 64;

  /** The first and last cut of each stretch in which every value is a cut, ascending. */
  private final long[] cuts;

  private Partition(long[] cuts) {
    this.cuts = cuts;
  }

  public static Partition cutsFrom(long first, long last) {
    return new Partition(new long[] {near(first), near(last)});
  }

  public static long near(long cut) {
    return Math.max(-FAR, Math.min(FAR, cut));
  }

  public int stretches() {
    return cuts.length / 2;
  }

  public long first(int stretch) {
    return cuts[2 * stretch];
  }

  public long last(int stretch) {
    return cuts[2 * stretch + 1];
  }

  /** A stretch of cuts, with no bound at an end that is far. */
  public Interval stretch(int at) {
    return new Interval(
        first(at) == -FAR ? Long.MIN_VALUE : first(at),
        last(at) == FAR ? Long.MAX_VALUE : last(at));
  }

  public boolean isAll() {
    return cuts.length == 2 && cuts[0] == -FAR && cuts[1] == FAR;
  }

  /** The value from which all are alike; {@link Long#MAX_VALUE} if there is none. */
  public long cap() {
    if (cuts.length == 0) {
      return -FAR;
    }
    return cuts[cuts.length - 1] == FAR ? Long.MAX_VALUE : cuts[cuts.length - 1];
  }

  /** The member of the value's cell that is nearest to a cut. */
  public long representative(long value) {
    if (cuts.length == 0) {
      return 0;
    }
    if (value < cuts[0]) {
      return cuts[0] == -FAR ? value : cuts[0] - 1;
    }
    int at = cuts.length - 2;
    while (cuts[at] > value) {
      at -= 2;
    }
    return cuts[at + 1] == FAR ? value : Math.min(value, cuts[at + 1]);
  }

  /** The cuts of both; this very object if the other has none to add. */
  public Partition and(Partition other) {
    long[] merged = new long[cuts.length + other.cuts.length];
    int size = 0;
    int mine = 0;
    int theirs = 0;
    while (mine < cuts.length || theirs < other.cuts.length) {
      boolean takeMine =
          theirs == other.cuts.length || (mine < cuts.length && cuts[mine] <= other.cuts[theirs]);
      long first = takeMine ? cuts[mine++] : other.cuts[theirs++];
      long last = takeMine ? cuts[mine++] : other.cuts[theirs++];
      if (size > 0 && (first <= merged[size - 1] + 1 || size == 2 * MOST_STRETCHES)) {
        merged[size - 1] = Math.max(merged[size - 1], last);
      } else {
        merged[size++] = first;
        merged[size++] = last;
      }
    }
    long[] both = Arrays.copyOf(merged, size);
    return Arrays.equals(both, cuts) ? this : new Partition(both);
  }

  @Override
  public String toString() {
    return Arrays.toString(cuts);
  }
}
