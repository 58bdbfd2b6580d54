package rollbook.internal.exact;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.exact.pool.Multiset;

/** Makes a distribution, a quantile or a mode from the odds of its values. */
final class DistributionRows {
  /** Rows of an endless table are left out, rarest first, while they add up to less than this. */
  private static final double TAIL = 1e-15;

  /** Approximate shares that differ by less than this part are equal. */
  private static final double TIE = 1e-12;

  /** Past this many bits in all, a table's fractions are too long to be of use. */
  private static final double MOST_BITS = 4e8;

  /** The steps that bringing a table's fractions to lowest terms may take. */
  private static final double REDUCING_STEPS = 5e8;

  private static final int SMALL_PRIMES = 1000;

  private DistributionRows() {}

  static List<Answer.Row> rows(Odds odds, List<Shown> columns, Words words) {
    double words64 = Budget.words(odds.total());
    BigInteger primes = odds.approximate() || words64 < 2 ? null : smallPrimes(odds.total());
    int size = odds.rows().size();
    boolean rough =
        odds.approximate()
            || size * 64 * words64 > MOST_BITS
            || (primes == null && size * 30 * words64 * words64 > REDUCING_STEPS);
    double[] shares = new double[rough ? size : 0];
    for (int row = 0; row < shares.length; row++) {
      shares[row] = RationalWeight.quotient(odds.weights().get(row), odds.total());
    }
    double least = odds.unresolved() == 0 ? 0 : leastShown(shares);
    double unresolved = odds.unresolved();
    for (double share : shares) {
      unresolved += share < least ? share : 0;
    }
    TreeMap<Outcome, Answer.Row> rows = new TreeMap<>();
    for (int row = 0; row < size; row++) {
      if (!rough || shares[row] >= least) {
        Outcome outcome = outcome(odds, row, columns, words);
        Exact share =
            rough
                ? Exact.approximately(shares[row], unresolved)
                : Exact.of(Fraction.of(odds.weights().get(row), odds.total(), primes));
        rows.put(outcome, new Answer.Row(outcome, share, null));
      }
    }
    return List.copyOf(rows.values());
  }

  private static double leastShown(double[] shares) {
    double[] sorted = shares.clone();
    Arrays.sort(sorted);
    double tail = 0;
    for (double share : sorted) {
      tail += share;
      if (tail > TAIL) {
        return share;
      }
    }
    return 0;
  }

  /** The product of a number's primes, if they are all small, as those of dice are. */
  private static @Nullable BigInteger smallPrimes(BigInteger number) {
    BigInteger primes = BigInteger.ONE;
    BigInteger rest = number;
    for (int candidate = 2; candidate < SMALL_PRIMES && rest.bitLength() > 1; candidate++) {
      BigInteger prime = BigInteger.valueOf(candidate);
      if (rest.mod(prime).signum() == 0) {
        primes = primes.multiply(prime);
        rest = without(rest, prime);
      }
    }
    return rest.bitLength() > 1 ? null : primes;
  }

  private static BigInteger without(BigInteger number, BigInteger factor) {
    BigInteger[] division = number.divideAndRemainder(factor);
    if (division[1].signum() != 0) {
      return number;
    }
    BigInteger rest = without(division[0], factor.multiply(factor));
    division = rest.divideAndRemainder(factor);
    return division[1].signum() == 0 ? division[0] : rest;
  }

  private static Outcome outcome(Odds odds, int row, List<Shown> columns, Words words) {
    List<Outcome> parts = new ArrayList<>(columns.size());
    for (Shown column : columns) {
      Ratio value = odds.rows().get(row)[parts.size()];
      if (column.value().type() != Type.POOL) {
        parts.add(outcome(value, column.style(), words));
        continue;
      }
      Multiset hand = odds.hands().get((int) value.numerator());
      List<Outcome> faces = new ArrayList<>();
      for (int at = 0; at < hand.faces(); at++) {
        Shown.Style style = Words.isWord(hand.face(at)) ? Shown.Style.WORD : Shown.Style.NUMBER;
        faces.addAll(
            Collections.nCopies(
                (int) hand.count(at), outcome(Ratio.of(hand.face(at)), style, words)));
      }
      parts.add(new Outcome.Hand(faces));
    }
    return parts.size() == 1 ? parts.get(0) : new Outcome.Joint(parts);
  }

  private static Outcome outcome(Ratio value, Shown.Style style, Words words) {
    return switch (style) {
      case NUMBER -> Outcome.Numeric.of(value.top(), value.bottom());
      case TRUTH -> new Outcome.Truth(value.numerator() != 0);
      case WORD -> new Outcome.Word(words.text(value.numerator()));
    };
  }

  private static Map<Ratio, BigInteger> sorted(Odds odds) {
    TreeMap<Ratio, BigInteger> sorted = new TreeMap<>();
    for (int row = 0; row < odds.rows().size(); row++) {
      sorted.put(odds.rows().get(row)[0], odds.weights().get(row));
    }
    return sorted;
  }

  static Exact quantile(Odds odds, BigFraction share) {
    BigInteger bottom = share.getDenominator().abs();
    BigInteger whole = odds.total().multiply(bottom);
    BigInteger needed = odds.total().multiply(share.getNumerator().abs());
    BigInteger doubt = doubt(needed.min(whole.subtract(needed)), whole, odds);
    BigInteger reached = BigInteger.ZERO;
    Ratio value = Ratio.ZERO;
    BigInteger excess = BigInteger.ZERO;
    for (Map.Entry<Ratio, BigInteger> row : sorted(odds).entrySet()) {
      value = row.getKey();
      reached = reached.add(row.getValue());
      excess = reached.multiply(bottom).subtract(needed);
      if (excess.add(doubt).signum() >= 0) {
        break;
      }
    }
    return value(value, excess.compareTo(doubt) >= 0, odds);
  }

  /** How far rounding, and what was cut off, may have moved a part of the whole. */
  private static BigInteger doubt(BigInteger part, BigInteger whole, Odds odds) {
    if (!odds.approximate()) {
      return BigInteger.ZERO;
    }
    BigInteger rounding = part.divide(BigInteger.valueOf((long) (1 / TIE)));
    return odds.unresolved() == 0
        ? rounding
        : rounding.add(whole.shiftLeft(Math.getExponent(odds.unresolved()) + 2));
  }

  static Exact mode(Odds odds) {
    BigInteger most = Collections.max(odds.weights());
    BigInteger enough = most.subtract(doubt(most, odds.total(), odds));
    List<Ratio> likeliest = new ArrayList<>();
    for (int row = 0; row < odds.rows().size(); row++) {
      if (odds.weights().get(row).compareTo(enough) >= 0) {
        likeliest.add(odds.rows().get(row)[0]);
      }
    }
    return value(Collections.min(likeliest), likeliest.size() == 1, odds);
  }

  /** An outcome that wins clearly is exact, even where the chances are not. */
  private static Exact value(Ratio value, boolean clear, Odds odds) {
    return clear || !odds.approximate()
        ? Exact.of(Fraction.of(value.top(), value.bottom()))
        : Exact.approximately(value.toDouble(), odds.unresolved());
  }
}
