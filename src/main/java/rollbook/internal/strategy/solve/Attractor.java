package rollbook.internal.strategy.solve;

import java.util.stream.IntStream;
import rollbook.internal.strategy.graph.SearchBudget;
import rollbook.internal.strategy.solve.Arena.Component;

/** The states of a component from which play may leave it. It grows as choices are freed. */
final class Attractor {
  /** What a choice does about leaving. */
  enum Conduct {
    /** It takes the policy's option. */
    FOLLOWS,
    /** It takes a way out if it has one, and the policy is changed to that. */
    LEAVES,
    /** It stays if it can. */
    STALLS
  }

  private final Policy policy;
  private final Arena arena;
  private final Component component;
  private final SearchBudget budget;
  private final boolean[] leaves;
  private int left;

  Attractor(Policy policy, Component component, SearchBudget budget) {
    this.policy = policy;
    this.arena = policy.arena;
    this.component = component;
    this.budget = budget;
    this.leaves = new boolean[component.size()];
    this.left = leaves.length;
  }

  boolean isWhole() {
    return left == 0;
  }

  /** The states that it does not hold yet. */
  int[] others() {
    return IntStream.range(0, leaves.length)
        .filter(at -> !leaves[at])
        .map(at -> component.from() + at)
        .toArray();
  }

  boolean leadsOut(int edge) {
    int at = arena.target(edge) - component.from();
    return at < 0 || leaves[at];
  }

  /**
   * Grows as far as it can, with one conduct for those who lean the given way and one for the rest.
   */
  Attractor grow(int leaning, Conduct theirs, Conduct rest) {
    for (int before = -1; left > 0 && left != before; ) {
      before = left;
      budget.spend(leaves.length);
      for (int at = 0; at < leaves.length; at++) {
        int state = component.from() + at;
        int own = arena.leaning(state);
        if (!leaves[at]
            && joins(state, own == 0 ? Conduct.FOLLOWS : own == leaning ? theirs : rest)) {
          leaves[at] = true;
          left--;
        }
      }
    }
    return this;
  }

  /** Grows under the policy as it stands. */
  Attractor follow() {
    return grow(0, Conduct.FOLLOWS, Conduct.FOLLOWS);
  }

  private boolean joins(int state, Conduct conduct) {
    int first = arena.firstEdge(state);
    int end = arena.firstEdge(state + 1);
    boolean follows = find(policy.edge(state), policy.endEdge(state), true) >= 0;
    return switch (conduct) {
      case FOLLOWS -> follows;
      case STALLS -> find(first, end, false) < 0;
      case LEAVES -> {
        int way = follows ? policy.edge(state) : find(first, end, true);
        if (way >= 0) {
          policy.take(state, way);
        }
        yield way >= 0;
      }
    };
  }

  private int find(int first, int end, boolean out) {
    for (int edge = first; edge < end; edge++) {
      if (leadsOut(edge) == out) {
        return edge;
      }
    }
    return -1;
  }
}
