package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.simulate.value.Extreme;
import rollbook.internal.simulate.value.Histogram;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.simulate.value.Summary;
import rollbook.internal.source.Limits;

/**
 * Sorts a program's pools into families: those that flow into one another, and so are held alike.
 */
final class PoolFamilies {
  /** What is done to a family's pools, besides reading them. */
  enum Use {
    /** They are put together, which may make too many dice. */
    JOINED,
    /** Dice are picked out by their faces. */
    FILTERED,
    /** Dice are picked out or read by their order or their sets. */
    SORTED,
    /** A face may show on several dice. */
    REPEATING,
    /** Single dice are changed. */
    EDITED
  }

  /** Pools that are held alike, and all that is done to them. */
  static final class Family {
    private final List<Reading> readings = new ArrayList<>();
    private final Set<Use> uses = new HashSet<>();
    private @Nullable Family absorbedBy;
    private Extent extent = Extent.NO_DICE;
    private boolean decided;
    private @Nullable Packing packing;

    private Family root() {
      Family root = this;
      while (root.absorbedBy != null) {
        root = root.absorbedBy;
      }
      return root;
    }

    Family include(Extent more) {
      extent = extent.join(more);
      return this;
    }

    Family note(Use... more) {
      Collections.addAll(uses, more);
      return this;
    }

    Family read(Reading reading) {
      if (!readings.contains(reading)) {
        readings.add(reading);
      }
      return this;
    }

    Family absorb(Family other) {
      if (!other.equals(this)) {
        other.absorbedBy = this;
        other.readings.forEach(this::read);
        uses.addAll(other.uses);
        include(other.extent);
      }
      return this;
    }

    /** The least that need be kept of these pools, if that fits a long; else null. */
    @Nullable Packing packing(Limits limits) {
      if (!decided) {
        decided = true;
        packing = uses.contains(Use.EDITED) ? null : choose(limits);
      }
      return packing;
    }

    private @Nullable Packing choose(Limits limits) {
      long most = extent.most();
      if (uses.contains(Use.JOINED) && most >= limits.dice()) {
        // A join is checked after each part, by when it may be twice too large.
        read(Reading.SIZE);
        most = 2L * limits.dice();
      }
      Extent all = new Extent(extent.values().isEmpty() ? Interval.ZERO : extent.values(), 0, most);
      Packing least = null;
      if (!uses.contains(Use.FILTERED) && !uses.contains(Use.SORTED)) {
        least = Extreme.of(all.values(), readings);
        least = least != null ? least : Summary.of(all, readings);
      }
      least = least != null ? least : Histogram.of(all);
      boolean bitSet =
          Set.of(Use.FILTERED).containsAll(uses)
              && readings.stream().allMatch(reading -> reading instanceof Reading.Count);
      return least == null && bitSet ? Histogram.ofDistinct(all) : least;
    }
  }

  private final IdentityHashMap<Expr, Family> ofExpr = new IdentityHashMap<>();
  private final Map<@Nullable Routine, Map<Integer, Family>> ofSlot = new HashMap<>();

  Family of(Expr pool) {
    return ofExpr.computeIfAbsent(pool, unused -> new Family()).root();
  }

  /** For a slot of a routine, or with null of the trial. */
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

  /** Notes that a value is made of the dice of another, if that is a pool. */
  Family link(Expr value, Expr source) {
    return source.type() == Type.POOL ? of(source).absorb(of(value)) : of(value);
  }
}
