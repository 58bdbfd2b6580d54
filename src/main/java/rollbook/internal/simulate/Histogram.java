package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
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
record Histogram(long lowest, int faces, int bits, int most, long ones, long descending)
    implements Packing {
  private static final int LEAST_BITS = 3;
  private static final int MOST_BITS = 24;

  /** Null if the pools do not fit. */
  static @Nullable Histogram of(Bounds pool) {
    if (!pool.spansAtMost(Long.SIZE / LEAST_BITS)) {
      return null;
    }
    int faces = (int) (pool.high() - pool.low()) + 1;
    int bits = Math.min(Long.SIZE / faces, MOST_BITS);
    // A face times a count must not overflow; faces that are words are never summed.
    boolean summable = Words.isWord(pool.high()) || pool.sumOf(pool.size()).fits();
    if (pool.size() >= 1 << (bits - 1) || !summable) {
      return null;
    }
    long ones = 0;
    long descending = 0;
    for (int field = 0; field < faces; field++) {
      ones |= 1L << (field * bits);
      descending |= (long) (faces - 1 - field) << (field * bits);
    }
    return new Histogram(pool.low(), faces, bits, (int) pool.size(), ones, descending);
  }

  @Override
  public long code(long face) {
    return 1L << ((face - lowest) * bits);
  }

  private long field() {
    return (1L << bits) - 1;
  }

  /** The bits of every field. */
  long all() {
    return ones * field();
  }

  /** The bits of the fields whose faces count at least so many times. */
  long mask(FaceSet wanted, int copies) {
    long mask = 0;
    for (int i = 0; i < faces; i++) {
      mask |= wanted.copies(lowest + i) >= copies ? field() << (i * bits) : 0;
    }
    return mask;
  }

  /** The bits of the fields from one face to another. */
  long between(long low, long high) {
    long first = Arithmetic.max(low, lowest);
    long last = Arithmetic.min(high, lowest + faces - 1);
    long mask = (-1L << ((first - lowest) * bits)) & ((code(last) << bits) - 1);
    return mask & (Arithmetic.less(last, first) - 1);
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

  long size(long pool) {
    return last(pool * ones);
  }

  long sum(long pool) {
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

  long keep(long pool, long count, boolean highest, boolean drop) {
    long upTo = pool * ones;
    long picked = Arithmetic.min(count, last(upTo));
    long low = highest ? last(upTo) - picked : picked;
    long full = below(atLeast(upTo, low));
    long capped = (upTo & ~full) | (low * ones & full);
    long lowDice = (capped - (capped << bits)) & all();
    return highest == drop ? lowDice : pool - lowDice;
  }

  long distinct(long pool) {
    return atLeast(pool, 1) >>> (bits - 1);
  }

  long without(long pool, long other) {
    long tops = ones << (bits - 1);
    long left = (pool | tops) - other;
    return left & below(left & tops);
  }

  long rank(long pool, boolean highest, int place) {
    if (place < 1 || place > most) {
      return 0;
    }
    long upTo = pool * ones;
    long spare = last(upTo) - place;
    long face = lowest + faces - Long.bitCount(atLeast(upTo, highest ? spare + 1 : place));
    return face & ~(spare >> 63);
  }

  /** The size is positive. */
  long groups(long pool, long size) {
    long groups = 0;
    if (size > most) {
      return 0;
    } else if (most <= faces * size) {
      for (int dice = (int) size; dice <= most; dice += (int) size) {
        groups += Long.bitCount(atLeast(pool, dice));
      }
    } else {
      for (int i = 0; i < faces; i++) {
        groups += (int) ((pool >>> (i * bits)) & field()) / (int) size;
      }
    }
    return groups;
  }

  /** The largest count, followed by five bits for the last field that has it. */
  private int fullest(long pool) {
    int best = 0;
    for (int i = 0; i < faces; i++) {
      best = Math.max(best, (int) ((pool >>> (i * bits)) & field()) << 5 | i);
    }
    return best;
  }

  long largestSet(long pool) {
    return (long) fullest(pool) >>> 5;
  }

  long mostCommon(long pool) {
    return (lowest + (fullest(pool) & 31)) & -Arithmetic.differ(pool, 0);
  }

  long longestStraight(long pool) {
    long ends = distinct(pool);
    long length = 0;
    for (int i = 0; i < Math.min(faces, most); i++) {
      length += -ends >>> 63;
      ends &= ends >>> bits;
    }
    return length;
  }

  long fullHouse(long pool) {
    long three = atLeast(pool, 3);
    return Arithmetic.differ(three, atLeast(pool, 4)) & Arithmetic.differ(atLeast(pool, 2), three);
  }
}
