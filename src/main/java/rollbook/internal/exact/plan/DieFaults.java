package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.exact.pool.Signature;

/** Whether a die may fail: by its sides, by a computed face, or by never stopping. */
final class DieFaults {
  private final Ranges ranges;
  private final Routines routines;

  DieFaults(Ranges ranges, Routines routines) {
    this.ranges = ranges;
    this.routines = routines;
  }

  boolean mayFail(Die die) {
    if (die instanceof Die.Numbered numbered) {
      return ranges.of(numbered.sides()).low() < 1
          || ranges.of(numbered.sides()).high() > routines.limits().sides();
    }
    if (die instanceof Die.Computed computed) {
      return routines.summary(((Expr.Call) computed.face()).routine()).mayFail();
    }
    if (die instanceof Die.Custom custom) {
      for (Die.Side side : custom.sides()) {
        if (mayFail(side.die())) {
          return true;
        }
      }
      return false;
    }
    if (die instanceof Die.Clamped clamped) {
      return mayFail(clamped.die());
    }
    if (die instanceof Die.Rerolled rerolled) {
      return mayFail(rerolled.die())
          || !(rerolled.once() || canStop(rerolled.die(), rerolled.faces()));
    }
    Die.Exploding exploding = (Die.Exploding) die;
    return mayFail(exploding.die())
        || !(exploding.limit() != null || canStop(exploding.die(), exploding.faces()));
  }

  /** Whether a plain die's lowest or highest face is surely not among the faces. */
  private static boolean canStop(Die die, Faces faces) {
    List<Expr.Atom> variables = new ArrayList<>();
    new Signature(variables).add(die).add(faces);
    long[] none = {};
    return variables.isEmpty()
        && die instanceof Die.Numbered numbered
        && (faces.copies(numbered.lowest(), none) == 0
            || faces.copies(numbered.lowest() + numbered.sides().valueIn(none) - 1, none) == 0);
  }
}
