package rollbook.internal.simulate.value;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Words;

/**
 * Packs a pool of few faces as the number of dice on each, in a field of bits whose top bit stays
 * clear. Its methods work on all the fields at once, without branches. It is a record because the
 * JIT compiler then takes its parts as constants.
 *
 * @param lowest the face of the first field
 * @param most the dice that a pool may have
 * @param ones a 1 in each field
 * @param descending the fields counted down from the first to 0 in the last
 */
public record Histogram(long lowest, int faces, int bits, int most, long ones, long descending)
    implements Packing {
  private static final int LEAST_BITS = 3;
  private static final int MOST_BITS = 24;

  /** Null if the pools do not fit. */
  public static @Nullable Histogram of(Extent pool) {
    Interval values = pool.values();
    if (!Extent.spansAtMost(values, Long.SIZE / LEAST_BITS)) {
      return null;
    }
    int bits = Math.min(Long.SIZE / (int) (values.high() - values.low() + 1), MOST_BITS);
    // A face times a count must not overflow; faces that are words are never summed.
    boolean summable = Words.isWord(values.high()) || pool.sum().isBounded();
    return pool.most() < 1 << (bits - 1) && summable ? of(pool, bits) : null;
  }

  /**
   * A bit set, for pools in which no face repeats; null if they do not fit. Such a pool can only be
   * filtered, counted and taken from another.
   */
  public static @Nullable Histogram ofDistinct(Extent pool) {
    return Extent.spansAtMost(pool.values(), Long.SIZE) ? of(pool, 1) : null;
  }

  private static Histogram of(Extent pool, int bits) {
    int faces = (int) (pool.values().high() - pool.values().low()) + 1;
    long ones = 0;
    long descending = 0;
    for (int field = 0; field < faces; field++) {
      ones |= 1L << (field * bits);
      descending |= (long) (faces - 1 - field) << (field * bits);
    }
    return new Histogram(pool.values().low(), faces, bits, (int) pool.most(), ones, descending);
  }

  @Override
  public long code(long face) {
    return 1L << ((face - lowest) * bits);
  }

  private long field() {
    return (1L << bits) - 1;
  }

  /** The bits of every field. */
  public long all() {
    return ones * field();
  }

  /** The bits of the fields whose faces count at least so many times. */
  public long mask(FaceLookup wanted, int copies) {
    long mask = 0;
    for (int i = 0; i < faces; i++) {
      mask |= wanted.copies(lowest + i) >= copies ? field() << (i * bits) : 0;
    }
    return mask;
  }

  /** The bits of the fields from one face to another. */
  public long between(long low, long high) {
    long first = Branchless.max(low, lowest);
    long last = Branchless.min(high, lowest + faces - 1);
    long mask = (-1L << ((first - lowest) * bits)) & ((code(last) << bits) - 1);
    return mask & (Branchless.less(last, first) - 1);
  }

  /** The top bit of each field that holds at least a count, which is at most one above the most. */
  private long atLeast(long counts, long count) {
    long tops = ones << (bits - 1);
    return ((counts | tops) - count * ones) & tops;
  }

  /** The lower bits of each field whose top bit is given. */
  private long below(long tops) {
    return tops - (tops >>> (bits - 1));
  }

  private long last(long counts) {
    return (counts >>> ((faces - 1) * bits)) & field();
  }

  public long size(long pool) {
    return bits == 1 ? Long.bitCount(pool) : last(pool * ones);
  }

  public long sum(long pool) {
    long steps = 0;
    if ((long) (faces - 1) * Math.max(most, 1) <= field()) {
      steps = last(pool * descending);
    } else {
      long upTo = pool * ones;
      for (int i = 0; i < faces - 1; i++) {
        steps += last(upTo) - ((upTo >>> (i * bits)) & field());
      }
    }
    return steps + lowest * size(pool);
  }

  public long keep(long pool, long count, boolean highest, boolean drop) {
    long upTo = pool * ones;
    long picked = Branchless.min(count, last(upTo));
    long low = highest ? last(upTo) - picked : picked;
    long full = below(atLeast(upTo, low));
    long capped = (upTo & ~full) | (low * ones & full);
    long lowDice = (capped - (capped << bits)) & all();
    return highest == drop ? lowDice : pool - lowDice;
  }

  public long distinct(long pool) {
    return bits == 1 ? pool : atLeast(pool, 1) >>> (bits - 1);
  }

  public long singles(long pool, boolean drop) {
    long singles = (atLeast(pool, 1) & ~atLeast(pool, 2)) >>> (bits - 1);
    return drop ? pool - singles : singles;
  }

  private int dice(long pool, int field) {
    return (int) ((pool >>> (field * bits)) & field());
  }

  /** Lists the dice, or with {@code sizes} how many there are of each face that shows. */
  public void list(long pool, boolean sizes, ListedPool into) {
    into.clear();
    for (int i = 0; i < faces; i++) {
      int dice = dice(pool, i);
      for (int left = sizes ? Math.min(dice, 1) : dice; left > 0; left--) {
        into.add(sizes ? dice : lowest + i);
      }
    }
  }

  /** Pairs two pools off from the highest, and counts the first one's wins, or else the ties. */
  public long pairOff(long pool, long other, boolean wins) {
    int partners = (int) size(other);
    int ours = 0;
    int theirs = 0;
    int pairs = 0;
    for (int i = faces - 1; i >= 0; i--) {
      // Our dice with this face take some places, and so do theirs that it beats or ties.
      int ourEnd = ours + dice(pool, i);
      int theirEnd = theirs + dice(other, i);
      int from = Math.max(ours, wins ? theirEnd : theirs);
      pairs += Math.max(0, Math.min(ourEnd, wins ? partners : theirEnd) - from);
      ours = ourEnd;
      theirs = theirEnd;
    }
    return pairs;
  }

  public long without(long pool, long other) {
    long tops = ones << (bits - 1);
    long left = (pool | tops) - other;
    return bits == 1 ? pool & ~other : left & below(left & tops);
  }

  public long rank(long pool, boolean highest, long place) {
    if (place < 1 || place > most) {
      return 0;
    }
    long upTo = pool * ones;
    long spare = last(upTo) - place;
    long face = lowest + faces - Long.bitCount(atLeast(upTo, highest ? spare + 1 : place));
    return face & ~(spare >> 63);
  }

  /** The size is positive. */
  public long groups(long pool, long size) {
    long groups = 0;
    if (size > most) {
      return 0;
    } else if (most <= faces * size) {
      for (int dice = (int) size; dice <= most; dice += (int) size) {
        groups += Long.bitCount(atLeast(pool, dice));
      }
    } else {
      for (int i = 0; i < faces; i++) {
        groups += dice(pool, i) / (int) size;
      }
    }
    return groups;
  }

  /** The largest count, followed by five bits for the last field that has it. */
  private int fullest(long pool) {
    int best = 0;
    for (int i = 0; i < faces; i++) {
      best = Math.max(best, dice(pool, i) << 5 | i);
    }
    return best;
  }

  public long largestSet(long pool) {
    return (long) fullest(pool) >>> 5;
  }

  public long mostCommon(long pool) {
    return (lowest + (fullest(pool) & 31)) & -Branchless.differ(pool, 0);
  }

  public long longestStraight(long pool) {
    long ends = distinct(pool);
    long length = 0;
    for (int i = 0; i < Math.min(faces, most); i++) {
      length += -ends >>> 63;
      ends &= ends >>> bits;
    }
    return length;
  }

  public long fullHouse(long pool) {
    long three = atLeast(pool, 3);
    return Branchless.differ(three, atLeast(pool, 4)) & Branchless.differ(atLeast(pool, 2), three);
  }
}
