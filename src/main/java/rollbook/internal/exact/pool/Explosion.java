package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.RationalWeight;

/**
 * An exploding die.
 *
 * @param stop the faces on which it stops, in the weights of the base; likewise {@code again}
 * @param limit the most extra dice
 * @param penetrating whether each extra die counts one less
 */
record Explosion(
    FaceDistribution base,
    FaceDistribution stop,
    FaceDistribution again,
    long limit,
    boolean penetrating) {
  static final long ENDLESS = Long.MAX_VALUE;

  /** A pool whose extra dice are counted one by one is given up past this many. */
  private static final int MOST_EXTRA_DICE = 10_000;

  /** The bits that a weight keeps beyond those of the cut-off. */
  private static final int GUARD_BITS = 96;

  /** How many dice of a pool exploded, and how many were the last that the limit allows. */
  record Fall(long exploded, long last, BigInteger ways) {}

  private static OverBudget endless(Arithmetic arithmetic) {
    return new OverBudget(
        arithmetic.isExact() ? OverBudget.Outlook.TRY_FLOATS : OverBudget.Outlook.HOPELESS,
        "its dice explode too often");
  }

  /** How its first extra die, if it may have one, goes on. */
  Explosion extra() {
    long by = penetrating ? -1 : 0;
    long left = limit == ENDLESS ? limit : limit - 1;
    return new Explosion(base.shifted(by), stop.shifted(by), again.shifted(by), left, false);
  }

  /** The odds of the sum of one die and its extra dice. */
  FaceDistribution total(Arithmetic arithmetic) {
    return total(List.of(stop, again, extra().stop, extra().again), Long.MAX_VALUE, arithmetic);
  }

  /**
   * The odds of a total over one die and its extra dice.
   *
   * @param added what a first die adds if it stops and if it goes on; then likewise an extra die
   * @param cap a total from which all are alike, where nothing is negative
   */
  FaceDistribution total(List<FaceDistribution> added, long cap, Arithmetic arithmetic) {
    Budget budget = arithmetic.budget();
    FaceDistribution going = added.get(3);
    boolean capped = cap < Long.MAX_VALUE && base.weight().equals(base.whole());
    for (int at = 0; at < added.size(); at++) {
      capped &= added.get(at).runs().isEmpty() || added.get(at).face(0) >= (at == 3 ? 1 : 0);
    }
    double levels = going.runs().isEmpty() ? 1 : limit + 1.0;
    if (capped && !going.runs().isEmpty()) {
      levels =
          Math.min(
              levels, (penetrating ? 1 : 0) + Math.max(1, Math.ceil((double) cap / going.face(0))));
    }
    BigInteger whole = certainty(levels, arithmetic);
    BigInteger least =
        arithmetic.isExact() ? BigInteger.ZERO : BigInteger.ONE.shiftLeft(GUARD_BITS - 10);
    List<FaceDistribution.Run> running = List.of(new FaceDistribution.Run(0, 0, whole));
    List<FaceDistribution.Run> ended = new ArrayList<>();
    for (long depth = 0; !running.isEmpty(); depth++) {
      budget.foresee(0, ended.size() * (200.0 + 24 * Budget.words(whole)));
      ended.addAll(sums(running, added.get(depth == 0 ? 0 : 2), budget));
      FaceDistribution next =
          FaceDistribution.of(
              sums(running, depth == 0 ? added.get(1) : going, budget), whole, base.loss(), budget);
      running = new ArrayList<>();
      for (FaceDistribution.Run run : next.runs()) {
        (depth == limit || (capped && run.low() >= cap) ? ended : running).add(run);
      }
      if (new FaceDistribution(running, whole, base.loss()).weight().compareTo(least) < 0) {
        break;
      }
    }
    return FaceDistribution.of(ended, whole, base.loss(), budget);
  }

  /**
   * A weight for certainty. In fractions it can be divided among the faces once for each level;
   * otherwise it is so large that what the divisions drop is far below the cut-off.
   */
  private BigInteger certainty(double levels, Arithmetic arithmetic) {
    if (arithmetic.isExact()) {
      arithmetic.foreseeBits(levels * Math.max(1, base.whole().bitLength() - 1));
      return arithmetic.budget().power(base.whole(), (long) levels);
    }
    double fading = -StrictMath.log(RationalWeight.quotient(again.weight(), base.whole()));
    double followed = Math.min(levels, -StrictMath.log(arithmetic.cutoff()) / Math.abs(fading));
    arithmetic.budget().foresee(100 * followed, 200 * followed);
    return BigInteger.ONE.shiftLeft(GUARD_BITS - Math.getExponent(arithmetic.cutoff()));
  }

  private List<FaceDistribution.Run> sums(
      List<FaceDistribution.Run> totals, FaceDistribution added, Budget budget) {
    List<FaceDistribution.Run> sums = new ArrayList<>();
    for (FaceDistribution.Run total : totals) {
      double more = (double) total.length() * added.runs().size();
      budget.foresee(20 * more, 200 * (more + sums.size()));
      for (long offset = 0; offset < total.length(); offset++) {
        for (FaceDistribution.Run run : added.shifted(total.low() + offset).runs()) {
          BigInteger ways = budget.multiply(run.each(), total.each());
          sums.add(
              new FaceDistribution.Run(
                  run.low(), run.high(), budget.divide(ways, base.whole())[0]));
        }
      }
    }
    return sums;
  }

  /**
   * The ways in which some starting dice can fall. The pool then has the exploded dice, the last
   * ones, which may show anything, and a die that stopped for each other start. A fall's ways leave
   * out what those dice show.
   */
  List<Fall> falls(long starts, Arithmetic arithmetic) {
    Budget budget = arithmetic.budget();
    List<Fall> falls = new ArrayList<>();
    if (starts == 0 || again.runs().isEmpty()) {
      return List.of(new Fall(0, 0, BigInteger.ONE));
    }
    if (limit <= MOST_EXTRA_DICE) {
      return limitedFalls(starts, budget);
    }
    if (arithmetic.isExact()) {
      throw endless(arithmetic);
    }
    double chance = RationalWeight.quotient(again.weight(), base.whole());
    double logFall = starts * StrictMath.log1p(-chance);
    BigInteger ways = BigInteger.ONE;
    for (long exploded = 0; exploded <= MOST_EXTRA_DICE; exploded++) {
      falls.add(new Fall(exploded, 0, ways));
      double growth = chance * (starts + exploded) / (exploded + 1);
      logFall += StrictMath.log(growth);
      if (growth < 1 && StrictMath.exp(logFall) / (1 - growth) < arithmetic.cutoff()) {
        return falls;
      }
      ways = budget.multiply(ways, BigInteger.valueOf(starts + exploded));
      ways = ways.divide(BigInteger.valueOf(exploded + 1));
    }
    throw endless(arithmetic);
  }

  private List<Fall> limitedFalls(long starts, Budget budget) {
    WayCounts rounds = new WayCounts(2, budget);
    rounds.add(new long[] {0, starts}, BigInteger.ONE);
    for (long round = 0; round < limit; round++) {
      WayCounts next = new WayCounts(2, budget);
      for (int row = 0; row < rounds.size(); row++) {
        long active = rounds.get(row, 1);
        BigInteger ways = rounds.ways(row);
        for (long going = 0; going <= active; going++) {
          next.add(new long[] {rounds.get(row, 0) + going, going}, ways);
          ways = budget.multiply(ways, BigInteger.valueOf(active - going));
          ways = ways.divide(BigInteger.valueOf(going + 1));
        }
      }
      rounds.discard();
      rounds = next;
    }
    List<Fall> falls = new ArrayList<>();
    for (int row = 0; row < rounds.size(); row++) {
      falls.add(new Fall(rounds.get(row, 0), rounds.get(row, 1), rounds.ways(row)));
    }
    rounds.discard();
    return falls;
  }
}
