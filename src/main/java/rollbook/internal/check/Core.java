package rollbook.internal.check;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Builds core expressions, working out what is constant. */
final class Core {
  static final Expr.Const ZERO = new Expr.Const(0);
  static final Expr.Const ONE = new Expr.Const(1);

  private Core() {}

  static boolean is(Expr expr, long value) {
    return expr instanceof Expr.Const constant && constant.value() == value;
  }

  static Expr constant(Ratio value, Span span) {
    Expr top = new Expr.Const(value.numerator());
    return value.isWhole()
        ? top
        : new Expr.Binary(
            BinaryOp.DIVIDE, top, new Expr.Const(value.denominator()), Type.FRACTION, span);
  }

  private static @Nullable Ratio valueOf(Expr expr) {
    if (expr instanceof Expr.Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && quotient.left() instanceof Expr.Const top
        && quotient.right() instanceof Expr.Const bottom
        && bottom.value() > 0) {
      return BinaryOp.DIVIDE.apply(
          Ratio.of(top.value()), Ratio.of(bottom.value()), quotient.span());
    }
    return expr instanceof Expr.Const constant ? Ratio.of(constant.value()) : null;
  }

  static Expr binary(BinaryOp op, Expr left, Expr right, Span span) {
    boolean negativePower =
        op == BinaryOp.POWER && !(right instanceof Expr.Const exponent && exponent.value() >= 0);
    boolean fraction =
        op == BinaryOp.DIVIDE
            || negativePower
            || left.type() == Type.FRACTION
            || right.type() == Type.FRACTION;
    Expr unfolded =
        new Expr.Binary(
            op, left, right, fraction && !op.isComparison() ? Type.FRACTION : Type.WHOLE, span);
    Ratio first = valueOf(left);
    Ratio second = valueOf(right);
    try {
      return first == null || second == null
          ? unfolded
          : constant(op.apply(first, second, span), span);
    } catch (Fault e) {
      // It is a fault only if a trial comes this way.
      return unfolded;
    }
  }

  static Expr unary(UnaryOp op, Expr operand, Span span) {
    boolean rounds = op == UnaryOp.FLOOR || op == UnaryOp.CEIL || op == UnaryOp.WHOLE;
    if (rounds && operand.type() == Type.WHOLE) {
      return operand;
    }
    Ratio value = valueOf(operand);
    if (value != null && op != UnaryOp.WHOLE && value.numerator() != Long.MIN_VALUE) {
      return constant(op.apply(value, span), span);
    }
    if (op == UnaryOp.FLOOR
        && operand instanceof Expr.Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && quotient.left().type() == Type.WHOLE
        && quotient.right().type() == Type.WHOLE) {
      return binary(BinaryOp.FLOOR_DIVIDE, quotient.left(), quotient.right(), quotient.span());
    }
    return new Expr.Unary(op, operand, rounds ? Type.WHOLE : operand.type(), span);
  }

  static Expr whole(Expr number, Span span) {
    return unary(UnaryOp.WHOLE, number, span);
  }

  static Expr choose(Expr condition, Expr then, Expr otherwise) {
    if (condition instanceof Expr.Const constant) {
      return constant.value() == 0 ? otherwise : then;
    } else if (is(then, 1) && is(otherwise, 0)) {
      return condition;
    }
    return new Expr.Choose(
        condition,
        then,
        otherwise,
        otherwise.type() == Type.FRACTION ? Type.FRACTION : then.type());
  }

  static Expr and(Expr left, Expr right) {
    return choose(left, right, ZERO);
  }

  static Expr or(Expr left, Expr right) {
    return choose(left, ONE, right);
  }

  static Expr not(Expr truth) {
    return choose(truth, ZERO, ONE);
  }

  static Expr plus(Expr left, Expr right, Span span) {
    return is(left, 0) ? right : binary(BinaryOp.ADD, left, right, span);
  }

  /**
   * A sum in which a term joins a like one before it, so that {@code d6 + d6} costs what 2d6 does.
   */
  static Expr gathered(Expr left, Expr right, Span span, Limits limits) {
    Expr.Binary sum = left instanceof Expr.Binary both && both.op() == BinaryOp.ADD ? both : null;
    Expr joined = joined(sum == null ? left : sum.right(), right, limits);
    if (joined == null) {
      return binary(BinaryOp.ADD, left, right, span);
    }
    return sum == null ? joined : binary(BinaryOp.ADD, sum.left(), joined, span);
  }

  /**
   * Two terms as one; only those that are never negative, so that a sum overflows just as before.
   */
  private static @Nullable Expr joined(Expr first, Expr second, Limits limits) {
    if (first instanceof Expr.Const one && second instanceof Expr.Const other) {
      long sum = one.value() + other.value();
      return (one.value() | other.value() | sum) < 0 ? null : new Expr.Const(sum);
    }
    Expr.Dice dice = summedDice(first);
    Expr.Dice more = summedDice(second);
    if (dice == null || more == null || !dice.die().equals(more.die())) {
      return null;
    }
    Span span = dice.span().to(more.span());
    return joined(dice.count(), more.count(), limits) instanceof Expr.Const count
            && count.value() <= limits.dice()
        ? new Expr.Measure(new Expr.Dice(count, dice.die(), span), Reading.SUM, span)
        : null;
  }

  /** The plain dice of which this is the sum, if it is. */
  private static Expr.@Nullable Dice summedDice(Expr expr) {
    return expr instanceof Expr.Measure sum
            && sum.reading().equals(Reading.SUM)
            && sum.pool() instanceof Expr.Dice dice
            && dice.count() instanceof Expr.Const
            && dice.die() instanceof Die.Numbered die
            && die.lowest() == 1
        ? dice
        : null;
  }

  static Expr count(Expr pool, Faces faces, Span span) {
    return new Expr.Measure(pool, new Reading.Count(faces), span);
  }

  /** Adds a branch, or just the side that a constant condition takes. */
  static void branch(List<Stmt> out, Expr condition, List<Stmt> then, List<Stmt> otherwise) {
    if (condition instanceof Expr.Const constant) {
      out.addAll(constant.value() == 0 ? otherwise : then);
    } else {
      out.add(new Stmt.If(condition, then, otherwise));
    }
  }
}
