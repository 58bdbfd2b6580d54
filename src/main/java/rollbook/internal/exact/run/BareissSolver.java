package rollbook.internal.exact.run;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.Denominator;
import rollbook.internal.exact.base.RationalWeight;
import rollbook.internal.exact.base.Weight;

/**
 * Solves a cycle in whole numbers, by Bareiss's elimination: every division is exact, so no common
 * divisor is ever sought. Equations stay sparse, and are scaled only when they are touched.
 */
final class BareissSolver implements CycleSolver {
  private final Arithmetic arithmetic;
  private final Budget budget;
  private final int size;

  /** The denominator of each state's edges; an unknown is the state's visits over it. */
  private final BigInteger[] scales;

  private final BigInteger[] pivots;

  /** Each equation after elimination, without its pivot. */
  private final List<TreeMap<Integer, BigInteger>> equations = new ArrayList<>();

  /** For each equation, the terms that were eliminated from it, as they then stood. */
  private final List<TreeMap<Integer, BigInteger>> eliminated = new ArrayList<>();

  BareissSolver(AbsorptionSolver.Edges[] edges, Arithmetic arithmetic) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    size = edges.length;
    scales = new BigInteger[size];
    pivots = new BigInteger[size];
    // The determinant grows by a bit or more with each state.
    budget.foresee((double) size * size * size / 4000, 0);
    for (int state = 0; state < size; state++) {
      equations.add(new TreeMap<>());
    }
    for (int state = 0; state < size; state++) {
      addTerms(state, edges[state]);
    }
    long bytes = 0;
    for (int state = 0; state < size; state++) {
      eliminate(state);
      long terms = (long) equations.get(state).size() + eliminated.get(state).size();
      long more = terms * (120 + 8 * Budget.words(pivots[state]));
      budget.hold(more);
      bytes += more;
    }
    budget.release(bytes);
  }

  private void addTerms(int state, AbsorptionSolver.Edges own) {
    List<Weight> chances = new ArrayList<>(List.of(arithmetic.one()));
    for (int edge = 0; edge < own.targets().length; edge++) {
      if (own.targets()[edge] >= 0) {
        chances.add(own.weights()[edge].moment(0));
      }
    }
    BigInteger[] ways = arithmetic.lowestProportions(chances);
    scales[state] = ways[0];
    equations.get(state).put(state, ways[0]);
    int next = 1;
    for (int target : own.targets()) {
      if (target >= 0) {
        TreeMap<Integer, BigInteger> equation = equations.get(target);
        equation.put(state, equation.getOrDefault(state, BigInteger.ZERO).subtract(ways[next++]));
      }
    }
  }

  private BigInteger pivot(int state) {
    return state < 0 ? BigInteger.ONE : pivots[state];
  }

  private BigInteger combine(
      BigInteger own, int step, BigInteger factor, BigInteger theirs, int last) {
    BigInteger difference =
        budget.multiply(own, pivot(step)).subtract(budget.multiply(factor, theirs));
    return last < 0 ? difference : budget.divide(difference, pivots[last])[0];
  }

  private BigInteger upToDate(BigInteger own, int state, int last) {
    return last == state - 1
        ? own
        : combine(own, state - 1, BigInteger.ZERO, BigInteger.ZERO, last);
  }

  private void eliminate(int state) {
    TreeMap<Integer, BigInteger> equation = equations.get(state);
    TreeMap<Integer, BigInteger> factors = new TreeMap<>();
    int last = -1;
    while (equation.firstKey() < state) {
      Map.Entry<Integer, BigInteger> first = equation.pollFirstEntry();
      int step = first.getKey();
      TreeMap<Integer, BigInteger> other = equations.get(step);
      for (Integer unknown : other.keySet()) {
        equation.putIfAbsent(unknown, BigInteger.ZERO);
      }
      for (Map.Entry<Integer, BigInteger> term : equation.entrySet()) {
        BigInteger theirs = other.getOrDefault(term.getKey(), BigInteger.ZERO);
        term.setValue(combine(term.getValue(), step, first.getValue(), theirs, last));
      }
      budget.spend(6L * equation.size());
      factors.put(step, first.getValue());
      last = step;
    }
    for (Map.Entry<Integer, BigInteger> term : equation.entrySet()) {
      term.setValue(upToDate(term.getValue(), state, last));
    }
    pivots[state] = equation.pollFirstEntry().getValue();
    eliminated.add(factors);
  }

  @Override
  public Weight[] visits(Weight[] entering) {
    List<Weight> given = new ArrayList<>(Arrays.asList(entering));
    given.add(arithmetic.one());
    BigInteger[] sides = arithmetic.proportions(given);
    for (int state = 0; state < size; state++) {
      int last = -1;
      for (Map.Entry<Integer, BigInteger> factor : eliminated.get(state).entrySet()) {
        sides[state] =
            combine(sides[state], factor.getKey(), factor.getValue(), sides[factor.getKey()], last);
        last = factor.getKey();
      }
      sides[state] = upToDate(sides[state], state, last);
    }
    BigInteger determinant = pivots[size - 1];
    Denominator bottom = arithmetic.denominator(budget.multiply(determinant, sides[size]));
    Weight[] visits = new Weight[size];
    for (int state = size - 1; state >= 0; state--) {
      BigInteger rest = budget.multiply(determinant, sides[state]);
      for (Map.Entry<Integer, BigInteger> term : equations.get(state).entrySet()) {
        rest = rest.subtract(budget.multiply(term.getValue(), sides[term.getKey()]));
      }
      sides[state] = budget.divide(rest, pivots[state])[0];
      visits[state] = new RationalWeight(budget.multiply(sides[state], scales[state]), bottom);
    }
    return visits;
  }
}
