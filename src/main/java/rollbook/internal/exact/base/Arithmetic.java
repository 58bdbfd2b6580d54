package rollbook.internal.exact.base;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes weights of one sort: fractions, or doubles with a cut-off. */
public final class Arithmetic {
  /** Nobody reads a longer fraction, and bringing it to lowest terms would take seconds. */
  public static final int MOST_BITS = 1 << 17;

  /** How far below the cut-off a single state may be dropped, so that many still add up to less. */
  private static final double DUST = 1e-7;

  private static final int DOUBLE_DIGITS = 52;

  private final Budget budget;
  private final double cutoff;
  private final Map<BigInteger, Denominator> denominators = new HashMap<>();
  private final Weight zero;
  private final Weight one;

  /**
   * Starts with no denominators.
   *
   * @param cutoff the chance that one loop or roll may leave unresolved; 0 for fractions
   */
  public Arithmetic(Budget budget, double cutoff) {
    this.budget = budget;
    this.cutoff = cutoff;
    this.zero = whole(0);
    this.one = whole(1);
  }

  public Budget budget() {
    return budget;
  }

  public boolean isExact() {
    return cutoff == 0;
  }

  public double cutoff() {
    return cutoff;
  }

  /** The chance below which one state is given up as unresolved. */
  public double dust() {
    return cutoff * DUST;
  }

  public Weight zero() {
    return zero;
  }

  public Weight one() {
    return one;
  }

  public Weight whole(long value) {
    return of(value, 1);
  }

  public Weight of(long top, long bottom) {
    return isExact()
        ? of(BigInteger.valueOf(top), BigInteger.valueOf(bottom))
        : new FloatWeight((double) top / bottom);
  }

  /** The bottom is positive. */
  public Weight of(BigInteger top, BigInteger bottom) {
    return isExact()
        ? new RationalWeight(top, denominator(bottom))
        : new FloatWeight(RationalWeight.quotient(top, bottom));
  }

  /** The numerator alone. */
  public Weight numerator(RationalWeight weight) {
    return new RationalWeight(weight.numerator(), ((RationalWeight) one).bottom());
  }

  /** Whole numbers that stand to each other as some plain weights do. */
  public BigInteger[] proportions(List<Weight> weights) {
    BigInteger[] ways = new BigInteger[weights.size()];
    if (isExact()) {
      Denominator common = ((RationalWeight) one).bottom();
      for (Weight weight : weights) {
        Denominator own = ((RationalWeight) weight).bottom();
        common = own == common ? common : common.commonWith(own).multiple();
      }
      budget.foresee(0, ways.length * 8.0 * Budget.words(common.value));
      for (int at = 0; at < ways.length; at++) {
        RationalWeight weight = (RationalWeight) weights.get(at);
        ways[at] =
            weight.bottom() == common
                ? weight.numerator()
                : budget.multiply(weight.numerator(), weight.bottom().commonWith(common).mine());
      }
      return ways;
    }
    int least = Double.MAX_EXPONENT;
    for (Weight weight : weights) {
      least = weight.isZero() ? least : Math.min(least, Math.getExponent(weight.chance()));
    }
    for (int at = 0; at < ways.length; at++) {
      double value = weights.get(at).chance();
      int exponent = Math.max(least, Math.getExponent(value));
      long digits = (long) Math.scalb(value, DOUBLE_DIGITS - exponent);
      ways[at] = BigInteger.valueOf(digits).shiftLeft(exponent - least);
      budget.spend(5);
    }
    return ways;
  }

  /** The least such whole numbers. */
  public BigInteger[] lowestProportions(List<Weight> weights) {
    BigInteger[] ways = proportions(weights);
    BigInteger common = ways[0];
    for (int at = 1; at < ways.length && common.bitLength() > 1; at++) {
      common = budget.gcd(common, ways[at]);
    }
    for (int at = 0; at < ways.length && common.bitLength() > 1; at++) {
      ways[at] = budget.divide(ways[at], common)[0];
    }
    return ways;
  }

  /** Gives up on fractions now if they would need a denominator this long. */
  public void foreseeBits(double bits) {
    if (bits > MOST_BITS) {
      throw new OverBudget(OverBudget.Outlook.TRY_FLOATS, "its fractions grow too long");
    }
  }

  public Denominator denominator(BigInteger value) {
    budget.spend(4 + Budget.words(value));
    Denominator known = denominators.get(value);
    if (known == null) {
      foreseeBits(value.bitLength());
      budget.hold(400 + 8 * Budget.words(value));
      known = new Denominator(value, this);
      denominators.put(value, known);
    }
    return known;
  }
}
