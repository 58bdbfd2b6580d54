package rollbook.internal.simulate.plan;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.interpret.RollAhead;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.TrialLayout;
import rollbook.internal.simulate.value.Branchless;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Makes nodes, and simplifies as it goes. An operation on constants is a constant; and one on a few
 * small dice is a single draw, from a table of what it comes to for every way that they can fall.
 */
final class NodeBuilder {
  /** The entries that a program's tables may have between them, not counting the small ones. */
  private static final int MOST_TABULATED = 1 << 18;

  private static final int SMALL_TABLE = 64;
  private static final int MOST_STEPS = 32;

  /** The size up to which code is repeated rather than called. */
  static final int INLINE_SIZE = 160;

  final Limits limits;

  /** The entries that one table may have; 0 for no tables. */
  final int largestTable;

  /** Whether any node counts passes. */
  boolean passes;

  int registers;
  int pools;
  int cells;

  /** What a pure operation is given, and never uses. */
  private final Machine idle;

  private final Map<LongBuffer, DrawTable> tables = new HashMap<>();
  private long tabulated;

  NodeBuilder(Limits limits, int largestTable) {
    this.limits = limits;
    this.largestTable = largestTable;
    TrialLayout none = new TrialLayout(List.of());
    TrialPlan empty = new TrialPlan(Node.ZERO, 0, 0, 0, 0, RollAhead.NONE, List.of(), none, limits);
    this.idle = new Machine(empty, () -> {});
  }

  static boolean is(Node node, long value) {
    return node instanceof Node.Const constant && constant.value == value;
  }

  static Node effect(Op op, Node... operands) {
    return new Node.Apply(op, Node.NEVER, false, operands);
  }

  Node.Get register() {
    return new Node.Get(registers++);
  }

  static Node put(Node.Get register, Node value) {
    return new Node.Put(register.register, value);
  }

  /** Evaluates a value once, for a body that may use it often. */
  Node let(Node value, UnaryOperator<Node> body) {
    if (value instanceof Node.Const || value instanceof Node.Get) {
      return body.apply(value);
    }
    Node.Get held = register();
    return then(put(held, value), body.apply(held));
  }

  static Node then(Node statement, Node value) {
    return statement.size == 0 ? value : new Node.Then(statement, value);
  }

  /** A node that may stand in several places without multiplying the code. */
  static Node shared(Node node) {
    return node.size > INLINE_SIZE ? new Node.Call(metered(node)) : node;
  }

  /** Counts the work of a long body that is run again and again, so that it can be cancelled. */
  private static Node metered(Node body) {
    long size = body.size;
    if (size <= Node.METHOD_SIZE) {
      return body;
    }
    Node meter = effect((m, a, b, c) -> m.spend(size));
    return body instanceof Node.Block ? block(meter, body) : then(meter, body);
  }

  static Node block(Node... steps) {
    return block(Arrays.asList(steps));
  }

  /** A long block is nested, so that its parts can be compiled apart. */
  static Node block(List<Node> nested) {
    List<Node> steps = new ArrayList<>();
    for (Node step : nested) {
      if (step instanceof Node.Block && step.size <= INLINE_SIZE) {
        steps.addAll(step.operands);
      } else {
        steps.add(step);
      }
    }
    Node whole = new Node.Block(steps);
    if (whole.size <= Node.METHOD_SIZE || steps.size() <= MOST_STEPS) {
      return whole;
    }
    List<Node> parts = new ArrayList<>();
    for (int from = 0, to = 0; from < steps.size(); from = to) {
      int size = 0;
      do {
        size += steps.get(to++).size;
      } while (to < steps.size() && size + steps.get(to).size <= Node.METHOD_SIZE);
      parts.add(new Node.Block(steps.subList(from, to)));
    }
    while (parts.size() > MOST_STEPS) {
      List<Node> groups = new ArrayList<>();
      for (int from = 0; from < parts.size(); from += MOST_STEPS) {
        groups.add(new Node.Block(parts.subList(from, Math.min(parts.size(), from + MOST_STEPS))));
      }
      parts = groups;
    }
    return new Node.Block(parts);
  }

  static Node breakUnless(Node condition) {
    return new Node.If(condition, block(), Node.BREAK);
  }

