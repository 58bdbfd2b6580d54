package rollbook.internal.exact.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.Table;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.plan.Plan;
import rollbook.internal.exact.pool.Kind;
import rollbook.internal.exact.pool.Kinds;
import rollbook.internal.exact.pool.Rolls;
import rollbook.internal.exact.pool.Values;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** One attempt at a plan, in fractions or in floating point. */
public final class Machine implements Kinds.Calls {
  final Arithmetic arithmetic;
  final Budget budget;
  final Limits limits;
  final Values values;
  final Rolls rolls;
  private final Plan plan;
  private final IdentityHashMap<Plan, Procedure> procedures = new IdentityHashMap<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Map<String, Integer> faultNumbers = new HashMap<>();

  /**
   * Makes a machine.
   *
   * @param combinations whether each combination of a roll's faces counts as equally likely
   */
  public Machine(Plan plan, Arithmetic arithmetic, Limits limits, boolean combinations) {
    this.plan = plan;
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.limits = limits;
    this.values = new Values(budget);
    this.rolls = new Rolls(arithmetic, values, new Kinds(arithmetic, limits, this), combinations);
  }

  public Values values() {
    return values;
  }

  /** A table of results: 0 for a trial that is kept and 1 for one discarded, then its values. */
  public Table run(long... arguments) {
    return procedure(plan).solve(arguments);
  }

  /** The faults that some trial meets, in the order in which they were found. */
  public List<Fault> faults() {
    return faults;
  }

  public Fault fault(long ending) {
    return faults.get((int) (Table.UNRESOLVED - 1 - ending));
  }

  /** The ending of rows that meet a fault; faults of one kind in one place share it. */
  long ending(Fault fault) {
    budget.spend(100);
    Span span = Objects.requireNonNull(fault.diagnostic().span());
    String key =
        fault.diagnostic().code()
            + " "
            + span.start()
            + " "
            + span.end()
            + " "
            + span.source().name();
    Integer number = faultNumbers.putIfAbsent(key, faults.size());
    if (number == null) {
      number = faults.size();
      faults.add(fault);
    }
    return Table.UNRESOLVED - 1 - number;
  }

  private Procedure procedure(Plan own) {
    Procedure procedure = procedures.get(own);
    if (procedure == null) {
      procedure = new Procedure(own, this);
      procedures.put(own, procedure);
    }
    return procedure;
  }

  /** The table of a routine's results, which the machine keeps. */
  Table call(Routine routine, List<? extends Expr> arguments, long[] frame) {
    Plan callee = plan.callee(routine);
    long[] passed = new long[arguments.size()];
    for (int at = 0; at < passed.length; at++) {
      Expr.Load parameter = callee.parameters().get(at);
      if (parameter != null) {
        passed[at] = valueAs(parameter.type(), (Expr.Atom) arguments.get(at), frame);
      }
    }
    return procedure(callee).remembered(passed);
  }

  long valueAs(Type type, Expr.Atom atom, long[] frame) {
    return type == Type.FRACTION && atom.type() == Type.WHOLE
        ? values.number(ratio(atom, frame))
        : atom.valueIn(frame);
  }

  Ratio ratio(Expr.Atom atom, long[] frame) {
    long value = atom.valueIn(frame);
    return atom.type() == Type.FRACTION ? values.ratio(value) : Ratio.of(value);
  }

  @Override
  public Kind face(Expr.Call call, long[] frame) {
    Table table = call(call.routine(), call.arguments(), frame);
    List<Weight> weights = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      weights.add(table.weight(row));
    }
    BigInteger[] ways = arithmetic.proportions(weights);
    List<Kind.Run> faces = new ArrayList<>();
    BigInteger whole = BigInteger.ZERO;
    long loss = Table.UNRESOLVED;
    for (int row = 0; row < table.size(); row++) {
      whole = whole.add(ways[row]);
      loss = Math.min(loss, table.get(row, 0));
      if (table.get(row, 0) == 0) {
        faces.add(new Kind.Run(table.get(row, 1), table.get(row, 1), ways[row]));
      }
    }
    return Kind.of(faces, whole, loss, budget);
  }
}
