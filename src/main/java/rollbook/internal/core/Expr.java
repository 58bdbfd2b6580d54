package rollbook.internal.core;

import java.util.List;
import rollbook.internal.source.Span;

/**
 * An expression. It may roll dice or fail, but changes no slot that anything outside it reads.
 * Operands are evaluated once, left to right.
 */
public sealed interface Expr {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind, so that a new kind does not compile until it is handled. */
  interface Visitor<R> {
    R visitConst(Const constant);

    R visitLoad(Load load);

    R visitLet(Let let);

    R visitUnary(Unary unary);

    R visitBinary(Binary binary);

    R visitChoose(Choose choose);

    R visitCall(Call call);

    R visitMeasure(Measure measure);

    R visitDice(Dice dice);

    R visitJoin(Join join);

    R visitFilter(Filter filter);

    R visitKeep(Keep keep);

    R visitDistinct(Distinct distinct);

    R visitWithout(Without without);

    R visitSingles(Singles singles);

    R visitSetSizes(SetSizes sizes);

    R visitPairOff(PairOff pairing);

    R visitReroll(Reroll reroll);

    R visitExplode(Explode explode);
  }

  Type type();

  /** A whole number that costs nothing to evaluate and cannot fail. */
  sealed interface Atom extends Expr {
    /** The value, given the whole slots of the current frame. */
    default long valueIn(long[] slots) {
      return this instanceof Const constant ? constant.value() : slots[((Load) this).slot()];
    }
  }

  /** A whole constant. A constant fraction is a division of two. */
  record Const(long value) implements Atom {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitConst(this);
    }

    @Override
    public Type type() {
      return Type.WHOLE;
    }
  }

  /** A slot of the current frame. Where an {@link Atom} is wanted, its type is whole. */
  record Load(int slot, Type type) implements Atom {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLoad(this);
    }
  }

  /** Gives a value a slot of its own, which only the body reads. The body may be a pool. */
  record Let(int slot, Expr value, Expr body) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLet(this);
    }

    @Override
    public Type type() {
      return body.type();
    }
  }

  /** An operator on one number. */
  record Unary(UnaryOp op, Expr operand, Type type, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnary(this);
    }
  }

  /**
   * An operator on two numbers. It works on ratios if the result or either operand is a fraction,
   * and else on longs.
   */
  record Binary(BinaryOp op, Expr left, Expr right, Type type, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBinary(this);
    }
  }

  /** Evaluates only the branch that the condition, 0 or 1, picks. Also "and" and "or". */
  record Choose(Expr condition, Expr then, Expr otherwise, Type type) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitChoose(this);
    }
  }

  /** Runs a routine in a new frame, whose first slots hold the arguments. */
  record Call(Routine routine, List<Expr> arguments, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }

    @Override
    public Type type() {
      return routine.result();
    }
  }

  /** A whole number read from a pool. */
  record Measure(Expr pool, Reading reading, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitMeasure(this);
    }

    @Override
    public Type type() {
      return Type.WHOLE;
    }
  }

  /**
   * Sorts two pools, pairs their dice off from the highest, and counts the pairs in which the first
   * pool's die passes the test against the other's. Dice with no partner count for nothing.
   *
   * @param test {@code MORE} for wins, {@code EQUAL} for ties or {@code LESS} for losses
   */
  record PairOff(Expr pool, Expr other, BinaryOp test) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitPairOff(this);
    }

    @Override
    public Type type() {
      return Type.WHOLE;
    }
  }

  /** An expression that makes a pool. */
  sealed interface Pool extends Expr {
    @Override
    default Type type() {
      return Type.POOL;
    }
  }

  /**
   * Rolls a whole number of like dice. A count that is negative or past the limit is a fault, and
   * so is a die with too few or too many sides, or one that can never stop, even when the count is
   * 0.
   */
  record Dice(Expr count, Die die, Span span) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDice(this);
    }
  }

  /** All the dice of the parts; a part that is a whole number is one fixed die. */
  record Join(List<Expr> parts, Span span) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitJoin(this);
    }
  }

  /** The dice that show one of the faces. */
  record Filter(Expr pool, Faces faces) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitFilter(this);
    }
  }

  /**
   * The dice at one end (all, if there are fewer than the count), or with {@code drop} the others.
   * A negative count is a fault.
   */
  record Keep(Expr pool, End end, Atom count, boolean drop, Span span) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitKeep(this);
    }
  }

  /** One die for each face that shows. */
  record Distinct(Expr pool) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDistinct(this);
    }
  }

  /** The pool, less one die for each equal die of the other. */
  record Without(Expr pool, Expr other) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitWithout(this);
    }
  }

  /** The dice whose face no other die shows, or with {@code drop} the others. */
  record Singles(Expr pool, boolean drop) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSingles(this);
    }
  }

  /** A die for each face that shows, whose own face is the number of dice that show it. */
  record SetSizes(Expr pool) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitSetSizes(this);
    }
  }

  /**
   * The pool, with each selected die replaced by one roll of the die, which never explodes. To
   * reroll until there are none is to replace them by a {@link Die.Rerolled}. No faults of the die
   * are spared when nothing is selected.
   */
  record Reroll(Expr pool, Selection selection, Die die, Span span) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitReroll(this);
    }
  }

  /**
   * The pool, with each die taken as the first roll of the exploding die and carried on from there.
   * So exploding a fresh roll of {@code die.die()} is the same as rolling {@code die}, and a face
   * that has a wanted word twice explodes once. The die never penetrates.
   */
  record Explode(Expr pool, Die.Exploding die, Span span) implements Pool {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitExplode(this);
    }
  }
}
