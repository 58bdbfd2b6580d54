package rollbook.internal.simulate.interpret;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Deck;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.TrialLayout;
import rollbook.internal.source.Limits;

/**
 * A planned program, and the room that a {@link Machine} needs to run it.
 *
 * @param pools the listed pools
 * @param cells for large fractions
 * @param slots the length of {@link Machine#slots}
 * @param ahead the table of each column of {@link Machine#rolled}
 */
public record TrialPlan(
    Node root,
    int registers,
    int pools,
    int cells,
    int slots,
    List<DrawTable> ahead,
    List<Deck> decks,
    TrialLayout layout,
    Limits limits) {
  /** More columns than this would not stay in the processor's cache. */
  private static final int MOST_AHEAD = 24;

  /**
   * Gives a column to the first draws that every trial makes exactly once, since rolling for many
   * trials at a time is faster.
   */
  public static List<DrawTable> rollAhead(Node root) {
    List<Node.Draw> once = new ArrayList<>();
    IdentityHashMap<Node, Integer> uses = new IdentityHashMap<>();
    survey(root, true, once, uses);
    List<DrawTable> ahead = new ArrayList<>();
    for (Node.Draw draw : once) {
      if (uses.getOrDefault(draw, 0) == 1 && ahead.size() < MOST_AHEAD) {
        draw.column = ahead.size();
        ahead.add(draw.table);
      }
    }
    return ahead;
  }

  private static void survey(
      Node node, boolean sure, List<Node.Draw> once, Map<Node, Integer> uses) {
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
}
