package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Multiset;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Limits;

/**
 * Bounds on every variable, wherever it is read, and from them which steps may fail. The bounds
 * hold in every trial, however long: what a loop or an explosion adds to has none.
 */
final class Ranges {
  private static final int PATIENCE = 6;
  private static final double WIDE = 0x1p20;

  private final Flat flat;
  private final Routines routines;

  /**
   * The most passes of a loop, and extra dice of an explosion; infinite but in {@link #limited}.
   */
  private final double passes;

  private @Nullable Ranges limited;
  private final Limits limits;
  private final Budget budget;
  private final DieFaults dieFaults;

  /** Of a number, or of a pool's faces. */
  private final Range[] values;

  private final Range[] sizes;

  /** What a variable is set to, and what may have been added to it since. */
  private final Range[] starts;

  private final Range[] additions;

  /** For each variable, the loop in whose current pass it has surely been set. */
  private final int[] setIn;

  private int round;
  private boolean changed = true;
  private boolean endless;

  Ranges(Flat flat, Routines routines, Budget budget) {
    this(flat, routines, budget, Double.POSITIVE_INFINITY);
  }

  private Ranges(Flat flat, Routines routines, Budget budget, double passes) {
    this.flat = flat;
    this.passes = passes;
    this.routines = routines;
    this.limits = routines.limits();
    this.budget = budget;
    this.dieFaults = new DieFaults(this, routines);
    int count = flat.names().variables();
    values = new Range[count];
    Arrays.fill(values, Range.NONE);
    sizes = values.clone();
    starts = values.clone();
    additions = new Range[count];
    setIn = new int[count];
    for (Expr.Load parameter : flat.parameters()) {
      if (parameter != null) {
        values[parameter.slot()] = Range.any(parameter.type());
        starts[parameter.slot()] = values[parameter.slot()];
        sizes[parameter.slot()] = Range.of(0, limits.dice());
      }
    }
    for (; changed; round++) {
      changed = false;
      Arrays.fill(additions, Range.ZERO);
      visit(flat.steps(), 0);
    }
  }

  /**
   * The bounds in trials that keep to the limit on passes. They may say whether a number overflows
   * and how much a cut-off can matter, but never which values are impossible.
   */
  Ranges limited() {
    if (limited == null) {
      limited =
          Double.isFinite(passes)
              ? this
              : new Ranges(flat, routines, budget, (double) limits.passes());
    }
    return limited;
  }

  private Range result(Routine routine) {
    Routines.Summary summary = routines.summary(routine);
    endless |= summary.ranges().endless;
    Ranges callee = Double.isFinite(passes) ? summary.ranges().limited() : summary.ranges();
    return callee.of(summary.flat().results().get(0));
  }

  Range of(Expr.Atom atom) {
    if (atom instanceof Expr.Const constant) {
      return Range.of((double) constant.value(), (double) constant.value());
    }
    return values[((Expr.Load) atom).slot()];
  }

  private Range size(Expr.Atom pool) {
    return pool instanceof Expr.Load load ? sizes[load.slot()] : Range.ZERO;
  }

  private Range faces(Expr.Atom pool) {
    return pool instanceof Expr.Load ? of(pool) : Range.NONE;
  }

  /** Whether some loop or explosion has no bound. */
  boolean isEndless() {
    return endless;
  }

  private void visit(List<Step> steps, int loop) {
    List<Expr.Load> setHere = new ArrayList<>();
    for (Step step : steps) {
      budget.spend(15);
      if (step instanceof Step.Binary binary && binary.increment() != null) {
        add(binary, loop);
        continue;
      }
      visit(step, loop);
      for (Expr.Load target : step.writes()) {
        if (setIn[target.slot()] != loop) {
          setIn[target.slot()] = loop;
          setHere.add(target);
        }
      }
    }
    for (Expr.Load target : setHere) {
      setIn[target.slot()] = 0;
    }
  }

  private void add(Step.Binary binary, int loop) {
    int variable = binary.target().slot();
    Range amount = of(Objects.requireNonNull(binary.increment()));
    amount = binary.op() == BinaryOp.ADD ? amount : amount.negated();
    double times = loop == 0 || setIn[variable] == loop ? 1 : passes;
    Range added = amount.apply(BinaryOp.MULTIPLY, Range.of(0, times)).or(Range.ZERO);
    additions[variable] = additions[variable].apply(BinaryOp.ADD, added);
    set(binary.target(), Range.NONE);
  }

