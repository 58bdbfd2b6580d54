package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;

/**
 * Sorts a program's pools into families: those that flow into one another, and so are held alike.
 */
final class Families {
  /** Pools that are held alike, and all that is done to them. */
  static final class Family {
    private final List<Reading> readings = new ArrayList<>();
    private @Nullable Family absorbedBy;
    private Bounds bounds = Bounds.NONE;
    private boolean joined;
    private boolean picked;
    private boolean boosted;
    private boolean decided;
    private @Nullable Packing packing;

    private Family root() {
      Family root = this;
      while (root.absorbedBy != null) {
        root = root.absorbedBy;
      }
      return root;
    }

    void include(Bounds more) {
      bounds = bounds.join(more);
    }

    private void read(Reading reading) {
      if (!readings.contains(reading)) {
        readings.add(reading);
      }
    }

    private void absorb(Family other) {
      if (!other.equals(this)) {
        other.absorbedBy = this;
        other.readings.forEach(this::read);
        include(other.bounds);
        joined |= other.joined;
        picked |= other.picked;
        boosted |= other.boosted;
      }
    }

    /** The least that need be kept of these pools, if that fits a long; else null. */
    @Nullable Packing packing(Limits limits) {
      if (!decided && !boosted) {
        Bounds all = bounds.low() > bounds.high() ? Bounds.ZERO.sized(bounds.size()) : bounds;
        if (joined && all.size() >= limits.dice()) {
          // A join is checked after each part, by when it may be twice too large.
          read(Reading.SIZE);
          all = all.sized(2L * limits.dice());
        }
        packing = picked ? null : Summary.of(all, readings);
        packing = packing != null ? packing : Histogram.of(all);
      }
      decided = true;
      return packing;
    }
  }

  private final IdentityHashMap<Expr, Family> ofExpr = new IdentityHashMap<>();
  private final Map<@Nullable Routine, Map<Integer, Family>> ofSlot = new HashMap<>();

  Family of(Expr pool) {
    return ofExpr.computeIfAbsent(pool, unused -> new Family()).root();
  }

  Family of(@Nullable Routine owner, int slot) {
    return ofSlot
        .computeIfAbsent(owner, unused -> new HashMap<>())
        .computeIfAbsent(slot, unused -> new Family())
        .root();
  }

  /** Notes that a slot and an expression hold the same value. */
  void link(@Nullable Routine owner, int slot, Expr value) {
    if (value.type() == Type.POOL) {
      of(owner, slot).absorb(of(value));
    }
  }

  /** Notes what an expression does with its operands. */
  void note(@Nullable Routine owner, Expr expr, Bounds bounds) {
    if (expr instanceof Expr.Measure measure) {
      of(measure.pool()).read(measure.reading());
    }
    if (expr.type() != Type.POOL) {
      return;
    }
    of(expr).include(bounds);
    if (expr instanceof Expr.Load load) {
      link(owner, load.slot(), expr);
    } else if (expr instanceof Expr.Call call) {
      link(call.routine(), call.routine().resultSlot(), expr);
    } else if (expr instanceof Expr.Boost) {
      of(expr).boosted = true;
    } else if (expr instanceof Expr.Join) {
      of(expr).joined = true;
    } else if (expr instanceof Expr.Pool && !(expr instanceof Expr.Dice)) {
      of(expr).picked = true;
    }
    for (Expr operand : operands(expr)) {
      if (operand.type() == Type.POOL) {
        of(operand).absorb(of(expr));
      }
    }
  }

  /** What a pool is made from, apart from slots and dice. */
  static List<Expr> operands(Expr pool) {
    if (pool instanceof Expr.Let let) {
      return List.of(let.body());
    } else if (pool instanceof Expr.Choose choose) {
      return List.of(choose.then(), choose.otherwise());
    } else if (pool instanceof Expr.Join join) {
      return join.parts();
    } else if (pool instanceof Expr.Filter filter) {
      return List.of(filter.pool());
    } else if (pool instanceof Expr.Keep keep) {
      return List.of(keep.pool());
    } else if (pool instanceof Expr.Distinct distinct) {
      return List.of(distinct.pool());
    } else if (pool instanceof Expr.Without without) {
      return List.of(without.pool(), without.other());
    }
    return pool instanceof Expr.Boost boost ? List.of(boost.pool()) : List.of();
  }
}
