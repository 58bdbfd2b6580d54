package rollbook.internal.strategy.solve;

import rollbook.internal.strategy.solve.Arena.Component;

/**
 * A component's states under a policy, each after those that it leads to, but for a feedback vertex
 * set. Given the values of those few heads, one pass gives all the others.
 */
final class FeedbackOrder {
  /** What {@link #local} gives for an edge that leaves the component. */
  static final int OUTSIDE = -1;

  private final Policy policy;
  private final Component component;

  /** The states, by their places within the component. */
  final int[] order;

  /** For each, which head it is, counted from 1; 0 if it is none. */
  final int[] head;

  int heads;
  int edges;

  FeedbackOrder(Policy policy, Component component) {
    this.policy = policy;
    this.component = component;
    int size = component.size();
    order = new int[size];
    head = new int[size];
    int[] path = new int[size];
    int[] nextEdge = new int[size];
    boolean[] met = new boolean[size];
    boolean[] done = new boolean[size];
    int count = 0;
    for (int root = size - 1; root >= 0; root--) {
      int depth = met[root] ? 0 : 1;
      path[0] = root;
      while (depth > 0) {
        int at = path[depth - 1];
        if (!met[at]) {
          met[at] = true;
          nextEdge[at] = policy.edge(state(at));
        }
        if (nextEdge[at] == policy.endEdge(state(at))) {
          done[at] = true;
          order[count++] = at;
          depth--;
          continue;
        }
        edges++;
        int target = local(nextEdge[at]++);
        if (target != OUTSIDE && !met[target]) {
          path[depth++] = target;
        } else if (target != OUTSIDE && !done[target] && head[target] == 0) {
          head[target] = ++heads;
        }
      }
    }
  }

  int state(int local) {
    return component.from() + local;
  }

  /** The place, within the component, of the state that an edge leads to. */
  int local(int edge) {
    return Math.max(OUTSIDE, policy.arena.target(edge) - component.from());
  }
}
