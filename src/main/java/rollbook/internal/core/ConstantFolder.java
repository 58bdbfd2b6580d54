package rollbook.internal.core;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/**
 * Works out operators on constants. One that would fail is left as it is, since that is a fault
 * only if a trial comes its way.
 */
public final class ConstantFolder {
  private ConstantFolder() {}

  /** A whole constant, or the division of two; the parts must fit longs. */
  public static Expr constant(Ratio value, Span span) {
    Expr top = new Expr.Const(value.numerator());
    return value.isWhole()
        ? top
        : new Expr.Binary(
            BinaryOp.DIVIDE, top, new Expr.Const(value.denominator()), Type.FRACTION, span);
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
