package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Symmetry;

/**
 * Keeps one state for all that differ only in the names of like faces. It relabels the live pools
 * wherever states are about to merge, and has a roll whose pool is alone list just its canonical
 * form.
 */
record SymmetryReducer(SymmetryFinder found, SymmetryFinder.Family family, Symmetry symmetry) {
  static FlatProgram reduce(FlatProgram flat, SymmetryFinder found) {
    List<SymmetryReducer> reducers = new ArrayList<>();
    for (SymmetryFinder.Family family : found.all()) {
      if (family.symmetry != null) {
        reducers.add(new SymmetryReducer(found, family, family.symmetry));
      }
    }
    return flat.with(rewrite(flat.steps(), reducers));
  }

  private static List<Step> rewrite(List<Step> steps, List<SymmetryReducer> reducers) {
    List<Step> rewritten = new ArrayList<>();
    for (Step step : steps) {
      Step changed = step;
      List<SymmetryReducer> inside = new ArrayList<>();
      for (SymmetryReducer reducer : reducers) {
        if (reducer.touches(step)) {
          inside.add(reducer);
          rewritten.addAll(step.isRandom() ? reducer.relabel(step) : List.of());
          changed = changed instanceof Step.Read read ? reducer.canonical(read) : changed;
        }
      }
      rewritten.add(
          changed.around(
              inner -> {
                List<Step> body = rewrite(inner, inside);
                for (SymmetryReducer reducer : inside) {
                  body.addAll(step.isLoop() ? reducer.relabel(step) : List.of());
                }
                return body;
              }));
    }
    return rewritten;
  }

  private boolean touches(Step step) {
    DefUse uses = new DefUse(step);
    uses.reads().or(uses.writes());
    return !family.among(Liveness.members(uses.reads())).isEmpty();
  }

  private List<Step> relabel(Step next) {
    List<Expr.Load> live = family.among(found.liveness.before(next));
    return live.isEmpty() ? List.of() : List.of(new Step.Relabel(live, symmetry));
  }

  private Step.Read canonical(Step.Read read) {
    List<Expr.Load> live =
        found.of(read) == family ? family.among(found.liveness.after(read)) : List.of();
    List<Probe> probes = new ArrayList<>(read.probes());
    for (int at = 0; at < probes.size() && live.size() == 1 && read.isRandom(); at++) {
      if (DefUse.same(live.get(0), read.writes().get(at))
          && probes.get(at).fold() == Probe.Fold.LIST) {
        probes.set(at, symmetry.canonical(probes.get(at)));
        return new Step.Read(read.writes(), probes, read.origins(), read.span());
      }
    }
    return read;
  }
}