  private void visit(Step step, int loop) {
    if (step instanceof Step.Copy copy) {
      boolean pool = copy.target().type() == Type.POOL;
      set(copy.target(), pool ? faces(copy.value()) : of(copy.value()));
      grow(sizes, copy.target(), pool ? size(copy.value()) : Range.NONE);
    } else if (step instanceof Step.Unary unary) {
      set(unary.target(), of(unary.operand()).apply(unary.op()));
    } else if (step instanceof Step.Binary binary) {
      set(binary.target(), result(binary));
    } else if (step instanceof Step.Call call) {
      set(call.target(), result(call.routine()));
    } else if (step instanceof Step.Read read) {
      Dice dice = dice(read);
      for (int at = 0; at < read.probes().size(); at++) {
        Probe probe = read.probes().get(at);
        Dice sieved = sieved(dice, probe);
        set(read.writes().get(at), reading(sieved, probe));
        grow(sizes, read.writes().get(at), sieved.size);
      }
    } else if (step instanceof Step.Block block && block.form() == Step.Form.LOOP) {
      endless |= round == 0 && Counter.of(block) == null;
      visit(block.body(), block.label());
    } else {
      for (List<Step> inner : step.inner()) {
        visit(inner, loop);
      }
    }
  }

  private Range result(Step.Binary binary) {
    Range result = of(binary.left()).apply(binary.op(), of(binary.right()));
    return binary.target().type() == Type.WHOLE ? result.apply(UnaryOp.FLOOR) : result;
  }

  private void set(Expr.Load target, Range value) {
    int variable = target.slot();
    starts[variable] = starts[variable].or(value);
    grow(values, target, starts[variable].apply(BinaryOp.ADD, additions[variable]));
  }

  private void grow(Range[] ranges, Expr.Load target, Range more) {
    Range old = ranges[target.slot()];
    if (old.covers(more)) {
      return;
    }
    Range both = old.or(more);
    if (round >= PATIENCE && !old.isNone()) {
      both =
          Range.of(
              both.low() < old.low() ? -widened(-both.low()) : old.low(),
              both.high() > old.high() ? widened(both.high()) : old.high(),
              both.denominator() == old.denominator() ? old.denominator() : 0);
    }
    ranges[target.slot()] = both;
    changed = true;
  }

  private static double widened(double bound) {
    return bound <= WIDE ? WIDE : Double.POSITIVE_INFINITY;
  }

  /** Bounds on a pool. */
  record Dice(Range faces, Range size) {}

  private Dice dice(Step.Read read) {
    Range faces = Range.NONE;
    Range size = Range.ZERO;
    for (Origin origin : read.origins()) {
      Dice own = dice(origin);
      faces = faces.or(own.faces);
      size = size.apply(BinaryOp.ADD, own.size);
    }
    return new Dice(faces, size);
  }

  private Range count(Expr.Atom count) {
    return of(count)
        .apply(BinaryOp.MAX, Range.ZERO)
        .apply(BinaryOp.MIN, Range.of(limits.dice(), limits.dice()));
  }

  private Dice dice(Origin origin) {
    if (origin instanceof Origin.Rolled rolled) {
      if (rolled.die() instanceof Die.Exploding die && !die.compound()) {
        return new Dice(
            faces(die.die()), count(rolled.count()).apply(BinaryOp.MULTIPLY, depth(die)));
      }
      return new Dice(faces(rolled.die()), count(rolled.count()));
    }
    if (origin instanceof Origin.Remaining rest) {
      return new Dice(faces(rest.die()), count(rest.count()));
    }
    if (origin instanceof Origin.Held held) {
      return new Dice(faces(held.pool()), size(held.pool()));
    }
    if (origin instanceof Origin.Fixed fixed) {
      return new Dice(of(fixed.face()), Range.of(1, 1));
    }
    if (origin instanceof Origin.Boosted boosted) {
      Range faces = faces(boosted.pool()).apply(BinaryOp.ADD, faces(boosted.extra()));
      return new Dice(faces, size(boosted.pool()));
    }
    if (origin instanceof Origin.Dealt dealt) {
      return new Dice(faces(dealt.deck()), count(dealt.count()));
    }
    Multiset dice = ((Origin.Listed) origin).dice();
    return new Dice(
        dice.faces() == 0
            ? Range.NONE
            : Range.of((double) dice.face(0), (double) dice.face(dice.faces() - 1)),
        Range.of((double) dice.size(), (double) dice.size()));
  }

  /** The dice that one exploding die may become. */
  private Range depth(Die.Exploding die) {
    Expr.Atom limit = die.limit();
    endless |= limit == null;
    double extra = limit == null ? passes : of(limit).high();
    return Range.of(1, 2 + Math.max(0, extra));
  }

  private Range faces(Die die) {
    if (die instanceof Die.Numbered numbered) {
      double sides = Math.max(1, Math.min((double) limits.sides(), of(numbered.sides()).high()));
      return Range.of((double) numbered.lowest(), numbered.lowest() + sides - 1);
    }
    if (die instanceof Die.Computed computed) {
      return result(((Expr.Call) computed.face()).routine());
    }
    if (die instanceof Die.Custom custom) {
      Range faces = Range.NONE;
      for (Die.Side side : custom.sides()) {
        faces = faces.or(faces(side.die()));
      }
      return faces;
    }
    if (die instanceof Die.Clamped clamped) {
      return faces(clamped.die())
          .apply(BinaryOp.MAX, of(new Expr.Const(clamped.least())))
          .apply(BinaryOp.MIN, of(new Expr.Const(clamped.most())));
    }
    if (die instanceof Die.Rerolled rerolled) {
      return faces(rerolled.die());
    }
    Die.Exploding exploding = (Die.Exploding) die;
    return faces(exploding.die()).apply(BinaryOp.MULTIPLY, depth(exploding));
  }

