package rollbook.internal.exact.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;

/**
 * Writes out the few passes of a counted loop that reads a pool rolled before it, since a pool that
 * a loop reads has to be listed.
 */
final class LoopUnroller {
  private static final int MOST_PASSES = 6;
  private static final int MOST_STATEMENTS = 12;

  private final BitSet poolsRead = new BitSet();
  private final BitSet written = new BitSet();
  private int statements;

  private LoopUnroller() {}

  static List<Stmt> unroll(List<Stmt> statements) {
    List<Stmt> unrolled = new ArrayList<>();
    for (int at = 0; at < statements.size(); at++) {
      List<Stmt> passes =
          at > 0
                  && statements.get(at) instanceof Stmt.Loop loop
                  && statements.get(at - 1) instanceof Stmt.Assign start
              ? new LoopUnroller().passes(start, loop.body())
              : List.of();
      unrolled.addAll(passes.isEmpty() ? statements.subList(at, at + 1) : passes);
    }
    return unrolled;
  }

  /** None unless the loop ends each pass by testing its counter against a constant and adding 1. */
  private List<Stmt> passes(Stmt.Assign start, List<Stmt> body) {
    int own = body.size() - 2;
    Expr.Load counter = new Expr.Load(start.slot(), Type.WHOLE);
    if (!(own > 0
        && start.value() instanceof Expr.Const first
        && body.get(own) instanceof Stmt.If test
        && test.then().size() == 1
        && test.then().get(0) instanceof Stmt.Break
        && test.otherwise().isEmpty()
        && body.get(own + 1) instanceof Stmt.Assign step
        && step.slot() == start.slot()
        && operand(step.value(), BinaryOp.ADD, counter) == 1
        && isPlain(body.subList(0, own))
        && !written.get(start.slot()))) {
      return List.of();
    }
    long last = operand(test.condition(), BinaryOp.AT_LEAST, counter);
    poolsRead.andNot(written);
    if (poolsRead.isEmpty()
        || first.value() < 0
        || last < first.value()
        || last - first.value() >= MOST_PASSES) {
      return List.of();
    }
    List<Stmt> passes = new ArrayList<>();
    for (long pass = 0; pass <= last - first.value(); pass++) {
      passes.add(new Stmt.Assign(start.slot(), new Expr.Const(first.value() + pass)));
      passes.addAll(body.subList(0, own));
    }
    return passes;
  }

  /** The constant that the operator takes with the counter; -1 for any other expression. */
  private static long operand(Expr expression, BinaryOp op, Expr.Load counter) {
    return expression instanceof Expr.Binary binary
            && binary.op() == op
            && binary.left() instanceof Expr.Load left
            && DefUse.same(left, counter)
            && binary.right() instanceof Expr.Const constant
        ? constant.value()
        : -1;
  }

  /** Whether they are a few assignments and branches and nothing else; it notes what they use. */
  private boolean isPlain(List<Stmt> body) {
    for (Stmt statement : body) {
      if (statement instanceof Stmt.Assign assign) {
        written.set(assign.slot());
        note(assign.value());
      } else if (statement instanceof Stmt.If branch
          && isPlain(branch.then())
          && isPlain(branch.otherwise())) {
        note(branch.condition());
      } else {
        return false;
      }
    }
    statements += body.size();
    return statements <= MOST_STATEMENTS;
  }

  private void note(Expr expression) {
    Deque<Expr> waiting = new ArrayDeque<>(List.of(expression));
    while (!waiting.isEmpty()) {
      Expr next = waiting.pop();
      if (next instanceof Expr.Load load && load.type() == Type.POOL) {
        poolsRead.set(load.slot());
      }
      waiting.addAll(ExprRewriter.operands(next));
    }
  }
}
