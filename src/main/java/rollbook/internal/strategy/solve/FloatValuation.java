package rollbook.internal.strategy.solve;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import rollbook.internal.strategy.graph.SearchBudget;
import rollbook.internal.strategy.solve.Arena.Component;

/** Values in floating point, with a bound on their error. */
final class FloatValuation implements Valuation {
  /** Values that differ by less than this share of their size are tied. */
  private static final double TIE = 1e-12;

  /** The most heads for which elimination is quicker than iteration. */
  private static final int MOST_HEADS = 200;

  private static final int MOST_TERMS = 1 << 22;
  private static final int SWEEPS = 4;

  private final Arena arena;
  private final SearchBudget budget;
  private final double[] chances;
  private final double[] rewards;
  private final double[] values;

  /** Where rewards of both signs cancel, rounding is a share of them and not of what is left. */
  private final double floor;

  /** States that have not been explored get the given value. */
  FloatValuation(Arena arena, double unexplored, SearchBudget budget) {
    this.arena = arena;
    this.budget = budget;
    chances =
        arena.graph.labels().stream().mapToDouble(label -> label.chance().doubleValue()).toArray();
    rewards =
        arena.graph.labels().stream().mapToDouble(label -> label.reward().doubleValue()).toArray();
    double gain = Arrays.stream(rewards).filter(reward -> reward > 0).min().orElse(0);
    double loss = -Arrays.stream(rewards).filter(reward -> reward < 0).max().orElse(0);
    floor = gain > 0 && loss > 0 ? Math.max(gain, loss) : 0;
    values = new double[arena.size()];
    Arrays.setAll(values, state -> arena.isExplored(state) ? 0 : unexplored);
  }

  @Override
  public double roughly(int state) {
    return values[state];
  }

  /** What is to come once an edge is taken. */
  double option(int edge) {
    return rewards[arena.label(edge)] + values[arena.target(edge)];
  }

  private double expected(Policy policy, int state) {
    double sum = 0;
    for (int edge = policy.edge(state), end = policy.endEdge(state); edge < end; edge++) {
      sum += chances[arena.label(edge)] * option(edge);
    }
    return sum;
  }

  @Override
  public void update(Policy policy, int state) {
    if (arena.isExplored(state)) {
      values[state] = expected(policy, state);
    }
  }

  @Override
  public int compare(int edge, int other) {
    double one = option(edge);
    double two = option(other);
    double tie = TIE * Math.max(floor, Math.max(Math.abs(one), Math.abs(two)));
    return one - two > tie ? 1 : two - one > tie ? -1 : 0;
  }

  @Override
  public int sweeps() {
    return SWEEPS;
  }

  @Override
  public void solve(Policy policy, Component component) {
    solve(policy, component, values, rewards, state -> 0);
  }

  /**
   * A bound on how far the start's value is from the truth: the expected total, over a play, of
   * each state's residual, its rounding, and what its choice may give away in a tie.
   */
  double error(Policy policy) {
    double[] errors = new double[values.length];
    double[] none = new double[rewards.length];
    IntToDoubleFunction own = state -> ownError(policy, state);
    policy.arena.forEach(
        component -> {
          if (policy.arena.isCycle(component)) {
            solve(policy, component, errors, none, own);
          } else {
            int state = component.from();
            errors[state] = own.applyAsDouble(state);
            for (int edge = policy.edge(state); edge < policy.endEdge(state); edge++) {
              errors[state] += chances[arena.label(edge)] * errors[arena.target(edge)];
            }
          }
        });
    return 2 * errors[arena.start()];
  }

  private double ownError(Policy policy, int state) {
    if (!arena.isExplored(state)) {
      return 0;
    }
    double gap = 0;
    double size = 0;
    double largest = 0;
    int leaning = arena.leaning(state);
    for (int edge = arena.firstEdge(state);
        leaning != 0 && edge < arena.firstEdge(state + 1);
        edge++) {
      gap = Math.max(gap, leaning * (option(edge) - values[state]));
    }
    for (int edge = policy.edge(state); edge < policy.endEdge(state); edge++) {
      double reach = Math.abs(rewards[arena.label(edge)]) + Math.abs(values[arena.target(edge)]);
      size += chances[arena.label(edge)] * reach;
      largest = Math.max(largest, reach);
    }
    int terms = policy.endEdge(state) - policy.edge(state);
    return gap
        + Math.abs(expected(policy, state) - values[state])
        + (terms + 2) * Math.ulp(size)
        + (leaning == 0 ? arena.graph.doubt() * largest : 0);
  }

