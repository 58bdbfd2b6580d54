package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Cells;
import rollbook.internal.exact.pool.Signature;

/** What the machine runs, for one question or routine, with all that it needs to know of it. */
public final class Plan {
  private final Flat flat;
  private final Planner planner;
  private final Ranges ranges;
  private final Demands demands;
  private final Liveness liveness;
  private final int orders;
  private final double magnitude;

  Plan(Flat flat, Planner planner, Ranges ranges, int orders, double magnitude, Budget budget) {
    this.flat = flat;
    this.planner = planner;
    this.ranges = ranges;
    this.demands = new Demands(flat, ranges, budget);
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

  public Cells cells(Expr.Load variable) {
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

  public Plan callee(Routine routine) {
    return planner.callee(routine);
  }

  /**
   * Which of some variables a loop only adds to, while something after it tells all their values
   * apart.
   */
  public BitSet tallies(Step.Block loop, int[] variables) {
    Additions additions = new Additions(loop, ranges);
    BitSet tallies = new BitSet();
    for (int at = 0; at < variables.length; at++) {
      Step.Binary addition = additions.onlyAdding(variables[at]);
      tallies.set(at, addition != null && cells(addition.target()).isAll());
    }
    return tallies;
  }

  /** A measure of how much its loops carry from pass to pass. */
  public int loopWidth() {
    return loopWidth(steps());
  }

  private int loopWidth(List<Step> steps) {
    int width = 0;
    for (Step step : steps) {
      if (step instanceof Step.Block block && block.form() == Step.Form.LOOP) {
        for (int variable : liveness.before(step)) {
          width += 1 + (demands.isUnbounded(variable) ? 1 : 0);
        }
      }
      for (List<Step> inner : step.inner()) {
        width += loopWidth(inner);
      }
    }
    return width;
  }

  /** Text that two plans share only if they compute the same. */
  public String signature() {
    Signature signature = new Signature().add(orders);
    sign(flat, signature);
    for (Flat routine : planner.routines().all()) {
      sign(routine, signature);
    }
    return signature.toString();
  }

  private static void sign(Flat flat, Signature signature) {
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
      signature.add(verb(step));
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

  private static String verb(Step step) {
    if (step instanceof Step.Unary unary) {
      return unary.op().name();
    } else if (step instanceof Step.Binary binary) {
      return binary.op().name();
    } else if (step instanceof Step.Check check) {
      return check.rule().name();
    } else if (step instanceof Step.Call call) {
      return call.routine().name();
    } else if (step instanceof Step.Accrue accrue) {
      return "accrue " + accrue.factor();
    } else if (step instanceof Step.Block block) {
      return block.form().name() + block.label();
    } else if (step instanceof Step.Exit exit) {
      return "exit " + exit.label();
    }
    return step instanceof Step.Read ? step.toString() : step.getClass().getName();
  }
}
