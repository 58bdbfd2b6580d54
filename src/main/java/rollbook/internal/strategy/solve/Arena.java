package rollbook.internal.strategy.solve;

import java.util.BitSet;
import java.util.function.Consumer;
import rollbook.internal.source.Span;
import rollbook.internal.strategy.graph.GameGraph;

/**
 * A game's graph, renumbered so that each strongly connected component is a row of states that
 * comes after all that it leads to. The start is last. What is solved together then lies together.
 */
final class Arena {
  /** The states from one number up to another. An edge to a lower number leaves it. */
  record Component(int from, int to) {
    int size() {
      return to - from;
    }
  }

  final GameGraph graph;
  private final StrongComponents components;
  private final int[] firstEdges;
  private final int[] targets;
  private final int[] labels;
  private final byte[] leanings;

  Arena(GameGraph graph) {
    this.graph = graph;
    components = new StrongComponents(graph);
    firstEdges = new int[size() + 1];
    targets = new int[graph.firstEdge(size())];
    labels = new int[targets.length];
    leanings = new byte[size()];
    int count = 0;
    for (int at = 0; at < size(); at++) {
      int state = original(at);
      leanings[at] = (byte) graph.leaning(state);
      for (int edge = graph.firstEdge(state), end = graph.firstEdge(state + 1);
          edge < end;
          edge++) {
        targets[count] = renumbered(graph.target(edge));
        labels[count++] = graph.label(edge);
      }
      firstEdges[at + 1] = count;
    }
  }

  int size() {
    return components.order.length;
  }

  int start() {
    return size() - 1;
  }

  int original(int state) {
    return components.order[state];
  }

  int renumbered(int original) {
    return components.place[original];
  }

  boolean isExplored(int state) {
    return firstEdges[state] < firstEdges[state + 1] || original(state) == GameGraph.END;
  }

  int firstEdge(int state) {
    return firstEdges[state];
  }

  int target(int edge) {
    return targets[edge];
  }

  int label(int edge) {
    return labels[edge];
  }

  int leaning(int state) {
    return leanings[state];
  }

  Span loop(int state) {
    return graph.loop(original(state));
  }

  void forEach(Consumer<Component> visit) {
    BitSet ends = components.ends;
    for (int from = 0, to = ends.nextSetBit(0); to > 0; from = to, to = ends.nextSetBit(to + 1)) {
      visit.accept(new Component(from, to));
    }
  }

  boolean isCycle(Component component) {
    int state = component.from();
    boolean cycle = component.size() > 1;
    for (int edge = firstEdge(state); !cycle && edge < firstEdge(state + 1); edge++) {
      cycle = target(edge) == state;
    }
    return cycle;
  }
}
