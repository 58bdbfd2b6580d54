package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Type;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.simulate.value.FaceLookup;

/** Bounds expressions and dice for {@link BoundsAnalysis}, and notes what is done to each pool. */
final class ExtentFinder implements Expr.Visitor<Extent>, Die.Visitor<Interval> {
  private final BoundsAnalysis frame;

  ExtentFinder(BoundsAnalysis frame) {
    this.frame = frame;
  }

  Extent visit(Expr expr) {
    return noted(expr, expr.accept(this));
  }

  private Extent noted(Expr expr, Extent extent) {
    frame.step(1);
    frame.bounds.found.merge(expr, extent, Extent::join);
    if (expr.type() == Type.POOL) {
      families().of(expr).include(extent);
    }
    return extent;
  }

  private PoolFamilies families() {
    return frame.bounds.families;
  }

  /** Visits a pool whose dice go into a value. */
  private Extent from(Expr value, Expr source, PoolFamilies.Use... uses) {
    Extent extent = visit(source);
    families().link(value, source).note(uses);
    return extent;
  }

  @Override
  public Extent visitConst(Expr.Const constant) {
    return Extent.of(Bounds.of(constant.value()));
  }

  @Override
  public Extent visitLoad(Expr.Load load) {
    families().link(frame.routine, load.slot(), load);
    return frame.slots[load.slot()];
  }

  @Override
  public Extent visitLet(Expr.Let let) {
    frame.store(let.slot(), let.value());
    return from(let, let.body());
  }

  @Override
  public Extent visitUnary(Expr.Unary unary) {
    return Extent.of(visit(unary.operand()).values().apply(unary.op()));
  }

  @Override
  public Extent visitBinary(Expr.Binary outermost) {
    List<Expr.Binary> chain = Bounds.chain(outermost);
    Extent extent = visit(chain.get(0).left());
    for (Expr.Binary binary : chain) {
      boolean whole = binary.left().type() == Type.WHOLE && binary.right().type() == Type.WHOLE;
      Interval right = visit(binary.right()).values();
      extent = noted(binary, Extent.of(extent.values().apply(binary.op(), right, whole)));
    }
    return extent;
  }

  @Override
  public Extent visitChoose(Expr.Choose choose) {
    visit(choose.condition());
    return from(choose, choose.then()).join(from(choose, choose.otherwise()));
  }

