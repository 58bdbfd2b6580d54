package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Partition;
import rollbook.internal.exact.pool.Signature;

/** What the machine runs, for one question or routine, with all that it needs to know of it. */
public final class QuestionPlan {
  private final FlatProgram flat;
  private final Planner planner;
  private final RangeAnalysis ranges;
  private final ValuePartitioner demands;
  private final Liveness liveness;
  private final int orders;
  private final double magnitude;

  QuestionPlan(
      FlatProgram flat,
      Planner planner,
      RangeAnalysis ranges,
      int orders,
      double magnitude,
      Budget budget) {
    this.flat = flat;
    this.planner = planner;
    this.ranges = ranges;
    this.demands = new ValuePartitioner(flat, ranges, budget);
    this.liveness = new Liveness(flat, budget);
    this.orders = orders;
    this.magnitude = magnitude;
  }

  public List<Step> steps() {
    return flat.steps();
  }

  /** By argument, the variable that takes it; null where none does. */
  public List<Expr.@Nullable Load> parameters() {
    return flat.parameters();
  }

  public List<Expr.Load> results() {
    return flat.results();
  }

  public int variables() {
    return flat.names().variables();
  }

  public Liveness liveness() {
    return liveness;
  }

  public Partition cells(Expr.Load variable) {
    return demands.of(variable);
  }

  /** How many moments its weights carry, the chance among them. */
  public int orders() {
    return orders;
  }

  /** A bound on the size of the first value that was asked for. */
  public double magnitude() {
    return magnitude;
  }

  /** Whether some loop or explosion has no bound. */
  public boolean isEndless() {
    return ranges.isEndless();
  }

  public QuestionPlan callee(Routine routine) {
    return planner.callee(routine);
  }

  /**
   * Which of some variables a loop only adds to, while something after it tells all their values
   * apart.
   */
  public BitSet tallies(Step.Block loop, int[] variables) {
    Accumulators additions = new Accumulators(loop, ranges);
    BitSet tallies = new BitSet();
    for (int at = 0; at < variables.length; at++) {
      Step.Binary addition = additions.onlyAdding(variables[at]);
      tallies.set(at, addition != null && cells(addition.target()).isAll());
    }
    return tallies;
  }

  /** A measure of how much its loops carry from pass to pass. */
  public int loopWidth() {
    int width = 0;
    for (Step step : Step.withNested(steps())) {
      for (int variable : step.isLoop() ? liveness.before(step) : new int[0]) {
        width += 1 + (demands.isUnbounded(variable) ? 1 : 0);
      }
    }
    return width;
  }

  /** Text that two plans share only if they compute the same. */
  public String signature() {
    Signature signature = new Signature().add(orders);
    sign(flat, signature);
    for (FlatProgram routine : planner.routines().all()) {
      sign(routine, signature);
    }
    return signature.toString();
  }

  private static void sign(FlatProgram flat, Signature signature) {
    for (Expr.Load parameter : flat.parameters()) {
      signature.add(parameter == null ? -1 : parameter.slot());
    }
    sign(flat.steps(), signature);
    for (Expr.Load result : flat.results()) {
      signature.add(result);
    }
  }

  private static void sign(List<Step> steps, Signature signature) {
    signature.add("{\n");
    for (Step step : steps) {
      for (Expr.Load target : step.writes()) {
        signature.add(target);
      }
      signature.add(step.verb());
      for (Expr.Atom atom : step.reads()) {
        signature.add(atom);
      }
      for (List<Step> inner : step.inner()) {
        sign(inner, signature);
      }
      signature.add("\n");
    }
    signature.add("}");
  }
}
