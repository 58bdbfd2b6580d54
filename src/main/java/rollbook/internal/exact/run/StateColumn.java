package rollbook.internal.exact.run;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.plan.QuestionPlan;
import rollbook.internal.exact.pool.Partition;

/** A variable as a state holds it: one value stands for all that the program cannot tell apart. */
record StateColumn(int variable, @Nullable Partition cells) {
  static StateColumn of(Expr.Load variable, QuestionPlan plan) {
    Partition cells = plan.cells(variable);
    return new StateColumn(variable.slot(), cells.isAll() ? null : cells);
  }

  long read(long[] frame) {
    return cells == null ? frame[variable] : cells.representative(frame[variable]);
  }
}