  /** A loop that counts a number of passes each time that it goes round again. */
  Node loop(Node body, Node count, Span span) {
    Node.Get began = register();
    return block(
        put(began, effect((m, a, b, c) -> m.passes)),
        new Node.Loop(metered(block(body, pass(count, began, span)))));
  }

  Node pass(Node count, Node began, Span span) {
    passes = true;
    return effect((m, a, b, c) -> m.pass(a, b, span), count, began);
  }

  /** Evaluates a body so many times. */
  Node repeat(Node times, Node body) {
    if (is(times, 1)) {
      return body;
    }
    Node.Get left = register();
    Node countDown = put(left, binary(Primitive.SUBTRACT, left, Node.ONE));
    return block(
        put(left, effect((m, a, b, c) -> m.spend(a), times)),
        new Node.Loop(metered(block(breakUnless(left), body, countDown))));
  }

  static Node eachRow(Node trial) {
    return new Node.EachRow(metered(trial));
  }

  /** Whether a table of so many entries may be made; if so it is counted. */
  boolean affords(long entries) {
    boolean affords =
        entries <= largestTable
            && (entries <= SMALL_TABLE || tabulated + entries <= MOST_TABULATED);
    tabulated += affords && entries > SMALL_TABLE ? entries : 0;
    return affords;
  }

  /** Equal tables are one, which spares the cache and the budget. */
  DrawTable table(long[] entries) {
    DrawTable known = tables.computeIfAbsent(LongBuffer.wrap(entries), k -> new DrawTable(entries));
    tabulated -= known.entries != entries && entries.length > SMALL_TABLE ? entries.length : 0;
    return known;
  }

  Node draw(long[] entries) {
    return entries.length == 1 ? Node.constant(entries[0]) : new Node.Draw(table(entries));
  }

  /** The equally likely values of a constant or a draw; none for any other node. */
  static long[] ways(Node node) {
    if (node instanceof Node.Const constant) {
      return new long[] {constant.value};
    }
    return node instanceof Node.Draw draw ? draw.table.entries : new long[0];
  }

  /** An operation that uses no machine and, whatever it is given, does not fail. */
  Node pure(int cost, Op op, Node... operands) {
    Node folded = fold(op, operands);
    return folded != null ? folded : new Node.Apply(op, cost, true, operands);
  }

  private @Nullable Node fold(Op op, Node... operands) {
    long[][] ways = {{0}, {0}, {0}};
    long count = 1;
    for (int i = 0; i < operands.length; i++) {
      ways[i] = ways(operands[i]);
      count *= ways[i].length;
    }
    if (count == 0 || (count > 1 && !affords(count))) {
      return null;
    }
    long[] entries = new long[(int) count];
    int at = 0;
    for (long c : ways[2]) {
      for (long b : ways[1]) {
        for (long a : ways[0]) {
          entries[at++] = op.apply(idle, a, b, c);
        }
      }
    }
    return draw(entries);
  }

  Node binary(Primitive op, Node left, Node right) {
    if (op == Primitive.ADD && (is(left, 0) || is(right, 0))) {
      return is(left, 0) ? right : left;
    }
    Node folded = fold((m, a, b, c) -> op.apply(a, b), left, right);
    return folded != null ? folded : new Node.Binary(op, left, right);
  }

  Node not(Node truth) {
    return binary(Primitive.XOR, truth, Node.ONE);
  }

  /** Whether code of this cost is better run for nothing than branched round. */
  boolean speculates(long cost) {
    return largestTable > 0 && cost <= Node.BRANCH;
  }

  /**
   * One of two values. If both are cheap and cannot fail, both are worked out and one is picked,
   * since a processor cannot foresee a branch on a die. The other's dice are simply not used.
   */
  Node choose(Node condition, Node then, Node otherwise) {
    if (condition instanceof Node.Const known) {
      return known.value != 0 ? then : otherwise;
    }
    return speculates((long) then.cost + otherwise.cost)
        ? pure(3, (m, a, b, c) -> Branchless.select(a, b, c), condition, then, otherwise)
        : new Node.If(condition, then, otherwise);
  }

  /** The entry of a table at an index; anything, if the index is outside it. */
  Node lookUp(long[] entries, Node index) {
    long[] padded = Arrays.copyOf(entries, Integer.highestOneBit(2 * entries.length - 1));
    return pure(2, (m, a, b, c) -> padded[(int) a & (padded.length - 1)], index);
  }
}
