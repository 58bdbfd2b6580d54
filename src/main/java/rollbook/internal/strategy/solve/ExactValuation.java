package rollbook.internal.strategy.solve;

import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.strategy.graph.EdgeLabels;
import rollbook.internal.strategy.graph.SearchBudget;
import rollbook.internal.strategy.solve.Arena.Component;

/** Values as fractions, for a graph that is wholly explored. */
final class ExactValuation implements Valuation {
  private final Arena arena;
  private SearchBudget budget;
  private final BigFraction[] values;

  ExactValuation(Arena arena, SearchBudget budget) {
    this.arena = arena;
    this.budget = budget;
    values = new BigFraction[arena.size()];
    Arrays.fill(values, BigFraction.ZERO);
  }

  BigFraction value(int state) {
    return values[state];
  }

  @Override
  public double roughly(int state) {
    return values[state].doubleValue();
  }

  /** Charges all further work to another budget. */
  void spendFrom(SearchBudget other) {
    budget = other;
  }

  private EdgeLabels.Label label(int edge) {
    return arena.graph.labels().get(arena.label(edge));
  }

  private BigFraction plus(BigFraction sum, BigFraction share, BigFraction value) {
    if (share.signum() == 0 || value.signum() == 0) {
      return sum;
    }
    BigFraction term = share.equals(BigFraction.ONE) ? value : share.multiply(value);
    BigFraction result = sum.signum() == 0 ? term : sum.add(term);
    long words =
        ((long) result.getNumerator().bitLength() + result.getDenominator().bitLength()) / 64;
    budget.spend(60 + 40 * words * (words + 4));
    return result;
  }

  private BigFraction option(int edge) {
    return plus(values[arena.target(edge)], BigFraction.ONE, label(edge).reward());
  }

  @Override
  public void update(Policy policy, int state) {
    BigFraction sum = BigFraction.ZERO;
    for (int edge = policy.edge(state); edge < policy.endEdge(state); edge++) {
      sum = plus(sum, label(edge).chance(), option(edge));
    }
    values[state] = sum;
  }

  @Override
  public int compare(int edge, int other) {
    BigFraction one = option(edge);
    BigFraction two = option(other);
    budget.spend(20);
    return one.getNumerator()
            .multiply(two.getDenominator())
            .compareTo(two.getNumerator().multiply(one.getDenominator()))
        * one.getDenominator().signum()
        * two.getDenominator().signum();
  }

  @Override
  public int sweeps() {
    return 1;
  }

  /** Writes each state as a constant plus shares of the heads, and solves for those. */
  @Override
  public void solve(Policy policy, Component component) {
    FeedbackOrder chain = new FeedbackOrder(policy, component);
    int width = chain.heads + 1;
    budget.spend((long) chain.edges * width * 4);
    BigFraction[][] forms = new BigFraction[component.size()][width];
    BigFraction[][] rows = new BigFraction[width][];
    for (int at : chain.order) {
      BigFraction[] form = forms[at];
      rows[chain.head[at]] = form;
      Arrays.fill(form, BigFraction.ZERO);
      for (int edge = policy.edge(chain.state(at));
          edge < policy.endEdge(chain.state(at));
          edge++) {
        BigFraction chance = label(edge).chance();
        int target = chain.local(edge);
        form[0] =
            plus(
                form[0],
                chance,
                target == FeedbackOrder.OUTSIDE ? option(edge) : label(edge).reward());
        if (target != FeedbackOrder.OUTSIDE && chain.head[target] > 0) {
          form[chain.head[target]] = form[chain.head[target]].add(chance);
        } else if (target != FeedbackOrder.OUTSIDE) {
          addTo(form, chance, forms[target]);
        }
      }
    }
    for (int head = 1; head < width; head++) {
      BigFraction[] row = rows[head];
      BigFraction visits = BigFraction.ONE.subtract(row[head]).reciprocal();
      row[head] = BigFraction.ZERO;
      Arrays.setAll(row, column -> plus(BigFraction.ZERO, visits, row[column]));
      for (int other = 1; other < width; other++) {
        BigFraction share = rows[other][head];
        rows[other][head] = BigFraction.ZERO;
        addTo(rows[other], share, row);
      }
    }
    for (int at : chain.order) {
      BigFraction value = forms[at][0];
      for (int head = 1; head < width; head++) {
        value = plus(value, forms[at][head], rows[head][0]);
      }
      values[chain.state(at)] = value;
    }
  }

  private void addTo(BigFraction[] form, BigFraction share, BigFraction[] other) {
    for (int column = 0; column < form.length; column++) {
      form[column] = plus(form[column], share, other[column]);
    }
  }
}