  private Dice sieved(Dice dice, Probe probe) {
    Range size = dice.size;
    for (Sieve sieve : probe.sieves()) {
      if (sieve instanceof Sieve.Keep keep) {
        Range count = of(keep.count()).apply(BinaryOp.MAX, Range.ZERO);
        size =
            keep.drop()
                ? size.apply(BinaryOp.SUBTRACT, count).apply(BinaryOp.MAX, Range.ZERO)
                : size.apply(BinaryOp.MIN, count);
      } else {
        size = size.isNone() ? size : size.or(Range.ZERO);
      }
    }
    return new Dice(dice.faces, size);
  }

  private static Range reading(Dice dice, Probe probe) {
    Range some = dice.size.or(Range.ZERO);
    Range faces = dice.faces.isNone() ? Range.ZERO : dice.faces;
    int copies = 1;
    for (int each : probe.faces().words().values()) {
      copies = Math.max(copies, each);
    }
    return switch (probe.fold()) {
      case LIST -> dice.faces;
      case SUM -> faces.apply(BinaryOp.MULTIPLY, probe.takesEveryFace() ? dice.size : some);
      case COUNT -> some.apply(BinaryOp.MULTIPLY, Range.of(copies, copies));
      case MOST_COMMON -> faces.or(Range.ZERO);
      case FULL_HOUSE -> Range.TRUTH;
      case GROUPS, LARGEST_SET, LONGEST_STRAIGHT -> some;
    };
  }

  /** Whether any of the steps, or of those inside them, may fail or never end. */
  boolean mayFail(List<Step> steps) {
    for (Step step : steps) {
      if (mayFail(step)) {
        return true;
      }
      for (List<Step> inner : step.inner()) {
        if (mayFail(inner)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether the step itself may fail or never end. */
  boolean mayFail(Step step) {
    return mayFailHere(step) && limited().mayFailHere(step);
  }

  private boolean mayFailHere(Step step) {
    if (step instanceof Step.Unary unary) {
      Range operand = of(unary.operand());
      return switch (unary.op()) {
        case NEGATE, ABS -> !operand.fits();
        case FLOOR, CEIL -> false;
        case WHOLE -> operand.denominator() != 1;
        case NO_ROW -> true;
      };
    }
    if (step instanceof Step.Binary binary) {
      return switch (binary.op()) {
        case ADD, SUBTRACT, MULTIPLY, POWER -> !result(binary).fits();
        case DIVIDE -> of(binary.right()).holdsZero() || !result(binary).fits();
        case FLOOR_DIVIDE, MOD ->
            !(binary.isWhole() && of(binary.right()).low() > 0)
                && (of(binary.right()).holdsZero()
                    || !of(binary.left()).apply(BinaryOp.DIVIDE, of(binary.right())).fits());
        default -> false;
      };
    }
    if (step instanceof Step.Check check) {
      Range value = of(check.value());
      return value.low() < (check.rule() == Step.Rule.GROUP_SIZE ? 1 : 0)
          || (check.rule() == Step.Rule.DICE && value.high() > limits.dice());
    }
    if (step instanceof Step.CheckCards check) {
      return of(check.wanted()).high() > of(check.left()).low();
    }
    if (step instanceof Step.Read read) {
      return originsMayFail(read) || sumMayOverflow(read);
    }
    if (step instanceof Step.Block block) {
      return block.form() == Step.Form.LOOP && Counter.of(block) == null;
    }
    return step instanceof Step.Call call && routines.summary(call.routine()).mayFail();
  }

  boolean sumMayOverflow(Step.Read read) {
    for (Probe probe : read.probes()) {
      if (probe.fold() == Probe.Fold.SUM) {
        if (mayOverflow(read, probe) && limited().mayOverflow(read, probe)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean mayOverflow(Step.Read read, Probe probe) {
    Dice dice = sieved(dice(read), probe);
    return dice.size.high() > 1 && !reading(dice, probe).fits();
  }

  /** Bounds on the dice that reach a probe's fold. */
  Dice reaching(Step.Read read, Probe probe) {
    return sieved(dice(read), probe);
  }

  boolean originsMayFail(Step.Read read) {
    for (Origin origin : read.origins()) {
      if ((origin instanceof Origin.Rolled rolled && dieFaults.mayFail(rolled.die()))
          || (origin instanceof Origin.Boosted boosted && dieFaults.mayFail(boosted.extra()))) {
        return true;
      }
    }
    return false;
  }
}
