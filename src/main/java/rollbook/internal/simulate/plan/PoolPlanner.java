package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Selection;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.value.Extreme;
import rollbook.internal.simulate.value.FaceLookup;
import rollbook.internal.simulate.value.Histogram;
import rollbook.internal.simulate.value.ListedPool;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.simulate.value.Summary;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Plans the operations on the pools of one frame. Each takes the pool's packing, which is null for
 * a listed pool, and is a {@link Histogram} wherever dice are picked out.
 */
final class PoolPlanner {
  /** The cost of an operation on all the fields of a histogram. */
  private static final int STEP = 6;

  private final TrialPlanner planner;
  private final NodeBuilder nodes;
  private final FrameSlots slots;
  private final List<Node> spares = new ArrayList<>();
  private int sparesInUse;

  PoolPlanner(TrialPlanner planner, FrameSlots slots) {
    this.planner = planner;
    this.nodes = planner.nodes;
    this.slots = slots;
  }

  /** A listed pool that nothing else in the current statement writes to. */
  Node spare() {
    if (sparesInUse == spares.size()) {
      spares.add(Node.constant(nodes.pools++));
    }
    return spares.get(sparesInUse++);
  }

  /** Ends a statement, after which its spare pools may be used again. */
  void release() {
    sparesInUse = 0;
  }

  /** Changes a listed pool, given two more values. */
  interface Edit {
    void apply(Machine machine, ListedPool pool, long a, long b);
  }

  /** Gives the pool. */
  static Node edited(Node pool, Node a, Node b, Edit edit) {
    Op op =
        (m, target, first, second) -> {
          edit.apply(m, m.pool(target), first, second);
          return target;
        };
    return NodeBuilder.effect(op, pool, a, b);
  }

  static Node cleared(Node pool) {
    return edited(pool, Node.ZERO, Node.ZERO, (m, own, a, b) -> own.clear());
  }

  static Node copied(Node into, Node pool) {
    return edited(into, pool, Node.ZERO, (m, own, a, b) -> own.copy(m.pool(a)));
  }

  static Node packed(Node listed, @Nullable Packing packing) {
    return packing == null
        ? listed
        : NodeBuilder.effect((m, a, b, c) -> m.pool(a).packed(packing), listed);
  }

  /** The set for a machine whose slots have just been given those that the faces name. */
  static Function<Machine, FaceLookup> faceSet(Faces faces) {
    if (!FaceLookup.isConstant(faces)) {
      return machine -> FaceLookup.of(faces, machine.slots);
    }
    FaceLookup fixed = FaceLookup.of(faces);
    return machine -> fixed;
  }

  Node checkedCount(Node count, Span span) {
    Limits limits = nodes.limits;
    Op check =
        (m, a, b, c) -> {
          Fault.checkCount(a, span, limits);
          return a;
        };
    return NodeBuilder.effect(check, count);
  }

  private Node atom(Expr.Atom atom) {
    return atom instanceof Expr.Load load
        ? slots.load(load.slot())
        : Node.constant(atom.valueIn(new long[0]));
  }

  /** An atom that is a fault below its least. */
  private Node atLeast(long least, Expr.Atom atom, LongFunction<Fault> fault) {
    Op check =
        (m, a, b, c) -> {
          if (a < least) {
            throw fault.apply(a);
          }
          return a;
        };
    boolean sound = atom instanceof Expr.Const constant && constant.value() >= least;
    return sound ? atom(atom) : NodeBuilder.effect(check, atom(atom));
  }

  /** A pool of one die, packed. */
  Node code(Node face, Packing packing) {
    return packing instanceof Summary summary && summary.isSum()
        ? face
        : nodes.pure(2, (m, a, b, c) -> packing.code(a), face);
  }

  /** Adds a die to a pool; a listed one is changed. */
  Node add(Node pool, Node face, @Nullable Packing packing) {
    return packing == null
        ? edited(pool, face, Node.ZERO, (m, own, a, b) -> own.add(a))
        : extend(pool, code(face, packing), packing);
  }

  /** Adds the dice of another pool to a pool; a listed one is changed. */
  Node extend(Node pool, Node other, @Nullable Packing packing) {
    if (packing == null) {
      return edited(pool, other, Node.ZERO, (m, own, a, b) -> own.addAll(m.pool(a)));
    }
    return packing instanceof Extreme && !NodeBuilder.is(pool, 0)
        ? nodes.pure(3, (m, a, b, c) -> packing.join(a, b), pool, other)
        : nodes.binary(Primitive.ADD, pool, other);
  }

  /** One operation, for a histogram and for a listed pool, which it writes to a spare one. */
  private Node either(
      @Nullable Packing packing,
      Node pool,
      Node more,
      Function<Histogram, Op> packed,
      Edit listed) {
    return packing == null
        ? edited(spare(), pool, more, listed)
        : nodes.pure(STEP, packed.apply((Histogram) packing), pool, more);
  }

