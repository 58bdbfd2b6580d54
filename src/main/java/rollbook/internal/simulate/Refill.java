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
    Expr count = dice.count();
    if (count instanceof Expr.Binary rest
        && rest.op() == BinaryOp.SUBTRACT
        && isSize(rest.right(), kept)) {
      return rest.left();
    } else if (kept instanceof Expr.Filter filter && countsTheOthers(count, filter)) {
      return filter.pool();
    }
    return kept instanceof Expr.Keep keep && countsTheOthers(count, keep) ? keep.pool() : null;
  }

  private static boolean countsTheOthers(Expr count, Expr.Filter kept) {
    Expr.Filter others = new Expr.Filter(kept.pool(), kept.faces().negate());
    return isSize(count, others)
        || (count instanceof Expr.Measure measure
            && measure.reading().equals(new Reading.Count(others.faces()))
            && FaceSet.mostCopies(others.faces()) == 1
            && same(measure.pool(), kept.pool()));
  }

  /** That is min(size, n) when n are dropped, and max(size - n, 0) when n are kept. */
  private static boolean countsTheOthers(Expr count, Expr.Keep kept) {
    if (kept.drop()) {
      return isOfSizeAndCount(count, BinaryOp.MIN, kept);
    }
    return count instanceof Expr.Binary larger
        && larger.op() == BinaryOp.MAX
        && larger.right().equals(new Expr.Const(0))
        && isOfSizeAndCount(larger.left(), BinaryOp.SUBTRACT, kept);
  }

  private static boolean isOfSizeAndCount(Expr expr, BinaryOp op, Expr.Keep kept) {
    return expr instanceof Expr.Binary binary
        && binary.op() == op
        && isSize(binary.left(), kept.pool())
        && binary.right().equals(kept.count());
  }

  private static boolean isSize(Expr number, Expr pool) {
    return number instanceof Expr.Measure size
        && size.reading().equals(Reading.SIZE)
        && same(size.pool(), pool);
  }

  /** Whether two pools are the same dice: the same part of one slot. */
  private static boolean same(Expr one, Expr other) {
    if (one instanceof Expr.Filter left && other instanceof Expr.Filter right) {
      return left.faces().equals(right.faces()) && same(left.pool(), right.pool());
    }
    return one instanceof Expr.Load && one.equals(other);
  }
}
