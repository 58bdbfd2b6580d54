package rollbook.internal.exact.base;

import java.math.BigInteger;
import rollbook.internal.answer.Fraction;

/** An exact weight, not in lowest terms. */
public final class RationalWeight implements Weight {
  private static final int DOUBLE_BITS = 1000;

  private final BigInteger top;
  private final Denominator bottom;

  public RationalWeight(BigInteger top, Denominator bottom) {
    this.top = top;
    this.bottom = bottom;
  }

  public BigInteger numerator() {
    return top;
  }

  Denominator bottom() {
    return bottom;
  }

  public BigInteger denominator() {
    return bottom.value;
  }

  @Override
  public Weight plus(Weight other) {
    if (!(other instanceof RationalWeight that)) {
      return other.plus(this);
    }
    Budget budget = bottom.arithmetic.budget();
    if (bottom == that.bottom) {
      return new RationalWeight(budget.add(top, that.top), bottom);
    }
    if (isZero() || that.isZero()) {
      return isZero() ? that : this;
    }
    Denominator.Common common = bottom.commonWith(that.bottom);
    BigInteger mine = common.multiple() == bottom ? top : budget.multiply(top, common.mine());
    BigInteger theirs =
        common.multiple() == that.bottom ? that.top : budget.multiply(that.top, common.theirs());
    return new RationalWeight(budget.add(mine, theirs), common.multiple());
  }

  @Override
  public Weight times(Weight other) {
    if (!(other instanceof RationalWeight that)) {
      return other.times(this);
    }
    Arithmetic arithmetic = bottom.arithmetic;
    if (isOne() || that.isOne()) {
      return isOne() ? that : this;
    }
    return new RationalWeight(
        arithmetic.budget().multiply(top, that.top), bottom.times(that.bottom));
  }

  private boolean isOne() {
    return top.bitLength() == 1 && bottom.value.bitLength() == 1 && top.signum() > 0;
  }

  @Override
  public Weight cancelling(RationalWeight other) {
    Budget budget = bottom.arithmetic.budget();
    BigInteger[] division = budget.divide(top, other.bottom.value);
    if (division[1].signum() == 0) {
      return new RationalWeight(division[0], bottom);
    }
    BigInteger common = budget.gcd(other.bottom.value, division[1].abs());
    Denominator rest = bottom.arithmetic.denominator(budget.divide(other.bottom.value, common)[0]);
    return new RationalWeight(budget.divide(top, common)[0], bottom.times(rest));
  }

  public Fraction toFraction() {
    return Fraction.of(top, bottom.value);
  }

  @Override
  public double chance() {
    return quotient(top, bottom.value);
  }

  /** The nearest double or its neighbour, however long the parts are. */
  public static double quotient(BigInteger top, BigInteger bottom) {
    int topShift = Math.max(0, top.bitLength() - DOUBLE_BITS);
    int bottomShift = Math.max(0, bottom.bitLength() - DOUBLE_BITS);
    double quotient =
        top.shiftRight(topShift).doubleValue() / bottom.shiftRight(bottomShift).doubleValue();
    return Math.scalb(quotient, topShift - bottomShift);
  }

  @Override
  public boolean isZero() {
    return top.signum() == 0;
  }

  @Override
  public long words() {
    return Budget.words(bottom.value);
  }
}
