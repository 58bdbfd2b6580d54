package rollbook.internal.exact;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.Ratio;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.RationalWeight;

/** The mean and the variance of a number, and whether they can be trusted. */
final class MeanAndVariance {
  /** The relative error that an approximate figure may have from what was cut off. */
  private static final double ACCURACY = 1e-10;

  private static final double LARGEST = 0x1p63;

  private final Odds odds;

  /** Over the total, the mean; likewise the mean square. */
  private BigInteger first = BigInteger.ZERO;

  private BigInteger second = BigInteger.ZERO;
  private BigInteger total;

  MeanAndVariance(Odds odds) {
    this.odds = odds;
    total = odds.total();
    if (!odds.moments().isEmpty()) {
      first = odds.moments().get(0);
      second = odds.moments().get(odds.moments().size() - 1);
      return;
    }
    BigInteger common = BigInteger.ONE;
    for (Ratio[] row : odds.rows()) {
      if (!row[0].isWhole() && common.bitLength() <= Arithmetic.MOST_BITS) {
        BigInteger denominator = row[0].bottom();
        common = common.multiply(denominator.divide(denominator.gcd(common.mod(denominator))));
      }
    }
    if (common.bitLength() > Arithmetic.MOST_BITS
        || (double) Budget.words(common) * Budget.words(common) * odds.rows().size() > 1e8) {
      throw new OverBudget(OverBudget.Outlook.HOPELESS, "its fractions grow too long");
    }
    for (int row = 0; row < odds.rows().size(); row++) {
      Ratio value = odds.rows().get(row)[0];
      BigInteger scaled = value.top();
      if (common.bitLength() > 1) {
        scaled = scaled.multiply(common.divide(value.bottom()));
      }
      BigInteger weighted = odds.weights().get(row).multiply(scaled);
      first = first.add(weighted);
      second = second.add(weighted.multiply(scaled));
    }
    first = first.multiply(common);
    total = total.multiply(common).multiply(common);
  }

  private BigInteger spread() {
    return second.multiply(total).subtract(first.multiply(first)).max(BigInteger.ZERO);
  }

  /** The most that may be unresolved for the mean, or the variance, to be accurate. */
  double tolerance(boolean squared) {
    double size =
        Math.abs(
            squared
                ? RationalWeight.quotient(spread(), total.multiply(total))
                : RationalWeight.quotient(first, total));
    double largest = 2 * Math.max(1, Math.min(LARGEST, odds.magnitude()));
    return ACCURACY * Math.max(size, 1e-6) / (squared ? largest * largest : largest);
  }

  /** Whether the variance, as a difference of two doubles, has lost too many digits. */
  boolean spreadIsBlurred() {
    return odds.approximate()
        && !odds.moments().isEmpty()
        && spread().shiftLeft(20).compareTo(second.multiply(total)) < 0;
  }

  Answer.Figure mean(String label) {
    return figure(Answer.Kind.MEAN, label, odds.figure(first, total), false);
  }

  Answer.Figure variance(String label) {
    return figure(Answer.Kind.VARIANCE, label, odds.figure(spread(), total.multiply(total)), true);
  }

  Answer.Figure deviation(String label) {
    BigInteger spread = spread();
    double value = Math.sqrt(RationalWeight.quotient(spread, total.multiply(total)));
    BigInteger root = odds.approximate() ? null : wholeRoot(spread);
    Exact exact =
        odds.approximate()
            ? Exact.approximately(value, odds.unresolved())
            : root == null ? Exact.irrational(value) : Exact.of(Fraction.of(root, total));
    return figure(Answer.Kind.DEVIATION, label, exact, true);
  }

  /** The square root if it is whole. The library's own starts Newton's method too far off. */
  private static @Nullable BigInteger wholeRoot(BigInteger square) {
    if (square.signum() == 0) {
      return square;
    }
    int shift = Math.max(0, square.bitLength() - 100) / 2;
    long guess = (long) Math.sqrt(square.shiftRight(2 * shift).doubleValue());
    BigInteger root = BigInteger.valueOf(guess + 2).shiftLeft(shift);
    while (true) {
      BigInteger next = root.add(square.divide(root)).shiftRight(1);
      if (next.compareTo(root) >= 0) {
        return root.multiply(root).equals(square) ? root : null;
      }
      root = next;
    }
  }

  private Answer.Figure figure(Answer.Kind kind, String label, Exact exact, boolean squared) {
    if (odds.unresolved() <= tolerance(squared)) {
      return new Answer.Figure(kind, label, exact, null, null);
    }
    String name =
        kind == Answer.Kind.DEVIATION ? "standard deviation" : squared ? "variance" : "mean";
    if (odds.overflows()) {
      String caveat =
          "The "
              + name
              + " does not settle: ever rarer trials give ever larger values, so it may not exist.";
      return new Answer.Figure(kind, label, null, null, caveat);
    }
    String caveat =
        "The " + name + " leaves out very rare trials, and is wrong if their values are huge.";
    return new Answer.Figure(kind, label, exact, null, caveat);
  }
}
