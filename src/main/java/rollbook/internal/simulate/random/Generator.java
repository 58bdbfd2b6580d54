package rollbook.internal.simulate.random;

import java.math.BigInteger;

/**
 * The random numbers: xoshiro256++, and unbiased draws from it by Lemire's method. The generator is
 * written out so that its state can stay in registers; a test pins it to the one in Commons RNG.
 */
public final class Generator {
  /** How many places past those asked for {@link #fill} may overwrite. */
  public static final int SLACK = 3;

  private static final long GOLDEN = 0x9e3779b97f4a7c15L;
  private static final long HALF = 0xffffffffL;
  private static final int HALVES = 256;

  private final int[] halves = new int[HALVES];
  private int unused;
  private long s0;
  private long s1;
  private long s2;
  private long s3;

  /** Starts the stream of one block of one series of trials. */
  public void start(long seed, int series, long block) {
    long key = splitMix(splitMix(seed, 1) + series, 0) + 4 * block * GOLDEN;
    s0 = splitMix(key, 1);
    s1 = splitMix(key, 2);
    s2 = splitMix(key, 3);
    s3 = splitMix(key, 4);
    unused = 0;
  }

  /** What SplitMix64 gives after so many steps from a state. */
  private static long splitMix(long state, int steps) {
    long value = state + steps * GOLDEN;
    long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }

  long[] state() {
    return new long[] {s0, s1, s2, s3};
  }

  public long next() {
    long word = Long.rotateLeft(s0 + s3, 23) + s0;
    long shifted = s1 << 17;
    s2 ^= s0;
    s3 ^= s1;
    s1 ^= s2;
    s0 ^= s3;
    s2 ^= shifted;
    s3 = Long.rotateLeft(s3, 45);
    return word;
  }

  /** From 0 up to a positive bound, which is left out. It takes half a word. */
  public int below(int bound) {
    if (unused == 0) {
      refill();
    }
    long product = (halves[--unused & (HALVES - 1)] & HALF) * bound;
    return (product & HALF) < bound ? unlessBiased(product, bound) : (int) (product >>> 32);
  }

  private int unlessBiased(long first, int bound) {
    long product = first;
    while ((product & HALF) < (HALF + 1) % bound) {
      product = (next() & HALF) * bound;
    }
    return (int) (product >>> 32);
  }

  private void refill() {
    for (int at = 0; at < HALVES; at += 2) {
      long word = next();
      halves[at] = (int) word;
      halves[at + 1] = (int) (word >>> 32);
    }
    unused = HALVES;
  }

  /** The same for a bound of any size. */
  public BigInteger below(BigInteger bound) {
    int bits = bound.bitLength();
    while (true) {
      BigInteger drawn = BigInteger.ZERO;
      for (int have = 0; have < bits; have += Integer.SIZE) {
        drawn = drawn.shiftLeft(Integer.SIZE).or(BigInteger.valueOf(next() >>> Integer.SIZE));
      }
      drawn = drawn.shiftRight(-bits & (Integer.SIZE - 1));
      if (drawn.compareTo(bound) < 0) {
        return drawn;
      }
    }
  }

  /**
   * Draws entries of a table in bulk. Each half of a word gives two, by the batched method of
   * Brackett-Rozinsky and Lemire: it is multiplied by the table's length twice, and the word is
   * rejected if what is then left over is among the few values that would favour some pair.
   */
  public void fill(DrawTable table, long[] into, int from, int count) {
    for (int at = from; at < from + count; ) {
      at = fillUntilRejected(table.entries, table.rejected, into, at, from + count);
    }
  }

  /** A loop that also drew again would be half as fast. */
  private int fillUntilRejected(long[] entries, long reject, long[] into, int from, int to) {
    long a = s0;
    long b = s1;
    long c = s2;
    long d = s3;
    int at = from;
    for (; at < to; at += 4) {
      long word = Long.rotateLeft(a + d, 23) + a;
      long shifted = b << 17;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = Long.rotateLeft(d, 45);
      if (drawPair(entries, word & HALF, into, at) < reject
          || drawPair(entries, word >>> 32, into, at + 2) < reject) {
        break;
      }
    }
    s0 = a;
    s1 = b;
    s2 = c;
    s3 = d;
    return at;
  }

  private static long drawPair(long[] entries, long half, long[] into, int at) {
    long first = half * entries.length;
    long second = (first & HALF) * entries.length;
    into[at] = entries[(int) (first >>> 32)];
    into[at + 1] = entries[(int) (second >>> 32)];
    return second & HALF;
  }
}
