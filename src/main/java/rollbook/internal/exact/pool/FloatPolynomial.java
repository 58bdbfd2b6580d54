package rollbook.internal.exact.pool;

import java.util.Arrays;
import rollbook.internal.core.End;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;

/**
 * The chances of sums in floating point, with their far tails cut off.
 *
 * @param start the power of the first term
 * @param cut the chance that has been cut off; above 0 if anything has
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
record FloatPolynomial(long start, double[] chances, double cut) {
  /** The sum of like dice, by repeated squaring. */
  static FloatPolynomial power(double[] die, long dice, Arithmetic arithmetic) {
    FloatPolynomial one = new FloatPolynomial(0, die, 0);
    FloatPolynomial power = one;
    for (int bit = 62 - Long.numberOfLeadingZeros(dice); bit >= 0; bit--) {
      // Each squaring about doubles the cost, as the width grows by the root of two.
      double width = power.chances.length;
      arithmetic.budget().foresee(width * width / 10 * (width > 1000 ? 1L << bit : 1), 0);
      power = power.times(power, arithmetic).normalised();
      power = (dice >> bit & 1) == 0 ? power : power.times(one, arithmetic).normalised();
    }
    return power;
  }

  /**
   * The sum of the dice kept at one end. For each face that the last kept die may show, the dice
   * beyond it add a polynomial in the faces beyond it, built by Horner's rule. Nothing is
   * subtracted.
   */
  static FloatPolynomial ofEnd(double[] die, int dice, int kept, End end, Arithmetic arithmetic) {
    double[] faces = end == End.LOWEST ? reversed(die) : die;
    double[] logFactorials = new double[dice + 1];
    for (int count = 2; count <= dice; count++) {
      logFactorials[count] = logFactorials[count - 1] + StrictMath.log(count);
    }
    double[] sums = new double[(faces.length - 1) * kept + 1];
    double cut = 0;
    double below = 0;
    for (int face = 0; face < faces.length; below += faces[face++]) {
      if (faces[face] == 0) {
        continue;
      }
      FloatPolynomial beyond =
          new FloatPolynomial(1, Arrays.copyOfRange(faces, face + 1, faces.length), 0);
      double[] logs = {log(beyond.total()), log(faces[face]), log(below)};
      beyond = beyond.normalised();
      FloatPolynomial total = new FloatPolynomial(0, new double[0], 0);
      for (int above = beyond.chances.length == 0 ? 0 : kept - 1; above >= 0; above--) {
        total =
            total
                .times(beyond, arithmetic)
                .plus(split(above, kept, logs, logFactorials, arithmetic.budget()));
      }
      cut += total.cut;
      for (int at = 0; at < total.chances.length; at++) {
        sums[face * kept + at] += total.chances[at];
      }
    }
    return new FloatPolynomial(0, end == End.LOWEST ? reversed(sums) : sums, cut).normalised();
  }

  /** The logarithm, but finite at 0 so that its multiple by no dice is 0. */
  private static double log(double chance) {
    return chance == 0 ? -1e9 : StrictMath.log(chance);
  }

  /**
   * The chance that just so many dice are above a face, and enough are on it to make up those kept.
   */
  private static double split(
      int above, int kept, double[] logs, double[] logFactorials, Budget budget) {
    int dice = logFactorials.length - 1;
    double chance = 0;
    for (int on = kept - above; on <= dice - above; on++) {
      int under = dice - above - on;
      double ways =
          logFactorials[dice] - logFactorials[above] - logFactorials[on] - logFactorials[under];
      double log = ways + above * logs[0] + on * logs[1] + under * logs[2];
      chance += log < -1e8 ? 0 : log < -690 ? Double.MIN_NORMAL : StrictMath.exp(log);
    }
    budget.spend(3L * (dice - kept + 1));
    return chance;
  }

  private static double[] reversed(double[] chances) {
    double[] reversed = new double[chances.length];
    for (int at = 0; at < chances.length; at++) {
      reversed[at] = chances[chances.length - 1 - at];
    }
    return reversed;
  }

  private double total() {
    double total = cut;
    for (double chance : chances) {
      total += chance;
    }
    return total;
  }

  /** Scaled to make 1, since rounding would otherwise double with each squaring. */
  private FloatPolynomial normalised() {
    double total = total();
    double[] scaled = new double[chances.length];
    for (int at = 0; at < scaled.length; at++) {
      scaled[at] = chances[at] / total;
    }
    return new FloatPolynomial(start, scaled, cut);
  }

  /** With a constant term, and starting from that. */
  private FloatPolynomial plus(double constant) {
    double[] all = new double[Math.max(1, (int) start + chances.length)];
    System.arraycopy(chances, 0, all, (int) start, chances.length);
    all[0] += constant;
    return new FloatPolynomial(0, all, cut);
  }

  private FloatPolynomial times(FloatPolynomial other, Arithmetic arithmetic) {
    double[] others = other.chances;
    double[] product = new double[Math.max(0, chances.length + others.length - 1)];
    double least = arithmetic.dust() / 1000;
    double lost = cut + other.cut;
    for (int at = 0; at < chances.length; at++) {
      double chance = chances[at];
      if (chance < least) {
        lost += chance;
        continue;
      }
      arithmetic.budget().spend(1 + others.length / 10);
      for (int each = 0; each < others.length; each++) {
        product[at + each] += chance * others[each];
      }
    }
    int first = 0;
    int end = product.length;
    while (first < end && product[first] < least) {
      lost += product[first++];
    }
    while (end > first && product[end - 1] < least) {
      lost += product[--end];
    }
    return new FloatPolynomial(
        first == end ? 0 : start + other.start + first,
        Arrays.copyOfRange(product, first, end),
        lost);
  }
}
