package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;

/**
 * Bounds on every variable, wherever it is read, and from them which steps may fail. The bounds
 * hold in every trial, however long: what a loop or an explosion adds to has none.
 */
final class RangeAnalysis implements Step.OperationVisitor<List<NumberRange>> {
  private static final int PATIENCE = 6;
  private static final long WIDE = 1L << 20;
  private static final NumberRange ZERO = NumberRange.of(Interval.ZERO);

  private final FlatProgram flat;
  private final RoutineTable routines;
  private final Budget budget;
  private final FaultAnalysis faults;

  /**
   * The most passes of a loop, and extra dice of an explosion; no bound but in {@link #limited}.
   */
  private final long passes;

  private @Nullable RangeAnalysis limited;

  /** Of a number, or of a pool's faces. */
  private final NumberRange[] values;

  private final NumberRange[] sizes;

  /** What a variable is set to, and what may have been added to it since. */
  private final NumberRange[] starts;

  private final NumberRange[] additions;

  /** For each variable, the loop in whose current pass it has surely been set. */
  private final int[] setIn;

  private int round;
  private boolean changed = true;
  private boolean endless;

  RangeAnalysis(FlatProgram flat, RoutineTable routines, Budget budget) {
    this(flat, routines, budget, Long.MAX_VALUE);
  }

  private RangeAnalysis(FlatProgram flat, RoutineTable routines, Budget budget, long passes) {
    this.flat = flat;
    this.routines = routines;
    this.budget = budget;
    this.passes = passes;
    faults = new FaultAnalysis(this, routines);
    values = new NumberRange[flat.names().variables()];
    Arrays.fill(values, NumberRange.NONE);
    sizes = values.clone();
    starts = values.clone();
    additions = values.clone();
    setIn = new int[values.length];
    for (Expr.Load parameter : flat.parameters()) {
      if (parameter != null) {
        starts[parameter.slot()] =
            new NumberRange(Interval.ANY, parameter.type() == Type.FRACTION ? 0 : 1);
        values[parameter.slot()] = starts[parameter.slot()];
        sizes[parameter.slot()] = NumberRange.of(new Interval(0, Long.MAX_VALUE));
      }
    }
    for (; changed; round++) {
      changed = false;
      Arrays.fill(additions, ZERO);
      visit(flat.steps(), 0);
    }
  }

  /**
   * The bounds in trials that keep to the limit on passes. They may say whether a number overflows
   * and how much a cut-off can matter, but never which values are impossible.
   */
  RangeAnalysis limited() {
    if (limited == null) {
      long most = routines.limits().passes();
      limited = passes == most ? this : new RangeAnalysis(flat, routines, budget, most);
    }
    return limited;
  }

  NumberRange of(Expr.Atom atom) {
    return atom instanceof Expr.Load load
        ? values[load.slot()]
        : NumberRange.of(Interval.of(((Expr.Const) atom).value()));
  }

  DieRange of(Die die) {
    return die.accept(new DieRange.Analysis(this, routines));
  }

  PoolRange pool(Expr.Atom pool) {
    return pool instanceof Expr.Load load
        ? new PoolRange(of(pool).bounds(), sizes[load.slot()].bounds())
        : PoolRange.EMPTY;
  }

  /** Whether some loop or explosion has no bound. */
  boolean isEndless() {
    return endless;
  }

  long extraDice(Expr.@Nullable Atom limit) {
    endless |= limit == null;
    return limit == null ? passes : of(limit).high();
  }

  NumberRange result(Routine routine) {
    RangeAnalysis callee = routines.summary(routine).ranges();
    endless |= callee.endless;
    return (passes == callee.passes ? callee : callee.limited()).of(callee.flat.results().get(0));
  }

  NumberRange result(Step.Binary binary) {
    NumberRange result = of(binary.left()).apply(binary.op(), of(binary.right()));
    return binary.target().type() == Type.WHOLE ? result.apply(UnaryOp.FLOOR) : result;
  }

  private void visit(List<Step> steps, int loop) {
    List<Expr.Load> setHere = new ArrayList<>();
    for (Step step : steps) {
      budget.spend(15);
      if (step instanceof Step.Binary binary && binary.increment() != null) {
        add(binary, loop);
        continue;
      }
      endless |= round == 0 && step.isLoop() && faults.mayFail(step);
      for (List<Step> inner : step.inner()) {
        visit(inner, step.isLoop() ? ((Step.Block) step).label() : loop);
      }
      List<NumberRange> results =
          step instanceof Step.Operation operation ? operation.accept(this) : List.of();
      for (int at = 0; at < results.size(); at++) {
        Expr.Load target = step.writes().get(at);
        set(target, results.get(at));
        if (setIn[target.slot()] != loop) {
          setIn[target.slot()] = loop;
          setHere.add(target);
        }
      }
    }
    for (Expr.Load target : setHere) {
      setIn[target.slot()] = 0;
    }
  }

  private void add(Step.Binary binary, int loop) {
    int variable = binary.target().slot();
    NumberRange amount = of(Objects.requireNonNull(binary.increment()));
    NumberRange times =
        NumberRange.of(new Interval(0, loop == 0 || setIn[variable] == loop ? 1 : passes));
    additions[variable] =
        additions[variable].apply(binary.op(), amount.apply(BinaryOp.MULTIPLY, times).join(ZERO));
    set(binary.target(), NumberRange.NONE);
  }

