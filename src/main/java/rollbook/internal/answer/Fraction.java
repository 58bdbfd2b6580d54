package rollbook.internal.answer;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * An exact number of any size. It is brought to lowest terms when its parts are first read, since a
 * table may have thousands of fractions that nobody prints.
 */
public final class Fraction implements Comparable<Fraction> {
  private static final int QUOTIENT_BITS = 64;

  private final BigInteger top;
  private final BigInteger bottom;
  private final @Nullable BigInteger primes;
  private volatile @Nullable Fraction lowest;

  private Fraction(BigInteger top, BigInteger bottom) {
    this(top, bottom, null);
  }

  private Fraction(BigInteger top, BigInteger bottom, @Nullable BigInteger primes) {
    this.top = top;
    this.bottom = bottom;
    this.primes = primes;
  }

  /**
   * A fraction with a positive denominator.
   *
   * @param primes the product of the denominator's primes, if known; it makes reducing far quicker
   */
  public static Fraction of(
      BigInteger numerator, BigInteger denominator, @Nullable BigInteger primes) {
    return new Fraction(numerator, denominator, primes);
  }

  public static Fraction of(BigInteger numerator, BigInteger denominator) {
    return denominator.signum() < 0
        ? new Fraction(numerator.negate(), denominator.negate())
        : new Fraction(numerator, denominator);
  }

  public static Fraction of(long numerator, long denominator) {
    return of(BigInteger.valueOf(numerator), BigInteger.valueOf(denominator));
  }

  private Fraction lowest() {
    Fraction known = lowest;
    if (known == null) {
      BigInteger common = commonDivisor();
      known = new Fraction(top.divide(common), bottom.divide(common));
      lowest = known;
    }
    return known;
  }

  private BigInteger commonDivisor() {
    if (primes == null || top.signum() == 0) {
      return top.gcd(bottom);
    }
    BigInteger common = top.gcd(primes);
    while (true) {
      BigInteger larger = top.gcd(common.multiply(common)).gcd(bottom);
      if (larger.equals(common)) {
        return common;
      }
      common = larger;
    }
  }

  public BigInteger numerator() {
    return lowest().top;
  }

  public BigInteger denominator() {
    return lowest().bottom;
  }

  public boolean isWhole() {
    return denominator().equals(BigInteger.ONE);
  }

  public int signum() {
    return top.signum();
  }

  public Fraction plus(Fraction other) {
    return bottom.equals(other.bottom)
        ? new Fraction(top.add(other.top), bottom)
        : of(
                top.multiply(other.bottom).add(other.top.multiply(bottom)),
                bottom.multiply(other.bottom))
            .lowest();
  }

  /** The nearest double, even when the parts are too large for one. */
  public double toDouble() {
    int shift = QUOTIENT_BITS - top.bitLength() + bottom.bitLength();
    BigInteger[] division =
        top.abs()
            .shiftLeft(Math.max(shift, 0))
            .divideAndRemainder(bottom.shiftLeft(Math.max(-shift, 0)));
    // A remainder sets the last bit, so that a quotient just past a tie is not rounded as one.
    BigInteger quotient = division[1].signum() == 0 ? division[0] : division[0].setBit(0);
    return top.signum() * Math.scalb(quotient.doubleValue(), -shift);
  }

  /** The value to the given precision, however small or large it is. */
  public BigDecimal toDecimal(MathContext precision) {
    return new BigDecimal(top).divide(new BigDecimal(bottom), precision);
  }

  @Override
  public int compareTo(Fraction other) {
    return top.multiply(other.bottom).compareTo(other.top.multiply(bottom));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fraction fraction && compareTo(fraction) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * numerator().hashCode() + denominator().hashCode();
  }

  /** In lowest terms: "7/2", or "6" when whole. */
  @Override
  public String toString() {
    return isWhole() ? numerator().toString() : numerator() + "/" + denominator();
  }
}
