package rollbook.internal.simulate;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Program;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.source.Limits;

/**
 * Finds bounds for every expression of a program by running it on bounds in place of values. They
 * show which arithmetic cannot overflow and which pools fit a long.
 */
final class Survey {
  private static final int MOST_STEPS = 300_000;

  /** How often a loop is gone round before the bounds that still grow are given up. */
  private static final int PATIENCE = 2;

  /** The bounds of a frame's slots at one place, which no trial gets to unless it is live. */
  private static final class State {
    final Bounds[] slots;
    boolean live;

    State(Bounds[] slots, boolean live) {
      this.slots = slots.clone();
      this.live = live;
    }

    void include(State other) {
      if (other.live) {
        for (int i = 0; i < slots.length; i++) {
          slots[i] = live ? slots[i].join(other.slots[i]) : other.slots[i];
        }
        live = true;
      }
    }
  }

  private final Program program;
  private final Limits limits;
  private final Families families = new Families();
  private final IdentityHashMap<Expr, Bounds> found = new IdentityHashMap<>();
  private @Nullable Routine routine;
  private State state;
  private long steps;

  /** Throws {@link Unfit} if the program is too large. */
  Survey(Program program, Sheet sheet, Limits limits) {
    this.program = program;
    this.limits = limits;
    this.state = start(program.slots());
    body(program.trial());
    for (Sheet.Entry entry : sheet.entries()) {
      Expr given = entry.question().given();
      if (given != null) {
        visit(given);
      }
      entry.values().forEach(this::visit);
    }
  }

  /**
   * The bounds of a whole expression that reads nothing of its frame, which has the given slots.
   */
  static Bounds alone(Expr expr, List<Type> slots, Limits limits) {
    Program empty = new Program(slots, List.of(), List.of(), List.of(), new Words(List.of()));
    try {
      return new Survey(empty, new Sheet(List.of()), limits).visit(expr);
    } catch (Unfit e) {
      return Bounds.ANY;
    }
  }

  /** Holds wherever and whenever the expression is evaluated. */
  Bounds of(Expr expr) {
    return Objects.requireNonNull(found.get(expr));
  }

  /** How a pool is packed into a long; null if its dice are listed. */
  @Nullable Packing packing(Expr pool) {
    return families.of(pool).packing(limits);
  }

  /** The same for a slot of a routine, or with null of the trial. */
  @Nullable Packing packing(@Nullable Routine owner, int slot) {
    return families.of(owner, slot).packing(limits);
  }

  private static State start(List<Type> types) {
    Bounds[] slots = new Bounds[types.size()];
    Arrays.setAll(slots, slot -> types.get(slot) == Type.POOL ? Bounds.NONE : Bounds.ZERO);
    return new State(slots, true);
  }

  private State copy(boolean live) {
    step(state.slots.length / 8);
    return new State(state.slots, live && state.live);
  }

  private void step(int more) {
    steps += more;
    if (steps > MOST_STEPS) {
      throw new Unfit("it is too large to survey");
    }
  }

  private void body(List<Stmt> body) {
    State stopped = copy(false);
    block(body, copy(false), stopped);
    state.include(stopped);
  }

