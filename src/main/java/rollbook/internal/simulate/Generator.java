package rollbook.internal.simulate;

import java.math.BigInteger;

/**
 * The random numbers: xoshiro256++, and unbiased draws from it. The generator is written out so
 * that its state can stay in registers; a test pins it to the one in Commons RNG.
 */
final class Generator {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private long s0;
  private long s1;
  private long s2;
  private long s3;

  /** Starts the stream of one block of one series of trials. */
  void start(long seed, int series, long block) {
    long key = splitMix(splitMix(seed, 1) + series, 0) + 4 * block * GOLDEN;
    s0 = splitMix(key, 1);
    s1 = splitMix(key, 2);
    s2 = splitMix(key, 3);
    s3 = splitMix(key, 4);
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

  long next() {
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

  /** From 0 up to a positive bound, which is left out: Lemire's method, on 63 bits. */
  long below(long bound) {
    while (true) {
      long word = next() >>> 1;
      long low = word * bound;
      long rest = low & Long.MAX_VALUE;
      if (rest >= bound || rest >= Long.remainderUnsigned(Long.MIN_VALUE, bound)) {
        return Math.multiplyHigh(word, bound) << 1 | low >>> 63;
      }
    }
  }

  BigInteger below(BigInteger bound) {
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

  /** Fills an even number of places with halves of words, the low half first. */
  void fill(int[] halves, int length) {
    long a = s0;
    long b = s1;
    long c = s2;
    long d = s3;
    for (int at = 0; at < length; at += 2) {
      long word = Long.rotateLeft(a + d, 23) + a;
      long shifted = b << 17;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = Long.rotateLeft(d, 45);
      halves[at] = (int) word;
      halves[at + 1] = (int) (word >>> Integer.SIZE);
    }
    s0 = a;
    s1 = b;
    s2 = c;
    s3 = d;
  }
}
