package rollbook.internal.simulate.plan;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Program;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.random.WeightedChoice;
import rollbook.internal.simulate.value.Branchless;
import rollbook.internal.simulate.value.FaceLookup;
import rollbook.internal.source.Span;

/**
 * Plans one roll of a die; that of an exploding die is its sum. A die that can be written out as
 * equally likely faces, as 36 can stand for {@code d6ro1}, becomes a single draw.
 */
final class FacePlanner implements Die.Visitor<Node> {
  private final ExprPlanner values;
  private final NodeBuilder nodes;
  private final Span span;
  private final IdentityHashMap<Die, Node> planned = new IdentityHashMap<>();

  /** For the dice of one expression. */
  FacePlanner(ExprPlanner values, Span span) {
    this.values = values;
    this.nodes = values.planner.nodes;
    this.span = span;
  }

  /** The node may stand in several places. */
  Node face(Die die) {
    Node face = planned.get(die);
    if (face == null) {
      face = NodeBuilder.shared(die.accept(this));
      planned.put(die, face);
    }
    return face;
  }

  @Override
  public Node visitNumbered(Die.Numbered die) {
    long lowest = die.lowest();
    Node sides = values.plan(die.sides());
    TrialListener narration = values.planner.narration;
    if (narration != null && narration.forces(die)) {
      return NodeBuilder.effect(
          (m, a, b, c) ->
              narration.forcedFace(die, List.of(new Interval(lowest, lowest + a - 1)), span),
          sides);
    }
    if (sides instanceof Node.Const n
        && (n.value == 1 || (n.value > 0 && nodes.affords(n.value)))) {
      long[] faces = new long[(int) n.value];
      Arrays.setAll(faces, i -> lowest + i);
      return nodes.draw(faces);
    }
    boolean safe = sides instanceof Node.Const n && n.value > 0 && n.value <= nodes.limits.sides();
    return new Node.Apply(
        (m, a, b, c) -> lowest + m.random.below((int) a), safe ? 4 : Node.NEVER, false, sides);
  }

  @Override
  public Node visitComputed(Die.Computed die) {
    return values.plan(die.face());
  }

  @Override
  public Node visitCustom(Die.Custom die) {
    TrialListener narration = values.planner.narration;
    if (narration != null && narration.forces(die)) {
      List<Interval> sides = die.sides().stream().map(side -> bounds(side.die())).toList();
      return NodeBuilder.effect((m, a, b, c) -> narration.forcedFace(die, sides, span));
    }
    // Dice may be made of dice, level on level, so a long one is planned once for all its uses.
    TrialPlanner planner = values.planner;
    Node face = planner.longDice.get(die);
    if (face == null) {
      ExprPlanner apart = new ExprPlanner(planner, values.slots.owner);
      face = NodeBuilder.shared(new FacePlanner(apart, span).oneOfTheSides(die));
      if (apart.slots.clear().size > 0) {
        throw new IllegalStateException("a side of " + die.name() + " reads its frame");
      }
    }
    if (face instanceof Node.Call) {
      planner.longDice.put(die, face);
    }
    return face;
  }

  private Node oneOfTheSides(Die.Custom die) {
    List<Node> sides = die.sides().stream().map(side -> side.die().accept(this)).toList();
    List<BigInteger> weights = die.sides().stream().map(Die.Side::weight).toList();
    Node flat = sides.size() == 1 ? sides.get(0) : flattened(sides, weights);
    if (flat != null) {
      return flat;
    }
    WeightedChoice choice = new WeightedChoice(weights);
    Node picked = new Node.Apply((m, a, b, c) -> choice.pick(m.random), Node.BRANCH / 2, false);
    return sides.stream().allMatch(side -> side instanceof Node.Const)
        ? nodes.lookUp(
            sides.stream().mapToLong(side -> NodeBuilder.ways(side)[0]).toArray(), picked)
        : nodes.let(picked, index -> search(sides, index, 0, sides.size()));
  }

  /** Of a side that is itself dice, only the least and the greatest face are known. */
  private Interval bounds(Die side) {
    Expr roll =
        new Expr.Measure(
            new Expr.Dice(new Expr.Const(1), side, span), new Reading.Rank(End.HIGHEST, 1), span);
    Program alone =
        new Program(values.slots.types, List.of(), List.of(), List.of(), new Words(List.of()));
    Interval faces = BoundsAnalysis.of(alone, List.of(roll), nodes.limits).of(roll);
    return faces.isBounded() ? faces : faces.meet(new Interval(Words.LEAST_NUMBER, Long.MAX_VALUE));
  }

  private Node search(List<Node> sides, Node index, int from, int to) {
    int middle = (from + to) >>> 1;
    return middle == from
        ? sides.get(from)
        : nodes.choose(
            nodes.binary(Primitive.NEAR_LESS, index, Node.constant(middle)),
            search(sides, index, from, middle),
            search(sides, index, middle, to));
  }

