package rollbook.internal.exact.plan;

import java.util.Arrays;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Partition;

/**
 * Finds the cells of each whole variable: a count that is only compared with 3 needs no values
 * beyond 3. They spread backward from comparisons through the operators that keep order.
 */
final class ValuePartitioner {
  private static final int PATIENCE = 4;

  private final RangeAnalysis ranges;
  private final Budget budget;
  private final Partition[] cells;
  private int round;
  private boolean changed = true;

  ValuePartitioner(FlatProgram flat, RangeAnalysis ranges, Budget budget) {
    this.ranges = ranges;
    this.budget = budget;
    cells = new Partition[flat.names().variables()];
    Arrays.fill(cells, Partition.ONE);
    for (Expr.Load result : flat.results()) {
      demand(result, Partition.ALL);
    }
    for (; changed; round++) {
      changed = false;
      visit(flat.steps());
    }
  }

  /** The cells of a variable, each of which has a value within its range. */
  Partition of(Expr.Load variable) {
    NumberRange range = ranges.of(variable);
    if (variable.type() != Type.WHOLE || range.bounds().isEmpty()) {
      return Partition.ALL;
    }
    long low = Partition.near(Interval.sum(range.low(), 1));
    long high = Partition.near(range.high());
    Partition within = between(cells[variable.slot()], low, high);
    if (within.stretches() == 0) {
      return low > -Partition.FAR
          ? Partition.cutsFrom(low - 1, low - 1)
          : high < Partition.FAR ? Partition.cutsFrom(high, high) : Partition.ONE;
    }
    return within.first(0) == low && within.last(0) == high ? Partition.ALL : within;
  }

  /** Whether no value is large enough to stand for all larger ones. */
  boolean isUnbounded(int variable) {
    return cells[variable].cap() == Long.MAX_VALUE;
  }

  /** Cuts that are very far out take in all that are further. */
  private static Partition cuts(Interval cuts) {
    return Partition.cutsFrom(
        Math.min(cuts.low(), Partition.FAR / 2), Math.max(cuts.high(), -Partition.FAR / 2));
  }

  private static Partition between(Partition cells, long low, long high) {
    Partition kept = Partition.ONE;
    for (int at = 0; at < cells.stretches(); at++) {
      long first = Math.max(low, cells.first(at));
      long last = Math.min(high, cells.last(at));
      kept = first > last ? kept : kept.and(Partition.cutsFrom(first, last));
    }
    return kept;
  }

  private void demand(Expr.Atom atom, Partition more) {
    if (!(atom instanceof Expr.Load variable)) {
      return;
    }
    Partition old = cells[variable.slot()];
    Partition both = old.and(more);
    budget.spend(5L * both.stretches());
    if (both != old) {
      if (round >= PATIENCE && old.stretches() > 0) {
        long first = both.first(0);
        long last = both.last(both.stretches() - 1);
        both =
            Partition.cutsFrom(
                first < old.first(0) ? -Partition.FAR : first,
                last > old.last(old.stretches() - 1) ? Partition.FAR : last);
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
        for (Expr.Atom atom : step instanceof Step.Read read ? read.parameters() : step.reads()) {
          demand(atom, Partition.ALL);
        }
      }
    }
  }

  /** Passes the cuts of a result back to its operands; false if the operator keeps no order. */
  private boolean spread(Step.Binary binary) {
    Partition result = cells[binary.target().slot()];
    Interval left = ranges.of(binary.left()).bounds();
    Interval right = ranges.of(binary.right()).bounds();
    BinaryOp op = binary.op();
    if (left.isEmpty() || right.isEmpty()) {
      return false;
    }
    return switch (op) {
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST -> {
        int below = op.holds(-1) == op.holds(0) ? 1 : 0;
        int above = op.holds(1) == op.holds(0) ? 0 : 1;
        demand(binary.left(), cuts(right.apply(BinaryOp.ADD, new Interval(below, above))));
        demand(binary.right(), cuts(left.apply(BinaryOp.ADD, new Interval(1 - above, 1 - below))));
        yield true;
      }
      case MIN, MAX -> {
        demand(binary.left(), reachable(result, right, op == BinaryOp.MIN));
        demand(binary.right(), reachable(result, left, op == BinaryOp.MIN));
        yield true;
      }
      case ADD, SUBTRACT, MULTIPLY, FLOOR_DIVIDE -> spreadLinear(binary, result, left, right);
      case DIVIDE, MOD, POWER -> result.stretches() == 0;
    };
  }

  private boolean spreadLinear(
      Step.Binary binary, Partition result, Interval left, Interval right) {
    BinaryOp op = binary.op();
    boolean byRight = right.low() == right.high() && right.low() > 0;
    boolean byLeft = left.low() == left.high() && left.low() > 0;
    for (int at = 0; at < result.stretches(); at++) {
      Interval cuts = result.stretch(at);
      if (op == BinaryOp.ADD) {
        demand(binary.left(), cuts(cuts.apply(BinaryOp.SUBTRACT, right)));
        demand(binary.right(), cuts(cuts.apply(BinaryOp.SUBTRACT, left)));
      } else if (op == BinaryOp.SUBTRACT) {
        demand(binary.left(), cuts(cuts.apply(BinaryOp.ADD, right)));
        demand(
            binary.right(),
            cuts(left.apply(BinaryOp.SUBTRACT, cuts).apply(BinaryOp.ADD, Interval.of(1))));
      } else if (op == BinaryOp.MULTIPLY && (byRight || byLeft)) {
        demand(
            byRight ? binary.left() : binary.right(),
            cuts(cuts.apply(BinaryOp.DIVIDE, byRight ? right : left)));
      } else if (op == BinaryOp.FLOOR_DIVIDE && byRight) {
        demand(binary.left(), cuts(cuts.apply(BinaryOp.MULTIPLY, right)));
      } else {
        return false;
      }
    }
    return true;
  }

  /** The cuts that one operand of a minimum or maximum can decide, given the other's bounds. */
  private static Partition reachable(Partition result, Interval other, boolean least) {
    return least
        ? between(result, -Partition.FAR, Math.max(other.high(), -Partition.FAR / 2))
        : between(result, Math.min(Interval.sum(other.low(), 1), Partition.FAR / 2), Partition.FAR);
  }
}
