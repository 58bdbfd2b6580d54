package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.exact.base.RowIndex;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;

/**
 * A place where states wait for a part that may go several ways. The part is solved once for each
 * set of values that it reads, whatever else the states hold.
 */
final class BranchPoint {
  /** What an empty table takes. */
  static final int TABLE_BYTES = 300;

  /** Tables are kept for later while the memory is no fuller than this. */
  private static final double ROOM = 0.4;

  private static final int SMALL_TABLE = 16;

  private final Procedure procedure;
  private final PlanRunner machine;
  private final Budget budget;
  private final Subproblem part;

  /** What a waiting state holds: first what the part reads, then what passes it by. */
  private final StateColumn[] columns;

  private final int inputs;
  private final int[] outputs;

  /** By the part's way out, the instruction that comes next. */
  private final int[] next;

  private final boolean repeated;
  private final long[] key;
  private final RowIndex asked;
  private final List<@Nullable WeightTable> solved = new ArrayList<>();
  private @Nullable WeightTable waiting;

  BranchPoint(
      Procedure procedure,
      Subproblem part,
      List<StateColumn> read,
      List<StateColumn> passing,
      int[] outputs,
      int[] next,
      boolean repeated) {
    this.procedure = procedure;
    this.machine = procedure.machine;
    this.budget = machine.budget;
    this.part = part;
    List<StateColumn> all = new ArrayList<>(read);
    all.addAll(passing);
    this.columns = all.toArray(new StateColumn[0]);
    this.inputs = read.size();
    this.outputs = outputs;
    this.next = next;
    this.repeated = repeated;
    this.key = new long[columns.length];
    this.asked = new RowIndex(inputs);
  }

  void await(long[] frame, Weight weight) {
    for (int at = 0; at < columns.length; at++) {
      key[at] = columns[at].read(frame);
    }
    if (waiting == null) {
      waiting = new WeightTable(columns.length, budget);
    }
    budget.spend(columns.length / 2);
    waiting.add(key, weight);
  }

  private void load(WeightTable states, int state) {
    long[] frame = procedure.frame;
    for (int at = 0; at < columns.length; at++) {
      frame[columns[at].variable()] = states.get(state, at);
    }
  }

  /** Sends the waiting states on, in each way that the part can go. */
  void resume(CodeBlock code) {
    WeightTable states = waiting;
    if (states == null) {
      return;
    }
    waiting = null;
    long[] order = grouped(states, asked, 0);
    for (int known = solved.size(); known < asked.size(); known++) {
      budget.hold(asked.rowBytes() + 8);
      solved.add(null);
    }
    if (!(part instanceof LoopSolver loop && !repeated && enterTogether(loop, states, code))) {
      resumeInOrder(states, order, code);
    }
    states.discard();
  }

  /** Each state's number, below that of its values in some columns, in ascending order. */
  private long[] grouped(WeightTable states, RowIndex groups, int firstColumn) {
    long[] order = new long[states.size()];
    for (int state = 0; state < order.length; state++) {
      for (int at = 0; at < groups.width(); at++) {
        key[at] = states.get(state, firstColumn + at);
      }
      order[state] = (long) groups.add(key) << 32 | state;
    }
    budget.spend(6L * order.length);
    Arrays.sort(order);
    return order;
  }

  private void resumeInOrder(WeightTable states, long[] order, CodeBlock code) {
    long start = budget.spent();
    long solving = 0;
    for (int at = 0; at < order.length; ) {
      int group = (int) (order[at] >> 32);
      WeightTable table = solved.get(group);
      for (; at < order.length && order[at] >> 32 == group; at++) {
        int state = (int) order[at];
        Weight weight = states.weight(state);
        if (isDust(weight)) {
          code.lose(WeightTable.UNRESOLVED, weight);
          continue;
        }
        if (table == null) {
          long before = budget.spent();
          load(states, state);
          table = part.solve();
          solving += budget.spent() - before;
        }
        if (inputs == 0 && at == 0 && machine.arithmetic.isExact()) {
          long each = 10 + Budget.productSteps(weight.words(), table.weight(0).words());
          budget.foresee((double) order.length * table.size() * each, 0);
        } else if (at % 256 == 255 && inputs == 0) {
          budget.foresee((double) (budget.spent() - start - solving) / at * (order.length - at), 0);
        } else if (at % 256 == 255) {
          budget.foresee(
              (double) (budget.spent() - start - solving) / at * (order.length - at) / 4, 0);
        }
        send(states, state, weight, table, code);
      }
      if (table != null && solved.get(group) == null) {
        keep(group, table);
      }
    }
  }

  private boolean isDust(Weight weight) {
    return !machine.arithmetic.isExact() && weight.chance() < machine.arithmetic.dust();
  }

  private void keep(int group, WeightTable table) {
    if (part.sharesTables()) {
      solved.set(group, table);
    } else if (budget.fullness() < (repeated || table.size() <= SMALL_TABLE ? ROOM : ROOM / 8)) {
      budget.hold(TABLE_BYTES);
      solved.set(group, table);
    } else {
      table.discard();
    }
  }

  private void send(
      WeightTable states, int state, Weight weight, WeightTable table, CodeBlock code) {
    long[] frame = procedure.frame;
    Weight cancelled =
        part.cancels() && table.weight(0) instanceof RationalWeight row
            ? weight.cancelling(row)
            : null;
    for (int row = 0; row < table.size(); row++) {
      Weight product =
          cancelled == null
              ? weight.times(table.weight(row))
              : cancelled.times(machine.arithmetic.numerator((RationalWeight) table.weight(row)));
      long ending = table.get(row, 0);
      if (ending < 0) {
        code.lose(ending, product);
        continue;
      }
      load(states, state);
      for (int at = 0; at < outputs.length; at++) {
        frame[outputs[at]] = table.get(row, 1 + at);
      }
      code.advance(next[(int) ending], product);
    }
  }

  /**
   * Solves a loop once for all the states that agree in what passes it by, if that takes fewer
   * solutions than one for each way to enter it.
   */
  private boolean enterTogether(LoopSolver loop, WeightTable states, CodeBlock code) {
    RowIndex passing = new RowIndex(columns.length - inputs);
    long[] order = grouped(states, passing, inputs);
    RowIndex entering = new RowIndex(inputs);
    grouped(states, entering, 0);
    if (passing.size() >= entering.size()) {
      return false;
    }
    for (int at = 0; at < order.length; ) {
      int first = at;
      WeightTable entries = loop.entries();
      for (; at < order.length && order[at] >> 32 == order[first] >> 32; at++) {
        load(states, (int) order[at]);
        loop.enter(entries, states.weight((int) order[at]));
      }
      WeightTable table = loop.solve(entries);
      send(states, (int) order[first], machine.arithmetic.one(), table, code);
      table.discard();
    }
    return true;
  }
}