  Node select(Node pool, @Nullable Packing packing, Selection selection, Span span) {
    return selection.accept(
        new Selection.Visitor<Node>() {
          @Override
          public Node visitShowing(Selection.Showing showing) {
            return filter(pool, packing, showing.faces());
          }

          @Override
          public Node visitRanked(Selection.Ranked ranked) {
            boolean highest = ranked.end() == End.HIGHEST;
            boolean drop = ranked.drop();
            return either(
                packing,
                pool,
                atLeast(0, ranked.count(), count -> Fault.negativeCount(span, count)),
                counts -> (m, a, b, c) -> counts.keep(a, b, highest, drop),
                (m, kept, a, b) -> kept.keep(m.pool(a), b, highest, drop));
          }

          @Override
          public Node visitSingles(Selection.Singles singles) {
            return singles(pool, packing, singles.drop());
          }
        });
  }

  Node filter(Node pool, @Nullable Packing packing, Faces faces) {
    if (packing == null) {
      Function<Machine, FaceLookup> wanted = faceSet(faces);
      Edit filter = (m, kept, a, b) -> kept.filter(m.pool(a), wanted.apply(m));
      return edited(spare(), pool, slots.publish(faces), filter);
    }
    return nodes.binary(Primitive.AND, pool, mask((Histogram) packing, faces, 1));
  }

  /** The bits of the fields whose faces count at least so many times. */
  private Node mask(Histogram counts, Faces faces, int copies) {
    List<Faces.Range> fixed = faces.ranges().stream().filter(FaceLookup::isConstant).toList();
    Faces listed = new Faces(fixed, faces.evens(), faces.odds(), faces.words(), false);
    Node mask = Node.constant(counts.mask(FaceLookup.of(listed), copies));
    for (Faces.Range range : faces.ranges()) {
      if (copies == 1 && !FaceLookup.isConstant(range)) {
        Op between = (m, a, b, c) -> counts.between(a, b);
        Node more = nodes.pure(STEP, between, atom(range.low()), atom(range.high()));
        mask = nodes.binary(Primitive.OR, mask, more);
      }
    }
    Node all = Node.constant(counts.all());
    return faces.negated() ? nodes.binary(Primitive.XOR, mask, all) : mask;
  }

  Node distinct(Node pool, @Nullable Packing packing) {
    return either(
        packing,
        pool,
        Node.ZERO,
        counts -> (m, a, b, c) -> counts.distinct(a),
        (m, faces, a, b) -> faces.distinct(m.pool(a)));
  }

  Node singles(Node pool, @Nullable Packing packing, boolean drop) {
    return either(
        packing,
        pool,
        Node.ZERO,
        counts -> (m, a, b, c) -> counts.singles(a, drop),
        (m, kept, a, b) -> kept.singles(m.pool(a), drop));
  }

  Node without(Node pool, Node other, @Nullable Packing packing) {
    return either(
        packing,
        pool,
        other,
        counts -> (m, a, b, c) -> counts.without(a, b),
        (m, left, a, b) -> left.without(m.pool(a), m.pool(b)));
  }

  /** Gives a listed pool. */
  Node setSizes(Node pool, @Nullable Packing packing) {
    return packing instanceof Histogram counts
        ? edited(spare(), pool, Node.ZERO, (m, sizes, a, b) -> counts.list(a, true, sizes))
        : edited(spare(), pool, Node.ZERO, (m, sizes, a, b) -> sizes.setSizes(m.pool(a)));
  }

  /** The same dice, listed. */
  Node listed(Node pool, @Nullable Packing packing) {
    return packing instanceof Histogram counts
        ? edited(spare(), pool, Node.ZERO, (m, dice, a, b) -> counts.list(a, false, dice))
        : pool;
  }

  Node pairOff(Node pool, Node other, BinaryOp test, @Nullable Packing packing) {
    boolean wins = test != BinaryOp.EQUAL;
    boolean turned = test == BinaryOp.LESS;
    if (packing instanceof Histogram counts) {
      Op pair = (m, a, b, c) -> counts.pairOff(turned ? b : a, turned ? a : b, wins);
      return nodes.pure(STEP * counts.faces(), pair, pool, other);
    }
    return NodeBuilder.effect(
        (m, a, b, c) -> m.pool(turned ? b : a).pairOff(m.pool(turned ? a : b), wins), pool, other);
  }

  Node read(Node pool, @Nullable Packing packing, Reading reading, Span span) {
    if (packing instanceof Extreme extreme) {
      return nodes.pure(2, (m, a, b, c) -> extreme.face(a), pool);
    } else if (packing instanceof Summary summary) {
      Summary.Field field = summary.field(reading);
      Node dice = summary.isOneField() ? pool : nodes.pure(2, (m, a, b, c) -> field.read(a), pool);
      return reading instanceof Reading.Groups groups
          ? planner.operators.divide(dice, groups.size().valueIn(new long[0]), true, true)
          : dice;
    }
    return reading.accept(
        packing == null ? new OfListed(pool, span) : new OfCounts(pool, (Histogram) packing, span));
  }

