package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.RowIndex;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;

/**
 * Solves, in floating point, a loop that adds to tallies which it never tests, such as the rolls in
 * a table of waiting times. The tallies make its states endless, but a pass depends only on the
 * rest of the state, its control. So each control's pass is solved once, and the weight is pushed
 * through those pass after pass, until what is left is below the cut-off.
 */
final class TallyLoopSolver {
  private final LoopSolver loop;
  private final Arithmetic arithmetic;
  private final Budget budget;
  private final int[] tallies;
  private final RowIndex controls;
  private final List<@Nullable List<Move>> moves = new ArrayList<>();
  private final long[] row;

  /** A control's number, then the tallies. */
  private final long[] key;

  private long bytes;

  /**
   * One result of a pass.
   *
   * @param control where it goes on; -1 if it leaves
   * @param row the result, with what is added in place of each tally that is still wanted
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
  private record Move(int control, long[] row, Weight weight) {}

  TallyLoopSolver(LoopSolver loop, PlanRunner machine, int width) {
    this.loop = loop;
    this.arithmetic = machine.arithmetic;
    this.budget = machine.budget;
    this.tallies = loop.tallies();
    controls = new RowIndex(width);
    row = new long[width];
    key = new long[1 + tallies.length];
  }

  WeightTable solve(WeightTable entries) {
    WeightTable results = new WeightTable(row.length, budget);
    WeightTable wave = new WeightTable(key.length, budget);
    double entered = 0;
    for (int entry = 0; entry < entries.size(); entry++) {
      entries.copy(entry, row);
      for (int tally = 0; tally < tallies.length; tally++) {
        key[1 + tally] = row[tallies[tally]];
      }
      key[0] = control(row);
      wave.add(key, entries.weight(entry));
      entered += entries.weight(entry).chance();
    }
    entries.discard();
    double left = entered;
    double halfway = entered;
    for (long pass = 1; wave.size() > 0; pass++) {
      long before = budget.spent();
      wave =
          push(
              wave,
              results,
              left < entered * arithmetic.cutoff() ? 2 : entered * arithmetic.dust());
      left = 0;
      for (int state = 0; state < wave.size(); state++) {
        left += wave.weight(state).chance();
      }
      if (Long.bitCount(pass) == 1) {
        if (pass >= 256 && left < entered / 10 && left > 0 && left < halfway) {
          double halves =
              StrictMath.log(entered * arithmetic.cutoff() / left) / StrictMath.log(left / halfway);
          budget.foresee(halves * pass / 2 * (budget.spent() - before) / 4, 0);
        }
        halfway = left;
      }
    }
    budget.release(bytes);
    return results;
  }

  private int control(long[] state) {
    long[] bare = state.clone();
    for (int tally : tallies) {
      bare[tally] = 0;
    }
    int control = controls.add(bare);
    if (control == moves.size()) {
      moves.add(null);
      hold(controls.rowBytes() + 64);
    }
    return control;
  }

  private void hold(long more) {
    bytes += more;
    budget.hold(more);
  }

  /** One pass of every state whose chance is not too small to follow. */
  private WeightTable push(WeightTable wave, WeightTable results, double least) {
    WeightTable next = new WeightTable(key.length, budget);
    budget.spend(20);
    for (int state = 0; state < wave.size(); state++) {
      Weight weight = wave.weight(state);
      if (weight.chance() <= least) {
        results.lose(WeightTable.UNRESOLVED, weight);
        continue;
      }
      List<Move> own = moves(wave, state);
      budget.spend(2L * own.size());
      for (Move move : own) {
        if (move.control >= 0) {
          key[0] = move.control;
          for (int tally = 0; tally < tallies.length; tally++) {
            key[1 + tally] = wave.get(state, 1 + tally) + move.row[tallies[tally]];
          }
          next.add(key, weight.times(move.weight));
        } else {
          System.arraycopy(move.row, 0, row, 0, row.length);
          shift(row, wave, state, 1);
          LoopSolver.leave(row);
          results.add(row, weight.times(move.weight));
        }
      }
    }
    wave.discard();
    return next;
  }

  /** Adds a state's tallies to those of a result, or takes them away. */
  private void shift(long[] result, WeightTable wave, int state, int sign) {
    for (int tally = 0; tally < tallies.length; tally++) {
      if (loop.keeps(result[0], tallies[tally])) {
        result[tallies[tally]] += sign * wave.get(state, 1 + tally);
      }
    }
  }

  private List<Move> moves(WeightTable wave, int state) {
    int control = (int) wave.get(state, 0);
    List<Move> own = moves.get(control);
    if (own == null) {
      own = new ArrayList<>();
      controls.copy(control, row);
      shift(row, wave, state, 1);
      WeightTable pass = loop.pass(row);
      for (int at = 0; at < pass.size(); at++) {
        long[] result = new long[row.length];
        pass.copy(at, result);
        shift(result, wave, state, -1);
        own.add(new Move(result[0] == 0 ? control(result) : -1, result, pass.weight(at)));
      }
      budget.spend(20L * own.size());
      hold(own.size() * (100 + 8 * (row.length + pass.weight(0).words())));
      pass.discard();
      moves.set(control, own);
    }
    return own;
  }

  /**
   * Whether the explored part of a chain can come back to a control with other tallies, so that its
   * states have no end.
   */
  static boolean pumps(
      RowIndex states, List<AbsorptionSolver.@Nullable Edges> edges, int[] tallies, Budget budget) {
    RowIndex controls = new RowIndex(states.width());
    int[] controlOf = new int[states.size()];
    List<AbsorptionSolver.@Nullable Edges> joined = new ArrayList<>();
    long[] row = new long[states.width()];
    for (int state = 0; state < controlOf.length; state++) {
      states.copy(state, row);
      for (int tally : tallies) {
        row[tally] = 0;
      }
      controlOf[state] = controls.add(row);
    }
    joined.addAll(Collections.nCopies(controls.size(), null));
    int[] sample = new int[controls.size()];
    for (int state = 0; state < controlOf.length; state++) {
      AbsorptionSolver.Edges own = edges.get(state);
      if (own != null && joined.get(controlOf[state]) == null) {
        int[] targets = own.targets().clone();
        for (int at = 0; at < targets.length; at++) {
          targets[at] = targets[at] < 0 ? -1 : controlOf[targets[at]];
        }
        joined.set(controlOf[state], new AbsorptionSolver.Edges(targets, own.weights()));
        sample[controlOf[state]] = state;
      }
    }
    for (int[] component : TarjanComponents.inOrder(joined, budget)) {
      for (int control : component) {
        AbsorptionSolver.Edges own =
            joined.get(control) == null ? null : edges.get(sample[control]);
        for (int target : own == null ? new int[0] : own.targets()) {
          if (target >= 0
              && Arrays.binarySearch(component, controlOf[target]) >= 0
              && differ(states, sample[control], target, tallies)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean differ(RowIndex states, int first, int second, int[] columns) {
    for (int column : columns) {
      if (states.get(first, column) != states.get(second, column)) {
        return true;
      }
    }
    return false;
  }
}
