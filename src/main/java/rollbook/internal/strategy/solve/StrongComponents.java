package rollbook.internal.strategy.solve;

import java.util.Arrays;
import java.util.BitSet;
import rollbook.internal.strategy.graph.GameGraph;

/**
 * A graph's strongly connected components, by Tarjan's algorithm without recursion. Each comes
 * after those that it leads to, and within one a state mostly comes after those that it leads to.
 */
final class StrongComponents {

  /** The states, component by component. */
  final int[] order;

  /** For each state, its place in the order. */
  final int[] place;

  /** The places at which a component ends. */
  final BitSet ends = new BitSet();

  StrongComponents(GameGraph graph) {
    int size = graph.size();
    order = new int[size];
    place = new int[size];
    int[] number = new int[size];
    int[] lowest = place;
    int[] path = new int[size];
    int[] nextEdge = new int[size];
    int count = 0;
    int placed = 0;
    // Finished states wait at the far end of the order until their component is complete.
    int waiting = size;
    int depth = 0;
    path[depth++] = GameGraph.START;
    // The end has the first place even if nothing leads to it.
    number[GameGraph.END] = ++count;
    lowest[GameGraph.END] = Integer.MAX_VALUE;
    order[placed++] = GameGraph.END;
    ends.set(placed);
    while (depth > 0) {
      int state = path[depth - 1];
      if (number[state] == 0) {
        number[state] = ++count;
        lowest[state] = count;
        nextEdge[depth - 1] = graph.firstEdge(state);
      }
      if (nextEdge[depth - 1] < graph.firstEdge(state + 1)) {
        int target = graph.target(nextEdge[depth - 1]);
        if (number[target] == 0) {
          path[depth++] = target;
        } else {
          lowest[state] = Math.min(lowest[state], lowest[target]);
          nextEdge[depth - 1]++;
        }
        continue;
      }
      depth--;
      order[--waiting] = state;
      if (lowest[state] == number[state]) {
        int end = waiting;
        while (end < size && number[order[end]] >= number[state]) {
          lowest[order[end++]] = Integer.MAX_VALUE;
        }
        int[] finished = Arrays.copyOfRange(order, waiting, end);
        for (int at = finished.length - 1; at >= 0; at--) {
          order[placed++] = finished[at];
        }
        waiting = end;
        ends.set(placed);
      }
    }
    for (int at = 0; at < placed; at++) {
      place[order[at]] = at;
    }
  }
}
