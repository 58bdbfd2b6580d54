package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/**
 * Replaces each pool variable by what is read from it. Going backward, it notes the probes that are
 * wanted of each pool, and passes them through copies, sieves and joins to the roll itself. A pool
 * stays listed only where some probe cannot be passed on.
 */
final class ProbePushdown extends BackwardPass {
  private static final int MOST_SIEVES = 5;

  private final FlatProgram flat;
  private final NameSupply names;
  private @Nullable ValuePartitioner cells;
  private final RangeAnalysis ranges;
  private final Span anySpan;
  private final Budget budget;
  private final Map<String, View> views = new HashMap<>();
  private final List<View> numbered = new ArrayList<>();

  /** The variable that holds what a probe reads from a pool; for the whole list, the pool's own. */
  private record View(int number, Expr.Load pool, Probe probe, Expr.Load variable) {}

  private ProbePushdown(FlatProgram flat, RangeAnalysis ranges, Span anySpan, Budget budget) {
    this.flat = flat;
    this.names = flat.names();
    this.ranges = ranges;
    this.anySpan = anySpan;
    this.budget = budget;
  }

  static FlatProgram summarise(
      FlatProgram flat, RangeAnalysis ranges, Span anySpan, Budget budget) {
    ProbePushdown pass = new ProbePushdown(flat, ranges, anySpan, budget);
    BitSet wanted = new BitSet();
    pass.wantLists(flat.results(), wanted);
    List<Step> body = pass.run(flat.steps(), wanted);
    List<Step> steps = new ArrayList<>();
    for (Expr.Load parameter : flat.parameters()) {
      if (parameter != null) {
        pass.readFromList(pass.take(parameter, wanted), wanted, steps);
      }
    }
    steps.addAll(body);
    return flat.with(steps);
  }

  private Expr.Load want(Expr.Load pool, Probe probe, BitSet wanted) {
    String key = pool.slot() + " " + probe;
    View view = views.get(key);
    if (view == null) {
      budget.hold(1000);
      Expr.Load variable = probe.isWholeList() ? pool : names.variable(typeOf(probe));
      view = new View(numbered.size(), pool, probe, variable);
      views.put(key, view);
      numbered.add(view);
      if (probe.isAdditive()) {
        names.withinLimits.put(variable.slot(), ranges.withinLimits(pool, probe));
      }
    }
    wanted.set(view.number);
    return view.variable;
  }

  private static Type typeOf(Probe probe) {
    return probe.fold() == Probe.Fold.LIST ? Type.POOL : Type.WHOLE;
  }

  @Override
  List<Step> rewrite(Step step, BitSet wanted) {
    budget.spend(20 + 5L * wanted.cardinality());
    List<Step> after = new ArrayList<>();
    for (Expr.Load target : step.writes()) {
      readWhereKnown(target, wanted, after);
    }
    after.addAll(0, step.accept(this, wanted));
    return after;
  }

  /** A probe cannot be passed back beyond the step that sets a variable that it reads. */
  private void readWhereKnown(Expr.Load target, BitSet wanted, List<Step> steps) {
    for (int at = wanted.nextSetBit(0); at >= 0; at = wanted.nextSetBit(at + 1)) {
      View view = numbered.get(at);
      for (Expr.Atom atom : view.probe.atoms()) {
        if (DefUse.same(atom, target) && wanted.get(at)) {
          wanted.clear(at);
          steps.add(
              readList(
                  List.of(view.variable),
                  List.of(view.probe),
                  List.of(held(view.pool)),
                  anySpan,
                  wanted));
        }
      }
    }
  }

  private Origin held(Expr.Atom pool) {
    return Origin.of(Origin.Form.HELD, pool, anySpan);
  }

  private void readFromList(List<View> taken, BitSet wanted, List<Step> steps) {
    for (View view : taken) {
      if (!view.probe.isWholeList()) {
        steps.add(new Step.Read(view.variable, view.probe, held(view.pool)));
        wantLists(view.probe.atoms(), wanted);
      }
    }
  }

  private List<View> take(Expr.Load pool, BitSet wanted) {
    List<View> taken = new ArrayList<>();
    for (int at = wanted.nextSetBit(0); at >= 0; at = wanted.nextSetBit(at + 1)) {
      if (DefUse.same(numbered.get(at).pool, pool)) {
        taken.add(numbered.get(at));
        wanted.clear(at);
      }
    }
    return taken;
  }

