package rollbook.internal.exact.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.Weight;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.exact.plan.QuestionPlan;
import rollbook.internal.exact.plan.Step;
import rollbook.internal.exact.pool.DieSolver;
import rollbook.internal.exact.pool.FaceDistribution;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.RollSolver;
import rollbook.internal.exact.pool.ValueInterner;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** One attempt at a plan, in fractions or in floating point. */
public final class PlanRunner implements DieSolver.Calls {
  private static final int MANY_WAYS = 1000;

  final Arithmetic arithmetic;
  final Budget budget;
  final Limits limits;
  final ValueInterner values;
  final RollSolver rolls;

  /** What the budget had spent when this attempt began. */
  final long start;

  private long mostWays;
  private @Nullable Span largestRoll;
  private final QuestionPlan plan;
  private final IdentityHashMap<QuestionPlan, Procedure> procedures = new IdentityHashMap<>();
  private final List<Fault> faults = new ArrayList<>();
  private final Map<String, Integer> faultNumbers = new HashMap<>();

  /**
   * Makes a machine.
   *
   * @param combinations whether each combination of a roll's faces counts as equally likely
   */
  public PlanRunner(QuestionPlan plan, Arithmetic arithmetic, Limits limits, boolean combinations) {
    this.plan = plan;
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.start = budget.spent();
    this.limits = limits;
    this.values = new ValueInterner(budget);
    this.rolls = new RollSolver(arithmetic, values, limits, this, combinations);
  }

  public ValueInterner values() {
    return values;
  }

  /** A table of results: 0 for a trial that is kept and 1 for one discarded, then its values. */
  public WeightTable run(long... arguments) {
    try {
      return procedure(plan).solve(arguments);
    } catch (OverBudget e) {
      throw blame(e, null, largestRoll);
    }
  }

  /** Notes that a roll has gone so many ways. */
  void rolled(Step.Read roll, long[] frame, long ways) {
    if (ways > mostWays) {
      mostWays = ways;
      long most = -1;
      for (Origin origin : roll.origins()) {
        if (!origin.isKnown() && origin.count().valueIn(frame) > most) {
          most = origin.count().valueIn(frame);
          largestRoll = origin.span();
        }
      }
    }
  }

  /** Puts a failure down to the largest roll if that is large, and else to the given cause. */
  OverBudget blame(OverBudget failure, @Nullable String reason, @Nullable Span place) {
    return mostWays >= MANY_WAYS
        ? failure.because("a roll can fall in too many ways", largestRoll)
        : failure.because(reason, place);
  }

  /** The faults that some trial meets, in the order in which they were found. */
  public List<Fault> faults() {
    return faults;
  }

  public Fault fault(long ending) {
    return faults.get((int) (WeightTable.UNRESOLVED - 1 - ending));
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
    return WeightTable.UNRESOLVED - 1 - number;
  }

  private Procedure procedure(QuestionPlan own) {
    Procedure procedure = procedures.get(own);
    if (procedure == null) {
      procedure = new Procedure(own, this);
      procedures.put(own, procedure);
    }
    return procedure;
  }

  /** The table of a routine's results, which the machine keeps. */
  WeightTable call(Routine routine, List<? extends Expr> arguments, long[] frame) {
    QuestionPlan callee = plan.callee(routine);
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
  public FaceDistribution face(Expr.Call call, long[] frame) {
    WeightTable table = call(call.routine(), call.arguments(), frame);
    List<Weight> weights = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      weights.add(table.weight(row));
    }
    BigInteger[] ways = arithmetic.proportions(weights);
    List<FaceDistribution.Run> faces = new ArrayList<>();
    BigInteger whole = BigInteger.ZERO;
    long loss = WeightTable.UNRESOLVED;
    for (int row = 0; row < table.size(); row++) {
      whole = whole.add(ways[row]);
      loss = Math.min(loss, table.get(row, 0));
      if (table.get(row, 0) == 0) {
        faces.add(new FaceDistribution.Run(table.get(row, 1), table.get(row, 1), ways[row]));
      }
    }
    return FaceDistribution.of(faces, whole, loss, budget);
  }

  void store(Expr.Load target, Ratio value, long[] frame) {
    frame[target.slot()] = target.type() == Type.WHOLE ? value.numerator() : values.number(value);
  }

  void apply(Step.Binary binary, long[] frame) {
    Ratio left = ratio(binary.left(), frame);
    Ratio right = ratio(binary.right(), frame);
    long bits = (long) left.bits() + right.bits();
    budget.spend(bits <= Long.SIZE ? 10 : 400 + bits * bits / 256);
    store(binary.target(), binary.op().apply(left, right, binary.span()), frame);
  }

  void apply(Step.Unary unary, long[] frame) {
    Ratio result =
        unary.operand().type() == Type.WHOLE
            ? Ratio.of(unary.op().apply(unary.operand().valueIn(frame), unary.span()))
            : unary.op().apply(ratio(unary.operand(), frame), unary.span());
    store(unary.target(), result, frame);
  }

  void check(Step.Check check, long[] frame) {
    long value = check.value().valueIn(frame);
    long most = check.most().valueIn(frame);
    Span span = check.span();
    Fault fault =
        switch (check.rule()) {
          case DICE, KEPT -> value < 0 ? Fault.negativeCount(span, value) : null;
          case GROUP_SIZE -> value < 1 ? Fault.emptyGroup(span, value) : null;
          case CARDS ->
              value > most
                  ? Fault.emptyDeck(span, Objects.requireNonNull(check.deck()), value, most)
                  : null;
        };
    if (fault != null) {
      throw fault;
    } else if (check.rule() == Step.Rule.DICE) {
      Fault.checkCount(value, span, limits);
    }
  }

  /** Reads a pool in which no chance is involved. */
  void read(Step.Read read, long[] frame) {
    List<Multiset> origins = new ArrayList<>(read.origins().size());
    long size = 0;
    for (Origin origin : read.origins()) {
      Multiset dice = origin.dice(frame, values);
      origins.add(dice);
      size += dice.size();
      budget.spend((4L + dice.faces()) * (1 + read.probes().size()));
    }
    if (size > limits.dice() && origins.size() > 1) {
      throw Fault.tooManyDice(read.span(), limits);
    }
    long[] readings = new long[read.probes().size()];
    try {
      for (int at = 0; at < readings.length; at++) {
        readings[at] = read.probes().get(at).read(origins, frame, values);
      }
    } catch (ArithmeticException e) {
      throw Fault.overflow(read.span());
    }
    for (int at = 0; at < readings.length; at++) {
      frame[read.writes().get(at).slot()] = readings[at];
    }
  }
}