  @Override
  public List<NumberRange> visitCopy(Step.Copy copy) {
    if (copy.target().type() != Type.POOL) {
      return List.of(of(copy.value()));
    }
    grow(sizes, copy.target(), NumberRange.of(pool(copy.value()).size()));
    return List.of(NumberRange.of(pool(copy.value()).faces()));
  }

  @Override
  public List<NumberRange> visitUnary(Step.Unary unary) {
    return List.of(of(unary.operand()).apply(unary.op()));
  }

  @Override
  public List<NumberRange> visitBinary(Step.Binary binary) {
    return List.of(result(binary));
  }

  @Override
  public List<NumberRange> visitCheck(Step.Check check) {
    return List.of();
  }

  @Override
  public List<NumberRange> visitRead(Step.Read read) {
    List<NumberRange> results = new ArrayList<>();
    for (Probe probe : read.probes()) {
      PoolRange dice = reaching(read, probe);
      grow(sizes, read.writes().get(results.size()), NumberRange.of(dice.size()));
      results.add(NumberRange.of(dice.fold(probe)));
    }
    return results;
  }

  @Override
  public List<NumberRange> visitCall(Step.Call call) {
    return List.of(result(call.routine()));
  }

  @Override
  public List<NumberRange> visitAccrue(Step.Accrue accrue) {
    return List.of();
  }

  @Override
  public List<NumberRange> visitRelabel(Step.Relabel relabel) {
    return Collections.nCopies(
        relabel.writes().size(), NumberRange.of(relabel.symmetry().bounds()));
  }

  private void set(Expr.Load target, NumberRange value) {
    int variable = target.slot();
    starts[variable] = starts[variable].join(value);
    grow(values, target, starts[variable].apply(BinaryOp.ADD, additions[variable]));
  }

  /** Joins more to a variable's bounds, and widens those that keep growing. */
  private void grow(NumberRange[] ranges, Expr.Load target, NumberRange more) {
    NumberRange old = ranges[target.slot()];
    Interval allowed =
        passes == Long.MAX_VALUE
            ? Interval.ANY
            : flat.names().withinLimits.getOrDefault(target.slot(), Interval.ANY);
    NumberRange both = old.join(more);
    if (old.bounds().covers(more.bounds().meet(allowed))
        && both.denominator() == old.denominator()) {
      return;
    }
    if (round >= PATIENCE && !old.bounds().isEmpty()) {
      long low = both.low() == old.low() ? old.low() : both.low() >= -WIDE ? -WIDE : Long.MIN_VALUE;
      long high =
          both.high() == old.high() ? old.high() : both.high() <= WIDE ? WIDE : Long.MAX_VALUE;
      both =
          new NumberRange(
              new Interval(low, high),
              both.denominator() == old.denominator() ? old.denominator() : 0);
    }
    ranges[target.slot()] = new NumberRange(both.bounds().meet(allowed), both.denominator());
    changed = true;
  }

  /** Bounds on the dice that reach a probe's fold. */
  PoolRange reaching(Step.Read read, Probe probe) {
    return through(probe.sieves(), read.origins());
  }

  private PoolRange through(List<Sieve> sieves, List<Origin> origins) {
    PoolRange dice = PoolRange.EMPTY;
    for (Origin origin : origins) {
      dice = dice.plus(of(origin));
    }
    for (Sieve sieve : sieves) {
      PoolRange second =
          sieve.op() == Sieve.Op.VARIABLE
              ? pool(sieve.count())
              : through(
                  sieve.other(),
                  sieve.other().isEmpty() ? origins.subList(sieve.from(), sieve.to()) : origins);
      dice = dice.through(sieve, of(sieve.count()).bounds(), second);
    }
    return dice;
  }

  /** Bounds on a count or a sum of a pool that keeps to the limit on dice. */
  Interval withinLimits(Expr.Load pool, Probe probe) {
    return new PoolRange(pool(pool).faces(), new Interval(0, routines.limits().dice())).fold(probe);
  }

  PoolRange of(Origin origin) {
    DieRange die = of(origin.die());
    Interval count =
        of(origin.count())
            .bounds()
            .apply(BinaryOp.MAX, Interval.ZERO)
            .apply(BinaryOp.MIN, Interval.of(routines.limits().dice()));
    Multiset listed = origin.listed();
    return switch (origin.form()) {
      case ROLLED, REMAINING ->
          new PoolRange(die.faces(), count.apply(BinaryOp.MULTIPLY, die.dice()));
      case HELD -> pool(origin.value());
      case FIXED -> new PoolRange(of(origin.value()).bounds(), Interval.of(1));
      case LISTED ->
          listed.faces() == 0
              ? PoolRange.EMPTY
              : new PoolRange(
                  new Interval(listed.face(0), listed.face(listed.faces() - 1)),
                  Interval.of(listed.size()));
      case COMPOUNDED ->
          new PoolRange(
              pool(origin.value()).faces().apply(BinaryOp.ADD, die.faces().join(Interval.ZERO)),
              pool(origin.value()).size());
      case DEALT -> new PoolRange(pool(origin.value()).faces(), count);
    };
  }

  /** Whether any of the steps, or of those inside them, may fail or never end. */
  boolean mayFail(List<Step> steps) {
    for (Step step : Step.withNested(steps)) {
      if (mayFail(step)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the step itself may fail or never end. */
  boolean mayFail(Step step) {
    return faults.mayFail(step) && (step.isLoop() || limited().faults.mayFail(step));
  }

  boolean sumMayOverflow(Step.Read read) {
    return faults.sumMayOverflow(read) && limited().faults.sumMayOverflow(read);
  }

  boolean originsMayFail(Step.Read read) {
    return faults.originsMayFail(read);
  }
}