  @Override
  public List<Step> visitOperation(Step.Operation step, BitSet wanted) {
    if (step instanceof Step.Read read) {
      return read(read, wanted);
    }
    if (!(step instanceof Step.Copy copy && copy.target().type() == Type.POOL)) {
      wantLists(step.reads(), wanted);
      return List.of(step);
    }
    List<Step> copies = new ArrayList<>();
    for (View view : take(copy.target(), wanted)) {
      copies.add(new Step.Copy(view.variable, view(copy.value(), view.probe, wanted)));
    }
    return copies;
  }

  /** What a probe reads from an operand; the constant 0 is the empty pool, and reads as 0. */
  private Expr.Atom view(Expr.Atom pool, Probe probe, BitSet wanted) {
    return pool instanceof Expr.Load variable ? want(variable, probe, wanted) : pool;
  }

  private void wantLists(List<? extends Expr.Atom> atoms, BitSet wanted) {
    for (Expr.Atom atom : atoms) {
      if (atom.type() == Type.POOL) {
        view(atom, Probe.LIST, wanted);
      }
    }
  }

  private List<Step> read(Step.Read read, BitSet wanted) {
    List<Expr.Load> targets = new ArrayList<>();
    List<Probe> probes = new ArrayList<>();
    List<Step> after = new ArrayList<>();
    for (int at = 0; at < read.probes().size(); at++) {
      Probe probe = read.probes().get(at);
      if (probe.fold() != Probe.Fold.LIST) {
        targets.add(read.writes().get(at));
        probes.add(
            asksWhetherHeld(read, at) ? probe.after(List.of(Sieve.of(Sieve.Op.DISTINCT))) : probe);
        continue;
      }
      List<View> taken = take(read.writes().get(at), wanted);
      boolean listed = false;
      for (View view : taken) {
        listed |= view.probe.isWholeList() || view.probe.sieves().size() >= MOST_SIEVES;
      }
      if (listed) {
        targets.add(read.writes().get(at));
        probes.add(probe);
        readFromList(taken, wanted, after);
        continue;
      }
      for (View view : taken) {
        targets.add(view.variable);
        probes.add(view.probe.after(probe.sieves()));
      }
    }
    List<Step> steps = new ArrayList<>();
    if (!probes.isEmpty() || ranges.originsMayFail(read)) {
      gather(targets, probes, read.origins(), read.span(), wanted, steps);
    }
    steps.addAll(after);
    return steps;
  }

  /** Whether a count of faces that are decided late is only compared with none. */
  private boolean asksWhetherHeld(Step.Read read, int at) {
    Probe probe = read.probes().get(at);
    if (probe.fold() != Probe.Fold.COUNT
        || !probe.isAdditive()
        || probe.atoms().isEmpty()
        || !read.isOf(Origin.Form.HELD)
        || !ranges.isEndless()
        || ranges.reaching(read, probe).size().isBounded()) {
      return false;
    }
    if (cells == null) {
      cells = new ValuePartitioner(flat, ranges, budget);
    }
    return cells.of(read.writes().get(at)).cap() <= 1;
  }

  private void gather(
      List<Expr.Load> targets,
      List<Probe> probes,
      List<Origin> origins,
      Span span,
      BitSet wanted,
      List<Step> steps) {
    boolean additive = true;
    boolean passable = true;
    for (Probe probe : probes) {
      additive &= probe.isAdditive();
      for (Sieve sieve : probe.sieves()) {
        passable &= sieve.other().isEmpty();
      }
    }
    if (passable && origins.size() == 1 && origins.get(0).form() == Origin.Form.HELD) {
      for (int at = 0; at < probes.size(); at++) {
        steps.add(
            new Step.Copy(targets.get(at), view(origins.get(0).value(), probes.get(at), wanted)));
      }
    } else if (additive && origins.size() > 1) {
      addUp(targets, probes, origins, span, wanted, steps);
    } else if (!readApart(targets, probes, origins, span, wanted, steps)) {
      steps.add(readList(targets, probes, origins, span, wanted));
    }
  }

