package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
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
    return null;
  }
}
