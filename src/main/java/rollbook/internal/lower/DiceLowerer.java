package rollbook.internal.lower;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.types.DieKind;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;

/** Lowers dice in the usual notation, coins, and so many of the file's own dice. */
record DiceLowerer(FrameLowerer frame) {
  /**
   * Rolls the dice.
   *
   * @param instead how many to roll in place of the count that is written, if not null
   */
  Expr dice(Expression written, @Nullable Expr instead) {
    if (written instanceof Phrase.Several several) {
      Die die = own(several);
      return new Expr.Dice(
          instead != null ? instead : frame.whole(several.count()), die, written.span());
    }
    Expression.Dice dice = (Expression.Dice) written;
    Bindings lets = new Bindings(frame);
    Expr count =
        instead != null
            ? instead
            : dice.count() == null ? ExprBuilder.ONE : frame.whole(dice.count());
    Expr sides = dice.sides() == null ? new Expr.Const(3) : frame.whole(dice.sides());
    if (!(sides instanceof Expr.Const)) {
      count = lets.shared(count);
      sides = lets.in(frame.sidesOf(dice), sides);
    }
    Expr pool = new Expr.Dice(count, suffixed(dice, lets.shared(sides), lets), dice.span());
    Suffixes.Kept kept = dice.suffixes().kept();
    return lets.around(
        kept == null
            ? pool
            : new Expr.Keep(
                pool,
                ExprBuilder.end(kept.highest()),
                new Expr.Const(kept.count()),
                kept.drop(),
                dice.span()));
  }

  /** One more die of a kind that has been rolled. */
  Die again(@Nullable DieKind kind, Bindings lets) {
    if (kind == null) {
      return new Die.Numbered(1, ExprBuilder.ONE);
    } else if (kind.dice() instanceof Phrase.Several several) {
      return own(several);
    }
    Expression.Dice dice = (Expression.Dice) kind.dice();
    Expr sides =
        dice.sides() == null
            ? new Expr.Const(3)
            : kind.constant()
                ? frame.program.routines.closed("sides", kind.where(), dice.sides())
                : new Expr.Load(frame.sidesOf(dice), Type.WHOLE);
    return suffixed(dice, lets.shared(sides), lets);
  }

  private Die own(Phrase.Several several) {
    DeclaredDiceLowerer dice = frame.program.dice;
    return frame.body.scope().file().declared(several.thing()) instanceof OwnDie own
        ? dice.die(own)
        : dice.coin();
  }

  /** A die as its suffixes change it, one after another. */
  private static Die suffixed(Expression.Dice dice, Expr.Atom sides, Bindings lets) {
    Suffixes suffixes = dice.suffixes();
    Die die = new Die.Numbered(dice.sides() == null ? -1 : 1, sides);
    Expr top = dice.sides() == null ? ExprBuilder.ONE : sides;
    if (suffixes.least() != null || suffixes.most() != null) {
      long least = Objects.requireNonNullElse(suffixes.least(), Words.LEAST_NUMBER);
      long most = Objects.requireNonNullElse(suffixes.most(), Long.MAX_VALUE);
      die = new Die.Clamped(die, least, most);
      top =
          ExprBuilder.binary(
              BinaryOp.MIN,
              ExprBuilder.binary(BinaryOp.MAX, top, new Expr.Const(least), dice.span()),
              new Expr.Const(most),
              dice.span());
    }
    Suffixes.Again reroll = suffixes.reroll();
    if (reroll != null) {
      die = new Die.Rerolled(die, faces(reroll, top, lets), !reroll.doubled());
    }
    Suffixes.Again explode = suffixes.explode();
    return explode == null
        ? die
        : new Die.Exploding(
            die, faces(explode, top, lets), explode.doubled(), null, explode.penetrating());
  }

  private static Faces faces(Suffixes.Again again, Expr top, Bindings lets) {
    Expr.Atom face = again.face() == null ? lets.shared(top) : new Expr.Const(again.face());
    return Faces.between(
        again.test() == Operator.AT_MOST ? new Expr.Const(Words.LEAST_NUMBER) : face,
        again.test() == Operator.AT_LEAST ? new Expr.Const(Long.MAX_VALUE) : face);
  }
}
