package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;

/**
 * The variable that a loop steps on every pass, and that ends the loop once it passes a bound. Such
 * a loop always ends, and never comes back to a state.
 */
public record LoopCounter(Expr.Load variable, long stride, Expr.Atom bound) {
  /** Null if the loop has none. */
  public static @Nullable LoopCounter of(Step.Block loop) {
    List<Step> body = loop.body();
    for (int at = 1; at < body.size(); at++) {
      if (body.get(at) instanceof Step.If branch
          && body.get(at - 1) instanceof Step.Binary test
          && DefUse.same(branch.condition(), test.target())
          && test.isWhole()
          && test.op().isComparison()
          && test.op().holds(1) != test.op().holds(-1)
          && leaves(branch.then()) != leaves(branch.otherwise())) {
        boolean leavesWhenAbove = test.op().holds(1) == leaves(branch.then());
        LoopCounter counter = stepped(body, test.left(), test.right(), leavesWhenAbove);
        counter =
            counter != null ? counter : stepped(body, test.right(), test.left(), !leavesWhenAbove);
        if (counter != null) {
          return counter;
        }
      }
    }
    return null;
  }

  static boolean leaves(List<Step> steps) {
    return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Exit;
  }

  private static @Nullable LoopCounter stepped(
      List<Step> body, Expr.Atom atom, Expr.Atom bound, boolean up) {
    if (!(atom instanceof Expr.Load variable)) {
      return null;
    }
    long stride = 0;
    List<Step> others = new ArrayList<>();
    for (Step step : body) {
      if (stride == 0
          && step instanceof Step.Binary binary
          && DefUse.same(variable, binary.target())
          && binary.increment() instanceof Expr.Const amount) {
        stride = binary.op() == BinaryOp.ADD ? amount.value() : -amount.value();
      } else {
        others.add(step);
      }
    }
    if (stride == 0 || (stride > 0) != up) {
      return null;
    }
    BitSet writes = new DefUse(others).writes();
    boolean moves =
        bound instanceof Expr.Load load && (writes.get(load.slot()) || DefUse.same(load, variable));
    return moves || writes.get(variable.slot()) ? null : new LoopCounter(variable, stride, bound);
  }
}
