package rollbook.internal.simulate.plan;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Program;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.source.Limits;

/**
 * Abstract interpretation: runs the statements of one frame on bounds in place of values. The
 * bounds show which arithmetic cannot overflow and which pools fit a long. A visit gives whether a
 * trial may go on past the statement.
 */
final class BoundsAnalysis implements Stmt.PlayVisitor<Boolean> {
  private static final int MOST_STEPS = 2_000_000;

  /** How often a loop is gone round before the bounds that still grow are given up. */
  private static final int PATIENCE = 2;

  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Where paths meet: the bounds of the slots on all that have come, if any has. */
  private final class Junction {
    private Extent @Nullable [] joined;

    void arrive() {
      Extent[] all = joined == null ? copy() : joined;
      step(all.length / 8);
      for (int i = 0; live && i < all.length; i++) {
        all[i] = all[i].join(slots[i]);
      }
      joined = live ? all : joined;
    }

    boolean leave() {
      live = joined != null;
      slots = joined != null ? joined : slots;
      return live;
    }
  }

  final Bounds bounds;
  final Limits limits;
  final @Nullable Routine routine;
  final ExtentFinder values = new ExtentFinder(this);
  Extent[] slots;
  private final List<Deck> decks;
  private final long[] steps;
  private final Junction stopped = new Junction();
  private Junction broken = new Junction();
  private boolean live = true;

  private BoundsAnalysis(
      Bounds bounds,
      Limits limits,
      List<Deck> decks,
      long[] steps,
      @Nullable Routine routine,
      List<Type> types) {
    this.bounds = bounds;
    this.limits = limits;
    this.decks = decks;
    this.steps = steps;
    this.routine = routine;
    this.slots = new Extent[types.size()];
    Arrays.setAll(
        slots, i -> types.get(i) == Type.POOL ? Extent.NO_DICE : Extent.of(Interval.ZERO));
  }

  /** For a trial and the values that are read after it. Of a program too large it knows nothing. */
  static Bounds of(Program program, List<Expr> read, Limits limits) {
    Bounds bounds = new Bounds(limits, true);
    BoundsAnalysis trial =
        new BoundsAnalysis(bounds, limits, program.decks(), new long[1], null, program.slots());
    try {
      trial.body(program.trial());
      for (Expr value : read) {
        trial.values.visit(value);
        if (value.type() == Type.POOL) {
          bounds.families.of(value).note(PoolFamilies.Use.SORTED);
        }
      }
      return bounds;
    } catch (TooLarge e) {
      return new Bounds(limits, false);
    }
  }

  /** The bounds of a routine's result. */
  Extent call(Routine callee, List<Extent> arguments) {
    BoundsAnalysis frame = new BoundsAnalysis(bounds, limits, decks, steps, callee, callee.slots());
    for (int i = 0; i < arguments.size(); i++) {
      frame.slots[i] = arguments.get(i);
    }
    frame.body(callee.body());
    return frame.slots[callee.resultSlot()];
  }

  void step(int more) {
    steps[0] += more;
    if (steps[0] > MOST_STEPS) {
      throw new TooLarge();
    }
  }

  /** A number of dice, as far as it is no fault. */
  long dice(long count) {
    return Math.max(0, Math.min(count, limits.dice()));
  }

  void store(int slot, Expr value) {
    Extent extent = values.visit(value);
    slots[slot] = extent;
    bounds.families.link(routine, slot, value);
  }

  private Extent[] copy() {
    step(1 + slots.length / 8);
    return slots.clone();
  }

  private void body(List<Stmt> body) {
    block(body);
    stopped.arrive();
    stopped.leave();
  }

  /** What no trial gets to is visited too, since it is planned. */
  private void block(List<Stmt> block) {
    for (Stmt stmt : block) {
      live = stmt.accept(this);
    }
  }

  @Override
  public Boolean visitAssign(Stmt.Assign assign) {
    store(assign.slot(), assign.value());
    return live;
  }

  @Override
  public Boolean visitIf(Stmt.If branch) {
    values.visit(branch.condition());
    Junction after = new Junction();
    Extent[] before = copy();
    boolean reached = live;
    block(branch.then());
    after.arrive();
    slots = before;
    live = reached;
    block(branch.otherwise());
    after.arrive();
    return after.leave();
  }

  @Override
  public Boolean visitLoop(Stmt.Loop loop) {
    Junction outer = broken;
    Junction after = new Junction();
    broken = after;
    Extent[] head = copy();
    boolean reached = live;
    boolean grew = true;
    for (int round = 0; grew; round++) {
      slots = head;
      slots = copy();
      live = reached;
      block(loop.body());
      grew = false;
      for (int i = 0; live && i < head.length; i++) {
        Extent was = head[i];
        head[i] = round < PATIENCE ? was.join(slots[i]) : was.widen(slots[i], limits.dice());
        grew |= !was.covers(head[i]);
      }
    }
    broken = outer;
    return after.leave();
  }

  @Override
  public Boolean visitBreak(Stmt.Break leave) {
    broken.arrive();
    return false;
  }

  @Override
  public Boolean visitStop(Stmt.Stop stop) {
    stopped.arrive();
    return false;
  }

  @Override
  public Boolean visitDraw(Stmt.Draw draw) {
    Interval count = values.visit(draw.count()).values();
    PoolFamilies.Family family = bounds.families.of(routine, draw.slot());
    Interval faces = Interval.EMPTY;
    for (Deck.Cards cards : decks.get(draw.deck()).cards()) {
      faces = faces.join(Bounds.of(cards.face()));
      if (cards.copies() > 1) {
        family.note(PoolFamilies.Use.REPEATING);
      }
    }
    step(decks.get(draw.deck()).cards().size() / 8);
    slots[draw.slot()] = Extent.of(faces).sized(dice(count.low()), dice(count.high()));
    family.include(slots[draw.slot()]);
    return live;
  }

  @Override
  public Boolean visitShuffle(Stmt.Shuffle shuffle) {
    return live;
  }

  @Override
  public Boolean visitTell(Stmt.Tell tell) {
    return live;
  }
}