  /** Solves x = own + P (gains + x) within the component. */
  private void solve(
      Policy policy, Component component, double[] x, double[] gains, IntToDoubleFunction own) {
    FeedbackOrder chain = new FeedbackOrder(policy, component);
    int width = chain.heads + 1;
    double[] fixed = new double[component.size()];
    for (int at = 0; at < fixed.length; at++) {
      int state = chain.state(at);
      fixed[at] = own.applyAsDouble(state);
      for (int edge = policy.edge(state), end = policy.endEdge(state); edge < end; edge++) {
        double beyond = chain.local(edge) == FeedbackOrder.OUTSIDE ? x[arena.target(edge)] : 0;
        fixed[at] += chances[arena.label(edge)] * (gains[arena.label(edge)] + beyond);
      }
    }
    budget.spend(2L * chain.edges);
    if (chain.heads <= MOST_HEADS && (long) width * fixed.length <= MOST_TERMS) {
      budget.spend(((long) chain.edges + (long) width * width) * width / 4);
      eliminate(policy, chain, fixed, x);
    } else {
      iterate(policy, chain, fixed, x);
    }
  }

  /**
   * Writes each state as a constant plus shares of the heads, and solves for those. The chance of
   * leaving is carried along, so that no pivot is found by subtraction (Grassmann-Taksar-Heyman).
   */
  private void eliminate(Policy policy, FeedbackOrder chain, double[] fixed, double[] x) {
    int leaving = chain.heads + 1;
    int width = leaving + 1;
    double[] forms = new double[fixed.length * width];
    int[] rows = new int[leaving];
    for (int at : chain.order) {
      int row = at * width;
      int state = chain.state(at);
      rows[chain.head[at]] = row;
      forms[row] = fixed[at];
      for (int edge = policy.edge(state), end = policy.endEdge(state); edge < end; edge++) {
        double chance = chances[arena.label(edge)];
        int target = chain.local(edge);
        if (target == FeedbackOrder.OUTSIDE || chain.head[target] > 0) {
          forms[row + (target == FeedbackOrder.OUTSIDE ? leaving : chain.head[target])] += chance;
        } else {
          for (int column = 0; column < width; column++) {
            forms[row + column] += chance * forms[target * width + column];
          }
        }
      }
    }
    for (int head = 1; head < leaving; head++) {
      int row = rows[head];
      forms[row + head] = 0;
      double pivot = 0;
      for (int column = 1; column < width; column++) {
        pivot += forms[row + column];
      }
      for (int column = 0; column < width; column++) {
        forms[row + column] /= pivot;
      }
      for (int other = 1; other < leaving; other++) {
        double share = forms[rows[other] + head];
        forms[rows[other] + head] = 0;
        for (int column = 0; share != 0 && column < width; column++) {
          forms[rows[other] + column] += share * forms[row + column];
        }
      }
    }
    for (int at : chain.order) {
      double value = forms[at * width];
      for (int head = 1; chain.head[at] == 0 && head < leaving; head++) {
        value += forms[at * width + head] * forms[rows[head]];
      }
      x[chain.state(at)] = value;
    }
  }

  /** Gauss-Seidel, from the values that are there, until a sweep changes only the last digits. */
  private void iterate(Policy policy, FeedbackOrder chain, double[] fixed, double[] x) {
    for (boolean moving = true; moving; ) {
      moving = false;
      budget.spend(chain.edges);
      for (int at : chain.order) {
        int state = chain.state(at);
        double value = fixed[at];
        double size = Math.abs(value);
        for (int edge = policy.edge(state), end = policy.endEdge(state); edge < end; edge++) {
          if (chain.local(edge) != FeedbackOrder.OUTSIDE) {
            double term = chances[arena.label(edge)] * x[arena.target(edge)];
            value += term;
            size += Math.abs(term);
          }
        }
        moving |= Math.abs(value - x[state]) > 8 * Math.ulp(size);
        x[state] = value;
      }
    }
  }
}
