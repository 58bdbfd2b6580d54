package rollbook.internal.simulate.plan;

import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Interval;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.value.Branchless;
import rollbook.internal.source.Span;

/** Plans the core's operators, without the checks that bounds make needless. */
final class Operators {
  static final Op MIN = (m, a, b, c) -> Branchless.min(a, b);
  static final Op MAX = (m, a, b, c) -> Branchless.max(a, b);

  /** A sum or a difference that may overflow, unless its right operand is 0. */
  record Step(boolean adds, Span span) implements Op {
    @Override
    public long apply(Machine machine, long a, long b, long c) {
      try {
        return adds ? Math.addExact(a, b) : Math.subtractExact(a, b);
      } catch (ArithmeticException e) {
        throw Fault.overflow(span);
      }
    }
  }

  private final NodeBuilder nodes;
  private final Bounds bounds;

  Operators(NodeBuilder nodes, Bounds bounds) {
    this.nodes = nodes;
    this.bounds = bounds;
  }

  /** On a whole operand. */
  Node unary(Expr.Unary unary, Node operand) {
    UnaryOp op = unary.op();
    Span span = unary.span();
    Node checked = NodeBuilder.effect((m, a, b, c) -> op.apply(a, span), operand);
    boolean fits = bounds.of(unary).isBounded();
    return switch (op) {
      case NEGATE -> fits ? nodes.binary(Primitive.SUBTRACT, Node.ZERO, operand) : checked;
      case ABS ->
          fits ? nodes.pure(3, (m, a, b, c) -> (a ^ (a >> 63)) - (a >> 63), operand) : checked;
      case FLOOR, CEIL, WHOLE -> operand;
      case NO_ROW, SECOND_PRIZE -> checked;
    };
  }

  /** On whole operands, for a whole result. */
  Node binary(Expr.Binary binary, Node left, Node right) {
    BinaryOp op = binary.op();
    Span span = binary.span();
    boolean fits = bounds.of(binary).isBounded();
    return switch (op) {
      case ADD, SUBTRACT ->
          fits
              ? nodes.binary(op == BinaryOp.ADD ? Primitive.ADD : Primitive.SUBTRACT, left, right)
              : NodeBuilder.effect(new Step(op == BinaryOp.ADD, span), left, right);
      case MULTIPLY ->
          fits
              ? nodes.binary(Primitive.MULTIPLY, left, right)
              : NodeBuilder.effect((m, a, b, c) -> multiply(a, b, span), left, right);
      case FLOOR_DIVIDE, MOD ->
          right instanceof Node.Const by && by.value > 0
              ? divide(
                  left, by.value, op == BinaryOp.FLOOR_DIVIDE, bounds.of(binary.left()).low() >= 0)
              : general(op, span, left, right);
      case DIVIDE, POWER -> general(op, span, left, right);
      case MIN -> nodes.pure(4, MIN, left, right);
      case MAX -> nodes.pure(4, MAX, left, right);
      case EQUAL -> nodes.not(nodes.binary(Primitive.DIFFER, left, right));
      case NOT_EQUAL -> nodes.binary(Primitive.DIFFER, left, right);
      case LESS, AT_MOST, MORE, AT_LEAST -> order(binary, left, right);
    };
  }

  private static Node general(BinaryOp op, Span span, Node left, Node right) {
    return NodeBuilder.effect((m, a, b, c) -> op.apply(a, b, span), left, right);
  }

  private static long multiply(long left, long right, Span span) {
    return left == (int) left && right == (int) right
        ? left * right
        : BinaryOp.MULTIPLY.apply(left, right, span);
  }

  /** The quotient or the remainder by a positive divisor, of a dividend that may be natural. */
  Node divide(Node dividend, long divisor, boolean quotient, boolean natural) {
    if (Long.bitCount(divisor) == 1) {
      long by = quotient ? Long.numberOfTrailingZeros(divisor) : divisor - 1;
      return nodes.binary(quotient ? Primitive.SHIFT : Primitive.AND, dividend, Node.constant(by));
    } else if (natural) {
      Primitive op = quotient ? Primitive.DIVIDE : Primitive.REMAINDER;
      return nodes.binary(op, dividend, Node.constant(divisor));
    }
    return nodes.pure(
        6,
        (m, a, b, c) -> quotient ? Math.floorDiv(a, divisor) : Math.floorMod(a, divisor),
        dividend);
  }

  private Node order(Expr.Binary binary, Node left, Node right) {
    BinaryOp op = binary.op();
    boolean less = op == BinaryOp.LESS || op == BinaryOp.AT_LEAST;
    Interval gap = bounds.of(binary.left()).apply(BinaryOp.SUBTRACT, bounds.of(binary.right()));
    if (gap.isBounded() && right instanceof Node.Const edge) {
      long nearer = op.holds(0) ? edge.value + (op.holds(1) ? -1 : 1) : edge.value;
      Node strict = Node.constant(nearer);
      return op.holds(1)
          ? nodes.binary(Primitive.NEAR_LESS, strict, left)
          : nodes.binary(Primitive.NEAR_LESS, left, strict);
    }
    Node strictly =
        gap.isBounded() && less
            ? nodes.binary(Primitive.NEAR_LESS, left, right)
            : nodes.binary(less ? Primitive.LESS : Primitive.MORE, left, right);
    return op.holds(0) ? nodes.not(strictly) : strictly;
  }
}
