package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Selection;
import rollbook.internal.core.Type;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.source.Span;

/** Plans the expressions of one frame. A node gives its value in the form of the value's type. */
final class ExprPlanner implements Expr.Visitor<Node> {
  /** A listed pool that may be larger than this counts as work each time that it is read. */
  private static final int FEW_DICE = 64;

  final TrialPlanner planner;
  final FrameSlots slots;
  final PoolPlanner pools;
  private final NodeBuilder nodes;
  private final Bounds bounds;

  /** For a routine, or with null for the trial. */
  ExprPlanner(TrialPlanner planner, @Nullable Routine owner) {
    this.planner = planner;
    this.nodes = planner.nodes;
    this.bounds = planner.bounds;
    this.slots = new FrameSlots(planner, owner);
    this.pools = new PoolPlanner(planner, slots);
  }

  Node plan(Expr expr) {
    return expr.accept(this);
  }

  /** In the form of a type that is its own, or a fraction. */
  Node as(Type type, Expr expr) {
    return widened(type, expr, plan(expr));
  }

  private Node widened(Type type, Expr expr, Node value) {
    return type == expr.type() ? value : planner.fractions.ofWhole(value, bounds.of(expr));
  }

  @Override
  public Node visitConst(Expr.Const constant) {
    return Node.constant(constant.value());
  }

  @Override
  public Node visitLoad(Expr.Load load) {
    Interval known = bounds.of(load);
    if (load.type() == Type.WHOLE && Extent.spansAtMost(known, 1)) {
      return Node.constant(known.low());
    }
    Node value = slots.load(load.slot());
    if (!slots.isListed(load.slot()) || bounds.extent(load).most() <= FEW_DICE) {
      return value;
    }
    Op metered =
        (m, a, b, c) -> {
          m.spend(m.pool(a).size());
          return a;
        };
    return NodeBuilder.effect(metered, value);
  }

  @Override
  public Node visitLet(Expr.Let let) {
    return nodes.let(
        as(slots.types.get(let.slot()), let.value()),
        value -> slots.with(let.slot(), value, () -> plan(let.body())));
  }

  @Override
  public Node visitUnary(Expr.Unary unary) {
    return unary.type() == Type.WHOLE && unary.operand().type() == Type.WHOLE
        ? planner.operators.unary(unary, plan(unary.operand()))
        : planner.fractions.unary(unary, as(Type.FRACTION, unary.operand()));
  }

  @Override
  public Node visitBinary(Expr.Binary outermost) {
    Node crossed = crossMultiplied(outermost);
    if (crossed != null) {
      return crossed;
    }
    List<Expr.Binary> chain = Bounds.chain(outermost);
    List<Node> steps = new ArrayList<>();
    Node value = plan(chain.get(0).left());
    for (Expr.Binary binary : chain) {
      if (value.size > NodeBuilder.INLINE_SIZE) {
        // A long sum is taken in steps, so that its tree stays shallow.
        Node.Get soFar = nodes.register();
        steps.add(NodeBuilder.put(soFar, value));
        value = soFar;
      }
      Expr right = binary.right();
      if (Stream.of(binary, binary.left(), right).allMatch(part -> part.type() == Type.WHOLE)) {
        value = planner.operators.binary(binary, value, plan(right));
      } else {
        Node left = widened(Type.FRACTION, binary.left(), value);
        value = planner.fractions.binary(binary, left, as(Type.FRACTION, right));
      }
    }
    return NodeBuilder.then(NodeBuilder.block(steps), value);
  }

  /** Tests {@code x / c} against y as x against {@code c * y}, if all are small and whole. */
  private @Nullable Node crossMultiplied(Expr.Binary test) {
    if (!(test.op().isComparison()
        && test.left() instanceof Expr.Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && quotient.right() instanceof Expr.Const divisor
        && divisor.value() > 0
        && Stream.of(quotient.left(), divisor, test.right()).allMatch(this::isSmallWhole))) {
      return null;
    }
    Expr scaled =
        test.right() instanceof Expr.Const edge
            ? new Expr.Const(edge.value() * divisor.value())
            : new Expr.Binary(BinaryOp.MULTIPLY, test.right(), divisor, Type.WHOLE, test.span());
    return plan(new Expr.Binary(test.op(), quotient.left(), scaled, Type.WHOLE, test.span()));
  }

