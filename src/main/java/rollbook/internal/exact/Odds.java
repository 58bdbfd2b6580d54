package rollbook.internal.exact;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.QuestionPlan;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.run.PlanRunner;

/**
 * The odds of some values over the trials that a question keeps, as whole weights.
 *
 * @param rows the values of each outcome
 * @param hands the pools among those values, each of which stands in its row as its place here
 * @param total the weight of all the rows; 0 if no trial that was resolved is kept
 * @param moments if the plan carried them, the weighted sums of the value and of its square
 * @param approximate whether floating point was used or something was cut off
 * @param unresolved what was cut off, as a share of what is kept; 0 only if nothing was
 * @param overflows whether some of that is trials so long that a number overflows
 * @param magnitude a bound on the size of the first value
 */
record Odds(
    List<Ratio[]> rows,
    List<Multiset> hands,
    List<BigInteger> weights,
    BigInteger total,
    List<BigInteger> moments,
    boolean approximate,
    double unresolved,
    boolean overflows,
    double magnitude) {
  /** An overflow that only a game with no bound reaches, and less often than this, is cut off. */
  private static final double RARE_OVERFLOW = 1e-12;

  private static final int ROW_BYTES = 260;

  /** Reads a machine's results, or throws a {@link Refusal} if a trial can fail. */
  static Odds of(WeightTable table, QuestionPlan plan, PlanRunner machine, Arithmetic arithmetic) {
    List<Ratio[]> rows = new ArrayList<>();
    List<Multiset> hands = new ArrayList<>();
    List<Weight> kept = new ArrayList<>();
    double lost = 0;
    double keptChance = 0;
    boolean cut = false;
    boolean overflows = false;
    int likeliestFault = -1;
    for (int row = 0; row < table.size(); row++) {
      long ending = table.get(row, 0);
      Weight weight = table.weight(row);
      if (ending == 0 && !arithmetic.isExact() && weight.chance() < Double.MIN_NORMAL) {
        // It can happen, but no double is small enough to say how often.
        cut = true;
      } else if (ending == 0) {
        rows.add(values(table, row, plan, machine, hands));
        kept.add(weight.moment(0));
        keptChance += weight.chance();
        for (int power = 1; power < plan.orders(); power++) {
          kept.add(power < weight.orders() ? weight.moment(power) : arithmetic.zero());
        }
      } else if (ending == WeightTable.UNRESOLVED
          || (ending < 0
              && mayBeCutOff(machine.fault(ending), plan)
              && weight.chance() < RARE_OVERFLOW)) {
        cut = true;
        overflows |= ending != WeightTable.UNRESOLVED;
        lost += weight.chance();
      } else if (ending < 0
          && (likeliestFault < 0 || weight.chance() > table.weight(likeliestFault).chance())) {
        likeliestFault = row;
      }
    }
    if (likeliestFault >= 0) {
      throw machine
          .fault(table.get(likeliestFault, 0))
          .refusal(howOften(table.weight(likeliestFault).moment(0)));
    }
    List<BigInteger> all = Arrays.asList(arithmetic.proportions(kept));
    List<BigInteger> weights = all.subList(0, rows.size());
    BigInteger total = BigInteger.ZERO;
    for (BigInteger weight : weights) {
      total = total.add(weight);
    }
    double unresolved = cut ? Math.min(1, Math.max(lost, Double.MIN_NORMAL) / keptChance) : 0;
    return new Odds(
        rows,
        hands,
        weights,
        total,
        all.subList(rows.size(), all.size()),
        cut || !arithmetic.isExact(),
        unresolved,
        overflows,
        plan.magnitude());
  }

  static boolean mayBeCutOff(Fault fault, QuestionPlan plan) {
    return plan.isEndless() && fault.diagnostic().code().equals("overflow");
  }

  private static Ratio[] values(
      WeightTable table, int row, QuestionPlan plan, PlanRunner machine, List<Multiset> hands) {
    Ratio[] values = new Ratio[plan.results().size()];
    for (int at = 0; at < values.length; at++) {
      long value = table.get(row, 1 + at);
      values[at] =
          switch (plan.results().get(at).type()) {
            case WHOLE -> Ratio.of(value);
            case FRACTION -> machine.values().ratio(value);
            case POOL -> {
              hands.add(machine.values().pool(value));
              yield Ratio.of(hands.size() - 1L);
            }
          };
    }
    return values;
  }

  private static String howOften(Weight chance) {
    MathContext digits = new MathContext(3);
    Fraction fraction = chance instanceof RationalWeight exact ? exact.toFraction() : null;
    if (fraction != null && fraction.isWhole()) {
      return "That happens in every trial.";
    }
    if (fraction != null && chance.words() < 100 && fraction.denominator().bitLength() < 40) {
      return "The chance of that is " + fraction + ".";
    }
    BigDecimal share =
        fraction == null ? new BigDecimal(chance.chance(), digits) : fraction.toDecimal(digits);
    if (share.signum() == 0) {
      return "The chance of that is tiny, but not zero.";
    }
    BigDecimal shortest = share.stripTrailingZeros();
    return "The chance of that is about "
        + (share.doubleValue() < 1e-5
            ? shortest.toString().replace('E', 'e')
            : shortest.movePointRight(2).toPlainString() + "%")
        + ".";
  }

  /** What it takes in memory, as does the table that is made from it. */
  long bytes() {
    long dice = 0;
    for (Multiset hand : hands) {
      dice += 8 + hand.size();
    }
    return 32 * dice
        + rows.size()
            * (ROW_BYTES
                + 8 * Budget.words(total)
                + (rows.isEmpty() ? 0 : 40L * rows.get(0).length));
  }

  Exact figure(BigInteger top, BigInteger bottom) {
    return approximate
        ? Exact.approximately(RationalWeight.quotient(top, bottom), unresolved)
        : Exact.of(Fraction.of(top, bottom));
  }

  /** The weight of the rows whose first value is not 0. */
  BigInteger whereTrue() {
    BigInteger weight = BigInteger.ZERO;
    for (int row = 0; row < rows.size(); row++) {
      weight = rows.get(row)[0].signum() == 0 ? weight : weight.add(weights.get(row));
    }
    return weight;
  }
}
