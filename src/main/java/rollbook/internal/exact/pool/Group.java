package rollbook.internal.exact.pool;

import java.math.BigInteger;
import rollbook.internal.exact.base.Budget;

/** Some like dice, or cards from one deck; a deck's weights are its copies. */
record Group(Kind kind, long count, Counting counting) {
  /** What counts as one way to fall. */
  enum Counting {
    /** Each ordering of dice, by its weight. */
    ORDERINGS,
    /** Each set of cards. */
    HANDS,
    /** Each combination of faces, whatever its orderings. */
    COMBINATIONS
  }

  /** The ways for this many to fall on faces of the given weight. */
  BigInteger all(BigInteger weight, long many, Budget budget) {
    if (counting == Counting.ORDERINGS) {
      return budget.power(weight, many);
    }
    BigInteger ways = BigInteger.ONE;
    for (long taken = 0; taken < many && ways.signum() > 0; taken++) {
      ways = oneMore(ways, weight, many, taken, budget);
    }
    return ways;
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
