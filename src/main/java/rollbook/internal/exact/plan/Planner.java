package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Makes the plan for one question, and for the routines that it calls. */
public final class Planner {
  private final RoutineTable routines;
  private final Budget budget;
  private final IdentityHashMap<Routine, QuestionPlan> callees = new IdentityHashMap<>();

  /**
   * What is wanted of a trial.
   *
   * @param orders 1 for the table of the values; 2 or 3 for that many moments of the one value, the
   *     chance among them
   * @param trusted whether the trial is known not to fail
   */
  public record Goal(List<Expr> values, @Nullable Expr given, int orders, boolean trusted) {}

  /**
   * Makes a planner.
   *
   * @param span a place for steps that cannot fail
   */
  public Planner(Limits limits, Span span, Budget budget) {
    this.routines = new RoutineTable(limits, span, budget);
    this.budget = budget;
  }

  RoutineTable routines() {
    return routines;
  }

  /** A plan for the goal; with one order if moments are wanted but cannot be carried. */
  public QuestionPlan plan(Program program, Goal goal) {
    return plan(program, goal, program.slots().size(), true);
  }

  /**
   * A plan that takes the slots of the program, from one on, as arguments.
   *
   * @param splitting whether one roll may be made as several
   */
  public QuestionPlan plan(Program program, Goal goal, int firstArgument, boolean splitting) {
    Flattener flattener = new Flattener(program.slots(), program.decks(), routines, budget);

    flattener.body(program.trial(), Step.Form.PLAIN);
    List<Step> trial = flattener.take();
    Expr given = goal.given();
    if (given != null) {
      List<Step> discard = List.of(new Step.Exit(Step.Exit.DISCARD));
      flattener.emit(new Step.If(flattener.values.value(given), List.of(), discard));
    }
    List<Expr.Load> results = new ArrayList<>();
    for (Expr value : goal.values()) {
      Expr.Load result = flattener.names.variable(value.type());
      flattener.values.into(result, value);
      results.add(result);
    }
    List<Step> steps = flattener.scope.starts(0, firstArgument);
    steps.addAll(trial);
    int trusted = goal.trusted() ? steps.size() : 0;
    steps.addAll(flattener.take());
    FlatProgram flat =
        new FlatProgram(
            steps,
            flattener.scope.variables(firstArgument, program.slots().size()),
            results,
            flattener.names);
    return finish(Slicer.slice(flat, trusted, ranges(flat), budget), goal.orders(), splitting);
  }

  QuestionPlan callee(Routine routine) {
    QuestionPlan plan = callees.get(routine);
    if (plan == null) {
      plan = finish(slice(routines.summary(routine).flat()), 1, true);
      callees.put(routine, plan);
    }
    return plan;
  }

  private RangeAnalysis ranges(FlatProgram flat) {
    return new RangeAnalysis(flat, routines, budget);
  }

  private FlatProgram slice(FlatProgram flat) {
    return Slicer.slice(flat, 0, ranges(flat), budget);
  }

  private QuestionPlan finish(FlatProgram sliced, int wantedOrders, boolean splitting) {
    FlatProgram flat = CardMerger.mergeFaces(sliced, routines, budget);
    flat = ProbePushdown.summarise(flat, ranges(flat), routines.anySpan(), budget);
    RangeAnalysis ranges = ranges(flat);
    double magnitude =
        flat.results().isEmpty()
            ? 0
            : ranges.limited().of(flat.results().get(0)).bounds().magnitude();
    if (splitting && lists(flat)) {
      FlatProgram deferred = RollDeferrer.defer(flat, ranges, symmetries(flat, ranges), budget);
      ranges = ranges(deferred);
      flat = deferred;
    }
    if (splitting) {
      FlatProgram staged = RollSplitter.split(flat, ranges, routines.limits(), budget);
      if (staged != null) {
        flat = staged;
        ranges = ranges(staged);
      }
    }
    FlatProgram accrued = wantedOrders > 1 ? accrue(flat, ranges) : null;
    flat = Slicer.slice(accrued == null ? flat : accrued, 0, ranges, budget);
    if (splitting && lists(flat)) {
      flat = SymmetryReducer.reduce(flat, symmetries(flat, ranges));
    }
    flat = RegionFormer.form(flat, ranges, budget);
    flat = ranges.isEndless() ? LoopSplitter.split(flat, budget) : flat;
    return new QuestionPlan(
        flat, this, ranges(flat), accrued == null ? 1 : wantedOrders, magnitude, budget);
  }

  private SymmetryFinder symmetries(FlatProgram flat, RangeAnalysis ranges) {
    return new SymmetryFinder(flat, ranges, routines.limits(), budget);
  }

  /** Whether some pool is still listed. */
  private static boolean lists(FlatProgram flat) {
    for (Step step : Step.withNested(flat.steps())) {
      for (Expr.Load target : step.writes()) {
        if (target.type() == Type.POOL) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable FlatProgram accrue(FlatProgram flat, RangeAnalysis ranges) {
    try {
      return MomentExtractor.accrue(flat, ranges, routines.anySpan(), budget);
    } catch (Fault factorTooLarge) {
      return null;
    }
  }
}
