package rollbook.internal.exact.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.MomentWeight;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.exact.pool.Origin;

/** Something that may go several ways. */
interface Subproblem {
  /** The table of its results, for the values that the frame holds now. */
  WeightTable solve();

  /** Whether its tables are kept elsewhere, and so must not be discarded. */
  default boolean sharesTables() {
    return false;
  }

  /** Whether the weight of a state that gets here holds its table's denominator as a factor. */
  default boolean cancels() {
    return false;
  }

  /** A call of a routine. */
  record Call(Procedure procedure, Step.Call call) implements Subproblem {
    @Override
    public WeightTable solve() {
      return procedure.machine.call(call.routine(), call.arguments(), procedure.frame);
    }

    @Override
    public boolean sharesTables() {
      return true;
    }
  }

  /**
   * A roll.
   *
   * @param accrued if not null, its one reading is accrued with this factor, and not stored
   */
  record Roll(Procedure procedure, Step.Read read, @Nullable Ratio accrued) implements Subproblem {
    @Override
    public WeightTable solve() {
      PlanRunner machine = procedure.machine;
      try {
        return accrued == null ? table() : moments(accrued);

      } catch (Fault fault) {
        WeightTable table =
            new WeightTable(accrued == null ? 1 + read.probes().size() : 1, machine.budget);
        table.lose(machine.ending(fault), machine.arithmetic.one());
        return table;
      }
    }

    private WeightTable table() {
      return procedure.roll(read, read.probes(), read.writes());
    }

    private WeightTable moments(Ratio factor) {
      PlanRunner machine = procedure.machine;
      Arithmetic arithmetic = machine.arithmetic;
      Weight scale = CodeBlock.weight(factor, arithmetic);
      int orders = procedure.plan.orders();
      WeightTable table = new WeightTable(1, machine.budget);
      Weight[] known =
          read.isOf(Origin.Form.ROLLED)
              ? machine.rolls.moments(read.origins().get(0), read.probes().get(0), procedure.frame)
              : null;
      if (known != null) {
        Weight[] parts = {
          arithmetic.one(), known[0].times(scale), known[1].times(scale).times(scale)
        };
        table.add(new long[1], new MomentWeight(Arrays.copyOf(parts, orders)));
        return table;
      }
      WeightTable values = table();
      for (int row = 0; row < values.size(); row++) {
        Weight amount = arithmetic.whole(values.get(row, 1)).times(scale);
        Weight step = MomentWeight.adding(amount, arithmetic.one(), orders);
        table.add(new long[] {values.get(row, 0)}, values.weight(row).times(step));
      }
      values.discard();
      return table;
    }

    @Override
    public boolean cancels() {
      return accrued == null && read.isOf(Origin.Form.REMAINING);
    }
  }
}
