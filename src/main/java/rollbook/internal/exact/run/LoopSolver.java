package rollbook.internal.exact.run;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.Liveness;
import rollbook.internal.exact.plan.LoopCounter;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.source.Span;

/**
 * Solves a loop. One with a counter never comes back to a state, so it is simply run pass by pass;
 * any other is a {@link MarkovChain}, or failing that {@link TallyLoopSolver}.
 */
final class LoopSolver implements Subproblem {
  private final Procedure procedure;
  private final PlanRunner machine;
  private final Span span;
  private final @Nullable LoopCounter counter;

  /** One pass; its results end in 0 to go again, and else in one more than the loop's way out. */
  private final CodeBlock body;

  private final int[] variables;

  /** By the ending of a pass, the instruction that gives it. */
  private final List<Instruction> leaves;

  private final int[] tallies;

  LoopSolver(
      Procedure procedure,
      Step.Block block,
      CodeBlock body,
      int[] variables,
      List<Instruction> leaves) {
    this.procedure = procedure;
    this.machine = procedure.machine;
    this.span = Objects.requireNonNull(block.span());
    this.counter = LoopCounter.of(block);
    this.body = body;
    this.variables = variables;
    this.leaves = leaves;
    this.tallies = Liveness.members(procedure.plan.tallies(block, variables));
    for (int at = 0; at < tallies.length; at++) {
      tallies[at]++;
    }
  }

  /** The columns of a pass's results that the loop only adds to. */
  int[] tallies() {
    return tallies;
  }

  /** Whether the results with some ending have a value in a column. */
  boolean keeps(long ending, int column) {
    return ending >= 0 && leaves.get((int) ending).columns[column - 1] != null;
  }

  WeightTable entries() {
    return new WeightTable(1 + variables.length, machine.budget);
  }

  /** Adds the state in the frame. */
  void enter(WeightTable entries, Weight weight) {
    long[] key = new long[1 + variables.length];
    for (int at = 0; at < variables.length; at++) {
      StateColumn column = leaves.get(0).columns[at];
      key[1 + at] = column == null ? 0 : column.read(procedure.frame);
    }
    entries.add(key, weight);
  }

  @Override
  public WeightTable solve() {
    WeightTable entries = entries();
    enter(entries, machine.arithmetic.one());
    return solve(entries);
  }

  WeightTable solve(WeightTable entries) {
    try {
      if (counter != null) {
        return count(entries, counter);
      }
      return tallies.length > 0 && !machine.arithmetic.isExact()
          ? new TallyLoopSolver(this, machine, entries.width()).solve(entries)
          : new MarkovChain(this, machine, entries).solve();
    } catch (OverBudget e) {
      throw machine.blame(e, "its loop has too many states", span);
    }
  }

  private void load(long[] state) {
    for (int at = 0; at < variables.length; at++) {
      procedure.frame[variables[at]] = state[1 + at];
    }
  }

  /** The results of one pass from one state. */
  WeightTable pass(long[] state) {
    load(state);
    return body.solve();
  }

  /** Turns the ending of a pass that leaves the loop into the loop's. */
  static void leave(long[] row) {
    row[0] -= row[0] > 0 ? 1 : 0;
  }

  long endless() {
    return machine.ending(Fault.endlessLoop(span));
  }

  private WeightTable count(WeightTable entries, LoopCounter counted) {
    Budget budget = machine.budget;
    WeightTable results = entries();
    long[] row = new long[1 + variables.length];
    WeightTable states = entries;
    double halfway = 0;
    for (long pass = 0; states.size() > 0; pass++) {
      long before = budget.spent();
      double passesLeft = 0;
      double going = 0;
      for (int state = 0; state < states.size(); state++) {
        states.copy(state, row);
        Weight weight = states.weight(state);
        if (row[0] != 0) {
          leave(row);
          results.add(row, weight);
        } else if (pass > machine.limits.passes()) {
          results.lose(machine.ending(Fault.tooManyPasses(span, machine.limits)), weight);
        } else {
          load(row);
          long[] frame = procedure.frame;
          double distance =
              (double) counted.bound().valueIn(frame) - counted.variable().valueIn(frame);
          passesLeft = distance / counted.stride();
          going += machine.arithmetic.isExact() ? 0 : weight.chance();
          body.advance(0, weight);
        }
      }
      int size = states.size();
      states.discard();
      states = body.finish();
      if (Long.bitCount(pass) == 1) {
        double steps = budget.spent() - before;
        // Passes seldom get cheaper while the states do not get fewer, nor fade away.
        if (pass >= 16
            && states.size() >= size
            && (machine.arithmetic.isExact() || going > 0.999)) {
          double growth =
              machine.arithmetic.isExact() ? Math.max(1, Math.min(4, steps / halfway)) : 1;
          double stretch = 1 + Math.min(passesLeft, (double) machine.limits.passes()) / pass;
          double dearer = StrictMath.pow(growth, StrictMath.log(stretch) / StrictMath.log(2));
          budget.foresee(steps * (stretch - 1) * pass * (1 + dearer / 4) / 2, 0);
        }
        halfway = steps;
      }
    }
    return results;
  }
}
