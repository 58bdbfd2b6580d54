package rollbook.internal.exact.run;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.FloatWeight;
import rollbook.internal.exact.base.OverBudget;
import rollbook.internal.exact.base.Weight;

/**
 * Solves a cycle in floating point. It eliminates states in the way of Grassmann, Taksar and
 * Heyman, which never subtracts, so even tiny chances keep their digits. Where that would fill the
 * equations, and weight drains quickly, it pushes the weight round instead.
 */
final class GthSolver implements CycleSolver {
  /** Elimination may take this many products for each edge before pushing is tried. */
  private static final long PRODUCTS_AN_EDGE = 400;

  private static final int MOST_SWEEPS = 3000;

  private final Arithmetic arithmetic;
  private final Budget budget;
  private final int size;
  private final Terms[] edges;

  /** The chance of leaving the cycle from each state. */
  private final double[] leaks;

  /** After elimination: where each state goes on to, and how it came by the earlier ones. */
  private final Terms[] onward;

  private final Terms[] earlier;
  private final double[] onwardLeaks;
  private final double[] pivots;
  private int done;
  private double leftOver = -1;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
  private record Terms(int[] states, double[] chances) {}

  GthSolver(AbsorptionSolver.Edges[] given, Arithmetic arithmetic) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    size = given.length;
    edges = new Terms[size];
    leaks = new double[size];
    onward = new Terms[size];
    earlier = new Terms[size];
    onwardLeaks = new double[size];
    pivots = new double[size];
    long count = 0;
    for (int state = 0; state < size; state++) {
      int[] targets = given[state].targets();
      int[] states = new int[targets.length];
      double[] chances = new double[targets.length];
      int kept = 0;
      for (int edge = 0; edge < targets.length; edge++) {
        if (targets[edge] < 0) {
          leaks[state] += given[state].weights()[edge].chance();
        } else if (targets[edge] != state) {
          states[kept] = targets[edge];
          chances[kept++] = given[state].weights()[edge].chance();
        }
      }
      edges[state] = new Terms(Arrays.copyOf(states, kept), Arrays.copyOf(chances, kept));
      count += targets.length;
    }
    budget.spend(40 + 4 * count);
    eliminate(PRODUCTS_AN_EDGE * count + 1_000_000);
  }

  private void eliminate(long products) {
    double[] row = new double[size];
    BitSet present = new BitSet(size);
    long bytes = 0;
    for (long spent = 0; done < size && spent < products; done++) {
      double leak = leaks[done];
      long before = spent;
      spent += scatter(edges[done], 1, row, present);
      int state = present.nextSetBit(0);
      for (; state >= 0 && state < done; state = present.nextSetBit(state + 1)) {
        spent += scatter(onward[state], row[state], row, present);
        leak += row[state] * onwardLeaks[state];
      }
      earlier[done] = gather(0, done, 1, row, present);
      row[done] = 0;
      present.clear(done);
      double pivot = leak;
      for (state = present.nextSetBit(done); state >= 0; state = present.nextSetBit(state + 1)) {
        pivot += row[state];
      }
      if (pivot < Double.MIN_NORMAL * 0x1p100) {
        throw new OverBudget(OverBudget.Outlook.HOPELESS, "its loop takes too long to end");
      }
      pivots[done] = pivot;
      onwardLeaks[done] = leak / pivot;
      onward[done] = gather(done, size, 1 / pivot, row, present);
      long more = 150 + 12L * (earlier[done].states.length + onward[done].states.length);
      bytes += more;
      budget.hold(more);
      budget.spend((spent - before) / 3 + more / 12 + done / 256);
    }
    budget.release(bytes);
  }

  private static int scatter(Terms terms, double factor, double[] row, BitSet present) {
    for (int at = 0; at < terms.states.length; at++) {
      int state = terms.states[at];
      if (row[state] == 0) {
        present.set(state);
      }
      row[state] += factor * terms.chances[at];
    }
    return terms.states.length;
  }

  /** Takes the terms of some states out of the row; the row has none before them. */
  private static Terms gather(int from, int to, double factor, double[] row, BitSet present) {
    int count = 0;
    int first = present.nextSetBit(from);
    for (int state = first; state >= 0 && state < to; state = present.nextSetBit(state + 1)) {
      count++;
    }
    Terms terms = new Terms(new int[count], new double[count]);
    for (int at = 0, state = first; at < count; at++, state = present.nextSetBit(state)) {
      terms.states[at] = state;
      terms.chances[at] = factor * row[state];
      row[state] = 0;
      present.clear(state);
    }
    return terms;
  }

  @Override
  public Weight[] visits(Weight[] entering) {
    double[] amounts = new double[size];
    for (int state = 0; state < size; state++) {
      amounts[state] = entering[state].chance();
    }
    double[] visits = done < size ? push(amounts.clone()) : null;
    if (visits == null) {
      eliminate(Long.MAX_VALUE);
      visits = substitute(amounts);
    }
    leftOver = Math.max(0, leftOver);
    Weight[] weights = new Weight[size];
    for (int state = 0; state < size; state++) {
      weights[state] = new FloatWeight(visits[state]);
    }
    return weights;
  }

  private double[] substitute(double[] amounts) {
    for (int state = 0; state < size; state++) {
      add(onward[state], amounts[state], amounts);
    }
    for (int state = size - 1; state >= 0; state--) {
      amounts[state] /= pivots[state];
      add(earlier[state], amounts[state], amounts);
    }
    return amounts;
  }

  private void add(Terms terms, double factor, double[] amounts) {
    budget.spend(1 + terms.states.length / 4);
    for (int at = 0; at < terms.states.length; at++) {
      amounts[terms.states[at]] += factor * terms.chances[at];
    }
  }

  /** Gauss-Seidel sweeps; null if the weight drains too slowly. */
  private double @Nullable [] push(double[] amounts) {
    double[] leaving = leaks.clone();
    for (int state = 0; state < size; state++) {
      for (double chance : edges[state].chances) {
        leaving[state] += chance;
      }
    }
    double[] visits = new double[size];
    double left = total(amounts);
    double enough = left * arithmetic.dust();
    for (int sweep = 0; left > enough; sweep++) {
      for (int state = 0; state < size; state++) {
        double passing = amounts[state] / leaving[state];
        amounts[state] = 0;
        visits[state] += passing;
        add(edges[state], passing, amounts);
      }
      double now = total(amounts);
      if (sweep > MOST_SWEEPS
          || (sweep > 200 && left * StrictMath.pow(now / left, MOST_SWEEPS) > enough)) {
        return null;
      }
      left = now;
    }
    leftOver = leftOver < 0 ? left : leftOver;
    return visits;
  }

  private static double total(double[] amounts) {
    double total = 0;
    for (double amount : amounts) {
      total += Math.abs(amount);
    }
    return total;
  }

  @Override
  public double leftOver() {
    return leftOver;
  }
}