  /**
   * Where held pools join new dice, and only their counts and sums would need all their dice, reads
   * those from each held pool apart. False if that spares nothing.
   */
  private boolean readApart(
      List<Expr.Load> targets,
      List<Probe> probes,
      List<Origin> origins,
      Span span,
      BitSet wanted,
      List<Step> steps) {
    List<Probe> others = probes.stream().filter(probe -> !probe.isAdditive()).toList();
    List<Origin> held =
        origins.stream().filter(origin -> origin.form() == Origin.Form.HELD).toList();
    List<Origin> all =
        new ArrayList<>(
            origins.stream().filter(origin -> origin.form() != Origin.Form.HELD).toList());
    List<Sieve> fresh = List.of(Sieve.origins(0, all.size()));
    if (others.size() == probes.size()
        || held.isEmpty()
        || all.isEmpty()
        || reach(others).isEmpty()) {
      return false;
    }
    for (Origin origin : all) {
      wantLists(new Step.Read(List.of(), List.of(), List.of(origin), span).reads(), wanted);
    }
    for (Origin origin : held) {
      all.add(held(view(origin.value(), Probe.LIST.after(reach(others)), wanted)));
    }
    List<Expr.Load> parts = new ArrayList<>(targets);
    List<Probe> own = new ArrayList<>(probes);
    List<Step> additions = new ArrayList<>();
    for (int at = 0; at < probes.size(); at++) {
      wantLists(probes.get(at).atoms(), wanted);
      if (probes.get(at).isAdditive()) {
        own.set(at, probes.get(at).after(fresh));
        Expr.Load total = names.variable(Type.WHOLE);
        parts.set(at, total);
        for (Origin origin : held) {
          additions.add(
              new Step.Binary(
                  total, BinaryOp.ADD, total, view(origin.value(), probes.get(at), wanted), span));
        }
        additions.add(new Step.Copy(targets.get(at), total));
      }
    }
    steps.add(new Step.Read(parts, own, all, span));
    steps.addAll(additions);
    return true;
  }

  /** Reads each origin apart, since the readings add. */
  private void addUp(
      List<Expr.Load> targets,
      List<Probe> probes,
      List<Origin> origins,
      Span span,
      BitSet wanted,
      List<Step> steps) {
    List<Expr.Load> totals = List.of();
    for (int origin = 0; origin < origins.size(); origin++) {
      List<Expr.Load> parts = new ArrayList<>();
      for (int at = 0; at < probes.size(); at++) {
        parts.add(names.variable(Type.WHOLE));
      }
      gather(List.copyOf(parts), probes, List.of(origins.get(origin)), span, wanted, steps);
      for (int at = 0; at < totals.size(); at++) {
        Expr.Load total =
            origin == origins.size() - 1 ? targets.get(at) : names.variable(Type.WHOLE);
        steps.add(new Step.Binary(total, BinaryOp.ADD, totals.get(at), parts.get(at), span));
        parts.set(at, total);
      }
      totals = parts;
    }
  }

  /** Reads from listed pools, of which only the dice that the probes can reach are listed. */
  private Step readList(
      List<Expr.Load> targets, List<Probe> probes, List<Origin> origins, Span span, BitSet wanted) {
    Probe reach = Probe.LIST.after(reach(probes));
    List<Origin> listed = new ArrayList<>();
    for (Origin origin : origins) {
      if (origin.form() == Origin.Form.HELD) {
        listed.add(held(view(origin.value(), reach, wanted)));
      } else {
        listed.add(origin);
        wantLists(new Step.Read(List.of(), List.of(), List.of(origin), span).reads(), wanted);
      }
    }
    for (Probe probe : probes) {
      wantLists(probe.atoms(), wanted);
    }
    return new Step.Read(targets, probes, listed, span);
  }

  /** A constant sieve that lets through all the dice that any of the probes needs, or none. */
  private static List<Sieve> reach(List<Probe> probes) {
    Sieve widest = null;
    long most = -1;
    for (Probe probe : probes) {
      Sieve first = needed(probe);
      if (first == null
          || (first.op() != Sieve.Op.DISTINCT && first.op() != Sieve.Op.KEEP)
          || !(first.count() instanceof Expr.Const count)
          || (widest != null && (widest.op() != first.op() || widest.end() != first.end()))) {
        return List.of();
      }
      widest = widest == null || count.value() > most ? first : widest;
      most = Math.max(most, count.value());
    }
    return widest == null ? List.of() : List.of(widest);
  }

  /** A sieve that lets through all that a probe needs; null if it needs every die. */
  private static @Nullable Sieve needed(Probe probe) {
    List<Sieve> sieves = probe.sieves();
    if (sieves.isEmpty()) {
      return probe.fold() == Probe.Fold.LONGEST_STRAIGHT ? Sieve.of(Sieve.Op.DISTINCT) : null;
    }
    Faces sizes = probe.faces();
    if (sieves.size() > 1
        || sieves.get(0).op() != Sieve.Op.SET_SIZES
        || probe.fold() != Probe.Fold.COUNT
        || !probe.atoms().isEmpty()
        || sizes.evens() != sizes.odds()) {
      return sieves.get(0);
    }
    // Sets larger than every size that is named are all alike.
    long most = 1;
    for (Faces.Range range : sizes.ranges()) {
      long high = ((Expr.Const) range.high()).value();
      most = Math.max(most, high == Long.MAX_VALUE ? ((Expr.Const) range.low()).value() : high + 1);
    }
    return Sieve.atMostOfEach(most);
  }
}
