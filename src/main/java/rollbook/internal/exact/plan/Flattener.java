package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.source.Span;

/** Turns statements and numbers into steps. Pools are left to {@link PoolFlattener}. */
final class Flattener {
  private final Routines routines;
  private final Budget budget;
  private final PoolFlattener pools;
  private final IdentityHashMap<Routine, Integer> inlinings = new IdentityHashMap<>();
  final Names names = new Names();
  Scope scope;
  private List<Step> steps = new ArrayList<>();

  Flattener(List<Type> slots, List<Deck> decks, Routines routines, Budget budget) {
    this.routines = routines;
    this.budget = budget;
    this.scope = new Scope(slots, names);
    this.pools = new PoolFlattener(this, decks, routines);
  }

  void emit(Step step) {
    budget.spend(40);
    budget.hold(400);
    steps.add(step);
  }

  /** The steps since the last call. */
  List<Step> take() {
    List<Step> taken = steps;
    steps = new ArrayList<>();
    return taken;
  }

  /** Flattens the body of the current frame. */
  void body(List<Stmt> statements, Step.Form form) {
    List<Step> inside = block(statements);
    scope.known.keySet().removeAll(scope.setAfterStop);
    emit(new Step.Block(scope.label, form, inside, null));
  }

  void fillDecks() {
    pools.fillDecks();
  }

  private List<Step> block(List<Stmt> statements) {
    List<Step> outer = take();
    for (Stmt statement : Fusion.fuse(statements)) {
      statement(statement);
      if (statement instanceof Stmt.Break || statement instanceof Stmt.Stop) {
        break;
      }
    }
    List<Step> inside = steps;
    steps = outer;
    return inside;
  }

