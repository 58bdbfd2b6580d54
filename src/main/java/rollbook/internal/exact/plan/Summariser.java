package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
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
final class Summariser {
  private static final int MOST_SIEVES = 5;

  private final Names names;
  private final Ranges ranges;
  private final Span anySpan;
  private final Budget budget;
  private final Map<String, View> views = new HashMap<>();
  private final List<View> numbered = new ArrayList<>();
  private final Map<Integer, BitSet> afterBlocks = new HashMap<>();
  private final Map<Integer, BitSet> heads = new HashMap<>();
  private boolean changed = true;

  /** The variable that holds what a probe reads from a pool; for the whole list, the pool's own. */
  private record View(int number, Expr.Load pool, Probe probe, Expr.Load variable) {}

  private Summariser(Names names, Ranges ranges, Span anySpan, Budget budget) {
    this.names = names;
    this.ranges = ranges;
    this.anySpan = anySpan;
    this.budget = budget;
  }

  static Flat summarise(Flat flat, Ranges ranges, Span anySpan, Budget budget) {
    Summariser pass = new Summariser(flat.names(), ranges, anySpan, budget);
    List<Step> steps = flat.steps();
    while (pass.changed) {
      pass.changed = false;
      pass.afterBlocks.put(Step.Exit.DISCARD, new BitSet());
      BitSet wanted = new BitSet();
      List<Step> body = pass.rewrite(flat.steps(), wanted);
      steps = new ArrayList<>();
      for (Expr.Load parameter : flat.parameters()) {
        if (parameter != null) {
          pass.readFromLists(parameter, wanted, steps);
        }
      }
      steps.addAll(body);
    }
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
    }
    wanted.set(view.number);
    return view.variable;
  }

  private static Type typeOf(Probe probe) {
    return probe.fold() == Probe.Fold.LIST ? Type.POOL : Type.WHOLE;
  }

  /** Rewrites steps, and changes the views wanted after them to those wanted before them. */
  private List<Step> rewrite(List<Step> steps, BitSet wanted) {
    List<Step> backward = new ArrayList<>();
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      budget.spend(20 + 5L * wanted.cardinality());
      List<Step> after = new ArrayList<>();
      for (Expr.Load target : step.writes()) {
        readWhereKnown(target, wanted, after);
      }
      List<Step> own = rewrite(step, wanted);
      for (List<Step> part : List.of(after, own)) {
        for (int made = part.size() - 1; made >= 0; made--) {
          backward.add(part.get(made));
        }
      }
    }
    Collections.reverse(backward);
    return backward;
  }

  /** A probe cannot be passed back beyond the step that sets a variable that it reads. */
  private void readWhereKnown(Expr.Load target, BitSet wanted, List<Step> steps) {
    for (int at = wanted.nextSetBit(0); at >= 0; at = wanted.nextSetBit(at + 1)) {
      View view = numbered.get(at);
      for (Expr.Atom atom : view.probe.atoms()) {
        if (Usage.same(atom, target) && wanted.get(at)) {
          wanted.clear(at);
          steps.add(
              readList(
                  List.of(view.variable),
                  List.of(view.probe),
                  List.of(new Origin.Held(view.pool)),
                  anySpan,
                  wanted));
        }
      }
    }
  }

  private void readFromLists(Expr.Load pool, BitSet wanted, List<Step> steps) {
    for (View view : take(pool, wanted)) {
      if (!view.probe.isWholeList()) {
        steps.add(new Step.Read(view.variable, view.probe, new Origin.Held(pool), anySpan));
      }
    }
  }

  private List<View> take(Expr.Load pool, BitSet wanted) {
    List<View> taken = new ArrayList<>();
    for (int at = wanted.nextSetBit(0); at >= 0; at = wanted.nextSetBit(at + 1)) {
      if (Usage.same(numbered.get(at).pool, pool)) {
        taken.add(numbered.get(at));
        wanted.clear(at);
      }
    }
    return taken;
  }

  private List<Step> rewrite(Step step, BitSet wanted) {
    if (step instanceof Step.Exit exit) {
      wanted.clear();
      wanted.or(Objects.requireNonNull(afterBlocks.get(exit.label())));
    } else if (step instanceof Step.If branch) {
      BitSet other = (BitSet) wanted.clone();
      List<Step> then = rewrite(branch.then(), wanted);
      List<Step> otherwise = rewrite(branch.otherwise(), other);
      wanted.or(other);
      return List.of(new Step.If(branch.condition(), then, otherwise));
    } else if (step instanceof Step.Block block) {
      return List.of(block(block, wanted));
    } else if (step instanceof Step.Copy copy && copy.target().type() == Type.POOL) {
      List<Step> copies = new ArrayList<>();
      for (View view : take(copy.target(), wanted)) {
        Expr.Atom value =
            copy.value() instanceof Expr.Load pool ? want(pool, view.probe, wanted) : copy.value();
        copies.add(new Step.Copy(view.variable, value));
      }
      return copies;
    } else if (step instanceof Step.Read read) {
      return read(read, wanted);
    } else {
      wantLists(step, wanted);
    }
    return List.of(step);
  }

  private void wantLists(Step step, BitSet wanted) {
    for (Expr.Atom atom : step.reads()) {
      if (atom instanceof Expr.Load pool && pool.type() == Type.POOL) {
        want(pool, Probe.LIST, wanted);
      }
    }
  }

  private Step block(Step.Block block, BitSet wanted) {
    afterBlocks.put(block.label(), (BitSet) wanted.clone());
    if (block.form() != Step.Form.LOOP) {
      return block.around(List.of(rewrite(block.body(), wanted)));
    }
    BitSet head = heads.getOrDefault(block.label(), new BitSet());
    heads.put(block.label(), head);
    wanted.clear();
    wanted.or(head);
    List<Step> body = rewrite(block.body(), wanted);
    int before = head.cardinality();
    head.or(wanted);
    changed |= head.cardinality() > before;
    return block.around(List.of(body));
  }

  private List<Step> read(Step.Read read, BitSet wanted) {
    List<Expr.Load> targets = new ArrayList<>();
    List<Probe> probes = new ArrayList<>();
    List<Step> after = new ArrayList<>();
    for (int at = 0; at < read.probes().size(); at++) {
      Probe probe = read.probes().get(at);
      if (probe.fold() != Probe.Fold.LIST) {
        targets.add(read.writes().get(at));
        probes.add(probe);
        continue;
      }
      List<View> taken = take(read.writes().get(at), wanted);
      boolean listed = false;
      for (View view : taken) {
        listed |= view.probe.isWholeList() || view.probe.sieves().size() >= MOST_SIEVES;
      }
      for (View view : taken) {
        if (!listed) {
          targets.add(view.variable);
          probes.add(view.probe.after(probe.sieves()));
        } else if (!view.probe.isWholeList()) {
          after.add(
              new Step.Read(view.variable, view.probe, new Origin.Held(view.pool), read.span()));
        }
      }
      if (listed) {
        targets.add(read.writes().get(at));
        probes.add(probe);
      }
    }
    for (Step later : after) {
      for (Expr.Atom atom : ((Step.Read) later).probes().get(0).atoms()) {
        if (atom.type() == Type.POOL) {
          want((Expr.Load) atom, Probe.LIST, wanted);
        }
      }
    }
    List<Step> steps = new ArrayList<>();
    if (!probes.isEmpty() || ranges.originsMayFail(read)) {
      gather(targets, probes, read.origins(), read.span(), wanted, steps);
    }
    steps.addAll(after);
    return steps;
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
        passable &= !(sieve instanceof Sieve.Without);
      }
    }
    if (passable && origins.size() == 1 && origins.get(0) instanceof Origin.Held held) {
      for (int at = 0; at < probes.size(); at++) {
        Expr.Atom value =
            held.pool() instanceof Expr.Load pool
                ? want(pool, probes.get(at), wanted)
                : held.pool();
        steps.add(new Step.Copy(targets.get(at), value));
      }
    } else if (additive && origins.size() > 1) {
      addUp(targets, probes, origins, span, wanted, steps);
    } else {
      steps.add(readList(targets, probes, origins, span, wanted));
    }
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
      if (origin instanceof Origin.Held held && held.pool() instanceof Expr.Load pool) {
        listed.add(new Origin.Held(want(pool, reach, wanted)));
      } else {
        listed.add(origin);
        wantLists(new Step.Read(List.of(), List.of(), List.of(origin), span), wanted);
      }
    }
    wantLists(new Step.Read(targets, probes, List.of(), span), wanted);
    return new Step.Read(targets, probes, listed, span);
  }

  /** A constant sieve that lets through all the dice that any of the probes needs, or none. */
  private static List<Sieve> reach(List<Probe> probes) {
    Sieve widest = null;
    for (Probe probe : probes) {
      Sieve first = probe.sieves().isEmpty() ? null : probe.sieves().get(0);
      if (first instanceof Sieve.Distinct && (widest == null || widest instanceof Sieve.Distinct)) {
        widest = first;
      } else if (first instanceof Sieve.Keep keep
          && !keep.drop()
          && keep.count() instanceof Expr.Const count) {
        if (widest != null && !(widest instanceof Sieve.Keep other && other.end() == keep.end())) {
          return List.of();
        }
        boolean wider =
            !(widest instanceof Sieve.Keep other)
                || ((Expr.Const) other.count()).value() < count.value();
        widest = wider ? keep : widest;
      } else {
        return List.of();
      }
    }
    return widest == null ? List.of() : List.of(widest);
  }
}
