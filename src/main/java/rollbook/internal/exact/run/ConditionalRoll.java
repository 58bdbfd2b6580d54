package rollbook.internal.exact.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.RowIndex;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.exact.pool.Observation;
import rollbook.internal.exact.pool.Probe;

/**
 * A later reading of dice that were never listed. It solves the roll for the new readings and the
 * earlier ones together, and keeps the rows that agree with what the state has observed.
 */
final class ConditionalRoll implements Subproblem {
  private final Procedure procedure;
  private final Step.Read read;
  private final RowIndex asked;
  private final List<Joint> solved = new ArrayList<>();

  /**
   * A table whose last columns were observed, with its rows by those, and the part that it lost.
   */
  private record Joint(
      WeightTable table, RowIndex observed, List<List<Integer>> rows, Weight lost) {}

  ConditionalRoll(Procedure procedure, Step.Read read) {
    this.procedure = procedure;
    this.read = read;
    asked = new RowIndex(read.parameters().size());
  }

  @Override
  public WeightTable solve() {
    List<Probe> probes = new ArrayList<>(read.probes());
    List<Expr.Load> targets = new ArrayList<>(read.writes());
    for (Observation seen : read.observations()) {
      if (seen.made().valueIn(procedure.frame) != 0) {
        probes.add(seen.probe());
        targets.add(seen.value());
      }
    }
    int number = asked.add(values(read.parameters()));
    if (number == solved.size()) {
      solved.add(grouped(procedure.roll(read, probes, targets)));
    }
    List<Expr.Load> observed = targets.subList(read.writes().size(), targets.size());
    long[] key = values(observed);
    for (int at = 0; at < key.length; at++) {
      key[at] = procedure.plan.cells(observed.get(at)).representative(key[at]);
    }
    Joint joint = solved.get(number);
    int group = joint.observed.add(key);
    return given(joint, group < joint.rows.size() ? joint.rows.get(group) : List.of());
  }

  private long[] values(List<? extends Expr.Atom> atoms) {
    long[] values = new long[atoms.size()];
    for (int at = 0; at < values.length; at++) {
      values[at] = atoms.get(at).valueIn(procedure.frame);
    }
    return values;
  }

  private Joint grouped(WeightTable table) {
    int own = 1 + read.writes().size();
    RowIndex observed = new RowIndex(table.width() - own);
    List<List<Integer>> rows = new ArrayList<>();
    Weight lost = procedure.machine.arithmetic.zero();
    long[] key = new long[observed.width()];
    procedure.machine.budget.hold(table.size() * (40 + observed.rowBytes()));
    for (int row = 0; row < table.size(); row++) {
      if (table.get(row, 0) != 0) {
        lost = lost.plus(table.weight(row));
        continue;
      }
      for (int at = 0; at < key.length; at++) {
        key[at] = table.get(row, own + at);
      }
      int group = observed.add(key);
      if (group == rows.size()) {
        rows.add(new ArrayList<>());
      }
      rows.get(group).add(row);
    }
    return new Joint(table, observed, rows, lost);
  }

  /**
   * The dice cannot fail, so what was lost was cut off; all of it might have agreed with the state.
   */
  private WeightTable given(Joint joint, List<Integer> rows) {
    Arithmetic arithmetic = procedure.machine.arithmetic;
    WeightTable table = new WeightTable(1 + read.writes().size(), arithmetic.budget());
    List<Weight> weights = new ArrayList<>();
    for (int row : rows) {
      weights.add(joint.table.weight(row));
    }
    weights.add(joint.lost);
    BigInteger[] ways = arithmetic.proportions(weights);
    BigInteger whole = BigInteger.ZERO;
    for (BigInteger each : ways) {
      whole = arithmetic.budget().add(whole, each);
    }
    if (whole.signum() == 0) {
      table.lose(WeightTable.UNRESOLVED, arithmetic.one());
      return table;
    }
    long[] key = new long[joint.table.width()];
    for (int at = 0; at < rows.size(); at++) {
      joint.table.copy(rows.get(at), key);
      table.add(key, arithmetic.of(ways[at], whole));
    }
    if (!joint.lost.isZero()) {
      table.lose(WeightTable.UNRESOLVED, arithmetic.of(ways[rows.size()], whole));
    }
    return table;
  }

  @Override
  public boolean cancels() {
    return true;
  }
}
