package rollbook.internal.exact.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.ConstantFolder;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.exact.pool.Origin;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/** Turns expressions into steps, which would list every pool. */
final class ExpressionFlattener implements Expr.Visitor<DiceStream> {
  private static final Expr.Const ZERO = new Expr.Const(0);
  private static final Expr.Const ONE = new Expr.Const(1);

  private final Flattener out;
  private final RoutineTable routines;
  private final IdentityHashMap<Routine, Integer> inlinings = new IdentityHashMap<>();

  ExpressionFlattener(Flattener out, RoutineTable routines) {
    this.out = out;
    this.routines = routines;
  }

  /** Evaluates an expression, and gives the operand that holds its value. */
  Expr.Atom value(Expr expression) {
    DiceStream stream = expression.accept(this);
    return expression.type() == Type.POOL ? list(stream) : stream.origins().get(0).value();
  }

  Expr.Atom checked(Step.Rule rule, Expr number, Span span) {
    Expr.Atom value = value(number);
    out.emit(new Step.Check(rule, value, ZERO, null, span));
    return value;
  }

  /** The variable that holds a pool. */
  Expr.Atom list(DiceStream pool) {
    Origin first = pool.origins().get(0);
    boolean held =
        pool.sieves().isEmpty() && pool.origins().size() == 1 && first.form() == Origin.Form.HELD;
    return held ? first.value() : read(pool, Probe.LIST, first.span());
  }

  Expr.Atom read(DiceStream pool, Probe probe, Span span) {
    Expr.Load target = out.names.variable(probe.fold() == Probe.Fold.LIST ? Type.POOL : Type.WHOLE);
    out.emit(pool.read(target, probe, span));
    return target;
  }

  private DiceStream stream(Expr.Atom value) {
    return DiceStream.of(value, routines.anySpan());
  }

  /** Stores an expression; nothing sets the target before its old value has been read. */
  void into(Expr.Load target, Expr expression) {
    if (expression instanceof Expr.Choose choose) {
      choose(target, choose);
    } else if (expression instanceof Expr.Let let) {
      Expr.Atom outer = out.scope.known.put(let.slot(), value(let.value()));
      into(target, let.body());
      out.scope.known.compute(let.slot(), (slot, bound) -> outer);
    } else if (expression instanceof Expr.Binary binary && binary.type() == target.type()) {
      sumInto(target, binary);
    } else if (expression instanceof Expr.Pool) {
      // A copy would read every count at once, and so keep a large roll from being made in stages.
      DiceStream pool = expression.accept(this);
      Step.Read read = pool.read(target, Probe.LIST, pool.origins().get(0).span());
      out.emit(
          new DefUse(read).reads().get(target.slot()) ? new Step.Copy(target, list(pool)) : read);
    } else {
      out.emit(new Step.Copy(target, value(expression)));
    }
  }

  private DiceStream stored(Expr expression) {
    Expr.Load target = out.names.variable(expression.type());
    into(target, expression);
    return stream(target);
  }

  /** Makes {@code x = x + a - b} two additions to x, which is what marks x as a counter. */
  private void sumInto(Expr.Load target, Expr.Binary binary) {
    List<Step> steps = out.steps;
    int start = steps.size();
    Expr.Atom result = value(binary);
    int last = steps.size() - 1;
    if (last < start
        || !(steps.get(last) instanceof Step.Binary made)
        || !DefUse.same(result, made.target())) {
      out.emit(new Step.Copy(target, result));
      return;
    }
    steps.set(last, new Step.Binary(target, made.op(), made.left(), made.right(), made.span()));
    Expr first = binary;
    while (first instanceof Expr.Binary part) {
      first = part.left();
    }
    if (!(first instanceof Expr.Load load && DefUse.same(out.scope.value(load.slot()), target))) {
      return;
    }
    List<Integer> chain = new ArrayList<>();
    Expr.Atom link = target;
    for (int at = last; at >= start; at--) {
      if (steps.get(at) instanceof Step.Binary part
          && DefUse.same(link, part.target())
          && (at == last || !DefUse.same(link, target))
          && (part.op() == BinaryOp.ADD || part.op() == BinaryOp.SUBTRACT)
          && part.target().type() == target.type()
          && !DefUse.same(part.right(), target)) {
        chain.add(at);
        link = part.left();
      } else if (!DefUse.same(link, target) && touches(steps.get(at), target, link)) {
        return;
      }
    }
    for (int at = 0; at < chain.size() && DefUse.same(link, target); at++) {
      Step.Binary part = (Step.Binary) steps.get(chain.get(at));
      steps.set(
          chain.get(at), new Step.Binary(target, part.op(), target, part.right(), part.span()));
    }
  }

  private static boolean touches(Step step, Expr.Load target, Expr.Atom link) {
    BitSet reads = new DefUse(step).reads();
    return reads.get(target.slot()) || !(link instanceof Expr.Load load) || reads.get(load.slot());
  }

