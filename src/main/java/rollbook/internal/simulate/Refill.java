package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;

/**
 * Sees that a join only replaces dice, as a reroll does. The bounds of its parts do not show that,
 * and would let the pool of a loop double at every pass.
 */
final class Refill {
  private Refill() {}

  /** A number, or a pool, that the join has no more dice than; null if none is known. */
  static @Nullable Expr sizeOf(Expr.Join join) {
    if (join.parts().size() != 2) {
      return null;
    }
    Expr known = sizeOf(join.parts().get(0), join.parts().get(1));
    return known != null ? known : sizeOf(join.parts().get(1), join.parts().get(0));
  }

  private static @Nullable Expr sizeOf(Expr kept, Expr fresh) {
    if (!(fresh instanceof Expr.Dice dice)
        || (dice.die() instanceof Die.Exploding exploding && !exploding.compound())) {
      return null;
    }
    if (dice.count() instanceof Expr.Binary difference
        && difference.op() == BinaryOp.SUBTRACT
        && difference.right() instanceof Expr.Measure size
        && size.reading().equals(Reading.SIZE)
        && same(size.pool(), kept)) {
      return difference.left();
    }
    if (!(dice.count() instanceof Expr.Measure count
        && count.reading() instanceof Reading.Count counted
        && FaceSet.mostCopies(counted.faces()) == 1)) {
      return null;
    }
    if (kept instanceof Expr.Filter filter) {
      Expr others = new Expr.Filter(filter.pool(), filter.faces().negate());
      return same(others, count.pool())
              || same(others, new Expr.Filter(count.pool(), counted.faces()))
          ? filter.pool()
          : null;
    }
    if (kept instanceof Expr.Keep keep) {
      Expr others = new Expr.Keep(keep.pool(), keep.end(), keep.count(), !keep.drop(), keep.span());
      return same(others, count.pool()) ? keep.pool() : null;
    }
    return null;
  }

  /** Whether two pools are the same dice: the same part of one slot. */
  private static boolean same(Expr one, Expr other) {
    if (one instanceof Expr.Filter left && other instanceof Expr.Filter right) {
      return left.faces().equals(right.faces()) && same(left.pool(), right.pool());
    }
    if (one instanceof Expr.Keep left && other instanceof Expr.Keep right) {
      return left.end() == right.end()
          && left.drop() == right.drop()
          && left.count().equals(right.count())
          && same(left.pool(), right.pool());
    }
    return one instanceof Expr.Load && one.equals(other);
  }
}
