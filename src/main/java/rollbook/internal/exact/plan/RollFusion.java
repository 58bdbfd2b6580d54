package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Selection;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;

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
        && roll.value() instanceof Expr.Dice dice)) {
      return null;
    }
    Die die = changed(dice, roll.slot(), change.value());
    return die == null
        ? null
        : new Stmt.Assign(roll.slot(), new Expr.Dice(dice.count(), die, dice.span()));
  }

  private static boolean isSlot(Expr pool, int slot) {
    return pool instanceof Expr.Load load && load.slot() == slot;
  }

  /**
   * The die that each becomes; one that no suffix gives is computed as the change of a single die.
   */
  private static @Nullable Die changed(Expr.Dice dice, int slot, Expr change) {
    Die die = dice.die();
    if (change instanceof Expr.Explode explode && isSlot(explode.pool(), slot)) {
      if (isPlain(die) && explode.die().die().equals(die)) {
        return explode.die();
      }
      return explode.die().compound() ? computed(dice, change) : null;
    }
    if (change instanceof Expr.Reroll reroll
        && isSlot(reroll.pool(), slot)
        && reroll.selection() instanceof Selection.Showing some) {
      if (isPlain(die) && reroll.die().equals(die)) {
        return new Die.Rerolled(die, some.faces(), true);
      }
      return isPlain(die) && reroll.die().equals(new Die.Rerolled(die, some.faces(), false))
          ? reroll.die()
          : null;
    }
    return null;
  }

  private static boolean isPlain(Die die) {
    return !(die instanceof Die.Exploding || die instanceof Die.Computed);
  }

  /** A roll of no dice would not try the computed face, and so would miss a fault of the die. */
  private static @Nullable Die computed(Expr.Dice dice, Expr change) {
    if (!(dice.count() instanceof Expr.Const count && count.value() > 0)
        || dice.die() instanceof Die.Exploding) {
      return null;
    }
    Expr one = new Expr.Dice(new Expr.Const(1), dice.die(), dice.span());
    Expr changed = ExprRewriter.map(change, operand -> operand.type() == Type.POOL ? one : operand);
    return new Die.Computed(new Expr.Measure(changed, Reading.SUM, dice.span()));
  }
}
