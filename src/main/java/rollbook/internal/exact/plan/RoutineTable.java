package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** The routines that one plan calls, computed faces among them, each flattened once. */
final class RoutineTable {
  /** A routine of no more steps is copied into its caller, where each pass can see through it. */
  private static final int FEW_STEPS = 300;

  /** A routine with a loop is worth solving only once, so only its first calls are copied. */
  private static final int LOOP_COPIES = 2;

  private final Limits limits;
  private final Span anySpan;
  private final Budget budget;
  private final IdentityHashMap<Routine, Routine> named = new IdentityHashMap<>();
  private final IdentityHashMap<Routine, Summary> summaries = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Routine> faces = new IdentityHashMap<>();
  private final List<FlatProgram> all = new ArrayList<>();

  /** What a caller knows of a routine, whatever its arguments. */
  record Summary(FlatProgram flat, DefUse usage, RangeAnalysis ranges, boolean mayFail) {}

  RoutineTable(Limits limits, Span anySpan, Budget budget) {
    this.limits = limits;
    this.anySpan = anySpan;
    this.budget = budget;
  }

  Limits limits() {
    return limits;
  }

  /** A place for steps that cannot fail. */
  Span anySpan() {
    return anySpan;
  }

  Summary summary(Routine routine) {
    return Objects.requireNonNull(summaries.get(routine));
  }

  List<FlatProgram> all() {
    return all;
  }

  boolean suitsInlining(Routine routine, int arguments, int copiesSoFar) {
    DefUse usage = summary(named(routine, arguments)).usage();
    return usage.steps() <= FEW_STEPS && (!usage.loops() || copiesSoFar < LOOP_COPIES);
  }

  /** A stand-in for the routine, with a name that no other has. */
  Routine named(Routine routine, int arguments) {
    Routine known = named.get(routine);
    if (known == null) {
      Flattener flattener = new Flattener(routine.slots(), List.of(), this, budget);
      flattener.body(routine.body(), Step.Form.PLAIN);
      Expr.Load result = flattener.scope.variable(routine.resultSlot());
      List<Step> steps = flattener.scope.starts(arguments, routine.slots().size());
      steps.addAll(flattener.take());
      known =
          add(
              new FlatProgram(
                  steps,
                  flattener.scope.variables(0, arguments),
                  List.of(result),
                  flattener.names));
      named.put(routine, known);
    }
    return known;
  }

  /** A call that gives a computed face; its arguments are the slots that the face reads. */
  Expr.Call face(Expr face, SlotMap caller) {
    Routine routine = faces.get(face);
    if (routine == null) {
      Flattener flattener = new Flattener(caller.types(), List.of(), this, budget);
      Expr.Load result = flattener.names.variable(Type.WHOLE);
      flattener.values.into(result, face);
      List<Expr.@Nullable Load> parameters = flattener.scope.variables(0, flattener.scope.used());
      routine =
          add(new FlatProgram(flattener.take(), parameters, List.of(result), flattener.names));
      faces.put(face, routine);
    }
    List<Expr.@Nullable Load> parameters = summary(routine).flat().parameters();
    List<Expr> arguments = new ArrayList<>();
    for (int slot = 0; slot < parameters.size(); slot++) {
      arguments.add(parameters.get(slot) == null ? new Expr.Const(0) : caller.value(slot));
    }
    return new Expr.Call(routine, arguments, anySpan);
  }

  private Routine add(FlatProgram flat) {
    Expr.Load result = flat.results().get(0);
    Routine routine = new Routine("routine" + all.size(), List.of(result.type()), List.of(), 0);
    RangeAnalysis ranges = new RangeAnalysis(flat, this, budget);
    summaries.put(
        routine, new Summary(flat, new DefUse(flat.steps()), ranges, ranges.mayFail(flat.steps())));
    all.add(flat);
    return routine;
  }
}