  private void choose(Expr.Load target, Expr.Choose choose) {
    if (choose.condition() instanceof Expr.Binary test
        && test.op().isComparison()
        && choose.then() instanceof Expr.Const then
        && then.value() == 0
        && choose.otherwise() instanceof Expr.Const otherwise
        && otherwise.value() == 1) {
      into(
          target,
          new Expr.Binary(opposite(test.op()), test.left(), test.right(), Type.WHOLE, test.span()));
      return;
    }
    Expr.Atom condition = value(choose.condition());
    if (condition instanceof Expr.Const constant) {
      into(target, constant.value() != 0 ? choose.then() : choose.otherwise());
      return;
    }
    List<Step> outer = out.take();
    into(target, choose.then());
    List<Step> then = out.take();
    into(target, choose.otherwise());
    Step branch = new Step.If(condition, then, out.steps);
    out.steps = outer;
    out.emit(branch);
  }

  private static BinaryOp opposite(BinaryOp test) {
    if (test.holds(-1) == test.holds(1)) {
      return test.holds(0) ? BinaryOp.NOT_EQUAL : BinaryOp.EQUAL;
    } else if (test.holds(1)) {
      return test.holds(0) ? BinaryOp.LESS : BinaryOp.AT_MOST;
    }
    return test.holds(0) ? BinaryOp.MORE : BinaryOp.AT_LEAST;
  }

  Expr.Atom binary(BinaryOp op, Expr.Atom left, Expr.Atom right, Type type, Span span) {
    if (type == Type.WHOLE
        && ConstantFolder.fold(new Expr.Binary(op, left, right, type, span))
            instanceof Expr.Const folded) {
      return folded;
    }
    Expr.Load target = out.names.variable(type);
    out.emit(new Step.Binary(target, op, left, right, span));
    return target;
  }

  @Override
  public DiceStream visitConst(Expr.Const constant) {
    return stream(constant);
  }

  @Override
  public DiceStream visitLoad(Expr.Load load) {
    return stream(out.scope.value(load.slot()));
  }

  @Override
  public DiceStream visitLet(Expr.Let let) {
    return stored(let);
  }

  @Override
  public DiceStream visitChoose(Expr.Choose choose) {
    return stored(choose);
  }

  @Override
  public DiceStream visitUnary(Expr.Unary unary) {
    Expr.Load target = out.names.variable(unary.type());
    out.emit(new Step.Unary(target, unary.op(), value(unary.operand()), unary.span()));
    return stream(target);
  }

  /** A long sum leans to the left, so that side is followed without recursion. */
  @Override
  public DiceStream visitBinary(Expr.Binary binary) {
    Deque<Expr.Binary> waiting = new ArrayDeque<>();
    Expr first = binary;
    for (; first instanceof Expr.Binary part; first = part.left()) {
      waiting.push(part);
    }
    Expr.Atom result = value(first);
    for (Expr.Binary part : waiting) {
      result = binary(part.op(), result, value(part.right()), part.type(), part.span());
    }
    return stream(result);
  }

  @Override
  public DiceStream visitCall(Expr.Call call) {
    Routine routine = call.routine();
    List<Expr.Atom> arguments = new ArrayList<>();
    boolean passesPool = routine.result() == Type.POOL;
    for (Expr argument : call.arguments()) {
      arguments.add(value(argument));
      passesPool |= argument.type() == Type.POOL;
    }
    int before = inlinings.getOrDefault(routine, 0);
    if (!passesPool && !routines.suitsInlining(routine, arguments.size(), before)) {
      Expr.Load target = out.names.variable(routine.result());
      out.emit(new Step.Call(target, routines.named(routine, arguments.size()), arguments));
      return stream(target);
    }
    inlinings.put(routine, before + 1);
    SlotMap caller = out.scope;
    SlotMap callee = new SlotMap(routine.slots(), out.names);
    out.scope = callee;
    for (int slot = 0; slot < arguments.size(); slot++) {
      out.emit(new Step.Copy(callee.variable(slot), arguments.get(slot)));
      callee.set(slot, arguments.get(slot));
    }
    int start = out.steps.size();
    out.body(routine.body(), Step.Form.APART);
    Expr.Load result = callee.variable(routine.resultSlot());
    out.steps.addAll(start, callee.starts(arguments.size(), routine.slots().size()));
    out.scope = caller;
    return stream(result);
  }

  @Override
  public DiceStream visitMeasure(Expr.Measure measure) {
    return stream(
        measure
            .reading()
            .accept(new ReadingFlattener(this, measure.pool().accept(this), measure.span())));
  }

