package rollbook.internal.exact.plan;

import java.util.Arrays;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Cells;

/**
 * Finds the cells of each whole variable: a count that is only compared with 3 needs no values
 * beyond 3. They spread backward from comparisons through the operators that keep order.
 */
final class Demands {
  private static final int PATIENCE = 4;

  private final Ranges ranges;
  private final Budget budget;
  private final Cells[] cells;
  private int round;
  private boolean changed = true;

  Demands(Flat flat, Ranges ranges, Budget budget) {
    this.ranges = ranges;
    this.budget = budget;
    cells = new Cells[flat.names().variables()];
    Arrays.fill(cells, Cells.ONE);
    for (Expr.Load result : flat.results()) {
      demand(result, Cells.ALL);
    }
    for (; changed; round++) {
      changed = false;
      visit(flat.steps());
    }
  }

  /** The cells of a variable, each of which has a value within its range. */
  Cells of(Expr.Load variable) {
    Range range = ranges.of(variable);
    if (variable.type() != Type.WHOLE || range.isNone()) {
      return Cells.ALL;
    }
    long low = cut(range.low() + 1);
    long high = cut(range.high());
    Cells within = between(cells[variable.slot()], low, high);
    if (within.stretches() == 0) {
      return low > -Cells.FAR
          ? Cells.cutsFrom(low - 1, low - 1)
          : high < Cells.FAR ? Cells.cutsFrom(high, high) : Cells.ONE;
    }
    return within.first(0) == low && within.last(0) == high ? Cells.ALL : within;
  }

  /** Whether no value is large enough to stand for all larger ones. */
  boolean isUnbounded(int variable) {
    return cells[variable].cap() == Long.MAX_VALUE;
  }

  private static long cut(double value) {
    return value <= -0x1p52 ? -Cells.FAR : value >= 0x1p52 ? Cells.FAR : (long) value;
  }

  private static double value(long cut) {
    return Math.abs(cut) == Cells.FAR ? cut * Double.POSITIVE_INFINITY : (double) cut;
  }

  /** Cuts too large for a double to hold exactly take in all that are further out. */
  private static Cells cuts(double first, double last) {
    return Cells.cutsFrom(cut(Math.min(first, 0x1p51)), cut(Math.max(last, -0x1p51)));
  }

  private static Cells between(Cells cells, long low, long high) {
    Cells kept = Cells.ONE;
    for (int at = 0; at < cells.stretches(); at++) {
      long first = Math.max(low, cells.first(at));
      long last = Math.min(high, cells.last(at));
      kept = first > last ? kept : kept.and(Cells.cutsFrom(first, last));
    }
    return kept;
  }

  private void demand(Expr.Atom atom, Cells more) {
    if (!(atom instanceof Expr.Load variable)) {
      return;
    }
    Cells old = cells[variable.slot()];
    Cells both = old.and(more);
    budget.spend(5L * both.stretches());
    if (both != old) {
      if (round >= PATIENCE && old.stretches() > 0) {
        long first = both.first(0);
        long last = both.last(both.stretches() - 1);
        both =
            Cells.cutsFrom(
                first < old.first(0) ? -Cells.FAR : first,
                last > old.last(old.stretches() - 1) ? Cells.FAR : last);
      }
      cells[variable.slot()] = both;
      changed = true;
    }
  }

  private void visit(List<Step> steps) {
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      budget.spend(20);
      for (List<Step> inner : step.inner()) {
        visit(inner);
      }
      if (step instanceof Step.Copy copy && copy.target().type() == Type.WHOLE) {
        demand(copy.value(), cells[copy.target().slot()]);
      } else if (!(step instanceof Step.Binary binary
          && binary.isWhole()
          && !ranges.mayFail(step)
          && spread(binary))) {
        for (Expr.Atom atom : step.reads()) {
          demand(atom, Cells.ALL);
        }
      }
    }
  }

  private boolean spread(Step.Binary binary) {
    Cells result = cells[binary.target().slot()];
    Range left = ranges.of(binary.left());
    Range right = ranges.of(binary.right());
    BinaryOp op = binary.op();
    if (left.isNone() || right.isNone()) {
      return false;
    }
    if (op.isComparison()) {
      int below = op.holds(-1) == op.holds(0) ? 1 : 0;
      int above = op.holds(1) == op.holds(0) ? 0 : 1;
      demand(binary.left(), cuts(right.low() + below, right.high() + above));
      demand(binary.right(), cuts(left.low() + 1 - above, left.high() + 1 - below));
      return true;
    }
    if (op == BinaryOp.MIN || op == BinaryOp.MAX) {
      boolean least = op == BinaryOp.MIN;
      demand(binary.left(), reachable(result, right, least));
      demand(binary.right(), reachable(result, left, least));
      return true;
    }
    boolean byRight = right.isConstant() && right.low() > 0;
    boolean byLeft = left.isConstant() && left.low() > 0;
    for (int at = 0; at < result.stretches(); at++) {
      double first = value(result.first(at));
      double last = value(result.last(at));
      if (op == BinaryOp.ADD) {
        demand(binary.left(), cuts(first - right.high(), last - right.low()));
        demand(binary.right(), cuts(first - left.high(), last - left.low()));
      } else if (op == BinaryOp.SUBTRACT) {
        demand(binary.left(), cuts(first + right.low(), last + right.high()));
        demand(binary.right(), cuts(left.low() - last + 1, left.high() - first + 1));
      } else if (op == BinaryOp.MULTIPLY && (byRight || byLeft)) {
        double by = byRight ? right.low() : left.low();
        demand(
            byRight ? binary.left() : binary.right(),
            cuts(Math.floor(first / by), Math.ceil(last / by)));
      } else if (op == BinaryOp.FLOOR_DIVIDE && byRight) {
        demand(binary.left(), cuts(first * right.low(), last * right.low()));
      } else {
        return false;
      }
    }
    return true;
  }

  /** The cuts that one operand of a minimum or maximum can decide, given the other's range. */
  private static Cells reachable(Cells result, Range other, boolean least) {
    return least
        ? between(result, -Cells.FAR, cut(Math.max(other.high(), -0x1p51)))
        : between(result, cut(Math.min(other.low() + 1, 0x1p51)), Cells.FAR);
  }
}
