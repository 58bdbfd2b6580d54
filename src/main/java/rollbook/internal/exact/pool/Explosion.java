package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.Rational;

/**
 * An exploding die.
 *
 * @param stop the faces on which it stops, in the weights of the base; likewise {@code again}
 * @param limit the most extra dice
 */
record Explosion(Kind base, Kind stop, Kind again, long limit) {
  static final long ENDLESS = Long.MAX_VALUE;

  /** How many dice of a pool exploded, and how many were the last that the limit allows. */
  record Fall(long exploded, long last, BigInteger ways) {}

  private static OverBudget endless(Arithmetic arithmetic) {
    return new OverBudget(
        arithmetic.isExact() ? OverBudget.Outlook.TRY_FLOATS : OverBudget.Outlook.HOPELESS,
        "its dice explode too often");
  }

  /**
   * The odds of a total over one die and its extra dice.
   *
   * @param stopping what the faces that stop add to the total; likewise {@code going}
   * @param cap a total from which all are alike, where nothing is negative
   */
  Kind total(Kind stopping, Kind going, long cap, Arithmetic arithmetic) {
    Budget budget = arithmetic.budget();
    boolean capped =
        cap < Long.MAX_VALUE
            && base.weight().equals(base.whole())
            && (stopping.runs().isEmpty() || stopping.runs().get(0).low() >= 0)
            && (going.runs().isEmpty() || going.runs().get(0).low() > 0);
    if (arithmetic.isExact() && !capped && limit > Kinds.DEEPEST && !going.runs().isEmpty()) {
      throw endless(arithmetic);
    }
    List<Kind.Run> running = List.of(new Kind.Run(0, 0, BigInteger.ONE));
    Kind ended = new Kind(List.of(), BigInteger.ONE, base.loss());
    for (long depth = 0; !running.isEmpty(); depth++) {
      if (depth > Kinds.DEEPEST) {
        throw endless(arithmetic);
      }
      BigInteger whole = ended.whole().multiply(base.whole());
      List<Kind.Run> pieces = ended.scaled(base.whole());
      pieces.addAll(sums(running, stopping, budget));
      Kind next = Kind.of(sums(running, going, budget), whole, base.loss(), budget);
      running = new ArrayList<>();
      for (Kind.Run run : next.runs()) {
        (depth == limit || (capped && run.low() >= cap) ? pieces : running).add(run);
      }
      budget.spend(pieces.size() * Budget.words(whole));
      ended = Kind.of(pieces, whole, base.loss(), budget);
      BigInteger left = new Kind(running, whole, base.loss()).weight();
      if (Rational.quotient(left, whole) < arithmetic.cutoff() / 1000) {
        break;
      }
    }
    return ended;
  }

  private static List<Kind.Run> sums(List<Kind.Run> totals, Kind added, Budget budget) {
    List<Kind.Run> sums = new ArrayList<>();
    for (Kind.Run total : totals) {
      double more = (double) total.length() * added.runs().size();
      budget.foresee(20 * more, 200 * (more + sums.size()));
      for (long offset = 0; offset < total.length(); offset++) {
        for (Kind.Run run : added.shifted(total.low() + offset).runs()) {
          sums.add(new Kind.Run(run.low(), run.high(), budget.multiply(run.each(), total.each())));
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
    if (limit <= Kinds.DEEPEST) {
      return limitedFalls(starts, budget);
    }
    if (arithmetic.isExact()) {
      throw endless(arithmetic);
    }
    double chance = Rational.quotient(again.weight(), base.whole());
    double logFall = starts * StrictMath.log1p(-chance);
    BigInteger ways = BigInteger.ONE;
    for (long exploded = 0; exploded <= Kinds.DEEPEST; exploded++) {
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
    Counts rounds = new Counts(2, budget);
    rounds.add(new long[] {0, starts}, BigInteger.ONE);
    for (long round = 0; round < limit; round++) {
      Counts next = new Counts(2, budget);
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
