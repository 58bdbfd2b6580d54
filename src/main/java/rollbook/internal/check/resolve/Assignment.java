package rollbook.internal.check.resolve;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in static single-assignment form: what one node gives one variable, or the merge (phi) of
 * the values that arrive by several ways. Equal only to itself.
 */
public final class Assignment {
  /** Enough to tell that something is in doubt, and between what. */
  private static final int MOST_SOURCES = 3;

  private final Variable variable;
  private final @Nullable FlowNode node;
  private final List<Assignment> parts = new ArrayList<>(0);
  private final List<Assignment> followers = new ArrayList<>(0);
  private final List<Assignment> sources = new ArrayList<>(1);

  Assignment(Variable variable, @Nullable FlowNode node) {
    this.variable = variable;
    this.node = node;
  }

  public Variable variable() {
    return variable;
  }

  /** Null for a merge. */
  public @Nullable FlowNode node() {
    return node;
  }

  /** What a merge is made of, or what a statement changes in place. */
  public List<Assignment> parts() {
    return parts;
  }

  /** Those of which this is a part. */
  public List<Assignment> followers() {
    return followers;
  }

  /**
   * Statements that can have made this value, each for a different variable; none if it is unset.
   */
  public List<Assignment> sources() {
    return sources;
  }

  void include(@Nullable Assignment part) {
    if (part != null) {
      parts.add(part);
      part.followers.add(this);
    }
  }

  /** Makes this a source of itself and of all that follows from it. */
  void spread() {
    Deque<Assignment> open = new ArrayDeque<>(List.of(this));
    while (!open.isEmpty()) {
      Assignment next = open.pop();
      if (next.sources.size() < MOST_SOURCES
          && next.sources.stream().noneMatch(source -> source.variable.equals(variable))) {
        next.sources.add(this);
        open.addAll(next.followers);
      }
    }
  }
}