  private void statement(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      assign(assign.slot(), assign.value());
    } else if (statement instanceof Stmt.If branch) {
      Expr.Atom condition = value(branch.condition());
      if (condition instanceof Expr.Const constant) {
        steps.addAll(block(constant.value() != 0 ? branch.then() : branch.otherwise()));
        return;
      }
      scope.depth++;
      emit(new Step.If(condition, block(branch.then()), block(branch.otherwise())));
      scope.depth--;
    } else if (statement instanceof Stmt.Loop loop) {
      int outer = scope.loop;
      scope.loop = names.label();
      scope.forget(loop.body());
      scope.depth++;
      emit(new Step.Block(scope.loop, Step.Form.LOOP, block(loop.body()), loop.span()));
      scope.depth--;
      scope.loop = outer;
    } else if (statement instanceof Stmt.Break) {
      emit(new Step.Exit(scope.loop));
    } else if (statement instanceof Stmt.Stop) {
      scope.mayHaveStopped = true;
      emit(new Step.Exit(scope.label));
    } else if (statement instanceof Stmt.Draw draw) {
      pools.draw(draw);
    } else if (statement instanceof Stmt.Shuffle shuffle) {
      pools.fill(shuffle.deck());
    }
  }

  private void assign(int slot, Expr value) {
    Expr.Load target = scope.target(slot);
    int start = steps.size();
    into(target, value);
    scope.hold(slot, target);
    Step last = steps.size() > start ? steps.get(steps.size() - 1) : null;
    boolean constant = last instanceof Step.Copy copy && copy.value() instanceof Expr.Const;
    scope.set(slot, constant && last != null ? (Expr.Const) last.reads().get(0) : null);
  }

  /** Stores an expression; nothing sets the target before its old value has been read. */
  void into(Expr.Load target, Expr expression) {
    if (expression instanceof Expr.Choose choose) {
      choose(target, choose);
    } else if (expression instanceof Expr.Let let) {
      Expr.Atom outer = bind(let);
      into(target, let.body());
      unbind(let, outer);
    } else if (expression instanceof Expr.Pool && target.type() == Type.POOL) {
      pools.into(target, expression);
    } else if (expression instanceof Expr.Binary binary && binary.type() == target.type()) {
      sumInto(target, binary);
    } else {
      emit(new Step.Copy(target, value(expression)));
    }
  }

  /** Makes {@code x = x + a - b} two additions to x, which is what marks x as a counter. */
  private void sumInto(Expr.Load target, Expr.Binary binary) {
    int start = steps.size();
    Expr.Atom result = value(binary);
    int last = steps.size() - 1;
    if (last < start
        || !(steps.get(last) instanceof Step.Binary made)
        || !Usage.same(result, made.target())) {
      emit(new Step.Copy(target, result));
      return;
    }
    steps.set(last, new Step.Binary(target, made.op(), made.left(), made.right(), made.span()));
    Expr first = binary;
    while (first instanceof Expr.Binary part) {
      first = part.left();
    }
    if (!(first instanceof Expr.Load load && Usage.same(scope.value(load.slot()), target))) {
      return;
    }
    List<Integer> chain = new ArrayList<>();
    Expr.Atom link = target;
    for (int at = last; at >= start; at--) {
      if (steps.get(at) instanceof Step.Binary part
          && Usage.same(link, part.target())
          && (at == last || !Usage.same(link, target))
          && (part.op() == BinaryOp.ADD || part.op() == BinaryOp.SUBTRACT)
          && part.target().type() == target.type()
          && !Usage.same(part.right(), target)) {
        chain.add(at);
        link = part.left();
      } else if (!Usage.same(link, target) && touches(steps.get(at), target, link)) {
        return;
      }
    }
    for (int at = 0; at < chain.size() && Usage.same(link, target); at++) {
      Step.Binary part = (Step.Binary) steps.get(chain.get(at));
      steps.set(
          chain.get(at), new Step.Binary(target, part.op(), target, part.right(), part.span()));
    }
  }

  private static boolean touches(Step step, Expr.Load target, Expr.Atom link) {
    BitSet reads = new Usage(step).reads();
    return reads.get(target.slot()) || !(link instanceof Expr.Load load) || reads.get(load.slot());
  }

  Expr.@Nullable Atom bind(Expr.Let let) {
    return scope.known.put(let.slot(), value(let.value()));
  }

  void unbind(Expr.Let let, Expr.@Nullable Atom outer) {
    if (outer == null) {
      scope.known.remove(let.slot());
    } else {
      scope.known.put(let.slot(), outer);
    }
  }

  private static BinaryOp opposite(BinaryOp comparison) {
    return switch (comparison) {
      case EQUAL -> BinaryOp.NOT_EQUAL;
      case NOT_EQUAL -> BinaryOp.EQUAL;
      case LESS -> BinaryOp.AT_LEAST;
      case AT_MOST -> BinaryOp.MORE;
      case MORE -> BinaryOp.AT_MOST;
      default -> BinaryOp.LESS;
    };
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
    List<Step> outer = take();
    into(target, choose.then());
    List<Step> then = take();
    into(target, choose.otherwise());
    Step branch = new Step.If(condition, then, steps);
    steps = outer;
    emit(branch);
  }

  /** Evaluates an expression, and gives the operand that holds its value. */
  Expr.Atom value(Expr expression) {
    if (expression instanceof Expr.Const constant) {
      return constant;
    }
    if (expression instanceof Expr.Load load) {
      return scope.value(load.slot());
    }
    if (expression instanceof Expr.Binary binary) {
      Expr.Atom left = value(binary.left());
      return binary(binary.op(), left, value(binary.right()), binary.type(), binary.span());
    }
    if (expression instanceof Expr.Measure measure) {
      return pools.measure(measure);
    }
    if (expression instanceof Expr.Call call) {
      return call(call);
    }
    Expr.Load target = names.variable(expression.type());
    if (expression instanceof Expr.Unary unary) {
      emit(new Step.Unary(target, unary.op(), value(unary.operand()), unary.span()));
    } else {
      into(target, expression);
    }
    return target;
  }

  Expr.Atom binary(BinaryOp op, Expr.Atom left, Expr.Atom right, Type type, Span span) {
    if (type == Type.WHOLE
        && left instanceof Expr.Const first
        && right instanceof Expr.Const second
        && op != BinaryOp.DIVIDE) {
      Expr.Const folded = fold(op, first, second, span);
      if (folded != null) {
        return folded;
      }
    }
    Expr.Load target = names.variable(type);
    emit(new Step.Binary(target, op, left, right, span));
    return target;
  }

  /** Null where it fails, which is a fault only if a trial gets there. */
  private static Expr.@Nullable Const fold(
      BinaryOp op, Expr.Const left, Expr.Const right, Span span) {
    try {
      return new Expr.Const(op.apply(left.value(), right.value(), span));
    } catch (Fault fault) {
      return null;
    }
  }

  private Expr.Atom call(Expr.Call call) {
    Routine routine = call.routine();
    List<Expr.Atom> arguments = new ArrayList<>();
    boolean passesPool = routine.result() == Type.POOL;
    for (Expr argument : call.arguments()) {
      arguments.add(value(argument));
      passesPool |= argument.type() == Type.POOL;
    }
    int before = inlinings.getOrDefault(routine, 0);
    if (!passesPool && !routines.suitsInlining(routine, arguments.size(), before)) {
      Expr.Load target = names.variable(routine.result());
      emit(new Step.Call(target, routines.named(routine, arguments.size()), arguments));
      return target;
    }
    inlinings.put(routine, before + 1);
    Scope caller = scope;
    scope = new Scope(routine.slots(), names);
    for (int slot = 0; slot < arguments.size(); slot++) {
      emit(new Step.Copy(scope.variable(slot), arguments.get(slot)));
      scope.set(slot, arguments.get(slot) instanceof Expr.Const constant ? constant : null);
    }
    int start = steps.size();
    body(routine.body(), Step.Form.APART);
    Expr.Load result = scope.variable(routine.resultSlot());
    steps.addAll(start, scope.starts(arguments.size(), routine.slots().size()));
    scope = caller;
    return result;
  }
}
