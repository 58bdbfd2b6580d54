package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.RowIndex;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.QuestionPlan;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.exact.pool.Partition;
import rollbook.internal.exact.pool.Probe;

/** A plan that is ready to run, with its frame: its variables, then its constants. */
final class Procedure {
  final QuestionPlan plan;
  final PlanRunner machine;
  long[] frame;
  private final Map<Long, Integer> constants = new HashMap<>();
  private final Map<Integer, StateColumn> columns = new HashMap<>();
  private final Expr.Load[] variables;
  private final CodeBlock code;
  private final RowIndex calls;
  private final List<WeightTable> results = new ArrayList<>();

  Procedure(QuestionPlan plan, PlanRunner machine) {
    this.plan = plan;
    this.machine = machine;
    frame = new long[plan.variables() + 8];
    variables = new Expr.Load[plan.variables()];
    calls = new RowIndex(plan.parameters().size());
    for (Expr.Load parameter : plan.parameters()) {
      if (parameter != null) {
        variables[parameter.slot()] = parameter;
      }
    }
    collect(plan.steps());
    code = Assembler.ofPlan(this);
  }

  private void collect(List<Step> steps) {
    for (Step step : Step.withNested(steps)) {
      for (Expr.Load target : step.writes()) {
        variables[target.slot()] = target;
      }
      // A step that no trial reaches may read a variable that nothing writes.
      for (Expr.Atom atom : step.reads()) {
        if (atom instanceof Expr.Load variable) {
          variables[variable.slot()] = variable;
        }
      }
    }
  }

  int place(Expr.Atom atom) {
    if (atom instanceof Expr.Load load) {
      return load.slot();
    }
    long value = ((Expr.Const) atom).value();
    Integer place = constants.get(value);
    if (place == null) {
      place = plan.variables() + constants.size();
      constants.put(value, place);
      frame = place < frame.length ? frame : Arrays.copyOf(frame, 2 * place);
      frame[place] = value;
    }
    return place;
  }

  StateColumn column(int variable) {
    StateColumn column = columns.get(variable);
    if (column == null) {
      column = StateColumn.of(variables[variable], plan);
      columns.put(variable, column);
    }
    return column;
  }

  /** The table of what some probes, whose values go into the targets, read from a roll. */
  WeightTable roll(Step.Read read, List<Probe> probes, List<Expr.Load> targets) {
    List<Partition> cells = new ArrayList<>();
    for (Expr.Load target : targets) {
      cells.add(plan.cells(target));
    }
    long before = machine.budget.spent();
    try {
      WeightTable table = machine.rolls.solve(read.origins(), probes, cells, frame);
      machine.rolled(read, frame, table.size());
      return table;
    } catch (OverBudget e) {
      boolean own =
          e.outlook() == OverBudget.Outlook.HOPELESS
              || 4 * (machine.budget.foreseen() - before) >= before - machine.start;
      machine.rolled(read, frame, own ? Long.MAX_VALUE : 1);
      throw e;
    }
  }

  WeightTable solve(long[] arguments) {
    for (int at = 0; at < arguments.length; at++) {
      Expr.Load parameter = plan.parameters().get(at);
      if (parameter != null) {
        frame[parameter.slot()] = arguments[at];
      }
    }
    return code.solve();
  }

  WeightTable remembered(long[] arguments) {
    int call = calls.add(arguments);
    if (call == results.size()) {
      machine.budget.hold(calls.rowBytes() + BranchPoint.TABLE_BYTES);
      results.add(solve(arguments));
    }
    return results.get(call);
  }
}
