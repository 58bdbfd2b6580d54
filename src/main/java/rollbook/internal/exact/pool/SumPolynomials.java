package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import rollbook.internal.core.End;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.FloatWeight;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.exact.base.WeightTable;

/** The odds of the sum of like dice, or of the highest few, as powers of one die's polynomial. */
final class SumPolynomials {
  private final Arithmetic arithmetic;
  private final Budget budget;
  private final FaceDistribution kind;
  private final long lowest;

  /** What every two faces differ by a multiple of. */
  private final long stride;

  /** The highest face, in strides above the lowest. */
  private final long degree;

  /** The kind has a face. */
  SumPolynomials(FaceDistribution kind, Arithmetic arithmetic) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.kind = kind;
    lowest = kind.runs().get(0).low();
    long common = 0;
    long span = 0;
    for (FaceDistribution.Run run : kind.runs()) {
      span = Math.subtractExact(run.high(), lowest);
      common = run.length() > 1 ? 1 : gcd(common, span);
    }
    stride = Math.max(1, common);
    degree = span / stride;
  }

  private static long gcd(long left, long right) {
    return right == 0 ? left : gcd(right, left % right);
  }

  /** Whether most sums between the least and the greatest can occur, so that an array suits. */
  boolean isDense(long dice) {
    double combinations = 1;
    for (long face = 1; face < Math.min(kind.faces(), 64); face++) {
      combinations *= (double) (dice + face) / face;
    }
    return (double) degree * dice <= 16 * combinations && degree <= 2000 * kind.faces();
  }

  private BigInteger[] polynomial() {
    budget.foresee((double) degree, 8.0 * degree);
    BigInteger[] terms = new BigInteger[(int) degree + 1];
    Arrays.fill(terms, BigInteger.ZERO);
    for (FaceDistribution.Run run : kind.runs()) {
      int first = (int) ((run.low() - lowest) / stride);
      Arrays.fill(terms, first, first + (int) run.length(), run.each());
    }
    budget.spend(degree);
    return terms;
  }

  private boolean isUniform() {
    return kind.runs().size() == 1 && kind.runs().get(0).each().bitLength() == 1;
  }

  private long sum(long dice, long strides) {
    return Math.addExact(Math.multiplyExact(dice, lowest), Math.multiplyExact(strides, stride));
  }

  private double words(long dice) {
    double bits = dice * StrictMath.log(kind.whole().doubleValue()) / StrictMath.log(2);
    return (Double.isFinite(bits) ? bits : (double) dice * kind.whole().bitLength()) / 64 + 1;
  }

  /** The ways to each sum. Sums from the cap up are found together, as what the others leave. */
  WayCounts ofAll(long dice, Partition cells) {
    long top = degree * dice;
    if (cells.cap() < sum(dice, top)) {
      top = cells.cap() <= sum(dice, 0) ? -1 : (cells.cap() - sum(dice, 0) - 1) / stride;
    }
    double terms = isUniform() ? 3 : Math.min((double) kind.faces(), top + 1.0);
    double words = words(dice);
    budget.foresee(top * (terms + 2) * (6 + words), top * (8 * words + 200));
    BigInteger[] ways = new BigInteger[(int) top + 1];
    if (top >= 0 && isUniform()) {
      uniformPower(ways, dice);
    } else if (top >= 0) {
      power(ways, dice);
    }
    WayCounts counts = counts(ways, dice, cells);
    if (top < degree * dice) {
      BigInteger rest = budget.power(kind.weight(), dice);
      for (int row = 0; row < counts.size(); row++) {
        rest = rest.subtract(counts.ways(row));
      }
      counts.add(new long[] {0, cells.representative(sum(dice, degree * dice))}, rest);
    }
    return counts;
  }

  private WayCounts counts(BigInteger[] ways, long dice, Partition cells) {
    WayCounts counts = new WayCounts(2, budget);
    long[] key = new long[2];
    for (int at = 0; at < ways.length; at++) {
      if (ways[at].signum() != 0) {
        key[1] = cells.representative(sum(dice, at));
        counts.add(key, ways[at]);
      }
    }
    return counts;
  }

  private BigInteger times(BigInteger ways, long factor) {
    return budget.multiply(ways, BigInteger.valueOf(factor));
  }

  /** The power of (1 - x^s) / (1 - x) has three terms in its recurrence, and is symmetric. */
  private void uniformPower(BigInteger[] ways, long dice) {
    int sides = (int) degree + 1;
    ways[0] = BigInteger.ONE;
    for (int at = 1; at < ways.length; at++) {
      if (2L * at > degree * dice) {
        ways[at] = ways[(int) (degree * dice - at)];
        continue;
      }
      BigInteger total = times(ways[at - 1], dice + at - 1);
      if (at >= sides) {
        total = budget.add(total, times(ways[at - sides], at - sides - dice * sides));
      }
      if (at > sides) {
        total = budget.add(total, times(ways[at - sides - 1], dice * degree + sides - at + 1));
      }
      ways[at] = budget.divide(total, BigInteger.valueOf(at))[0];
    }
  }

  /** J. C. P. Miller's recurrence, which follows from p (p^n)' = n p' p^n. */
  private void power(BigInteger[] ways, long dice) {
    BigInteger[] die = polynomial();
    int[] shown = new int[(int) kind.faces() - 1];
    for (int face = 1, count = 0; face < die.length; face++) {
      if (die[face].signum() != 0) {
        shown[count++] = face;
      }
    }
    ways[0] = budget.power(die[0], dice);
    for (int at = 1; at < ways.length; at++) {
      BigInteger total = BigInteger.ZERO;
      for (int term = 0; term < shown.length && shown[term] <= at; term++) {
        int face = shown[term];
        BigInteger factor = times(die[face], dice * face - at + face);
        total = budget.add(total, budget.multiply(ways[at - face], factor));
      }
      ways[at] = budget.divide(total, times(die[0], at))[0];
    }
  }

  /** Whether the faces are evenly spaced. */
  boolean hasNoGaps() {
    return kind.faces() == degree + 1;
  }

  /** The combinations of evenly spaced faces that give each sum: a Gaussian binomial. */
  WayCounts combinations(long dice, Partition cells) {
    long few = Math.min(dice, degree);
    long many = Math.max(dice, degree);
    budget.foresee(8.0 * few * few * many, 300.0 * few * many);
    BigInteger[] ways = new BigInteger[(int) (few * many) + 1];
    Arrays.fill(ways, BigInteger.ZERO);
    ways[0] = BigInteger.ONE;
    for (int step = 1; step <= few; step++) {
      for (int at = ways.length - 1; at >= many + step; at--) {
        ways[at] = budget.add(ways[at], ways[(int) (at - many - step)].negate());
      }
      for (int at = step; at < ways.length; at++) {
        ways[at] = budget.add(ways[at], ways[at - step]);
      }
    }
    return counts(ways, dice, cells);
  }

  /**
   * The ways to each sum of the dice kept at one end. For each face that the last kept die may
   * show, the dice beyond it add a polynomial in the faces beyond it, built by Horner's rule.
   */
  WayCounts ofEnd(long dice, int kept, End end, Partition cells) {
    double length = (double) degree * kept + 1;
    double terms = isUniform() ? 1 : kind.faces() / 6.0;
    double words = words(dice);
    budget.foresee(
        kind.faces() * length * (kept - 1) * terms * (1 + words / 5), length * (24 * words + 300));
    BigInteger[] die = polynomial();
    if (end == End.LOWEST) {
      Collections.reverse(Arrays.asList(die));
    }
    BigInteger[] ways = new BigInteger[(int) length];
    Arrays.fill(ways, BigInteger.ZERO);
    BigInteger below = BigInteger.ZERO;
    for (int face = 0; face < die.length; face++) {
      if (die[face].signum() != 0) {
        BigInteger[] beyond = beyond(die, face, below, dice, kept);
        for (int at = 0; at < beyond.length; at++) {
          ways[face * kept + at] = budget.add(ways[face * kept + at], beyond[at]);
        }
        below = below.add(die[face]);
      }
    }
    if (end == End.LOWEST) {
      Collections.reverse(Arrays.asList(ways));
    }
    return counts(ways, kept, cells);
  }

  private BigInteger[] beyond(BigInteger[] die, int face, BigInteger below, long dice, int kept) {
    BigInteger upTo = below.add(die[face]);
    long dropped = dice - kept;
    // For the dice not beyond the face: the ways for no more than the dropped ones to be below it.
    BigInteger enough = budget.power(upTo, dropped);
    BigInteger justEnough = budget.power(below, dropped + 1);
    BigInteger choices = BigInteger.ONE;
    for (long chosen = 0; chosen < Math.min(kept, dropped); chosen++) {
      choices = times(choices, dice - chosen).divide(BigInteger.valueOf(chosen + 1));
    }
    BigInteger[] total = {BigInteger.ZERO};
    for (int above = kept - 1; above >= 0; above--) {
      long others = dice - above;
      enough = budget.multiply(enough, upTo).subtract(justEnough);
      justEnough = times(budget.multiply(justEnough, die[face]), others);
      justEnough = justEnough.divide(BigInteger.valueOf(others - dropped));
      choices = times(choices, above + 1L).divide(BigInteger.valueOf(others));
      total = above == kept - 1 ? total : timesBeyond(total, die, face);
      total[0] = budget.multiply(choices, enough);
    }
    return total;
  }

  private BigInteger[] timesBeyond(BigInteger[] terms, BigInteger[] die, int face) {
    int reach = die.length - 1 - face;
    BigInteger[] product = new BigInteger[terms.length + reach];
    product[0] = BigInteger.ZERO;
    for (int at = 1; at < product.length; at++) {
      BigInteger total = BigInteger.ZERO;
      if (isUniform()) {
        total = at <= terms.length ? budget.add(product[at - 1], terms[at - 1]) : product[at - 1];
        total = at > reach ? total.subtract(terms[at - reach - 1]) : total;
      } else {
        for (int step = Math.max(1, at - terms.length + 1); step <= Math.min(at, reach); step++) {
          total = budget.add(total, budget.multiply(terms[at - step], die[face + step]));
        }
      }
      product[at] = total;
    }
    return product;
  }

  /** The faces' chances, from the lowest, among the rolls that are not lost. */
  private double[] chances() {
    BigInteger[] die = polynomial();
    double[] chances = new double[die.length];
    BigInteger weight = kind.weight();
    for (int face = 0; face < die.length; face++) {
      chances[face] = RationalWeight.quotient(die[face], weight);
    }
    return chances;
  }

  /** The chance of each sum in floating point; the far tails are cut off. */
  WeightTable roughly(long dice, Partition cells) {
    return table(FloatPolynomial.power(chances(), dice, arithmetic), dice, dice, cells);
  }

  /** Likewise, of the dice kept at one end. */
  WeightTable roughlyOfEnd(int dice, int kept, End end, Partition cells) {
    return table(FloatPolynomial.ofEnd(chances(), dice, kept, end, arithmetic), dice, kept, cells);
  }

  private WeightTable table(FloatPolynomial sums, long dice, long kept, Partition cells) {
    double missing = RationalWeight.quotient(kind.whole().subtract(kind.weight()), kind.whole());
    double lost = -StrictMath.expm1(dice * StrictMath.log1p(-missing));
    WeightTable table = new WeightTable(2, budget);
    long[] key = new long[2];
    for (int at = 0; at < sums.chances().length; at++) {
      if (sums.chances()[at] > 0) {
        key[1] = cells.representative(sum(kept, sums.start() + at));
        table.add(key, new FloatWeight(sums.chances()[at] * (1 - lost)));
      }
    }
    if (lost > 0) {
      table.lose(kind.loss(), new FloatWeight(lost));
    }
    if (sums.cut() > 0) {
      table.lose(WeightTable.UNRESOLVED, new FloatWeight(sums.cut()));
    }
    return table;
  }
}
