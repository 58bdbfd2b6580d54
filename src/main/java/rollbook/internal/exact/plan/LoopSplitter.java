package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;

/**
 * Makes each turn in a pass a pass of its own, where turns change different variables. A state of
 * the chain then has the ways on of one turn, and not their product.
 */
record LoopSplitter(NameSupply names, Liveness liveness) {
  static FlatProgram split(FlatProgram flat, Budget budget) {
    return flat.with(
        new LoopSplitter(flat.names(), new Liveness(flat, budget)).rewrite(flat.steps()));
  }

  private List<Step> rewrite(List<Step> steps) {
    List<Step> rewritten = new ArrayList<>();
    for (Step step : steps) {
      List<List<Step>> turns =
          step.isLoop() && LoopCounter.of((Step.Block) step) == null
              ? turns((Step.Block) step)
              : List.of();
      if (turns.size() < 2) {
        rewritten.add(step.around(this::rewrite));
        continue;
      }
      Step.Block loop = (Step.Block) step;
      Expr.Load turn = names.variable(Type.WHOLE);
      List<Step> body = List.of();
      for (int at = turns.size() - 1; at >= 0; at--) {
        List<Step> own = rewrite(turns.get(at));
        own.add(new Step.Copy(turn, new Expr.Const((at + 1) % turns.size())));
        Expr.Load test = names.variable(Type.WHOLE);
        Step compare =
            new Step.Binary(
                test,
                BinaryOp.EQUAL,
                turn,
                new Expr.Const(at),
                Objects.requireNonNull(loop.span()));
        body = body.isEmpty() ? own : List.of(compare, new Step.If(test, own, body));
      }
      rewritten.add(new Step.Copy(turn, new Expr.Const(0)));
      rewritten.add(loop.with(body));
    }
    return rewritten;
  }

  /**
   * A turn ends where just the variables are live that a pass starts with, and more dice are
   * rolled.
   */
  private List<List<Step>> turns(Step.Block loop) {
    List<Step> body = loop.body();
    int[] carried = liveness.before(loop);
    List<List<Step>> turns = new ArrayList<>();
    int start = 0;
    for (int at = 1; at < Math.min(body.size(), 200); at++) {
      if (Arrays.equals(carried, liveness.before(body.get(at)))
          && new DefUse(body.get(at)).randoms() > 0) {
        DefUse done = new DefUse(body.subList(start, at));
        BitSet later = new DefUse(body.subList(at, body.size())).writes();
        boolean own = false;
        boolean theirs = false;
        for (int variable : carried) {
          own |= done.writes().get(variable) && !later.get(variable);
          theirs |= later.get(variable) && !done.writes().get(variable);
        }
        if (own && theirs && done.randoms() > 0) {
          turns.add(body.subList(start, at));
          start = at;
        }
      }
    }
    turns.add(body.subList(start, body.size()));
    return turns;
  }
}
