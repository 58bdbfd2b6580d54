package rollbook.internal.simulate.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.value.DieCheck;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.simulate.value.FaceLookup;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Plans the rolling of the pools of one expression. Dice that no table stands for are thrown as a
 * person would: all of them, and then each wave of rerolls or explosions.
 */
final class DicePlanner {
  /** A fixed number of dice is written out as up to this many draws. */
  private static final int MOST_DRAWS = 8;

  /** A die that names one slot is checked beforehand for up to this many values of it. */
  private static final int MOST_CHECKED = 128;

  /** What becomes of a wave's dice. */
  private enum Fate {
    REPLACE,
    ADD_IN,
    JOIN
  }

  private final ExprPlanner values;
  private final NodeBuilder nodes;
  private final PoolPlanner pools;
  private final FacePlanner faces;
  private final @Nullable TrialListener narration;
  private final Span span;

  DicePlanner(ExprPlanner values, Span span) {
    this.values = values;
    this.nodes = values.planner.nodes;
    this.pools = values.pools;
    this.faces = new FacePlanner(values, span);
    this.narration = values.planner.narration;
    this.span = span;
    values.planner.rolls = true;
  }

  /** A statement that fails if the die cannot be rolled; it is empty if the die always can. */
  Node check(Die die) {
    Limits limits = nodes.limits;
    List<Expr> atoms = ExprRewriter.operands(new Expr.Dice(new Expr.Const(0), die, span));
    Map<Integer, Interval> named = new HashMap<>();
    for (Expr atom : atoms) {
      if (atom instanceof Expr.Load load) {
        named.merge(load.slot(), values.planner.bounds.of(load), Interval::meet);
      }
    }
    if (named.size() <= 1 && isSound(die, named)) {
      return NodeBuilder.block();
    }
    Op check =
        (m, a, b, c) -> {
          if (die instanceof Die.Numbered numbered) {
            Fault.checkSides(numbered.sides().valueIn(m.slots), span, limits);
          } else {
            DieCheck.check(die, m.slots, span, limits);
          }
          return 0;
        };
    return NodeBuilder.effect(check, values.slots.publish(atoms));
  }

  private boolean isSound(Die die, Map<Integer, Interval> named) {
    int slot = named.keySet().stream().findAny().orElse(0);
    Interval range = named.getOrDefault(slot, Interval.ZERO);
    if (!Extent.spansAtMost(range, MOST_CHECKED)) {
      return false;
    }
    long[] slots = new long[slot + 1];
    try {
      for (slots[slot] = range.low(); slots[slot] <= range.high(); slots[slot]++) {
        DieCheck.check(die, slots, span, nodes.limits);
      }
      return true;
    } catch (Fault e) {
      return false;
    }
  }

  /** A fresh pool. The count is a constant or a register, and it and the die have been checked. */
  Node roll(Node count, Die die, @Nullable Packing packing) {
    if (die instanceof Die.Exploding exploding && !exploding.compound()) {
      Packing held = exploding.penetrating() ? null : packing;
      Node first = roll(count, exploding.die(), held);
      Node all = nodes.let(first, pool -> explode(pool, count, exploding, held));
      return exploding.penetrating() ? PoolPlanner.packed(all, packing) : all;
    }
    return packing == null
        ? listed(count, die, TrialListener.Wave.FIRST)
        : packed(count, die, packing);
  }

  private Node packed(Node count, Die die, Packing packing) {
    Node one = pools.code(faces.face(die), packing);
    if (NodeBuilder.is(count, 1)) {
      return one;
    }
    if (!(one instanceof Node.Draw draw)) {
      Node.Get pool = nodes.register();
      Node addOne = NodeBuilder.put(pool, pools.extend(pool, one, packing));
      return NodeBuilder.then(
          NodeBuilder.block(NodeBuilder.put(pool, Node.ZERO), nodes.repeat(count, addOne)), pool);
    }
    long most = count instanceof Node.Const fixed ? fixed.value : Long.MAX_VALUE;
    Handfuls handfuls = values.planner.handfuls(draw.table, packing);
    int largest = handfuls.grow(most, nodes);
    if (most > (long) MOST_DRAWS * largest) {
      return NodeBuilder.effect(handfuls.roller(), count, pools.spare());
    }
    // Handfuls of nearly one size keep the tables small.
    Node pool = Node.ZERO;
    for (int left = (int) most; left > 0; ) {
      int size = left / ((left + largest - 1) / largest);
      pool = pools.extend(pool, new Node.Draw(handfuls.of(size)), packing);
      left -= size;
    }
    return pool;
  }

  /** Lists one face for each die, in a spare pool. */
  private Node listed(Node count, Die die, TrialListener.Wave wave) {
    if (narration == null && faces.face(die) instanceof Node.Draw draw) {
      DrawTable table = draw.table;
      return PoolPlanner.edited(
          pools.spare(),
          count,
          Node.ZERO,
          (m, pool, a, b) -> pool.roll(table, (int) m.spend(a), m.random));
    }
    return die.accept(new Waves(count, wave));
  }