  /** Null unless each side is a table, and one table can hold them all in proportion. */
  private @Nullable Node flattened(List<Node> sides, List<BigInteger> weights) {
    BigInteger scale = BigInteger.ONE;
    List<BigInteger> ways = new ArrayList<>();
    for (Node side : sides) {
      BigInteger faces = BigInteger.valueOf(NodeBuilder.ways(side).length);
      if (faces.signum() == 0) {
        return null;
      }
      ways.add(faces);
      scale = scale.multiply(faces.divide(scale.gcd(faces)));
    }
    BigInteger[] copies = new BigInteger[sides.size()];
    BigInteger total = BigInteger.ZERO;
    for (int i = 0; i < copies.length; i++) {
      copies[i] = weights.get(i).multiply(scale.divide(ways.get(i)));
      total = total.add(weights.get(i).multiply(scale));
    }
    BigInteger common = Arrays.stream(copies).reduce(BigInteger.ZERO, BigInteger::gcd);
    total = total.divide(common);
    if (total.bitLength() >= Integer.SIZE || !nodes.affords(total.longValue())) {
      return null;
    }
    long[] faces = new long[total.intValue()];
    int at = 0;
    for (int i = 0; i < copies.length; i++) {
      int times = copies[i].divide(common).intValue();
      for (long face : NodeBuilder.ways(sides.get(i))) {
        Arrays.fill(faces, at, at + times, face);
        at += times;
      }
    }
    return nodes.draw(faces);
  }

  @Override
  public Node visitClamped(Die.Clamped die) {
    Node raised = nodes.pure(4, Operators.MAX, face(die.die()), Node.constant(die.least()));
    return nodes.pure(4, Operators.MIN, raised, Node.constant(die.most()));
  }

  @Override
  public Node visitRerolled(Die.Rerolled die) {
    Node roll = face(die.die());
    if (FaceLookup.isConstant(die.faces()) && nodes.speculates(roll.cost)) {
      FaceLookup again = FaceLookup.of(die.faces());
      long[] standing =
          Arrays.stream(NodeBuilder.ways(roll)).filter(f -> again.has(f) == 0).toArray();
      if (die.once()) {
        return nodes.pure(6, (m, a, b, c) -> Branchless.select(again.has(a), b, a), roll, roll);
      } else if (standing.length > 0) {
        return nodes.draw(standing);
      }
    }
    Node.Get face = nodes.register();
    Node reroll = NodeBuilder.put(face, roll);
    Node shows = shows(face, die.faces());
    Node more =
        die.once()
            ? new Node.If(shows, reroll, Node.ZERO)
            : nodes.loop(NodeBuilder.block(NodeBuilder.breakUnless(shows), reroll), Node.ONE, span);
    return NodeBuilder.then(NodeBuilder.block(reroll, more), face);
  }

  private Node shows(Node face, Faces faces) {
    if (FaceLookup.isConstant(faces)) {
      FaceLookup wanted = FaceLookup.of(faces);
      return nodes.pure(3, (m, a, b, c) -> wanted.has(a), face);
    }
    return NodeBuilder.effect(
        (m, a, b, c) -> faces.copies(a, m.slots), face, values.slots.publish(faces));
  }

  @Override
  public Node visitExploding(Die.Exploding die) {
    Node.Get face = nodes.register();
    Node.Get sum = nodes.register();
    Node roll = NodeBuilder.put(face, face(die.die()));
    Op add = new Operators.Step(true, span);
    Node extra = die.penetrating() ? NodeBuilder.effect(add, face, Node.constant(-1)) : face;
    Node again = NodeBuilder.block(roll, NodeBuilder.put(sum, NodeBuilder.effect(add, sum, extra)));
    Node chain = rounds(shows(face, die.faces()), die.limit(), again, Node.ONE);
    return NodeBuilder.then(NodeBuilder.block(roll, NodeBuilder.put(sum, face), chain), sum);
  }

  /** Repeats a body while a value is not 0, up to a limit if there is one, and counts passes. */
  Node rounds(Node goOn, Expr.@Nullable Atom limit, Node body, Node passes) {
    Node test = NodeBuilder.breakUnless(goOn);
    if (limit == null) {
      return nodes.loop(NodeBuilder.block(test, body), passes, span);
    }
    Node.Get left = nodes.register();
    Node countDown = NodeBuilder.put(left, nodes.binary(Primitive.SUBTRACT, left, Node.ONE));
    return NodeBuilder.block(
        NodeBuilder.put(left, nodes.pure(4, Operators.MAX, values.plan(limit), Node.ZERO)),
        nodes.loop(
            NodeBuilder.block(test, NodeBuilder.breakUnless(left), countDown, body), passes, span));
  }
}
