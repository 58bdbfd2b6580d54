package rollbook.internal.check.resolve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Statement;

/** Reaching definitions: puts a flow graph into static single-assignment form, in one pass. */
public final class ReachingAssignments {
  /** What is followed through the graph. */
  public enum Mode {
    /**
     * Each variable's value. A keep, reroll or explode changes a value, but cannot be its first.
     */
    VALUES,
    /** Whichever variable was set last. */
    LATEST,
    /** Likewise, leaving out what comes round from a loop's earlier pass. */
    LATEST_ABOVE
  }

  private final Mode mode;
  private final List<AssignmentTrie> before = new ArrayList<>();
  private final List<AssignmentTrie> after = new ArrayList<>();

  public ReachingAssignments(FlowGraph graph, Mode mode, Function<FlowNode, List<Variable>> setBy) {
    this.mode = mode;
    List<List<Variable>> sets = graph.nodes().stream().map(setBy).toList();
    List<Assignment> sources = new ArrayList<>();
    Map<FlowNode, Collection<Assignment>> loops = new LinkedHashMap<>();
    for (FlowNode node : graph.nodes()) {
      AssignmentTrie state =
          node.before.isEmpty() ? AssignmentTrie.EMPTY : after.get(node.before.get(0).index());
      Map<Integer, Assignment> merges = new LinkedHashMap<>();
      for (int way = 1; way < node.before.size(); way++) {
        after
            .get(node.before.get(way).index())
            .forEachNew(
                after.get(node.before.get(way - 1).index()),
                value -> merge(merges, value.variable()).include(value));
      }
      if (node.back != null && mode != Mode.LATEST_ABOVE) {
        sets.subList(node.index(), node.loopEnd)
            .forEach(set -> set.forEach(variable -> merge(merges, variable)));
        loops.put(node, merges.values());
      }
      for (Assignment merge : merges.values()) {
        merge.include(state.get(key(merge.variable())));
        state = state.with(key(merge.variable()), merge);
      }
      before.add(state);
      for (Variable variable : sets.get(node.index())) {
        Assignment made = new Assignment(variable, node);
        if (mode == Mode.VALUES && node.statement() instanceof Statement.InPlace) {
          made.include(state.get(key(variable)));
        } else {
          sources.add(made);
        }
        state = state.with(key(variable), made);
      }
      after.add(state);
    }
    loops.forEach(
        (start, merges) ->
            merges.forEach(
                merge ->
                    merge.include(after(Objects.requireNonNull(start.back), merge.variable()))));
    sources.forEach(Assignment::spread);
  }

  private int key(Variable variable) {
    return mode == Mode.VALUES ? variable.index() : 0;
  }

  private Assignment merge(Map<Integer, Assignment> merges, Variable variable) {
    return merges.computeIfAbsent(key(variable), key -> new Assignment(variable, null));
  }

  /** A variable's value on the way into a node; null if nothing can have set it. */
  public @Nullable Assignment before(FlowNode node, Variable variable) {
    return ifSet(before.get(node.index()).get(key(variable)));
  }

  /** The latest assignment on the way into a node; null if there can be none. */
  public @Nullable Assignment latest(FlowNode node) {
    return ifSet(before.get(node.index()).get(0));
  }

  public @Nullable Assignment after(FlowNode node, Variable variable) {
    return after.get(node.index()).get(key(variable));
  }

  private static @Nullable Assignment ifSet(@Nullable Assignment value) {
    return value == null || value.sources().isEmpty() ? null : value;
  }
}
