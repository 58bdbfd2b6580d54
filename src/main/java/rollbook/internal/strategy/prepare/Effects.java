package rollbook.internal.strategy.prepare;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;

/** What an expression reads, and whether it rolls or chooses. */
public final class Effects {
  private final Map<Routine, Boolean> rolling = new HashMap<>();
  private final Map<Routine, Boolean> choosing = new HashMap<>();

  /** The slots that it reads from its frame. */
  public static BitSet reads(Expr expr) {
    BitSet reads = new BitSet();
    if (expr instanceof Expr.Load load) {
      reads.set(load.slot());
    }
    ExprRewriter.operands(expr).forEach(operand -> reads.or(reads(operand)));
    if (expr instanceof Expr.Let let) {
      reads.clear(let.slot());
    }
    return reads;
  }

  static BitSet reads(Stmt stmt) {
    BitSet reads = new BitSet();
    Statements.expressions(stmt).forEach(expr -> reads.or(reads(expr)));
    return reads;
  }

  /** Whether the expression or anything inside it passes the test. */
  static boolean holds(Expr expr, Predicate<Expr> test) {
    return test.test(expr)
        || ExprRewriter.operands(expr).stream().anyMatch(operand -> holds(operand, test));
  }

  /** The expression with each load, and each slot that it binds, replaced. */
  public static Expr substitute(Expr expr, Function<Expr.Load, Expr> load, IntUnaryOperator bound) {
    if (expr instanceof Expr.Load slot) {
      return load.apply(slot);
    }
    Expr changed = ExprRewriter.map(expr, operand -> substitute(operand, load, bound));
    return changed instanceof Expr.Let let
        ? new Expr.Let(bound.applyAsInt(let.slot()), let.value(), let.body())
        : changed;
  }

  /** Whether this very node rolls dice. */
  boolean rolls(Expr expr) {
    return expr instanceof Expr.Call call
        ? has(call.routine(), rolling, stmt -> false, this::rolls)
        : expr instanceof Expr.Dice || expr instanceof Expr.Reroll || expr instanceof Expr.Explode;
  }

  /** Whether this very node is a call that may come to a choice. */
  boolean chooses(Expr expr) {
    return expr instanceof Expr.Call call
        && has(call.routine(), choosing, stmt -> stmt instanceof Stmt.Choice, this::chooses);
  }

  private static boolean has(
      Routine routine, Map<Routine, Boolean> known, Predicate<Stmt> step, Predicate<Expr> node) {
    Boolean found = known.get(routine);
    if (found == null) {
      found =
          Statements.all(routine.body()).stream()
              .anyMatch(
                  stmt ->
                      step.test(stmt)
                          || Statements.expressions(stmt).stream().anyMatch(e -> holds(e, node)));
      known.put(routine, found);
    }
    return found;
  }
}