  @Override
  public Extent visitCall(Expr.Call call) {
    List<Extent> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(visit(argument));
      families().link(call.routine(), arguments.size() - 1, argument);
    }
    families().link(call.routine(), call.routine().resultSlot(), call);
    return frame.call(call.routine(), arguments);
  }

  @Override
  public Extent visitMeasure(Expr.Measure asked) {
    Expr.Measure measure = Bounds.simplified(asked);
    Extent pool = visit(measure.pool());
    families().of(measure.pool()).read(measure.reading());
    return Extent.of(measure.reading().accept(new Readings(pool)));
  }

  private final class Readings implements Reading.Visitor<Interval> {
    private final Extent pool;

    Readings(Extent pool) {
      this.pool = pool;
    }

    @Override
    public Interval visitCount(Reading.Count count) {
      long least = count.equals(Reading.SIZE) ? pool.fewest() : 0;
      return new Interval(least, pool.most() * FaceLookup.mostCopies(count.faces()));
    }

    @Override
    public Interval visitSum(Reading.Sum sum) {
      return sum.equals(Reading.SUM) ? pool.sum() : pool.sum().join(Interval.ZERO);
    }

    @Override
    public Interval visitRank(Reading.Rank rank) {
      boolean there = rank.place() >= 1 && rank.place() <= pool.fewest();
      return there ? pool.values() : pool.values().join(Interval.ZERO);
    }

    @Override
    public Interval visitGroups(Reading.Groups groups) {
      return new Interval(0, pool.most() / Math.max(1, visit(groups.size()).values().low()));
    }

    @Override
    public Interval visitShape(Reading.Shape shape) {
      return switch (shape) {
        case LARGEST_SET, LONGEST_STRAIGHT -> new Interval(0, pool.most());
        case MOST_COMMON -> pool.values().join(Interval.ZERO);
        case FULL_HOUSE -> Interval.TRUTH;
      };
    }
  }

  @Override
  public Extent visitPairOff(Expr.PairOff pairing) {
    long pairs = Math.min(visit(pairing.pool()).most(), visit(pairing.other()).most());
    families().link(pairing.other(), pairing.pool()).note(PoolFamilies.Use.SORTED);
    return Extent.of(new Interval(0, pairs));
  }

  @Override
  public Extent visitDice(Expr.Dice dice) {
    Interval count = visit(dice.count()).values();
    long fewest = frame.dice(count.low());
    long most = frame.dice(count.high());
    families().of(dice).note(PoolFamilies.Use.REPEATING);
    return dice.die() instanceof Die.Exploding die && !die.compound()
        ? exploded(dice, new Extent(die.die().accept(this), fewest, most), die)
        : Extent.of(dice.die().accept(this)).sized(fewest, most);
  }

  private Extent exploded(Expr pool, Extent first, Die.Exploding die) {
    families().of(pool).note(PoolFamilies.Use.REPEATING).read(FaceLookup.diceShowing(die.faces()));
    long most = frame.dice(Interval.product(first.most(), 1 + extraDice(die)));
    return Extent.of(first.values().join(extraFace(die))).sized(first.fewest(), most);
  }

  private long extraDice(Die.Exploding die) {
    Expr.Atom limit = die.limit();
    long extra = limit == null ? Long.MAX_VALUE : visit(limit).values().high();
    return Math.max(0, Math.min(extra, frame.limits.passes()));
  }

  private Interval extraFace(Die.Exploding die) {
    return die.die().accept(this).apply(BinaryOp.SUBTRACT, Interval.of(die.penetrating() ? 1 : 0));
  }

  private Interval compounded(Interval first, Die.Exploding die) {
    Interval extra = new Extent(extraFace(die), 0, extraDice(die)).sum();
    return first.apply(BinaryOp.ADD, extra);
  }

  @Override
  public Extent visitExplode(Expr.Explode explode) {
    Die.Exploding die = explode.die();
    Extent pool = from(explode, explode.pool());
    if (die.compound() || die.penetrating()) {
      families().of(explode).note(PoolFamilies.Use.EDITED);
    }
    families().of(explode).read(Reading.SIZE);
    return die.compound()
        ? new Extent(compounded(pool.values(), die), pool.fewest(), pool.most())
        : exploded(explode, pool, die);
  }

  @Override
  public Extent visitReroll(Expr.Reroll reroll) {
    Extent pool = from(reroll, reroll.pool(), PoolFamilies.Use.SORTED, PoolFamilies.Use.REPEATING);
    return new Extent(pool.values().join(reroll.die().accept(this)), pool.fewest(), pool.most());
  }

  @Override
  public Extent visitJoin(Expr.Join join) {
    Interval faces = Interval.EMPTY;
    long fewest = 0;
    long most = 0;
    for (Expr part : join.parts()) {
      Extent extent = from(join, part, PoolFamilies.Use.JOINED, PoolFamilies.Use.REPEATING);
      faces = faces.join(extent.values());
      fewest += part.type() == Type.POOL ? extent.fewest() : 1;
      most += part.type() == Type.POOL ? extent.most() : 1;
    }
    Expr full = refilledSize(join);
    most = full == null ? most : Math.min(most, frame.bounds.of(full).high());
    return Extent.of(faces).sized(fewest, frame.dice(most));
  }

  /** The n of {@code kept, (n - size of kept) d6}, whose pool would else seem to grow in a loop. */
  private static @Nullable Expr refilledSize(Expr.Join join) {
    return join.parts().size() == 2
            && join.parts().get(0) instanceof Expr.Load kept
            && join.parts().get(1) instanceof Expr.Dice fresh
            && !(fresh.die() instanceof Die.Exploding)
            && fresh.count() instanceof Expr.Binary rest
            && rest.op() == BinaryOp.SUBTRACT
            && rest.right() instanceof Expr.Measure size
            && size.pool().equals(kept)
            && size.reading().equals(Reading.SIZE)
        ? rest.left()
        : null;
  }

  private static Extent someOf(Extent pool) {
    return pool.sized(0, pool.most());
  }

  @Override
  public Extent visitFilter(Expr.Filter filter) {
    return someOf(from(filter, filter.pool(), PoolFamilies.Use.FILTERED));
  }

  @Override
  public Extent visitKeep(Expr.Keep keep) {
    Extent pool = from(keep, keep.pool(), PoolFamilies.Use.SORTED);
    Interval count = visit(keep.count()).values();
    long least = frame.dice(count.low());
    long greatest = frame.dice(count.high());
    return keep.drop()
        ? pool.sized(frame.dice(pool.fewest() - greatest), frame.dice(pool.most() - least))
        : pool.sized(Math.min(pool.fewest(), least), Math.min(pool.most(), greatest));
  }

  @Override
  public Extent visitDistinct(Expr.Distinct distinct) {
    Extent pool = from(distinct, distinct.pool(), PoolFamilies.Use.FILTERED);
    return pool.sized(0, mostFaces(pool));
  }

  private static long mostFaces(Extent pool) {
    Interval faces = pool.values();
    return Extent.spansAtMost(faces, pool.most()) ? faces.high() - faces.low() + 1 : pool.most();
  }

  @Override
  public Extent visitWithout(Expr.Without without) {
    Extent pool = from(without, without.pool(), PoolFamilies.Use.FILTERED);
    from(without, without.other());
    return someOf(pool);
  }

  @Override
  public Extent visitSingles(Expr.Singles singles) {
    return someOf(from(singles, singles.pool(), PoolFamilies.Use.SORTED));
  }

  @Override
  public Extent visitSetSizes(Expr.SetSizes sizes) {
    Extent pool = visit(sizes.pool());
    families().of(sizes.pool()).note(PoolFamilies.Use.SORTED);
    families().of(sizes).note(PoolFamilies.Use.REPEATING);
    return new Extent(new Interval(1, Math.max(1, pool.most())), 0, mostFaces(pool));
  }

  @Override
  public Interval visitNumbered(Die.Numbered die) {
    long sides = Math.max(1, Math.min(visit(die.sides()).values().high(), frame.limits.sides()));
    return Bounds.of(die.lowest()).apply(BinaryOp.ADD, new Interval(0, sides - 1));
  }

  @Override
  public Interval visitComputed(Die.Computed die) {
    return visit(die.face()).values();
  }

  @Override
  public Interval visitCustom(Die.Custom die) {
    return die.sides().stream()
        .map(side -> side.die().accept(this))
        .reduce(Interval.EMPTY, Interval::join);
  }

  @Override
  public Interval visitClamped(Die.Clamped die) {
    return die.die()
        .accept(this)
        .apply(BinaryOp.MAX, Interval.of(die.least()))
        .apply(BinaryOp.MIN, Interval.of(die.most()));
  }

  @Override
  public Interval visitRerolled(Die.Rerolled die) {
    return die.die().accept(this);
  }

  /** Of its sum. */
  @Override
  public Interval visitExploding(Die.Exploding die) {
    return compounded(die.die().accept(this), die);
  }
}
