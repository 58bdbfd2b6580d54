package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.source.Limits;

/** What is known of a program before it runs. Knowing nothing is always sound. */
final class Bounds {
  final IdentityHashMap<Expr, Extent> found = new IdentityHashMap<>();
  final PoolFamilies families = new PoolFamilies();
  private final Limits limits;
  private final boolean analysed;

  Bounds(Limits limits, boolean analysed) {
    this.limits = limits;
    this.analysed = analysed;
  }

  /** Holds wherever and whenever the expression is evaluated. */
  Extent extent(Expr expr) {
    Extent known = found.get(expr);
    return known != null ? known : new Extent(Interval.ANY, 0, limits.dice());
  }

  Interval of(Expr expr) {
    return expr instanceof Expr.Const constant ? of(constant.value()) : extent(expr).values();
  }

  /** The ends of a long stand for no bound, so they cannot stand for themselves. */
  static Interval of(long value) {
    return Interval.of(value).isBounded() ? Interval.of(value) : Interval.ANY;
  }

  /** How a pool is packed into a long; null if its dice are listed. */
  @Nullable Packing packing(Expr pool) {
    return analysed ? families.of(pool).packing(limits) : null;
  }

  /** The same for a slot of a routine, or with null of the trial. */
  @Nullable Packing packing(@Nullable Routine owner, int slot) {
    return analysed ? families.of(owner, slot).packing(limits) : null;
  }

  /** The operators down the left side of a long sum, innermost first, to walk without recursion. */
  static List<Expr.Binary> chain(Expr.Binary outermost) {
    List<Expr.Binary> chain = new ArrayList<>();
    for (Expr at = outermost; at instanceof Expr.Binary binary; at = binary.left()) {
      chain.add(binary);
    }
    Collections.reverse(chain);
    return chain;
  }

  /** Reads the sum of one kept die, as in a roll with advantage, as that die's face. */
  static Expr.Measure simplified(Expr.Measure measure) {
    return measure.pool() instanceof Expr.Keep keep
            && !keep.drop()
            && keep.count() instanceof Expr.Const count
            && count.value() == 1
            && measure.reading().equals(Reading.SUM)
        ? new Expr.Measure(keep.pool(), new Reading.Rank(keep.end(), 1), measure.span())
        : measure;
  }
}
