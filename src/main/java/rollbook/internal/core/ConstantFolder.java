package rollbook.internal.core;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * Works out operators on constants. One that would fail is left as it is, since that is a fault
 * only if a trial comes its way.
 */
public final class ConstantFolder {
  private static final int PIECE_BITS = 62;

  private ConstantFolder() {}

  /** A whole constant, or the division of two; a part past 64 bits is spelled in pieces. */
  public static Expr constant(Ratio value, Span span) {
    if (!value.fitsLongs()) {
      int count = Math.max(value.top().bitLength(), value.bottom().bitLength()) / PIECE_BITS + 1;
      return new Expr.Binary(
          BinaryOp.DIVIDE,
          scaled(value.top(), count, span),
          scaled(value.bottom(), count, span),
          Type.FRACTION,
          span);
    }
    Expr top = new Expr.Const(value.numerator());
    return value.isWhole()
        ? top
        : new Expr.Binary(
            BinaryOp.DIVIDE, top, new Expr.Const(value.denominator()), Type.FRACTION, span);
  }

  /** A number shifted right by so many pieces, so that no step is too large a whole number. */
  private static Expr scaled(BigInteger whole, int pieces, Span span) {
    Expr sum = new Expr.Const(0);
    for (int at = 0; at < pieces; at++) {
      long piece = whole.abs().shiftRight(at * PIECE_BITS).longValue() & ((1L << PIECE_BITS) - 1);
      sum =
          new Expr.Binary(
              BinaryOp.ADD, sum, new Expr.Const(whole.signum() * piece), Type.FRACTION, span);
      sum =
          new Expr.Binary(
              BinaryOp.DIVIDE, sum, new Expr.Const(1L << PIECE_BITS), Type.FRACTION, span);
    }
    return sum;
  }

  private static Expr constantOr(Expr operation, Ratio value, Span span) {
    return value.fitsLongs() ? constant(value, span) : operation;
  }

  /** The value of what {@link #constant} builds; null for any other expression. */
  public static @Nullable Ratio valueOf(Expr expr) {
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

  /** The constant that the operation gives, or else the operation. */
  public static Expr fold(Expr.Binary binary) {
    Ratio left = valueOf(binary.left());
    Ratio right = valueOf(binary.right());
    try {
      return left == null || right == null
          ? binary
          : constantOr(binary, binary.op().apply(left, right, binary.span()), binary.span());
    } catch (Fault e) {
      return binary;
    }
  }

  /** The constant that the operation gives, or else the operation. */
  public static Expr fold(Expr.Unary unary) {
    Ratio operand = valueOf(unary.operand());
    try {
      return operand == null
          ? unary
          : constant(unary.op().apply(operand, unary.span()), unary.span());
    } catch (Fault e) {
      return unary;
    }
  }
}
