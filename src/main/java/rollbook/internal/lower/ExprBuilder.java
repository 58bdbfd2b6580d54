package rollbook.internal.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.ConstantFolder;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Operator;

/** Builds core expressions, working out what is constant. */
final class ExprBuilder {
  static final Expr.Const ZERO = new Expr.Const(0);
  static final Expr.Const ONE = new Expr.Const(1);

  private ExprBuilder() {}

  static boolean is(Expr expr, long value) {
    return expr instanceof Expr.Const constant && constant.value() == value;
  }

  static Expr binary(BinaryOp op, Expr left, Expr right, Span span) {
    boolean negativePower =
        op == BinaryOp.POWER && !(right instanceof Expr.Const exponent && exponent.value() >= 0);
    boolean fraction =
        op == BinaryOp.DIVIDE
            || negativePower
            || left.type() == Type.FRACTION
            || right.type() == Type.FRACTION;
    return ConstantFolder.fold(
        new Expr.Binary(
            op, left, right, fraction && !op.isComparison() ? Type.FRACTION : Type.WHOLE, span));
  }

  static Expr unary(UnaryOp op, Expr operand, Span span) {
    boolean rounds = op == UnaryOp.FLOOR || op == UnaryOp.CEIL || op == UnaryOp.WHOLE;
    if (rounds && operand.type() == Type.WHOLE) {
      return operand;
    }
    if (op == UnaryOp.FLOOR
        && operand instanceof Expr.Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && quotient.left().type() == Type.WHOLE
        && quotient.right().type() == Type.WHOLE) {
      return binary(BinaryOp.FLOOR_DIVIDE, quotient.left(), quotient.right(), quotient.span());
    }
    return ConstantFolder.fold(
        new Expr.Unary(op, operand, rounds ? Type.WHOLE : operand.type(), span));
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

  /** As a number: a pool gives its sum. */
  static Expr summed(Expr value, Span span) {
    return value.type() == Type.POOL ? new Expr.Measure(value, Reading.SUM, span) : value;
  }

  static End end(boolean highest) {
    return highest ? End.HIGHEST : End.LOWEST;
  }

  /** The operator on numbers that a symbol stands for. */
  static BinaryOp op(Operator operator) {
    return switch (operator) {
      case PLUS -> BinaryOp.ADD;
      case MINUS -> BinaryOp.SUBTRACT;
      case TIMES -> BinaryOp.MULTIPLY;
      case OVER -> BinaryOp.DIVIDE;
      case MOD -> BinaryOp.MOD;
      case POWER -> BinaryOp.POWER;
      case EQUAL -> BinaryOp.EQUAL;
      case NOT_EQUAL -> BinaryOp.NOT_EQUAL;
      case LESS -> BinaryOp.LESS;
      case AT_MOST -> BinaryOp.AT_MOST;
      case MORE -> BinaryOp.MORE;
      case AT_LEAST -> BinaryOp.AT_LEAST;
      case AND, OR, WITHOUT -> throw new IllegalArgumentException(operator + " is not on numbers");
    };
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
