package rollbook.internal.exact.run;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.plan.Plan;
import rollbook.internal.exact.plan.Range;
import rollbook.internal.exact.pool.Cells;

/** A variable as a state holds it: one value stands for all that the program cannot tell apart. */
record Column(int variable, @Nullable Cells cells, long low, long high) {
  static Column of(Expr.Load variable, Plan plan) {
    Cells cells = plan.cells(variable);
    Range range = plan.range(variable);
    boolean bounded = variable.type() == Type.WHOLE && range.low() <= range.high();
    return new Column(
        variable.slot(),
        cells.isAll() ? null : cells,
        bounded ? (long) range.low() : Long.MIN_VALUE,
        bounded ? (long) range.high() : Long.MAX_VALUE);
  }

  long read(long[] frame) {
    long value = frame[variable];
    if (value < low || value > high) {
      // The plan took the limit on passes for granted.
      throw new OverBudget(OverBudget.Outlook.HOPELESS, "a trial can pass the limit on passes");
    }
    return cells == null ? value : cells.representative(value);
  }
}