  private Node groupSize(Reading.Groups groups, Span span) {
    return atLeast(1, groups.size(), size -> Fault.emptyGroup(span, size));
  }

  private final class OfListed implements Reading.Visitor<Node> {
    private final Node pool;
    private final Span span;

    OfListed(Node pool, Span span) {
      this.pool = pool;
      this.span = span;
    }

    @Override
    public Node visitCount(Reading.Count count) {
      Function<Machine, FaceLookup> wanted = faceSet(count.faces());
      return count.equals(Reading.SIZE)
          ? NodeBuilder.effect((m, a, b, c) -> m.pool(a).size(), pool)
          : NodeBuilder.effect(
              (m, a, b, c) -> m.pool(a).count(wanted.apply(m)), pool, slots.publish(count.faces()));
    }

    @Override
    public Node visitSum(Reading.Sum sum) {
      Function<Machine, FaceLookup> wanted = faceSet(sum.faces());
      return NodeBuilder.effect(
          (m, a, b, c) -> m.pool(a).sum(wanted.apply(m), span), pool, slots.publish(sum.faces()));
    }

    @Override
    public Node visitRank(Reading.Rank rank) {
      boolean highest = rank.end() == End.HIGHEST;
      return NodeBuilder.effect((m, a, b, c) -> m.pool(a).rank(highest, rank.place()), pool);
    }

    @Override
    public Node visitGroups(Reading.Groups groups) {
      Function<Machine, FaceLookup> wanted = faceSet(groups.faces());
      Op count = (m, a, b, c) -> m.pool(a).groups(wanted.apply(m), b);
      return NodeBuilder.effect(
          count, pool, groupSize(groups, span), slots.publish(groups.faces()));
    }

    @Override
    public Node visitShape(Reading.Shape shape) {
      Op read =
          switch (shape) {
            case LARGEST_SET -> (m, a, b, c) -> m.pool(a).largestSet();
            case LONGEST_STRAIGHT -> (m, a, b, c) -> m.pool(a).longestStraight();
            case MOST_COMMON -> (m, a, b, c) -> m.pool(a).mostCommon();
            case FULL_HOUSE -> (m, a, b, c) -> m.pool(a).fullHouse();
          };
      return NodeBuilder.effect(read, pool);
    }
  }

  private final class OfCounts implements Reading.Visitor<Node> {
    private final Node pool;
    private final Histogram histogram;
    private final Span span;

    OfCounts(Node pool, Histogram histogram, Span span) {
      this.pool = pool;
      this.histogram = histogram;
      this.span = span;
    }

    @Override
    public Node visitCount(Reading.Count count) {
      int most = FaceLookup.mostCopies(count.faces());
      return most == 1
          ? counted(pool, count.faces(), 1)
          : nodes.let(pool, dice -> counted(dice, count.faces(), most));
    }

    private Node counted(Node dice, Faces faces, int mostCopies) {
      Histogram counts = histogram;
      Node total = Node.ZERO;
      for (int copies = 1; copies <= mostCopies; copies++) {
        Node more =
            nodes.pure(3, (m, a, b, c) -> counts.size(a & b), dice, mask(counts, faces, copies));
        total = nodes.binary(Primitive.ADD, total, more);
      }
      return total;
    }

    @Override
    public Node visitSum(Reading.Sum sum) {
      Histogram counts = histogram;
      return nodes.pure(
          STEP, (m, a, b, c) -> counts.sum(a & b), pool, mask(counts, sum.faces(), 1));
    }

    @Override
    public Node visitRank(Reading.Rank rank) {
      Histogram counts = histogram;
      boolean highest = rank.end() == End.HIGHEST;
      return nodes.pure(STEP, (m, a, b, c) -> counts.rank(a, highest, rank.place()), pool);
    }

    @Override
    public Node visitGroups(Reading.Groups groups) {
      Histogram counts = histogram;
      Node mask = mask(counts, groups.faces(), 1);
      return nodes.pure(
          STEP, (m, a, b, c) -> counts.groups(a & b, c), pool, mask, groupSize(groups, span));
    }

    @Override
    public Node visitShape(Reading.Shape shape) {
      Histogram counts = histogram;
      Op read =
          switch (shape) {
            case LARGEST_SET -> (m, a, b, c) -> counts.largestSet(a);
            case LONGEST_STRAIGHT -> (m, a, b, c) -> counts.longestStraight(a);
            case MOST_COMMON -> (m, a, b, c) -> counts.mostCommon(a);
            case FULL_HOUSE -> (m, a, b, c) -> counts.fullHouse(a);
          };
      return nodes.pure(2 * STEP, read, pool);
    }
  }
}
