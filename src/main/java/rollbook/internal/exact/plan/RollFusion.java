package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Selection;
import rollbook.internal.core.Stmt;

/**
 * Makes one roll of a roll and the reroll or explosion that follows it, as if it had been written
 * with a suffix. Each die then has its own odds, and the dice before the change are never counted.
 */
final class RollFusion {
  private RollFusion() {}

  static List<Stmt> fuse(List<Stmt> statements) {
    List<Stmt> fused = new ArrayList<>();
    for (Stmt statement : statements) {
      Stmt both = fused.isEmpty() ? null : fuse(fused.get(fused.size() - 1), statement);
      if (both == null) {
        fused.add(statement);
      } else {
        fused.set(fused.size() - 1, both);
      }
    }
    return fused;
  }

  private static @Nullable Stmt fuse(Stmt first, Stmt second) {
    if (!(first instanceof Stmt.Assign roll
        && second instanceof Stmt.Assign change
        && roll.slot() == change.slot()
        && roll.value() instanceof Expr.Dice dice
        && !(dice.die() instanceof Die.Exploding || dice.die() instanceof Die.Computed))) {
      return null;
    }
    Die die = changed(dice.die(), roll.slot(), change.value());
    return die == null
        ? null
        : new Stmt.Assign(roll.slot(), new Expr.Dice(dice.count(), die, dice.span()));
  }

  private static boolean isSlot(Expr pool, int slot) {
    return pool instanceof Expr.Load load && load.slot() == slot;
  }

  private static @Nullable Die changed(Die die, int slot, Expr change) {
    if (change instanceof Expr.Explode explode) {
      return isSlot(explode.pool(), slot) && explode.die().die().equals(die) ? explode.die() : null;
    }
    if (change instanceof Expr.Reroll reroll) {
      if (!isSlot(reroll.pool(), slot) || !(reroll.selection() instanceof Selection.Showing some)) {
        return null;
      }
      return reroll.die().equals(die)
          ? new Die.Rerolled(die, some.faces(), true)
          : reroll.die().equals(new Die.Rerolled(die, some.faces(), false)) ? reroll.die() : null;
    }
    if (change instanceof Expr.Boost boost && isSlot(boost.pool(), slot)) {
      return exploding(die, boost.faces(), boost.extra(), true);
    }
    if (!(change instanceof Expr.Join join
        && join.parts().size() == 2
        && join.parts().get(1) instanceof Expr.Dice more
        && more.count() instanceof Expr.Measure measure
        && isSlot(measure.pool(), slot)
        && measure.reading() instanceof Reading.Count count
        && count.faces().words().isEmpty())) {
      return null;
    }
    Faces faces = count.faces();
    if (isSlot(join.parts().get(0), slot)) {
      return exploding(die, faces, more.die(), false);
    }
    if (!(join.parts().get(0) instanceof Expr.Filter kept
        && isSlot(kept.pool(), slot)
        && kept.faces().equals(faces.negate()))) {
      return null;
    }
    if (more.die().equals(die)) {
      return new Die.Rerolled(die, faces, true);
    }
    return more.die().equals(new Die.Rerolled(die, faces, false)) ? more.die() : null;
  }

  private static @Nullable Die exploding(Die die, Faces faces, Die extra, boolean compound) {
    if (extra.equals(die)) {
      return new Die.Exploding(die, faces, compound, new Expr.Const(1));
    }
    if (!(extra instanceof Die.Exploding further
        && extra.equals(new Die.Exploding(die, faces, compound, further.limit())))) {
      return null;
    }
    if (further.limit() instanceof Expr.Const limit
        && limit.value() > 0
        && limit.value() < Long.MAX_VALUE) {
      return new Die.Exploding(die, faces, compound, new Expr.Const(limit.value() + 1));
    }
    return further.limit() == null ? further : null;
  }
}
