package rollbook.internal.exact.run;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.FloatWeight;
import rollbook.internal.exact.base.MomentWeight;
import rollbook.internal.exact.base.Weight;

/**
 * Where the weight that enters a chain ends up. It takes the strongly connected components in
 * order, so equations are solved only inside a real cycle; a cycle with no way out is a trap.
 */
final class AbsorptionSolver {
  /** The steps that fractions may take in a chain with cycles, whose denominators soon swell. */
  private static final long CYCLE_STEPS = 120_000_000;

  /** The components from whose cost that of the rest is foreseen. */
  private static final int STRETCH = 128;

  /** The ways on from a state: a target is a state, or the complement of an end's number. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or hashed.
  record Edges(int[] targets, Weight[] weights) {}

  private final List<@Nullable Edges> edges;
  private final Arithmetic arithmetic;
  private final Budget budget;
  private final boolean roughly;
  private final Weight[] arrived;
  private final Weight[] ended;

  /** For the states of the current cycle, one more than their place in it. */
  private final int[] places;

  private double entered;
  private Weight unresolved;
  private @Nullable Weight trapped;
  private boolean cutOff;
  private boolean cyclic;

  /**
   * Solves a chain.
   *
   * @param edges null for a state that has not been explored
   * @param roughly whether to turn the weights into plain doubles
   */
  AbsorptionSolver(
      List<@Nullable Edges> edges,
      Edges entries,
      int ends,
      Arithmetic arithmetic,
      boolean roughly) {
    this.edges = edges;
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.roughly = roughly;
    unresolved = arithmetic.zero();
    arrived = new Weight[edges.size()];
    ended = new Weight[ends];
    places = new int[edges.size()];
    Arrays.fill(arrived, arithmetic.zero());
    Arrays.fill(ended, arithmetic.zero());
    for (Weight weight : entries.weights) {
      entered += weight.chance();
    }
    spread(arithmetic.one(), taken(entries));
    List<int[]> components = TarjanComponents.inOrder(edges, budget);
    long ceiling = budget.spent() + budget.left();
    try {
      long mark = budget.spent();
      for (int done = 1; done <= components.size(); done++) {
        pass(components.get(done - 1));
        if (done % STRETCH == 0) {
          // Fractions only grow longer from one cycle to the next.
          double ahead = (double) (budget.spent() - mark) * (components.size() - done) / STRETCH;
          budget.foresee(cyclic && arithmetic.isExact() ? ahead / 2 : 0, 0);
          mark = budget.spent();
        }
      }
    } finally {
      budget.stopAt(ceiling);
    }
  }

  private Edges taken(Edges own) {
    if (!roughly) {
      return own;
    }
    Weight[] weights = new Weight[own.weights.length];
    for (int at = 0; at < weights.length; at++) {
      weights[at] = new FloatWeight(own.weights[at].chance());
    }
    return new Edges(own.targets, weights);
  }

  private void pass(int[] component) {
    Edges first = edges.get(component[0]);
    if (first == null) {
      unresolved = unresolved.plus(arrived[component[0]]);
      cutOff = true;
    } else if (component.length == 1 && !returns(first, component[0])) {
      spread(arrived[component[0]], taken(first));
    } else {
      cycle(component);
    }
    for (int state : component) {
      budget.release(8 * arrived[state].words());
      arrived[state] = arithmetic.zero();
    }
  }

  private static boolean returns(Edges own, int state) {
    for (int target : own.targets) {
      if (target == state) {
        return true;
      }
    }
    return false;
  }

  /** Sends weight along the edges that leave the current cycle, if there is one. */
  private void spread(Weight weight, Edges along) {
    budget.spend(3L * along.targets.length);
    for (int at = 0; at < along.targets.length; at++) {
      int target = along.targets[at];
      if (target < 0) {
        ended[~target] = ended[~target].plus(weight.times(along.weights[at]));
      } else if (places[target] == 0) {
        long before = arrived[target].words();
        arrived[target] = arrived[target].plus(weight.times(along.weights[at]));
        budget.hold(8 * (arrived[target].words() - before));
      }
    }
  }

  private void cycle(int[] component) {
    if (arithmetic.isExact() && !cyclic) {
      budget.stopAt(budget.spent() + Math.min(budget.left(), CYCLE_STEPS));
    }
    cyclic = true;
    int size = component.length;
    for (int at = 0; at < size; at++) {
      places[component[at]] = at + 1;
    }
    Edges[] all = new Edges[size];
    Edges[] inside = new Edges[size];
    Weight[] entering = new Weight[size];
    boolean open = false;
    for (int at = 0; at < size; at++) {
      all[at] = taken(Objects.requireNonNull(edges.get(component[at])));
      int[] targets = all[at].targets.clone();
      for (int edge = 0; edge < targets.length; edge++) {
        targets[edge] = targets[edge] < 0 ? -1 : places[targets[edge]] - 1;
        open |= targets[edge] < 0;
      }
      inside[at] = new Edges(targets, all[at].weights);
      entering[at] = arrived[component[at]];
    }
    if (open) {
      CycleSolver cycle =
          arithmetic.isExact()
              ? new BareissSolver(inside, arithmetic)
              : new GthSolver(inside, arithmetic);
      Weight[] visits = visits(cycle, inside, entering);
      for (int at = 0; at < size; at++) {
        spread(visits[at], all[at]);
      }
      if (cycle.leftOver() > 0) {
        unresolved = unresolved.plus(new FloatWeight(cycle.leftOver()));
        cutOff = true;
      }
    } else {
      for (Weight weight : entering) {
        trapped = trapped == null ? weight : trapped.plus(weight);
      }
    }
    for (int state : component) {
      places[state] = 0;
    }
  }

  /** The weight of all the visits to each state. Each moment solves the same equations. */
  private Weight[] visits(CycleSolver cycle, Edges[] inside, Weight[] entering) {
    int orders = 1;
    for (int at = 0; at < inside.length; at++) {
      orders = Math.max(orders, entering[at].orders());
      for (Weight weight : inside[at].weights) {
        orders = Math.max(orders, weight.orders());
      }
    }
    Weight[][] moments = new Weight[orders][];
    for (int power = 0; power < orders; power++) {
      Weight[] given = new Weight[inside.length];
      for (int at = 0; at < given.length; at++) {
        given[at] = power < entering[at].orders() ? entering[at].moment(power) : arithmetic.zero();
      }
      for (int at = 0; at < given.length && power > 0; at++) {
        for (int edge = 0; edge < inside[at].targets.length; edge++) {
          int target = inside[at].targets[edge];
          Weight weight = inside[at].weights[edge];
          if (target >= 0 && weight.orders() > 1) {
            Weight cross = power == 2 ? moments[1][at].times(weight.moment(1)) : arithmetic.zero();
            given[target] =
                given[target]
                    .plus(moments[0][at].times(weight.moment(power)))
                    .plus(cross.plus(cross));
          }
        }
      }
      moments[power] = cycle.visits(given);
    }
    for (int at = 0; at < inside.length && orders > 1; at++) {
      Weight[] parts = new Weight[orders];
      for (int power = 0; power < orders; power++) {
        parts[power] = moments[power][at];
      }
      moments[0][at] = new MomentWeight(parts);
    }
    return moments[0];
  }

  double entered() {
    return entered;
  }

  /** By the end's number, the weight that gets there. */
  Weight[] ended() {
    return ended;
  }

  boolean isCutOff() {
    return cutOff;
  }

  Weight unresolved() {
    return unresolved;
  }

  /** The weight that never leaves the loop; null if there is no trap. */
  @Nullable Weight trapped() {
    return trapped;
  }
}
