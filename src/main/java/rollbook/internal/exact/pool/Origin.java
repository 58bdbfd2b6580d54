package rollbook.internal.exact.pool;

import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.source.Span;

/**
 * Where some of a pool's dice come from. The parts that its form does not name are neutral.
 *
 * @param firstHand for cards, which origin of the same roll was dealt first from its deck; else -1
 */
public record Origin(
    Form form,
    Expr.Atom value,
    Expr.Atom count,
    Die die,
    Faces excluded,
    Multiset listed,
    int firstHand,
    Span span) {
  private static final Expr.Atom ZERO = new Expr.Const(0);
  private static final Die NO_DIE = new Die.Numbered(0, new Expr.Const(1));

  /** The kinds of origin. */
  public enum Form {
    /** That count, which has been checked, of the die. */
    ROLLED,
    /** Likewise, where an earlier reading of the same roll has excluded some faces. */
    REMAINING,
    /** The pool in the variable {@code value}. */
    HELD,
    /** One die whose face is the value. */
    FIXED,
    /** A constant pool: a full deck. */
    LISTED,
    /** The pool in the variable, each of whose dice explodes into itself as the die does. */
    COMPOUNDED,
    /** That count of cards from the pool in the variable, which has enough. */
    DEALT
  }

  private static Origin of(Form form, Expr.Atom value, Expr.Atom count, Die die, Span span) {
    return new Origin(form, value, count, die, Faces.ALL, Multiset.EMPTY, -1, span);
  }

  public static Origin rolled(Expr.Atom count, Die die, Span span) {
    return of(Form.ROLLED, ZERO, count, die, span);
  }

  /** What an operand holds: a pool, or a number as one die. */
  public static Origin of(Form form, Expr.Atom value, Span span) {
    return of(form, value, ZERO, NO_DIE, span);
  }

  public static Origin compounded(Expr.Atom pool, Die.Exploding die, Span span) {
    return of(Form.COMPOUNDED, pool, ZERO, die, span);
  }

  public static Origin dealt(Expr.Atom count, Expr.Atom deck, Span span) {
    return of(Form.DEALT, deck, count, NO_DIE, span);
  }

  public static Origin listed(Multiset dice, Span span) {
    return new Origin(Form.LISTED, ZERO, ZERO, NO_DIE, Faces.ALL, dice, -1, span);
  }

  /** Some of this roll's dice, which show none of the faces. */
  public Origin remaining(Expr.Atom left, Faces faces) {
    return new Origin(Form.REMAINING, value, left, die, faces, listed, firstHand, span);
  }

  /** The same dice, with their operands elsewhere. */
  public Origin with(Expr.Atom otherValue, Expr.Atom otherCount, int hand) {
    return new Origin(form, otherValue, otherCount, die, excluded, listed, hand, span);
  }

  /** Whether no chance is involved. */
  public boolean isKnown() {
    return switch (form) {
      case HELD, FIXED, LISTED -> true;
      case ROLLED, REMAINING, COMPOUNDED, DEALT -> false;
    };
  }

  /** The dice that it gives, or starts from. */
  public Multiset dice(long[] frame, ValueInterner values) {
    return switch (form) {
      case HELD, COMPOUNDED, DEALT -> values.pool(value.valueIn(frame));
      case FIXED -> Multiset.of(value.valueIn(frame), 1);
      case LISTED, ROLLED, REMAINING -> listed;
    };
  }
}