  @Override
  public DiceStream visitPairOff(Expr.PairOff pairing) {
    Sieve.Op op =
        pairing.test().holds(1)
            ? Sieve.Op.WINS
            : pairing.test().holds(0) ? Sieve.Op.TIES : Sieve.Op.LOSSES;
    DiceStream pairs = stream(value(pairing.pool())).then(Sieve.with(op, value(pairing.other())));
    return stream(read(pairs, Probe.of(Probe.Fold.COUNT), routines.anySpan()));
  }

  @Override
  public DiceStream visitDice(Expr.Dice dice) {
    Expr.Atom count = checked(Step.Rule.DICE, dice.count(), dice.span());
    return DiceStream.of(Origin.rolled(count, die(dice.die()), dice.span()));
  }

  @Override
  public DiceStream visitJoin(Expr.Join join) {
    List<Origin> origins = new ArrayList<>();
    for (Expr part : join.parts()) {
      DiceStream dice = part.accept(this);
      for (Origin origin : (dice.sieves().isEmpty() ? dice : stream(list(dice))).origins()) {
        origins.add(
            origin.isKnown() ? Origin.of(origin.form(), origin.value(), join.span()) : origin);
      }
    }
    return origins.isEmpty()
        ? DiceStream.of(Origin.of(Origin.Form.HELD, ZERO, join.span()))
        : new DiceStream(origins, List.of());
  }

  @Override
  public DiceStream visitFilter(Expr.Filter filter) {
    return filter.pool().accept(this).then(Sieve.only(faces(filter.faces())));
  }

  @Override
  public DiceStream visitKeep(Expr.Keep keep) {
    DiceStream pool = keep.pool().accept(this);
    return pool.then(
        Sieve.keep(keep.end(), checked(Step.Rule.KEPT, keep.count(), keep.span()), keep.drop()));
  }

  @Override
  public DiceStream visitDistinct(Expr.Distinct distinct) {
    return distinct.pool().accept(this).then(Sieve.of(Sieve.Op.DISTINCT));
  }

  @Override
  public DiceStream visitSingles(Expr.Singles singles) {
    return singles
        .pool()
        .accept(this)
        .then(Sieve.of(singles.drop() ? Sieve.Op.MATCHED : Sieve.Op.SINGLES));
  }

  @Override
  public DiceStream visitSetSizes(Expr.SetSizes sizes) {
    return sizes.pool().accept(this).then(Sieve.of(Sieve.Op.SET_SIZES));
  }

  @Override
  public DiceStream visitWithout(Expr.Without without) {
    return stream(value(without.pool())).then(Sieve.with(Sieve.Op.WITHOUT, value(without.other())));
  }

  @Override
  public DiceStream visitReroll(Expr.Reroll reroll) {
    Span span = reroll.span();
    Expr pool = out.scope.bind(value(reroll.pool()));
    Expr count = new Expr.Measure(reroll.selection().of(pool, span), Reading.SIZE, span);
    Expr kept = reroll.selection().others().of(pool, span);
    return visitJoin(new Expr.Join(List.of(kept, new Expr.Dice(count, reroll.die(), span)), span));
  }

  @Override
  public DiceStream visitExplode(Expr.Explode explode) {
    Span span = explode.span();
    DiceStream pool = stream(value(explode.pool()));
    Die.Exploding die = (Die.Exploding) die(explode.die());
    DiceStream going = pool.then(Sieve.only(die.faces()));
    if (die.compound()) {
      Origin others = stream(list(pool.then(Sieve.only(die.faces().negate())))).origins().get(0);
      return new DiceStream(List.of(others, Origin.compounded(list(going), die, span)), List.of());
    }
    Expr.Atom count = read(going, Probe.of(Probe.Fold.COUNT), span);
    if (die.limit() != null) {
      Expr.Atom limit = binary(BinaryOp.MAX, die.limit(), ZERO, Type.WHOLE, span);
      count =
          binary(
              BinaryOp.MULTIPLY,
              count,
              binary(BinaryOp.MIN, limit, ONE, Type.WHOLE, span),
              Type.WHOLE,
              span);
      die =
          new Die.Exploding(
              die.die(),
              die.faces(),
              false,
              binary(BinaryOp.SUBTRACT, limit, ONE, Type.WHOLE, span));
    }
    return new DiceStream(
        List.of(pool.origins().get(0), Origin.rolled(count, die, span)), List.of());
  }

  Faces faces(Faces faces) {
    return ((Expr.Filter) ExprRewriter.map(new Expr.Filter(ZERO, faces), this::value)).faces();
  }

  /** The die on the plan's variables. What is not an atom in it is a computed face. */
  private Die die(Die die) {
    Expr.Dice dice = new Expr.Dice(ZERO, die, routines.anySpan());
    return ((Expr.Dice)
            ExprRewriter.map(
                dice,
                part -> part instanceof Expr.Atom ? value(part) : routines.face(part, out.scope)))
        .die();
  }
}