  private final class Waves implements Die.Visitor<Node> {
    private final Node count;
    private final TrialListener.Wave wave;

    Waves(Node count, TrialListener.Wave wave) {
      this.count = count;
      this.wave = wave;
    }

    private Node thrown(Die die, Node sides) {
      Node pool = pools.spare();
      Node all = nodes.repeat(count, pools.add(pool, faces.face(die), null));
      Node rolled = NodeBuilder.then(NodeBuilder.block(PoolPlanner.cleared(pool), all), pool);
      TrialListener hearer = narration;
      return hearer == null
          ? rolled
          : PoolPlanner.edited(
              rolled, sides, Node.ZERO, (m, own, a, b) -> hearer.rolled(die, a, own, wave, span));
    }

    @Override
    public Node visitNumbered(Die.Numbered die) {
      return thrown(die, values.plan(die.sides()));
    }

    @Override
    public Node visitComputed(Die.Computed die) {
      return thrown(die, Node.ZERO);
    }

    @Override
    public Node visitCustom(Die.Custom die) {
      return thrown(die, Node.ZERO);
    }

    @Override
    public Node visitClamped(Die.Clamped die) {
      return PoolPlanner.edited(
          listed(count, die.die(), wave),
          Node.constant(die.least()),
          Node.constant(die.most()),
          (m, pool, a, b) -> pool.clamp(a, b));
    }

    @Override
    public Node visitRerolled(Die.Rerolled die) {
      Die.Exploding again =
          new Die.Exploding(die.die(), die.faces(), false, die.once() ? new Expr.Const(1) : null);
      return nodes.let(listed(count, die.die(), wave), pool -> waves(pool, again, Fate.REPLACE));
    }

    @Override
    public Node visitExploding(Die.Exploding die) {
      return nodes.let(listed(count, die.die(), wave), pool -> waves(pool, die, Fate.ADD_IN));
    }
  }

  /** Carries on from the first dice, which are in a constant or a register; listed ones change. */
  Node explode(Node first, Node size, Die.Exploding die, @Nullable Packing packing) {
    if (packing == null) {
      return waves(first, die, die.compound() ? Fate.ADD_IN : Fate.JOIN);
    }
    Reading again = FaceLookup.diceShowing(die.faces());
    Node.Get pool = nodes.register();
    Node.Get fresh = nodes.register();
    Node.Get count = nodes.register();
    Node.Get total = nodes.register();
    Node wave =
        NodeBuilder.block(
            NodeBuilder.put(count, pools.read(fresh, packing, again, span)),
            NodeBuilder.put(
                total, pools.checkedCount(nodes.binary(Primitive.ADD, total, count), span)),
            NodeBuilder.put(fresh, packed(count, die.die(), packing)),
            NodeBuilder.put(pool, pools.extend(pool, fresh, packing)));
    return NodeBuilder.then(
        NodeBuilder.block(
            NodeBuilder.put(pool, first),
            NodeBuilder.put(fresh, first),
            NodeBuilder.put(total, size),
            faces.rounds(pools.read(fresh, packing, again, span), die.limit(), wave, count)),
        pool);
  }

  /** Rolls a die for each of the pool's that shows the faces, and so on for those. */
  private Node waves(Node pool, Die.Exploding die, Fate fate) {
    Function<Machine, FaceLookup> again = PoolPlanner.faceSet(die.faces());
    Node published = values.slots.publish(die.faces());
    Node places = pools.spare();
    Node.Get count = nodes.register();
    Node.Get fresh = nodes.register();
    Limits limits = nodes.limits;
    PoolPlanner.Edit settle =
        (m, own, at, dice) -> {
          if (fate == Fate.JOIN) {
            own.addAll(m.pool(dice));
            Fault.checkCount(own.size(), span, limits);
          } else {
            own.update(m.pool(at), m.pool(dice), fate == Fate.ADD_IN, span);
          }
        };
    Node counted = fresh;
    if (die.penetrating()) {
      Node copy = PoolPlanner.copied(pools.spare(), fresh);
      counted =
          PoolPlanner.edited(copy, Node.ZERO, Node.ZERO, (m, own, a, b) -> own.lowerEach(span));
    }
    TrialListener.Wave why =
        fate == Fate.REPLACE ? TrialListener.Wave.REROLL : TrialListener.Wave.EXTRA;
    Node size = pools.read(places, null, Reading.SIZE, span);
    Node wave =
        NodeBuilder.block(
            NodeBuilder.put(count, size),
            NodeBuilder.put(fresh, listed(count, die.die(), why)),
            PoolPlanner.edited(pool, places, counted, settle),
            PoolPlanner.edited(
                places,
                fresh,
                published,
                (m, own, a, b) -> own.retainPlaces(m.pool(a), again.apply(m))));
    Node start =
        PoolPlanner.edited(
            places, pool, published, (m, own, a, b) -> own.placesOf(m.pool(a), again.apply(m)));
    boolean once = fate == Fate.REPLACE && die.limit() != null;
    Node all = faces.rounds(size, die.limit(), wave, once ? Node.ZERO : count);
    return NodeBuilder.then(NodeBuilder.block(start, all), pool);
  }
}