  private void block(List<Stmt> block, State broken, State stopped) {
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Assign assign) {
        state.slots[assign.slot()] = visit(assign.value());
        families.link(routine, assign.slot(), assign.value());
      } else if (stmt instanceof Stmt.If branch) {
        visit(branch.condition());
        State before = copy(true);
        block(branch.then(), broken, stopped);
        State after = state;
        state = before;
        block(branch.otherwise(), broken, stopped);
        state.include(after);
      } else if (stmt instanceof Stmt.Loop loop) {
        loop(loop, stopped);
      } else if (stmt instanceof Stmt.Break || stmt instanceof Stmt.Stop) {
        (stmt instanceof Stmt.Break ? broken : stopped).include(state);
        state.live = false;
      } else if (stmt instanceof Stmt.Draw draw) {
        List<Deck.Cards> cards = program.decks().get(draw.deck()).cards();
        Bounds faces =
            cards.isEmpty()
                ? Bounds.NONE
                : Bounds.of(cards.get(0).face(), cards.get(cards.size() - 1).face());
        state.slots[draw.slot()] = faces.sized(dice(visit(draw.count()).high()));
        families.of(routine, draw.slot()).include(state.slots[draw.slot()]);
      }
    }
  }

  private void loop(Stmt.Loop loop, State stopped) {
    State broken = copy(false);
    State head = copy(true);
    boolean grew = true;
    for (int round = 0; grew; round++) {
      state = head;
      state = copy(true);
      block(loop.body(), broken, stopped);
      grew = false;
      for (int i = 0; state.live && i < head.slots.length; i++) {
        Bounds was = head.slots[i];
        Bounds now = state.slots[i];
        grew |= !was.covers(now);
        head.slots[i] = round < PATIENCE ? was.join(now) : was.widen(now, limits.dice());
      }
    }
    state = broken;
  }

  private long dice(long count) {
    return Math.max(0, Math.min(count, limits.dice()));
  }

  private Bounds visit(Expr expr) {
    step(1);
    Bounds bounds = expr instanceof Expr.Pool pool ? pool(pool) : value(expr);
    if (expr.type() == Type.FRACTION) {
      bounds = Bounds.ANY;
    }
    found.merge(expr, bounds, Bounds::join);
    families.note(routine, expr, bounds);
    return bounds;
  }

  private Bounds value(Expr expr) {
    if (expr instanceof Expr.Const constant) {
      return Bounds.of(constant.value(), constant.value());
    } else if (expr instanceof Expr.Load load) {
      return state.slots[load.slot()];
    } else if (expr instanceof Expr.Let let) {
      state.slots[let.slot()] = visit(let.value());
      families.link(routine, let.slot(), let.value());
      return visit(let.body());
    } else if (expr instanceof Expr.Unary unary) {
      return visit(unary.operand()).apply(unary.op());
    } else if (expr instanceof Expr.Binary binary) {
      return visit(binary.left()).apply(binary.op(), visit(binary.right()));
    } else if (expr instanceof Expr.Choose choose) {
      visit(choose.condition());
      return visit(choose.then()).join(visit(choose.otherwise()));
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    }
    Expr.Measure measure = (Expr.Measure) expr;
    Bounds pool = visit(measure.pool());
    Bounds read = read(pool, measure.reading());
    return measure.reading().equals(Reading.SUM) && pool.low() > 0
        ? Bounds.of(Bounds.product(pool.low(), fewest(measure.pool())), read.high())
        : read;
  }

  /** How many dice a pool that has been visited surely has. */
  private long fewest(Expr pool) {
    if (pool instanceof Expr.Keep keep && !keep.drop()) {
      return Math.min(dice(of(keep.count()).low()), fewest(keep.pool()));
    }
    return pool instanceof Expr.Dice dice ? dice(of(dice.count()).low()) : 0;
  }

  private Bounds call(Expr.Call call) {
    State callee = start(call.routine().slots());
    for (int i = 0; i < call.arguments().size(); i++) {
      callee.slots[i] = visit(call.arguments().get(i));
      families.link(call.routine(), i, call.arguments().get(i));
    }
    State caller = state;
    Routine outer = routine;
    state = callee;
    routine = call.routine();
    body(call.routine().body());
    Bounds result = state.slots[call.routine().resultSlot()];
    state = caller;
    routine = outer;
    return result;
  }

  private Bounds read(Bounds pool, Reading reading) {
    if (reading instanceof Reading.Sum) {
      return pool.sumOf(pool.size());
    } else if (reading instanceof Reading.Count count) {
      return Bounds.of(0, pool.size() * FaceSet.mostCopies(count.faces()));
    } else if (reading instanceof Reading.Rank || reading == Reading.Shape.MOST_COMMON) {
      return pool.sized(0).join(Bounds.ZERO);
    } else if (reading instanceof Reading.Groups groups) {
      visit(groups.size());
    }
    return reading == Reading.Shape.FULL_HOUSE ? Bounds.TRUTH : Bounds.of(0, pool.size());
  }

  private Bounds pool(Expr.Pool expr) {
    if (expr instanceof Expr.Dice dice) {
      long count = dice(visit(dice.count()).high());
      if (dice.die() instanceof Die.Exploding exploding && !exploding.compound()) {
        return die(exploding.die()).sized(dice(Bounds.product(count, rolls(exploding))));
      }
      return die(dice.die()).sized(count);
    } else if (expr instanceof Expr.Join join) {
      return join(join);
    } else if (expr instanceof Expr.Filter filter) {
      return visit(filter.pool());
    } else if (expr instanceof Expr.Keep keep) {
      Bounds pool = visit(keep.pool());
      Bounds count = visit(keep.count());
      return pool.sized(
          keep.drop()
              ? dice(pool.size() - dice(count.low()))
              : Math.min(pool.size(), dice(count.high())));
    } else if (expr instanceof Expr.Distinct distinct) {
      Bounds pool = visit(distinct.pool());
      return pool.spansAtMost(pool.size()) ? pool.sized(dice(pool.high() - pool.low() + 1)) : pool;
    } else if (expr instanceof Expr.Without without) {
      Bounds pool = visit(without.pool());
      visit(without.other());
      return pool;
    }
    Expr.Boost boost = (Expr.Boost) expr;
    Bounds pool = visit(boost.pool());
    return pool.join(pool.apply(BinaryOp.ADD, die(boost.extra())));
  }

  private Bounds join(Expr.Join join) {
    Bounds faces = Bounds.NONE;
    long size = 0;
    for (Expr part : join.parts()) {
      Bounds bounds = visit(part);
      faces = faces.join(bounds);
      size += part.type() == Type.POOL ? bounds.size() : 1;
    }
    Expr refilled = Refill.sizeOf(join);
    if (refilled != null) {
      Bounds most = visit(refilled);
      size = Math.min(size, refilled.type() == Type.POOL ? most.size() : most.high());
    }
    return faces.sized(dice(size));
  }

  /** The most dice that one exploding die can become. */
  private long rolls(Die.Exploding die) {
    Expr.Atom limit = die.limit();
    long extra = limit == null ? Long.MAX_VALUE : Math.max(visit(limit).high(), 0);
    return Bounds.sum(Math.min(extra, limits.passes()), 1);
  }

  /** Of one face, which for an exploding die is its sum. */
  private Bounds die(Die die) {
    if (die instanceof Die.Numbered numbered) {
      long sides = Math.max(1, Math.min(visit(numbered.sides()).high(), limits.sides()));
      return Bounds.of(numbered.lowest(), Bounds.sum(numbered.lowest(), sides - 1));
    } else if (die instanceof Die.Computed computed) {
      return visit(computed.face());
    } else if (die instanceof Die.Custom custom) {
      Bounds faces = Bounds.NONE;
      for (Die.Side side : custom.sides()) {
        faces = faces.join(die(side.die()));
      }
      return faces;
    } else if (die instanceof Die.Clamped clamped) {
      return die(clamped.die())
          .apply(BinaryOp.MAX, Bounds.of(clamped.least(), clamped.least()))
          .apply(BinaryOp.MIN, Bounds.of(clamped.most(), clamped.most()));
    } else if (die instanceof Die.Exploding exploding) {
      return die(exploding.die()).sumOf(rolls(exploding));
    }
    return die(((Die.Rerolled) die).die());
  }
}
