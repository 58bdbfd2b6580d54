package rollbook.browser.jdk.security;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The twin of {@link java.security.MessageDigest}, with only SHA-256 (FIPS 180-4). A browser's own
 * answers with a promise, for which the kernel cannot wait.
 */
public final class BrowserMessageDigest {
  private static final int[] START = fractionsOfRoots(8, 2);
  private static final int[] ROUNDS = fractionsOfRoots(64, 3);

  private BrowserMessageDigest() {}

  public static BrowserMessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
    if (!algorithm.equals("SHA-256")) {
      throw new NoSuchAlgorithmException(algorithm);
    }
    return new BrowserMessageDigest();
  }

  /** The first 32 bits after the point, of the roots of the first primes. */
  private static int[] fractionsOfRoots(int count, int degree) {
    return IntStream.iterate(2, number -> number + 1)
        .filter(number -> IntStream.range(2, number).noneMatch(factor -> number % factor == 0))
        .limit(count)
        .map(prime -> root(BigInteger.valueOf(prime).shiftLeft(32 * degree), degree).intValue())
        .toArray();
  }

  private static BigInteger root(BigInteger number, int degree) {
    BigInteger root = BigInteger.ZERO;
    for (int bit = number.bitLength() / degree; bit >= 0; bit--) {
      if (root.setBit(bit).pow(degree).compareTo(number) <= 0) {
        root = root.setBit(bit);
      }
    }
    return root;
  }

  public byte[] digest(byte[] message) {
    ByteBuffer padded = ByteBuffer.allocate((message.length + 72) / 64 * 64);
    padded
        .put(message)
        .put((byte) 0x80)
        .putLong(padded.capacity() - 8, 8L * message.length)
        .rewind();
    int[] hash = START.clone();
    while (padded.hasRemaining()) {
      int[] mixed = compress(hash.clone(), schedule(padded));
      Arrays.setAll(hash, at -> hash[at] + mixed[at]);
    }
    ByteBuffer digest = ByteBuffer.allocate(32);
    IntStream.of(hash).forEach(digest::putInt);
    return digest.array();
  }

  private static int[] schedule(ByteBuffer block) {
    int[] w = new int[64];
    for (int t = 0; t < 64; t++) {
      w[t] =
          t < 16
              ? block.getInt()
              : (rotations(w[t - 2], 17, 19) ^ (w[t - 2] >>> 10))
                  + w[t - 7]
                  + (rotations(w[t - 15], 7, 18) ^ (w[t - 15] >>> 3))
                  + w[t - 16];
    }
    return w;
  }

  private static int[] compress(int[] v, int[] w) {
    for (int t = 0; t < 64; t++) {
      int choice = (v[4] & v[5]) ^ (~v[4] & v[6]);
      int majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
      int t1 = v[7] + rotations(v[4], 6, 11, 25) + choice + ROUNDS[t] + w[t];
      int t2 = rotations(v[0], 2, 13, 22) + majority;
      System.arraycopy(v, 0, v, 1, 7);
      v[4] += t1;
      v[0] = t1 + t2;
    }
    return v;
  }

  private static int rotations(int word, int... distances) {
    int mixed = 0;
    for (int distance : distances) {
      mixed ^= Integer.rotateRight(word, distance);
    }
    return mixed;
  }
}
