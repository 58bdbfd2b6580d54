package rollbook.internal.check.resolve;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Statement;

/**
 * A node of a control-flow graph: a simple statement, the test or bounds of a compound one, the
 * scoring rules that stand together, or a place where ways meet.
 */
public final class FlowNode {
  private final int index;
  private final @Nullable Statement statement;
  private final List<ScoringRule> rules;

  /** The nodes that lead here, all of which stand earlier. */
  final List<FlowNode> before;

  /** For the start of a loop: the index past its last node, and the node that leads back. */
  int loopEnd;

  @Nullable FlowNode back;

  FlowNode(
      int index, List<FlowNode> before, @Nullable Statement statement, List<ScoringRule> rules) {
    this.index = index;
    this.before = before;
    this.statement = statement;
    this.rules = rules;
  }

  /** Its place in the order of the text. */
  public int index() {
    return index;
  }

  /** The statement whose own expressions are worked out here; null for rules and for a meeting. */
  public @Nullable Statement statement() {
    return statement;
  }

  /** For the start of a loop, the index past its last node; else 0. */
  public int loopEnd() {
    return loopEnd;
  }

  public List<ScoringRule> rules() {
    return rules;
  }
}
