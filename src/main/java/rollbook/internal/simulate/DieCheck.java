package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Refuses a die that cannot be rolled: one with too few or too many sides, or that never stops. */
final class DieCheck {
  private DieCheck() {}

  /** The die that a suffix is written on; null if this one has no suffix. */
  static @Nullable Die inner(Die die) {
    if (die instanceof Die.Clamped clamped) {
      return clamped.die();
    }
    if (die instanceof Die.Rerolled rerolled) {
      return rerolled.die();
    }
    return die instanceof Die.Exploding exploding ? exploding.die() : null;
  }

  /** The faces on which the outermost suffix rolls again, however often; else null. */
  private static @Nullable Faces repeatsOn(Die die) {
    if (die instanceof Die.Rerolled rerolled && !rerolled.once()) {
      return rerolled.faces();
    }
    return die instanceof Die.Exploding exploding && exploding.limit() == null
        ? exploding.faces()
        : null;
  }

  /** The slots on which the check depends. */
  static List<Expr.Load> slotsOf(Die die) {
    List<Expr.Load> loads = new ArrayList<>();
    for (Die layer = die; layer != null; layer = inner(layer)) {
      Faces faces = repeatsOn(layer);
      if (faces != null) {
        loads.addAll(FaceSet.slotsOf(faces));
      } else if (layer instanceof Die.Numbered numbered
          && numbered.sides() instanceof Expr.Load sides) {
        loads.add(sides);
      }
    }
    return loads;
  }

  static void check(Die die, long[] slots, Span span, Limits limits) {
    if (die instanceof Die.Numbered numbered) {
      Fault.checkSides(numbered.sides().valueIn(slots), span, limits);
    } else if (die instanceof Die.Custom custom) {
      for (Die.Side side : custom.sides()) {
        check(side.die(), slots, span, limits);
      }
    }
    Die inner = inner(die);
    if (inner == null) {
      return;
    }
    check(inner, slots, span, limits);
    Faces again = repeatsOn(die);
    if (again != null) {
      Pool samples = new Pool();
      if (sample(inner, edges(die, slots), slots, samples)
          && samples.count(new FaceSet(again.negate(), slots)) == 0) {
        throw Fault.endlessDie(span);
      }
    }
  }

  /** The faces near which a suffix starts or stops to apply. */
  private static Pool edges(Die die, long[] slots) {
    Pool edges = new Pool();
    for (Die layer = die; layer != null; layer = inner(layer)) {
      Faces faces = repeatsOn(layer);
      if (faces != null) {
        for (Faces.Range range : faces.ranges()) {
          edges.add(range.low().valueIn(slots));
          edges.add(range.high().valueIn(slots));
        }
      } else if (layer instanceof Die.Clamped clamped) {
        edges.add(clamped.least());
        edges.add(clamped.most());
      }
    }
    return edges;
  }

  /**
   * Adds faces that the die can show: an even and an odd one, if it has them, between any two
   * edges. Gives false if its faces are computed, and so unknown.
   */
  private static boolean sample(Die die, Pool edges, long[] slots, Pool into) {
    if (die instanceof Die.Numbered numbered) {
      long low = numbered.lowest();
      long high = low + numbered.sides().valueIn(slots) - 1;
      for (int i = -1; i < edges.size(); i++) {
        long edge = i < 0 ? low : edges.get(i);
        for (int step = 0; step <= 2; step++) {
          if (low <= edge + step && edge + step <= high) {
            into.add(edge + step);
          }
        }
      }
      return true;
    }
    if (die instanceof Die.Custom custom) {
      boolean known = true;
      for (Die.Side side : custom.sides()) {
        known &= sample(side.die(), edges, slots, into);
      }
      return known;
    }
    Die inner = inner(die);
    Pool faces = new Pool();
    if (inner == null || !sample(inner, edges, slots, faces)) {
      return false;
    }
    Faces again = repeatsOn(die);
    for (int i = 0; i < faces.size(); i++) {
      if (die instanceof Die.Clamped clamped) {
        into.add(Math.min(Math.max(faces.get(i), clamped.least()), clamped.most()));
      } else if (again == null || again.copies(faces.get(i), slots) == 0) {
        into.add(faces.get(i));
      }
    }
    return true;
  }
}