  private boolean isSmallWhole(Expr expr) {
    return expr.type() == Type.WHOLE
        && new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE).covers(bounds.of(expr));
  }

  @Override
  public Node visitChoose(Expr.Choose choose) {
    Node condition = plan(choose.condition());
    Node then = as(choose.type(), choose.then());
    Node otherwise = as(choose.type(), choose.otherwise());
    boolean logical = choose.type() == Type.WHOLE && Interval.TRUTH.covers(bounds.of(choose));
    if (logical && NodeBuilder.is(then, 1) && nodes.speculates(otherwise.cost)) {
      return nodes.binary(Primitive.OR, condition, otherwise);
    } else if (logical && NodeBuilder.is(otherwise, 0) && nodes.speculates(then.cost)) {
      return nodes.binary(Primitive.AND, condition, then);
    }
    return nodes.choose(condition, then, otherwise);
  }

  @Override
  public Node visitCall(Expr.Call call) {
    List<Node> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(as(call.routine().slots().get(arguments.size()), argument));
    }
    Node result = planner.call(call, arguments);
    // The routine's own pool or cell is overwritten by its next call.
    return switch (call.type()) {
      case WHOLE -> result;
      case FRACTION -> planner.fractions.kept(result);
      case POOL ->
          bounds.packing(call) != null ? result : PoolPlanner.copied(pools.spare(), result);
    };
  }

  @Override
  public Node visitMeasure(Expr.Measure asked) {
    Expr.Measure measure = Bounds.simplified(asked);
    return pools.read(
        plan(measure.pool()), bounds.packing(measure.pool()), measure.reading(), measure.span());
  }

  @Override
  public Node visitPairOff(Expr.PairOff pairing) {
    Node pool = plan(pairing.pool());
    return pools.pairOff(
        pool, plan(pairing.other()), pairing.test(), bounds.packing(pairing.pool()));
  }

  @Override
  public Node visitDice(Expr.Dice dice) {
    Node count = plan(dice.count());
    if (!new Interval(0, nodes.limits.dice()).covers(bounds.of(dice.count()))) {
      count = pools.checkedCount(count, dice.span());
    }
    DicePlanner roller = new DicePlanner(this, dice.span());
    Node check = roller.check(dice.die());
    Packing packing = bounds.packing(dice);
    return nodes.let(count, n -> NodeBuilder.then(check, roller.roll(n, dice.die(), packing)));
  }

  @Override
  public Node visitReroll(Expr.Reroll reroll) {
    Packing packing = bounds.packing(reroll);
    Span span = reroll.span();
    DicePlanner roller = new DicePlanner(this, span);
    Node.Get pool = nodes.register();
    Node.Get kept = nodes.register();
    Node.Get count = nodes.register();
    Node selected =
        nodes.binary(
            Primitive.SUBTRACT,
            pools.read(pool, packing, Reading.SIZE, span),
            pools.read(kept, packing, Reading.SIZE, span));
    return NodeBuilder.then(
        NodeBuilder.block(
            NodeBuilder.put(pool, plan(reroll.pool())),
            NodeBuilder.put(kept, pools.select(pool, packing, reroll.selection().others(), span)),
            roller.check(reroll.die()),
            NodeBuilder.put(count, selected)),
        pools.extend(kept, roller.roll(count, reroll.die(), packing), packing));
  }

  @Override
  public Node visitExplode(Expr.Explode explode) {
    DicePlanner roller = new DicePlanner(this, explode.span());
    Packing packing = bounds.packing(explode);
    Node first = plan(explode.pool());
    return nodes.let(
        packing == null ? PoolPlanner.copied(pools.spare(), first) : first,
        pool -> {
          Node size = pools.read(pool, packing, Reading.SIZE, explode.span());
          Node check = roller.check(explode.die());
          return NodeBuilder.then(check, roller.explode(pool, size, explode.die(), packing));
        });
  }

  @Override
  public Node visitJoin(Expr.Join join) {
    Packing packing = bounds.packing(join);
    boolean mayOverflow = bounds.extent(join).most() >= nodes.limits.dice();
    List<Node> steps = new ArrayList<>();
    Node pool = packing == null ? PoolPlanner.cleared(pools.spare()) : Node.ZERO;
    for (Expr part : join.parts()) {
      pool =
          part.type() == Type.POOL
              ? pools.extend(pool, plan(part), packing)
              : pools.add(pool, plan(part), packing);
      if (mayOverflow || pool.size > NodeBuilder.INLINE_SIZE) {
        Node.Get soFar = nodes.register();
        steps.add(NodeBuilder.put(soFar, pool));
        pool = soFar;
      }
      if (mayOverflow) {
        Node size = pools.read(pool, packing, Reading.SIZE, join.span());
        steps.add(pools.checkedCount(size, join.span()));
      }
    }
    return NodeBuilder.then(NodeBuilder.block(steps), pool);
  }

  @Override
  public Node visitFilter(Expr.Filter filter) {
    return pools.filter(plan(filter.pool()), bounds.packing(filter), filter.faces());
  }

  @Override
  public Node visitKeep(Expr.Keep keep) {
    Selection kept = new Selection.Ranked(keep.end(), keep.count(), keep.drop());
    return pools.select(plan(keep.pool()), bounds.packing(keep), kept, keep.span());
  }

  @Override
  public Node visitDistinct(Expr.Distinct distinct) {
    return pools.distinct(plan(distinct.pool()), bounds.packing(distinct));
  }

  @Override
  public Node visitWithout(Expr.Without without) {
    return pools.without(plan(without.pool()), plan(without.other()), bounds.packing(without));
  }

  @Override
  public Node visitSingles(Expr.Singles singles) {
    return pools.singles(plan(singles.pool()), bounds.packing(singles), singles.drop());
  }

  @Override
  public Node visitSetSizes(Expr.SetSizes sizes) {
    Node listed = pools.setSizes(plan(sizes.pool()), bounds.packing(sizes.pool()));
    return PoolPlanner.packed(listed, bounds.packing(sizes));
  }
}
