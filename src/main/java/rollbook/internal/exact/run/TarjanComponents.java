package rollbook.internal.exact.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.base.Budget;

/** Tarjan's strongly connected components, without recursion. */
final class TarjanComponents {
  private TarjanComponents() {}

  /** The components, each before those that it leads to, and each with its states ascending. */
  static List<int[]> inOrder(List<AbsorptionSolver.@Nullable Edges> edges, Budget budget) {
    int size = edges.size();
    int[] number = new int[size];
    int[] lowest = new int[size];
    int[] nextEdge = new int[size];
    int[] path = new int[size];
    int[] open = new int[size];
    int opened = 0;
    int count = 0;
    List<int[]> components = new ArrayList<>();
    for (int root = 0; root < size; root++) {
      int depth = number[root] == 0 ? 1 : 0;
      path[0] = root;
      while (depth > 0) {
        budget.spend(2);
        int state = path[depth - 1];
        if (number[state] == 0) {
          number[state] = ++count;
          lowest[state] = count;
          open[opened++] = state;
        }
        AbsorptionSolver.Edges own = edges.get(state);
        if (own != null && nextEdge[state] < own.targets().length) {
          int target = own.targets()[nextEdge[state]];
          if (target >= 0 && number[target] == 0) {
            path[depth++] = target;
            continue;
          }
          nextEdge[state]++;
          lowest[state] = target < 0 ? lowest[state] : Math.min(lowest[state], lowest[target]);
          continue;
        }
        depth--;
        if (lowest[state] == number[state]) {
          int end = opened;
          do {
            lowest[open[--opened]] = Integer.MAX_VALUE;
          } while (open[opened] != state);
          int[] component = Arrays.copyOfRange(open, opened, end);
          Arrays.sort(component);
          components.add(component);
        }
      }
    }
    Collections.reverse(components);
    return components;
  }
}
