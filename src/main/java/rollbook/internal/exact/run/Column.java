package rollbook.internal.exact.run;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.plan.Plan;
import rollbook.internal.exact.pool.Cells;

/** A variable as a state holds it: one value stands for all that the program cannot tell apart. */
record Column(int variable, @Nullable Cells cells) {
  static Column of(Expr.Load variable, Plan plan) {
    Cells cells = plan.cells(variable);
    return new Column(variable.slot(), cells.isAll() ? null : cells);
  }

  long read(long[] frame) {
    return cells == null ? frame[variable] : cells.representative(frame[variable]);
  }
}
