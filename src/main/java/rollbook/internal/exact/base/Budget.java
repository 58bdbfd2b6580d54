package rollbook.internal.exact.base;

import java.math.BigInteger;
import rollbook.internal.core.Monitor;

/**
 * The steps and bytes that the engine may use. Both are counted, never measured, so what fits is
 * the same on every machine. A step is about ten nanoseconds of compiled code.
 */
public final class Budget {
  private static final long POLL_STEPS = 100_000;

  private final Monitor monitor;
  private final long maxBytes;
  private long spent;
  private long ceiling;
  private long nextLook;
  private long foreseen;
  private long bytes;

  public Budget(long work, long maxBytes, Monitor monitor) {
    this.ceiling = work;
    this.maxBytes = maxBytes;
    this.monitor = monitor;
  }

  public long spent() {
    return spent;
  }

  public long left() {
    return Math.max(0, ceiling - spent);
  }

  /** Sets the total at which work stops, and gives the one before. */
  public long stopAt(long total) {
    long before = ceiling;
    ceiling = total;
    nextLook = 0;
    return before;
  }

  public void spend(long steps) {
    spent += steps;
    if (spent >= nextLook) {
      look();
    }
  }

  private void look() {
    if (monitor.cancelled()) {
      throw new OverBudget(OverBudget.Outlook.CANCELLED, "it was stopped");
    }
    if (spent > ceiling) {
      spent = ceiling;
      throw exceeded();
    }
    nextLook = Math.min(ceiling, spent + POLL_STEPS);
  }

  /** Gives up now if work that is about to start cannot fit. */
  public void foresee(double steps, double moreBytes) {
    foreseen = Math.max(foreseen, (long) Math.min(0x1p62, spent + steps));
    if (steps > left() || moreBytes > maxBytes - bytes) {
      throw exceeded();
    }
  }

  /** The highest total that has been spent, or foreseen since that was last forgotten. */
  public long foreseen() {
    return Math.max(foreseen, spent);
  }

  public void forgetForesight() {
    foreseen = 0;
  }

  public void hold(long more) {
    bytes += more;
    if (bytes > maxBytes) {
      throw exceeded();
    }
  }

  public void release(long fewer) {
    bytes -= fewer;
  }

  public long held() {
    return bytes;
  }

  /** The share of the memory that is in use. */
  public double fullness() {
    return (double) bytes / maxBytes;
  }

  public static OverBudget exceeded() {
    return new OverBudget(OverBudget.Outlook.TRY_FLOATS, null);
  }

  /** The length of a number in 64-bit words. */
  public static long words(BigInteger number) {
    return (number.bitLength() >> 6) + 1L;
  }

  /** The steps that a product takes, given its factors' lengths. */
  public static long productSteps(long words, long otherWords) {
    return 3 + words * otherWords / 5 + (words + otherWords) / 3;
  }

  public BigInteger add(BigInteger left, BigInteger right) {
    BigInteger sum = left.add(right);
    spend(2 + words(sum) / 2);
    return sum;
  }

  public BigInteger multiply(BigInteger left, BigInteger right) {
    spend(productSteps(words(left), words(right)));
    return left.multiply(right);
  }

  /** The quotient and the remainder. */
  public BigInteger[] divide(BigInteger left, BigInteger right) {
    long divisor = words(right);
    spend(8 + (Math.max(0, words(left) - divisor) + 2) * (divisor + 1));
    return left.divideAndRemainder(right);
  }

  public BigInteger gcd(BigInteger left, BigInteger right) {
    if (left.signum() == 0 || right.signum() == 0) {
      return left.abs().max(right.abs());
    }
    boolean ordered = left.bitLength() >= right.bitLength();
    BigInteger small = ordered ? right : left;
    BigInteger large = ordered ? left : right;
    // Without their twos, the denominators of dice mostly divide each other, which is quick to see.
    int twos = Math.min(small.getLowestSetBit(), large.getLowestSetBit());
    if (!small.testBit(0) || !large.testBit(0)) {
      return gcd(
              small.shiftRight(small.getLowestSetBit()), large.shiftRight(large.getLowestSetBit()))
          .shiftLeft(twos);
    }
    BigInteger rest = divide(large, small)[1];
    spend(30 * (words(rest) - 1) * (words(rest) + 4) + 10);
    return small.gcd(rest);
  }

  public BigInteger power(BigInteger base, long exponent) {
    double words = (double) base.subtract(BigInteger.ONE).bitLength() * exponent / 64 + 1;
    foresee(words * words / 8, 24 * words);
    spend(10 + (long) (words * words / 8));
    return base.pow((int) exponent);
  }

  /** The ways to choose some of several things. */
  public BigInteger binomial(long from, long taken) {
    BigInteger ways = taken > from ? BigInteger.ZERO : BigInteger.ONE;
    for (long step = 0; step < Math.min(taken, from - taken); step++) {
      ways =
          divide(multiply(ways, BigInteger.valueOf(from - step)), BigInteger.valueOf(step + 1))[0];
    }
    return ways;
  }
}
