package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import rollbook.internal.core.ConstantFolder;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/**
 * Takes chosen parts out of expressions and makes statements of them, keeping the order of
 * evaluation. A call becomes a copy of its routine's body.
 */
final class Linearizer {
  /** What becomes of one node. */
  enum Treatment {
    /** Nothing, unless it is for the sake of its operands. */
    LEAVE,
    /** It is assigned to a slot as it stands. */
    ISOLATE,
    /** Its operands are taken out first, and it is then assigned to a slot. */
    SPLIT,
    INLINE
  }

  private final SlotTable slots;
  private final Map<Routine, List<Shown>> names;
  private final Function<Expr, Treatment> treatment;

  Linearizer(
      SlotTable slots, Map<Routine, List<Shown>> names, Function<Expr, Treatment> treatment) {
    this.slots = slots;
    this.names = names;
    this.treatment = treatment;
  }

  List<Stmt> block(List<Stmt> block) {
    return block(block, slot -> false);
  }

  /** Likewise, but what is assigned to one of the given slots stays whole. */
  List<Stmt> block(List<Stmt> block, IntPredicate whole) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Assign assign && whole.test(assign.slot())) {
        out.add(new Stmt.Assign(assign.slot(), assign.value()));
      } else {
        // A choice's options are settled before it is made.
        boolean settle = stmt instanceof Stmt.Choice;
        Stmt rest =
            Statements.map(
                stmt,
                e -> settle ? atom(e, out) : rest(e, out),
                slot -> slot,
                inner -> block(inner, whole));
        out.add(rest);
      }
    }
    return out;
  }

  private boolean isLeft(Expr expr) {
    return !Effects.holds(expr, part -> treatment.apply(part) != Treatment.LEAVE);
  }

  /** What remains of the expression once statements have done the parts that are taken out. */
  private Expr rest(Expr expr, List<Stmt> out) {
    if (isLeft(expr)) {
      return expr;
    }
    return switch (treatment.apply(expr)) {
      case ISOLATE -> stored(expr, out);
      case SPLIT -> stored(split(expr, out), out);
      case INLINE -> inline((Expr.Call) expr, out);
      case LEAVE -> around(expr, out);
    };
  }

  private Expr around(Expr expr, List<Stmt> out) {
    if (expr instanceof Expr.Let let) {
      Expr value = rest(let.value(), out);
      out.add(new Stmt.Assign(let.slot(), value));
      return rest(let.body(), out);
    } else if (expr instanceof Expr.Choose choose) {
      Expr condition = rest(choose.condition(), out);
      int slot = slots.add(choose.type()).slot();
      out.add(
          new Stmt.If(
              condition,
              block(List.of(new Stmt.Assign(slot, choose.then()))),
              block(List.of(new Stmt.Assign(slot, choose.otherwise())))));
      return slots.load(slot);
    }
    return split(expr, out);
  }

  private Expr split(Expr expr, List<Stmt> out) {
    // What stands in a die is evaluated anew for each roll of it, so it stays there.
    boolean[] inDie = {false};
    boolean hasDie =
        expr instanceof Expr.Dice || expr instanceof Expr.Reroll || expr instanceof Expr.Explode;
    return ExprRewriter.map(
        expr,
        operand -> {
          Expr changed = inDie[0] ? operand : atom(operand, out);
          inDie[0] = hasDie;
          return changed;
        });
  }

  private Expr atom(Expr expr, List<Stmt> out) {
    Expr rest = rest(expr, out);
    return rest instanceof Expr.Atom || ConstantFolder.valueOf(rest) != null
        ? rest
        : stored(rest, out);
  }

  private Expr.Load stored(Expr value, List<Stmt> out) {
    Expr.Load slot = slots.add(value.type());
    if (value instanceof Expr.Measure measure) {
      slots.describe(slot.slot(), measure.span().text(), Shown.Style.NUMBER);
    }
    out.add(new Stmt.Assign(slot.slot(), value));
    return slot;
  }

  private Expr inline(Expr.Call call, List<Stmt> out) {
    Routine routine = call.routine();
    int base = slots.addFrame(routine.slots(), names.getOrDefault(routine, List.of()));
    List<Stmt> steps = new ArrayList<>();
    for (int slot = 0; slot < routine.slots().size(); slot++) {
      Expr blank =
          routine.slots().get(slot) == Type.POOL
              ? new Expr.Join(List.of(), call.span())
              : new Expr.Const(0);
      steps.add(
          new Stmt.Assign(
              base + slot, slot < call.arguments().size() ? call.arguments().get(slot) : blank));
    }
    steps.addAll(withoutStops(shifted(routine.body(), base), call.span()));
    out.addAll(block(steps));
    slots.describe(base + routine.resultSlot(), call.span().text(), Shown.Style.NUMBER);
    return slots.load(base + routine.resultSlot());
  }

  private List<Stmt> shifted(List<Stmt> block, int base) {
    UnaryOperator<Expr> shift =
        e -> Effects.substitute(e, load -> slots.load(load.slot() + base), slot -> slot + base);
    return block.stream()
        .map(
            stmt -> Statements.map(stmt, shift, slot -> slot + base, inner -> shifted(inner, base)))
        .toList();
  }

  /**
   * The body as a loop of one pass, in which a stop breaks out of every loop that it is in. Every
   * break sets the flag that tells the two apart, so that flag is no part of any state.
   */
  List<Stmt> withoutStops(List<Stmt> body, Span span) {
    Expr.Load stopped = slots.add(Type.WHOLE);
    List<Stmt> once =
        Statements.replace(
            body,
            stmt -> {
              if (stmt instanceof Stmt.Stop || stmt instanceof Stmt.Break) {
                return List.of(
                    new Stmt.Assign(
                        stopped.slot(), new Expr.Const(stmt instanceof Stmt.Stop ? 1 : 0)),
                    new Stmt.Break());
              }
              return stmt instanceof Stmt.Loop
                  ? List.of(stmt, new Stmt.If(stopped, List.of(new Stmt.Break()), List.of()))
                  : List.of(stmt);
            });
    once.add(new Stmt.Break());
    return List.of(new Stmt.Loop(once, span));
  }
}
