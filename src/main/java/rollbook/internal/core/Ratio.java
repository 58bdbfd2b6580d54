package rollbook.internal.core;

import java.math.BigInteger;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.apache.commons.numbers.fraction.BigFraction;

/** A fraction in lowest terms, with a positive denominator, whose parts fit 64 bits. */
public record Ratio(long numerator, long denominator) implements Comparable<Ratio> {
  public static final Ratio ZERO = of(0);

  public static Ratio of(long whole) {
    return new Ratio(whole, 1);
  }

  /** Reduces the parts; throws {@link ArithmeticException} if they still do not fit. */
  static Ratio of(BigInteger numerator, BigInteger denominator) {
    BigInteger common = numerator.gcd(denominator);
    if (denominator.signum() < 0) {
      common = common.negate();
    }
    return new Ratio(
        numerator.divide(common).longValueExact(), denominator.divide(common).longValueExact());
  }

  private static Ratio reduced(long numerator, long denominator) {
    long common = ArithmeticUtils.gcd(numerator, denominator);
    if (denominator < 0) {
      common = -common;
    }
    return new Ratio(numerator / common, denominator / common);
  }

  public boolean isWhole() {
    return denominator == 1;
  }

  public double toDouble() {
    return (double) numerator / denominator;
  }

  public BigFraction toBig() {
    return BigFraction.of(numerator, denominator);
  }

  long floor() {
    return Math.floorDiv(numerator, denominator);
  }

  /** Whether products of two parts, and sums of two such products, fit a long. */
  private boolean isSmall() {
    return numerator == (int) numerator && denominator == (int) denominator;
  }

  private static Ratio of(BigFraction big) {
    return of(big.getNumerator(), big.getDenominator());
  }

  Ratio plus(Ratio other) {
    return isSmall() && other.isSmall()
        ? reduced(
            numerator * other.denominator + other.numerator * denominator,
            denominator * other.denominator)
        : of(toBig().add(other.toBig()));
  }

  Ratio minus(Ratio other) {
    return isSmall() && other.isSmall()
        ? reduced(
            numerator * other.denominator - other.numerator * denominator,
            denominator * other.denominator)
        : of(toBig().subtract(other.toBig()));
  }

  Ratio times(Ratio other) {
    return isSmall() && other.isSmall()
        ? reduced(numerator * other.numerator, denominator * other.denominator)
        : of(toBig().multiply(other.toBig()));
  }

  Ratio over(Ratio other) {
    return isSmall() && other.isSmall()
        ? reduced(numerator * other.denominator, denominator * other.numerator)
        : of(toBig().divide(other.toBig()));
  }

  @Override
  public int compareTo(Ratio other) {
    if (isSmall() && other.isSmall()) {
      return Long.compare(numerator * other.denominator, other.numerator * denominator);
    }
    return toBig().subtract(other.toBig()).signum();
  }

  @Override
  public String toString() {
    return isWhole() ? Long.toString(numerator) : numerator + "/" + denominator;
  }
}
