package rollbook.internal.simulate.interpret;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.simulate.random.DrawTable;

/**
 * The draws that are rolled in bulk, which is faster, before they are needed: of those that a trial
 * makes exactly once.
 *
 * @param columns the table of each column of {@link Machine#rolled}, rolled for many trials at once
 * @param batches the parts of {@link Machine#inHand}, for a long trial whose columns would not stay
 *     in the processor's cache
 */
public record RollAhead(List<DrawTable> columns, List<Batch> batches) {
  public static final RollAhead NONE = new RollAhead(List.of(), List.of());

  private static final int MOST_COLUMNS = 24;
  private static final int LEAST_BATCH = 4;

  /** So many draws from one table. */
  public record Batch(DrawTable table, int draws) {}

  /** Gives the draws of a trial their places. */
  public static RollAhead arrange(Node trial) {
    List<Node.Draw> once = new ArrayList<>();
    IdentityHashMap<Node, Integer> uses = new IdentityHashMap<>();
    survey(trial, true, once, uses);
    once.removeIf(draw -> uses.getOrDefault(draw, 0) > 1);
    Map<DrawTable, List<Node.Draw>> byTable = new LinkedHashMap<>();
    once.forEach(draw -> byTable.computeIfAbsent(draw.table, k -> new ArrayList<>()).add(draw));
    RollAhead ahead = new RollAhead(new ArrayList<>(), new ArrayList<>());
    int place = 0;
    for (List<Node.Draw> draws : byTable.values()) {
      boolean batched = once.size() > MOST_COLUMNS && draws.size() >= LEAST_BATCH;
      if (batched) {
        ahead.batches.add(new Batch(draws.get(0).table, draws.size()));
      }
      for (Node.Draw draw : draws) {
        if (batched) {
          draw.place = place++;
        } else if (ahead.columns.size() < MOST_COLUMNS) {
          draw.column = ahead.columns.size();
          ahead.columns.add(draw.table);
        }
      }
    }
    return ahead;
  }

  private static void survey(
      Node node, boolean sure, List<Node.Draw> once, IdentityHashMap<Node, Integer> uses) {
    if (node instanceof Node.Draw draw && uses.merge(draw, 1, Integer::sum) == 1 && sure) {
      once.add(draw);
    } else if (node instanceof Node.Call call && uses.merge(call.body, 1, Integer::sum) == 1) {
      survey(call.body, false, once, uses);
    }
    boolean reached = sure && !(node instanceof Node.Loop);
    for (Node operand : node.operands) {
      survey(operand, reached, once, uses);
      reached &= !(node instanceof Node.If) && (operand.exits == 0 || node instanceof Node.Then);
    }
  }

  int inHand() {
    return batches.stream().mapToInt(Batch::draws).sum();
  }
}
