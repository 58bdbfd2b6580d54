package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.Index;
import rollbook.internal.exact.base.Table;
import rollbook.internal.exact.plan.Plan;
import rollbook.internal.exact.plan.Step;

/** A plan that is ready to run, with its frame: its variables, then its constants. */
final class Procedure {
  final Plan plan;
  final Machine machine;
  long[] frame;
  private final Map<Long, Integer> constants = new HashMap<>();
  private final Map<Integer, Column> columns = new HashMap<>();
  private final Expr.Load[] variables;
  private final Code code;
  private final Index calls;
  private final List<Table> results = new ArrayList<>();

  Procedure(Plan plan, Machine machine) {
    this.plan = plan;
    this.machine = machine;
    frame = new long[plan.variables() + 8];
    variables = new Expr.Load[plan.variables()];
    calls = new Index(plan.parameters().size());
    for (Expr.Load parameter : plan.parameters()) {
      if (parameter != null) {
        variables[parameter.slot()] = parameter;
      }
    }
    collect(plan.steps());
    code = Assembler.ofPlan(this);
  }

  private void collect(List<Step> steps) {
    for (Step step : steps) {
      for (Expr.Load target : step.writes()) {
        variables[target.slot()] = target;
      }
      // A step that no trial reaches may read a variable that nothing writes.
      for (Expr.Atom atom : step.reads()) {
        if (atom instanceof Expr.Load variable) {
          variables[variable.slot()] = variable;
        }
      }
      for (List<Step> inner : step.inner()) {
        collect(inner);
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

  Column column(int variable) {
    Column column = columns.get(variable);
    if (column == null) {
      column = Column.of(variables[variable], plan);
      columns.put(variable, column);
    }
    return column;
  }

  Table solve(long[] arguments) {
    for (int at = 0; at < arguments.length; at++) {
      Expr.Load parameter = plan.parameters().get(at);
      if (parameter != null) {
        frame[parameter.slot()] = arguments[at];
      }
    }
    return code.solve();
  }

  Table remembered(long[] arguments) {
    int call = calls.add(arguments);
    if (call == results.size()) {
      machine.budget.hold(calls.rowBytes() + Fork.TABLE_BYTES);
      results.add(solve(arguments));
    }
    return results.get(call);
  }
}
