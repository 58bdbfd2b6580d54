package rollbook.internal.exact;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.plan.Planner;
import rollbook.internal.exact.plan.QuestionPlan;
import rollbook.internal.exact.run.PlanRunner;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Finds the odds that the questions of one run need, each from a plan of its own. */
final class OddsFinder {
  /** The most that a figure may leave unresolved. */
  static final double UNRESOLVED = 1e-12;

  private static final double FIRST_CUTOFF = 1e-26;
  private static final double LOOSEST_CUTOFF = 1e-14;
  private static final double LAST_CUTOFF = 1e-280;

  /** How much chance a figure can bear to leave unresolved. */
  interface Tolerance {
    double of(Odds odds);
  }

  final Program program;
  final Limits limits;
  final Budget budget;
  private final OddsCache earlierRuns;
  private final OddsCache thisRun;
  private final Map<String, OverBudget> failures = new HashMap<>();

  /** Whether the trial itself is known not to fail. */
  private boolean trusted;

  /** A fault that was met by an attempt that then ran out of budget. */
  private @Nullable Fault glimpsed;

  OddsFinder(Program program, Limits limits, Budget budget, OddsCache earlierRuns) {
    this.program = program;
    this.limits = limits;
    this.budget = budget;
    this.earlierRuns = earlierRuns;
    this.thisRun = new OddsCache(limits.exactBytes() / 8);
  }

  private QuestionPlan plan(
      List<Expr> values, @Nullable Expr given, int orders, boolean safe, Span span) {
    return new Planner(limits, span, budget)
        .plan(program, new Planner.Goal(values, given, orders, safe));
  }

  /**
   * The odds of some values, as accurate as is wanted if the budget allows.
   *
   * @param orders 2 or 3 if that many moments of the one value will do; else 1
   */
  Odds odds(
      List<Expr> values,
      @Nullable Expr given,
      int orders,
      @Nullable Tolerance tolerance,
      Span span) {
    long held = budget.held();
    try {
      QuestionPlan plan = plan(values, given, orders, trusted, span);
      if (!trusted && plan.isEndless()) {
        // Whether a loop ends is best seen with the fewest variables, and then need not be carried.
        QuestionPlan bare = plan(List.of(), null, 1, false, span);
        QuestionPlan own = plan(values, given, orders, true, span);
        if (own.loopWidth() != bare.loopWidth() || own.loopWidth() != plan.loopWidth()) {
          solve(bare, null);
          plan = own;
        }
      }
      return solve(plan, tolerance);
    } finally {
      budget.release(budget.held() - held);
    }
  }

  private Odds solve(QuestionPlan plan, @Nullable Tolerance tolerance) {
    Odds odds;
    try {
      odds = firstOdds(plan);
    } catch (OverBudget e) {
      reportGlimpsedFault();
      throw e;
    }
    reportGlimpsedFault();
    trusted = true;
    double cutoff = FIRST_CUTOFF;
    while (tolerance != null
        && !odds.overflows()
        && odds.unresolved() > 0
        && cutoff > LAST_CUTOFF) {
      double wanted =
          odds.total().signum() == 0 ? 0 : Math.min(UNRESOLVED / 100, tolerance.of(odds));
      if (odds.unresolved() <= wanted) {
        break;
      }
      double gain = wanted == 0 ? cutoff * cutoff : wanted / odds.unresolved() / 1000;
      cutoff = Math.max(LAST_CUTOFF, cutoff * gain);
      try {
        odds = attempt(plan, cutoff, budget.left());
      } catch (OverBudget e) {
        if (e.outlook() == OverBudget.Outlook.CANCELLED) {
          throw e;
        }
        break;
      }
    }
    return odds;
  }

  private void reportGlimpsedFault() {
    if (glimpsed != null) {
      throw glimpsed.refusal("The chance of that is above zero.");
    }
  }

  /** Tries fractions, then doubles, then doubles with the loosest cut-off. */
  private Odds firstOdds(QuestionPlan plan) {
    OverBudget failure = Budget.exceeded();
    for (double cutoff : new double[] {0, FIRST_CUTOFF, LOOSEST_CUTOFF}) {
      try {
        return attempt(plan, cutoff, cutoff == 0 ? budget.left() / 3 * 2 : budget.left());
      } catch (OverBudget e) {
        if (e.outlook() != OverBudget.Outlook.TRY_FLOATS) {
          throw e;
        }
        // The last attempt may have had too little left to get as far as the cause.
        failure = cutoff == LOOSEST_CUTOFF && failure.culprit() != null ? failure : e;
      }
    }
    throw failure;
  }

  private Odds attempt(QuestionPlan plan, double cutoff, long allowance) {
    String key = Double.doubleToLongBits(cutoff) + " " + plan.signature();
    OverBudget failure = failures.get(key);
    if (failure != null) {
      throw failure;
    }
    OddsCache.Entry entry = thisRun.get(key);
    if (entry != null) {
      return entry.odds();
    }
    entry = earlierRuns.get(key);
    if (entry != null && entry.need() <= allowance) {
      budget.spend(entry.cost());
    } else {
      try {
        entry = run(plan, cutoff, allowance);
      } catch (OverBudget e) {
        failures.put(key, e);
        throw e;
      }
      earlierRuns.put(key, entry);
    }
    thisRun.put(key, entry);
    return entry.odds();
  }

  private OddsCache.Entry run(QuestionPlan plan, double cutoff, long allowance) {
    long start = budget.spent();
    long held = budget.held();
    long ceiling = budget.stopAt(start + allowance);
    budget.forgetForesight();
    Arithmetic arithmetic = new Arithmetic(budget, cutoff);
    PlanRunner machine = new PlanRunner(plan, arithmetic, limits, false);
    try {
      Odds odds = Odds.of(machine.run(), plan, machine, arithmetic);
      return new OddsCache.Entry(odds, budget.spent() - start, budget.foreseen() - start);
    } catch (OverBudget e) {
      for (Fault fault : machine.faults()) {
        glimpsed = glimpsed != null || Odds.mayBeCutOff(fault, plan) ? glimpsed : fault;
      }
      throw e;
    } finally {
      budget.stopAt(ceiling);
      budget.release(budget.held() - held);
    }
  }
}
