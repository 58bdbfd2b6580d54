package rollbook.internal.answer;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Numbers as people read them, the same in every locale and on every JDK. A chance is never rounded
 * to 0% or 100%, and a simulated figure has no more digits than its interval supports.
 */
public final class Figures {
  private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_UP);
  private static final MathContext WORKING_DIGITS = new MathContext(40, RoundingMode.DOWN);
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
  private static final BigDecimal LEAST_PERCENT = new BigDecimal("0.0001");
  private static final int MOST_NINES = 6;
  private static final int SHORT_FRACTION = 17;
  private static final BigInteger SMALL_DENOMINATOR = BigInteger.valueOf(10_000);

  private Figures() {}

  /** A count: 1,000,000. */
  public static String count(long count) {
    return String.format(Locale.US, "%,d", count);
  }

  /** A count of any size: grouped, or 6.5e77 when that would not fit a line. */
  public static String count(BigInteger count) {
    return count.bitLength() < Long.SIZE
        ? count(count.longValue())
        : "about " + scientific(new BigDecimal(count), 4, RoundingMode.HALF_UP);
  }

  /** A count and its noun: "1 trial", "1,000 trials". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A share that somebody chose, such as a confidence, with all its digits: 95%, 99.9%. */
  public static String share(double share) {
    return decimal(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  /** A chance on its own: 47.24%, 7.153%, 28.875%, 50%, 5.8e-19; ≈53.47% when approximate. */
  public static String percent(Exact chance) {
    BigDecimal percent = decimal(chance).movePointRight(2).stripTrailingZeros();
    int decimals =
        percent.scale() <= 3 && !chance.approximate()
            ? Math.max(0, percent.scale())
            : Math.max(2, Math.min(3 - magnitude(percent), Math.max(3, 2 - magnitude(percent))));
    return percent(chance, decimals);
  }

  /** A chance in a column: the given decimals, and more only to keep it from 0% and 100%. */
  public static String percent(Exact chance, int decimals) {
    String mark = chance.approximate() ? "≈" : "";
    String text = percent(decimal(chance), decimals);
    return text.startsWith(">") ? text : mark + text;
  }

  /** A simulated chance: 47.0% after a thousand trials, 47.24% after a hundred thousand. */
  public static String percent(Estimate chance) {
    return percent(chance, percentDecimals(chance));
  }

  public static String percent(Estimate chance, int decimals) {
    BigDecimal share = decimal(chance.value());
    BigDecimal percent = share.movePointRight(2);
    boolean plain = percent.compareTo(LEAST_PERCENT) >= 0 && percent.compareTo(BigDecimal.ONE) < 0;
    return plain
        ? fixed(percent, Math.max(decimals, -magnitude(percent)), RoundingMode.HALF_UP) + "%"
        : percent(share, decimals);
  }

  /** The decimals of a percentage that a simulated chance supports. */
  public static int percentDecimals(Estimate chance) {
    int ofTrials = Long.toString(Math.max(1, chance.trials() - 1)).length() - 2;
    return Math.max(0, Math.min(ofTrials, supported(chance) - 2));
  }

  /** The interval of a simulated chance, rounded outward: "43.9% to 50.1%". */
  public static String percentInterval(Estimate chance) {
    return percentInterval(chance, percentDecimals(chance));
  }

  public static String percentInterval(Estimate chance, int decimals) {
    return percentBound(chance.low(), decimals, RoundingMode.FLOOR)
        + " to "
        + percentBound(chance.high(), decimals, RoundingMode.CEILING);
  }

  /** How far a simulated chance's interval reaches on its longer side, in points: ±0.21. */
  public static String percentReach(Estimate chance, int decimals) {
    return "±" + fixed(decimal(reach(chance)).movePointRight(2), decimals, RoundingMode.CEILING);
  }

  /** Likewise for a simulated number: ±0.11. */
  public static String numberReach(Estimate number) {
    return "±" + bound(reach(number), number, RoundingMode.CEILING);
  }

  /** How far an interval reaches on its longer side. */
  public static double reach(Estimate estimate) {
    return Math.max(estimate.high() - estimate.value(), estimate.value() - estimate.low());
  }

  /**
   * Fractions over their least common denominator if that is small, and else in lowest terms; 0
   * stays 0.
   */
  public static List<String> overOneDenominator(List<Fraction> fractions) {
    BigInteger common = BigInteger.ONE;
    for (Fraction fraction : fractions) {
      common = common.divide(common.gcd(fraction.denominator())).multiply(fraction.denominator());
      if (common.compareTo(SMALL_DENOMINATOR) > 0) {
        return fractions.stream().map(Fraction::toString).toList();
      }
    }
    BigInteger under = common;
    return fractions.stream()
        .map(
            one ->
                one.signum() == 0 || under.equals(BigInteger.ONE)
                    ? one.toString()
                    : one.numerator().multiply(under.divide(one.denominator())) + "/" + under)
        .toList();
  }

  /** A computed number: 7, 3.5, 1.7078, 2.5e-7; ≈4.2 when approximate. */
  public static String number(Exact number) {
    if (number.fraction() == null && !Double.isFinite(number.value())) {
      return endless(number.value());
    }
    Fraction fraction = number.fraction();
    if (fraction != null && fraction.isWhole() && fraction.numerator().bitLength() < Long.SIZE) {
      return fraction.toString();
    }
    BigDecimal value = decimal(number);
    int magnitude = magnitude(value);
    String text =
        magnitude < -4 || magnitude >= 15
            ? scientific(value, 5, RoundingMode.HALF_UP)
            : value
                .setScale(Math.max(2, 4 - magnitude), RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    // Zeros that rounding left behind tell 6.99999 from 7.
    if (text.indexOf('.') < 0 && text.indexOf('e') < 0 && fraction != null) {
      text = fixed(value, Math.max(2, 4 - magnitude), RoundingMode.HALF_UP);
    }
    return number.approximate() ? "≈" + text : text;
  }

  public static String number(double number) {
    return number(Exact.irrational(number));
  }

  /** A simulated number, to the digits that its interval supports. */
  public static String number(Estimate number) {
    return bound(number.value(), number, RoundingMode.HALF_UP);
  }

  /** The interval of a simulated number, rounded outward: "3.39 to 3.61". */
  public static String numberInterval(Estimate number) {
    return bound(number.low(), number, RoundingMode.FLOOR)
        + " to "
        + bound(number.high(), number, RoundingMode.CEILING);
  }

  /** A computed figure of any kind: a percentage for a chance, else a number. */
  public static String exact(Answer.Kind kind, Exact exact) {
    return kind == Answer.Kind.CHANCE ? percent(exact) : number(exact);
  }

  /** A simulated figure of any kind. */
  public static String simulated(Answer.Kind kind, Estimate estimate) {
    return switch (kind) {
      case CHANCE -> percent(estimate);
      case TIMES -> count(Math.round(estimate.value()));
      case MEDIAN, PERCENTILE, MODE, SEARCH -> number(estimate.value());
      case MEAN, VARIANCE, DEVIATION, NUMBER -> number(estimate);
    };
  }

  /** The interval of a simulated figure of any kind. */
  public static String interval(Answer.Kind kind, Estimate estimate) {
    return switch (kind) {
      case CHANCE -> percentInterval(estimate);
      case TIMES ->
          count((long) Math.floor(estimate.low()))
              + " to "
              + count((long) Math.ceil(estimate.high()));
      case MEDIAN, PERCENTILE, MODE, SEARCH ->
          number(estimate.low()) + " to " + number(estimate.high());
      case MEAN, VARIANCE, DEVIATION, NUMBER -> numberInterval(estimate);
    };
  }

  /** The fraction, such as 11021/23328, if it is short enough to read and is not whole. */
  public static Optional<String> shortFraction(Exact exact) {
    Fraction fraction = exact.fraction();
    if (fraction == null
        || (fraction.signum() != 0 && Math.abs(exact.value()) < 1e-15)
        || fraction.isWhole()
        || fraction.denominator().bitLength() > Long.SIZE) {
      return Optional.empty();
    }
    return Optional.of(fraction.toString()).filter(text -> text.length() <= SHORT_FRACTION);
  }

  /** A small share in powers of ten, rounded up, as a bound must be: 9.1e-13. */
  public static String atMost(double share) {
    return scientific(decimal(share), 2, RoundingMode.CEILING);
  }

  private static String percent(BigDecimal share, int decimals) {
    BigDecimal percent = share.movePointRight(2);
    if (percent.signum() == 0 || percent.compareTo(HUNDRED) >= 0) {
      return fixed(percent.min(HUNDRED), 0, RoundingMode.HALF_UP) + "%";
    }
    if (percent.abs().compareTo(LEAST_PERCENT) < 0) {
      return scientific(share, 2, RoundingMode.HALF_UP);
    }
    int shown = magnitude(percent) < 0 ? Math.max(decimals, 1 - magnitude(percent)) : decimals;
    while (percent.setScale(shown, RoundingMode.HALF_UP).compareTo(HUNDRED) == 0) {
      if (++shown > Math.max(decimals, MOST_NINES)) {
        return ">99." + "9".repeat(shown - 1) + "%";
      }
    }
    return fixed(percent, shown, RoundingMode.HALF_UP) + "%";
  }

  private static String percentBound(double share, int decimals, RoundingMode outward) {
    return Double.isFinite(share)
        ? fixed(decimal(share).movePointRight(2), decimals, outward) + "%"
        : endless(share);
  }

  private static String bound(double value, Estimate of, RoundingMode rounding) {
    double reach = of.high() - of.low();
    if (!Double.isFinite(value) || !Double.isFinite(reach) || reach <= 0) {
      return number(value);
    }
    BigDecimal exact = decimal(value);
    int decimals = supported(of);
    return magnitude(exact) >= 15 || decimals > 12
        ? scientific(exact, Math.max(1, magnitude(exact) + 1 + decimals), rounding)
        : fixed(exact, decimals, rounding);
  }

  /** The decimal place of the half-width's first digit, or its second when the first is small. */
  private static int supported(Estimate estimate) {
    double reach = (estimate.high() - estimate.low()) / 2;
    if (!Double.isFinite(reach) || reach <= 0) {
      return 0;
    }
    BigDecimal half = decimal(reach);
    int magnitude = magnitude(half);
    return half.movePointLeft(magnitude).doubleValue() < 3.55 ? 1 - magnitude : -magnitude;
  }

  private static String fixed(BigDecimal value, int decimals, RoundingMode rounding) {
    return value.setScale(decimals, rounding).toPlainString();
  }

  private static String scientific(BigDecimal value, int digits, RoundingMode rounding) {
    BigDecimal rounded = value.round(new MathContext(digits, rounding));
    int magnitude = magnitude(rounded);
    return rounded.signum() == 0
        ? "0"
        : rounded.movePointLeft(magnitude).stripTrailingZeros().toPlainString() + "e" + magnitude;
  }

  /** The power of ten of the first digit. */
  private static int magnitude(BigDecimal value) {
    return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
  }

  private static String endless(double value) {
    return Double.isNaN(value) ? "unknown" : value < 0 ? "-∞" : "∞";
  }

  private static BigDecimal decimal(Exact exact) {
    Fraction fraction = exact.fraction();
    if (fraction != null) {
      return fraction.toDecimal(WORKING_DIGITS);
    }
    return decimal(exact.value());
  }

  /** Not {@code BigDecimal.valueOf}, whose digits depend on the JDK. */
  private static BigDecimal decimal(double value) {
    return new BigDecimal(value).round(DOUBLE_DIGITS);
  }
}
