package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.List;
import rollbook.internal.exact.base.Budget;

/**
 * Some like dice, or cards from one deck; a deck's weights are its copies. Known dice are a deck
 * that is dealt whole.
 *
 * @param origin its place among the roll's origins, or the complement of a variable that holds it
 * @param deck the origin of the first hand from its deck
 */
record DiceGroup(FaceDistribution kind, long count, Counting counting, int origin, int deck) {
  /** What counts as one way to fall. */
  enum Counting {
    /** Each ordering of dice, by its weight. */
    ORDERINGS,
    /** Each set of cards. */
    HANDS,
    /** Each combination of faces, whatever its orderings. */
    COMBINATIONS
  }

  DiceGroup with(FaceDistribution other) {
    return new DiceGroup(other, count, counting, origin, deck);
  }

  /** The cards that earlier groups take from the deck of one, given what each of them takes. */
  static long taken(List<DiceGroup> groups, int group, long[] counts) {
    long taken = 0;
    for (int earlier = 0;
        earlier < group && groups.get(group).counting == Counting.HANDS;
        earlier++) {
      taken += groups.get(earlier).deck == groups.get(group).deck ? counts[earlier] : 0;
    }
    return taken;
  }

  /** The ways for all the groups to fall, on any face or, with {@code lost}, off the faces too. */
  static BigInteger ways(List<DiceGroup> groups, boolean lost, Budget budget) {
    BigInteger ways = BigInteger.ONE;
    long[] counts = new long[groups.size()];
    for (int at = 0; at < counts.length; at++) {
      DiceGroup group = groups.get(at);
      counts[at] = group.count;
      BigInteger weight = lost ? group.kind.whole() : group.kind.weight();
      weight = weight.subtract(BigInteger.valueOf(taken(groups, at, counts)));
      ways = budget.multiply(ways, group.all(weight, group.count, budget));
    }
    return ways;
  }

  /** The ways for this many to fall on faces of the given weight. */
  BigInteger all(BigInteger weight, long many, Budget budget) {
    if (counting == Counting.ORDERINGS) {
      return weight.bitLength() == 1 ? BigInteger.ONE : budget.power(weight, many);
    }
    long from = weight.longValueExact();
    return budget.binomial(counting == Counting.HANDS ? from : Math.max(0, from + many - 1), many);
  }

  /** From the ways for some of those left to fall on faces of a weight, the ways for one more. */
  BigInteger oneMore(BigInteger ways, BigInteger weight, long left, long taken, Budget budget) {
    BigInteger factor =
        switch (counting) {
          case ORDERINGS -> weight.multiply(BigInteger.valueOf(left - taken));
          case HANDS -> weight.subtract(BigInteger.valueOf(taken));
          case COMBINATIONS -> weight.add(BigInteger.valueOf(taken));
        };
    return budget.divide(budget.multiply(ways, factor), BigInteger.valueOf(taken + 1))[0];
  }
}
