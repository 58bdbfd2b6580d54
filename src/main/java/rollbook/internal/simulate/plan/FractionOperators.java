package rollbook.internal.simulate.plan;

import java.util.Arrays;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.value.Branchless;
import rollbook.internal.simulate.value.Fractions;
import rollbook.internal.source.Span;

/**
 * Plans operators on fractions. While the parts are small they take a few multiplications and no
 * common divisor; anything else goes to {@link Ratio}, and each place has a cell for its result.
 */
final class FractionOperators {
  private final NodeBuilder nodes;

  FractionOperators(NodeBuilder nodes) {
    this.nodes = nodes;
  }

  private static Ratio ratio(Machine machine, long fraction) {
    return Fractions.toRatio(fraction, machine.cells);
  }

  Node ofWhole(Node whole, Interval bounds) {
    if (Fractions.fit(bounds.low(), 1) && Fractions.fit(bounds.high(), 1)) {
      return nodes.pure(1, (m, a, b, c) -> Fractions.small(a, 1), whole);
    }
    int cell = nodes.cells++;
    return NodeBuilder.effect(
        (m, a, b, c) ->
            Fractions.fit(a, 1) ? Fractions.small(a, 1) : Fractions.of(Ratio.of(a), m.cells, cell),
        whole);
  }

  /** The same fraction in a cell of its own, where it outlasts the place that made it. */
  Node kept(Node fraction) {
    int cell = nodes.cells++;
    return NodeBuilder.ways(fraction).length > 0
        ? fraction
        : NodeBuilder.effect(
            (m, a, b, c) -> Fractions.isSmall(a) ? a : Fractions.of(ratio(m, a), m.cells, cell),
            fraction);
  }

  /** Gives a value of the expression's type. */
  Node unary(Expr.Unary unary, Node operand) {
    UnaryOp op = unary.op();
    Span span = unary.span();
    Op exact = slow(unary.type(), (m, a, b) -> op.apply(ratio(m, a), span));
    long sign = op == UnaryOp.CEIL ? -1 : 1;
    Op rounding =
        (m, a, b, c) ->
            Fractions.isSmall(a)
                ? sign * Math.floorDiv(sign * Fractions.top(a), Fractions.bottom(a))
                : exact.apply(m, a, b, c);
    boolean rounds = (op == UnaryOp.FLOOR || op == UnaryOp.CEIL) && unary.type() == Type.WHOLE;
    return NodeBuilder.effect(rounds ? rounding : exact, operand);
  }

  /** Gives a value of the expression's type. */
  Node binary(Expr.Binary binary, Node left, Node right) {
    BinaryOp op = binary.op();
    Span span = binary.span();
    Op exact = slow(binary.type(), (m, a, b) -> op.apply(ratio(m, a), ratio(m, b), span));
    boolean usual = (binary.type() == Type.WHOLE) == op.isComparison();
    if (usual && op == BinaryOp.DIVIDE && isWhole(left) && isWhole(right) && positive(right)) {
      return nodes.pure(2, (m, a, b, c) -> Fractions.small(a >> 32, b >> 32), left, right);
    }
    return NodeBuilder.effect(usual ? fast(op, exact) : exact, left, right);
  }

  /** Whether a node is a table of small fractions, or a constant one, that are whole. */
  private static boolean isWhole(Node fraction) {
    long[] ways = NodeBuilder.ways(fraction);
    return ways.length > 0 && Arrays.stream(ways).allMatch(way -> (int) way == 0);
  }

  private static boolean positive(Node wholes) {
    return Arrays.stream(NodeBuilder.ways(wholes)).allMatch(way -> Fractions.fit(0, way >> 32));
  }

  private interface RatioOp {
    Ratio apply(Machine machine, long left, long right);
  }

  private Op slow(Type type, RatioOp op) {
    int cell = nodes.cells++;
    return type == Type.WHOLE
        ? (m, a, b, c) -> op.apply(m, a, b).numerator()
        : (m, a, b, c) -> Fractions.of(op.apply(m, a, b), m.cells, cell);
  }

  private static Op fast(BinaryOp op, Op exact) {
    return switch (op) {
      case ADD -> (m, a, b, c) -> made(cross(a, b) + cross(b, a), bottoms(a, b), m, a, b, exact);
      case SUBTRACT ->
          (m, a, b, c) -> made(cross(a, b) - cross(b, a), bottoms(a, b), m, a, b, exact);
      case MULTIPLY ->
          (m, a, b, c) -> made(Fractions.top(a) * Fractions.top(b), bottoms(a, b), m, a, b, exact);
      case DIVIDE -> (m, a, b, c) -> made(cross(a, b), cross(b, a), m, a, b, exact);
      case FLOOR_DIVIDE, MOD, POWER -> exact;
      case MIN, MAX -> {
        long flip = op == BinaryOp.MIN ? 0 : 1;
        yield (m, a, b, c) ->
            Fractions.isSmall(a | b)
                ? Branchless.select((cross(a, b) - cross(b, a)) >>> 63 ^ flip, a, b)
                : exact.apply(m, a, b, c);
      }
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> {
        long bySign = (op.holds(-1) ? 1 : 0) | (op.holds(0) ? 2 : 0) | (op.holds(1) ? 4 : 0);
        yield (m, a, b, c) ->
            Fractions.isSmall(a | b)
                ? bySign >> (Long.signum(cross(a, b) - cross(b, a)) + 1) & 1
                : exact.apply(m, a, b, c);
      }
    };
  }

  private static long cross(long one, long other) {
    return Fractions.top(one) * Fractions.bottom(other);
  }

  private static long bottoms(long one, long other) {
    return Fractions.bottom(one) * Fractions.bottom(other);
  }

  private static long made(long top, long bottom, Machine machine, long a, long b, Op exact) {
    return Fractions.isSmall(a | b) && Fractions.fit(top, bottom)
        ? Fractions.small(top, bottom)
        : exact.apply(machine, a, b, 0);
  }
}
