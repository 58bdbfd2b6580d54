package rollbook.internal.strategy.solve;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import rollbook.internal.strategy.graph.SearchBudget;

/** Settles ties between best options, so that play still ends. */
final class TieBreaker {
  private final Policy best;
  private final Arena arena;
  private final Valuation values;
  private final SearchBudget budget;

  TieBreaker(Policy best, Valuation values, SearchBudget budget) {
    this.best = best;
    this.arena = best.arena;
    this.values = values;
    this.budget = budget;
  }

  /** The first tied edge from the given one on that passes the test; -1 if there is none. */
  private int tied(int state, int from, IntPredicate test) {
    for (int edge = from; edge < arena.firstEdge(state + 1); edge++) {
      if ((edge == best.edge(state) || values.compare(edge, best.edge(state)) == 0)
          && test.test(edge)) {
        return edge;
      }
    }
    return -1;
  }

  int countTied(int state) {
    int count = 0;
    for (int edge = tied(state, arena.firstEdge(state), any -> true);
        edge >= 0;
        edge = tied(state, edge + 1, any -> true)) {
      count++;
    }
    return count;
  }

  /** A best policy. The preference says which of a state's tied options to take, counted from 0. */
  Policy settle(IntUnaryOperator preference) {
    Policy settled = best.copy();
    for (int state = 0; state < arena.size(); state++) {
      if (arena.leaning(state) != 0 && arena.isExplored(state)) {
        int edge = arena.firstEdge(state) - 1;
        for (int skip = preference.applyAsInt(state); skip >= 0; skip--) {
          edge = tied(state, edge + 1, any -> true);
        }
        settled.take(state, edge);
      }
    }
    settled.arena.forEach(
        component -> {
          if (settled.arena.isCycle(component)) {
            Attractor ending = new Attractor(settled, component, budget);
            // The best policy ends play and is tied everywhere, so each round frees some state.
            while (!ending.follow().isWhole()) {
              for (int state : ending.others()) {
                int way =
                    arena.leaning(state) == 0
                        ? -1
                        : tied(state, arena.firstEdge(state), ending::leadsOut);
                if (way >= 0) {
                  settled.take(state, way);
                }
              }
            }
          }
        });
    return settled;
  }
}
