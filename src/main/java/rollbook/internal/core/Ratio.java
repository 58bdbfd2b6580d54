package rollbook.internal.core;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Objects;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A fraction in lowest terms, with a positive denominator. Its value is within the range of a long,
 * but its parts may grow to {@link #MOST_DIGITS}; past either, an operation throws {@link
 * ArithmeticException}.
 */
public final class Ratio implements Comparable<Ratio> {
  public static final int MOST_DIGITS = 1000;
  public static final Ratio ZERO = of(0);

  /** The bits of a number of that many digits, at most. */
  private static final int MOST_BITS = 3322;

  private record Parts(BigInteger top, BigInteger bottom) {}

  private final long numerator;
  private final long denominator;

  /** Null just when both parts fit a long. */
  private final @Nullable Parts large;

  /** The parts are in lowest terms. */
  public Ratio(long numerator, long denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
    this.large = null;
  }

  private Ratio(Parts large) {
    this.numerator = 0;
    this.denominator = 0;
    this.large = large;
  }

  public static Ratio of(long whole) {
    return new Ratio(whole, 1);
  }

  /** The parts are in lowest terms, and the bottom is positive. */
  public static Ratio of(BigInteger top, BigInteger bottom) {
    if (top.bitLength() < Long.SIZE && bottom.bitLength() < Long.SIZE) {
      return new Ratio(top.longValue(), bottom.longValue());
    }
    if (Math.max(top.bitLength(), bottom.bitLength()) >= MOST_BITS
        && top.abs().max(bottom).compareTo(BigInteger.TEN.pow(MOST_DIGITS)) >= 0) {
      throw bottom.equals(BigInteger.ONE) ? new ArithmeticException("overflow") : new TooLong();
    }
    if (top.bitLength() - bottom.bitLength() >= Long.SIZE - 2
        && top.abs().compareTo(bottom.multiply(BigInteger.valueOf(Long.MAX_VALUE))) > 0) {
      throw new ArithmeticException("overflow");
    }
    return new Ratio(new Parts(top, bottom));
  }

  /** Thrown for a part with too many digits. */
  static final class TooLong extends ArithmeticException {
    private static final long serialVersionUID = 1L;
  }

  private static Ratio reduced(long numerator, long denominator) {
    long common = gcd(numerator, denominator);
    return new Ratio(numerator / common, denominator / common);
  }

  /** One step of Euclid's first, since the binary method is slow on very unequal numbers. */
  private static long gcd(long any, long positive) {
    return any < positive && any > 0
        ? ArithmeticUtils.gcd(positive % any, any)
        : ArithmeticUtils.gcd(any % positive, positive);
  }

  /** Whether {@link #numerator} and {@link #denominator} may be read, as of any whole number. */
  public boolean fitsLongs() {
    return large == null;
  }

  public long numerator() {
    return large == null ? numerator : large.top.longValueExact();
  }

  public long denominator() {
    return large == null ? denominator : large.bottom.longValueExact();
  }

  /** The numerator, of any size. */
  public BigInteger top() {
    return large == null ? BigInteger.valueOf(numerator) : large.top;
  }

  /** The denominator, of any size. */
  public BigInteger bottom() {
    return large == null ? BigInteger.valueOf(denominator) : large.bottom;
  }

  /** About how many bits its two parts have. */
  public int bits() {
    return large == null
        ? 2 * Long.SIZE
            - Long.numberOfLeadingZeros(Math.abs(numerator))
            - Long.numberOfLeadingZeros(denominator)
        : large.top.bitLength() + large.bottom.bitLength();
  }

  public boolean isWhole() {
    return denominator == 1;
  }

  public int signum() {
    return large == null ? Long.signum(numerator) : large.top.signum();
  }

  public double toDouble() {
    return large == null
        ? (double) numerator / denominator
        : new BigDecimal(top())
            .divide(new BigDecimal(bottom()), MathContext.DECIMAL128)
            .doubleValue();
  }

  public BigFraction toBig() {
    return BigFraction.of(top(), bottom());
  }

  long floor() {
    return large == null
        ? Math.floorDiv(numerator, denominator)
        : top().subtract(top().mod(bottom())).divide(bottom()).longValueExact();
  }

  /** Whether products of two parts, and sums of two such products, fit a long. */
  private boolean isSmall() {
    return large == null && numerator == (int) numerator && denominator == (int) denominator;
  }

  /** Adds the other, or with a sign of -1 subtracts it. */
  Ratio plus(Ratio other, int sign) {
    if (isSmall() && other.isSmall()) {
      return reduced(
          numerator * other.denominator + sign * other.numerator * denominator,
          denominator * other.denominator);
    }
    // Knuth's method takes common divisors only of numbers that are likely to be short.
    BigInteger shared = bottom().gcd(other.bottom());
    BigInteger mine = top().multiply(other.bottom().divide(shared));
    BigInteger theirs = other.top().multiply(bottom().divide(shared));
    BigInteger sum = sign < 0 ? mine.subtract(theirs) : mine.add(theirs);
    BigInteger common = sum.gcd(shared);
    return of(sum.divide(common), bottom().divide(shared).multiply(other.bottom().divide(common)));
  }

  Ratio times(Ratio other) {
    if (large == null && other.large == null) {
      long one = gcd(numerator, other.denominator);
      long two = gcd(other.numerator, denominator);
      long top = Interval.product(numerator / one, other.numerator / two);
      long bottom = Interval.product(denominator / two, other.denominator / one);
      if (Interval.of(top).isBounded() && bottom < Long.MAX_VALUE) {
        return new Ratio(top, bottom);
      }
    }
    return product(other.top(), other.bottom());
  }

  /** The other is not 0. */
  Ratio over(Ratio other) {
    return other.large == null && other.numerator > 0
        ? times(new Ratio(/* numerator= */ other.denominator, /* denominator= */ other.numerator))
        : product(other.signum() < 0 ? other.bottom().negate() : other.bottom(), other.top().abs());
  }

  private Ratio product(BigInteger otherTop, BigInteger otherBottom) {
    BigInteger one = top().gcd(otherBottom);
    BigInteger two = otherTop.gcd(bottom());
    return of(
        top().divide(one).multiply(otherTop.divide(two)),
        bottom().divide(two).multiply(otherBottom.divide(one)));
  }

  /** Of 0, the exponent is not negative. */
  Ratio power(long exponent) {
    BigInteger up = exponent < 0 ? bottom().multiply(BigInteger.valueOf(signum())) : top();
    BigInteger down = exponent < 0 ? top().abs() : bottom();
    // Past this only 0, 1 and -1 have a power that fits, and for those only the parity matters.
    int most = MOST_BITS / Math.max(1, up.abs().max(down).bitLength() - 1) + 1;
    boolean far = exponent > most || exponent < -most;
    int times = (int) (far ? 2L * most + (exponent & 1) : Math.abs(exponent));
    return of(up.pow(times), down.pow(times));
  }

  @Override
  public int compareTo(Ratio other) {
    return isSmall() && other.isSmall()
        ? Long.compare(numerator * other.denominator, other.numerator * denominator)
        : top().multiply(other.bottom()).compareTo(other.top().multiply(bottom()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ratio that
        && numerator == that.numerator
        && denominator == that.denominator
        && Objects.equals(large, that.large);
  }

  @Override
  public int hashCode() {
    return large == null
        ? 31 * Long.hashCode(numerator) + Long.hashCode(denominator)
        : 31 * large.top.hashCode() + large.bottom.hashCode();
  }

  @Override
  public String toString() {
    return isWhole() ? Long.toString(numerator) : top() + "/" + bottom();
  }
}
