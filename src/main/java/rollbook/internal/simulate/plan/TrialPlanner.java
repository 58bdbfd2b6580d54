package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Program;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.interpret.RollAhead;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.Outcomes;
import rollbook.internal.simulate.stats.TrialBuffer;
import rollbook.internal.simulate.stats.TrialLayout;
import rollbook.internal.simulate.value.Extent;
import rollbook.internal.simulate.value.Extreme;
import rollbook.internal.simulate.value.Fractions;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.source.Limits;

/** Plans a program's trial and its questions, and holds what the frames of that plan share. */
public final class TrialPlanner {
  /** A routine of one whole number that rolls nothing is tabulated for up to this many values. */
  private static final int LOOKED_UP = 1024;

  /** An argument that has no known bound, such as a square of a board, mostly fits these bits. */
  private static final int LIKELY_BITS = 8;

  /** A routine's body, and the slots that its arguments go to. */
  private record Callee(FrameSlots slots, Node body) {}

  final Program program;
  final Bounds bounds;
  final NodeBuilder nodes;
  final Operators operators;
  final FractionOperators fractions;
  final @Nullable TrialListener narration;

  final IdentityHashMap<Die, Node> longDice = new IdentityHashMap<>();

  /** Whether any dice have been planned. */
  boolean rolls;

  /** The length that {@link Machine#slots} needs. */
  int published;

  private final Map<Routine, Callee> called = new HashMap<>();
  private final Map<List<Object>, long[]> results = new HashMap<>();
  private final Map<List<Object>, Handfuls> handfuls = new HashMap<>();

  private TrialPlanner(
      Program program,
      Bounds bounds,
      Limits limits,
      int largest,
      @Nullable TrialListener narration) {
    this.program = program;
    this.bounds = bounds;
    this.nodes = new NodeBuilder(limits, largest);
    this.operators = new Operators(nodes, bounds);
    this.fractions = new FractionOperators(nodes);
    this.narration = narration;
  }

  /**
   * Plans trials that write what the questions ask.
   *
   * @param largestTable the most entries of a table of dice; with 0 the plan is the plain one, in
   *     which every pool is listed, every die thrown by itself and every operator checked
   */
  public static TrialPlan plan(Program program, int largestTable, Limits limits) {
    TrialLayout layout = new TrialLayout(program.questions());
    Bounds bounds =
        largestTable == 0
            ? new Bounds(limits, false)
            : BoundsAnalysis.of(program, layout.expressions(), limits);
    TrialPlanner planner = new TrialPlanner(program, bounds, limits, largestTable, null);
    return planner.trial(layout, List.of());
  }

  /** A plain plan that tells what it does, and then hands over the values of the ending. */
  public static TrialPlan narrate(
      Program program, List<Shown> ending, TrialListener narration, Limits limits) {
    return new TrialPlanner(program, new Bounds(limits, false), limits, 0, narration)
        .trial(new TrialLayout(List.of()), ending);
  }

  private TrialPlan trial(TrialLayout layout, List<Shown> ending) {
    ExprPlanner values = new ExprPlanner(this, null);
    StatementPlanner statements = new StatementPlanner(values);
    Node body = statements.body(program.trial());
    List<Node> steps = new ArrayList<>();
    for (int deck = 0; deck < program.decks().size(); deck++) {
      steps.add(statements.visitShuffle(new Stmt.Shuffle(deck)));
    }
    steps.add(body.exits == 0 ? body : NodeBuilder.then(body, Node.ZERO));
    for (TrialLayout.Entry entry : layout.entries()) {
      steps.add(record(entry, values));
      values.pools.release();
    }
    if (narration != null) {
      steps.add(statements.show(ending, narration));
    }
    steps.add(0, values.slots.clear());
    if (nodes.passes) {
      steps.add(0, NodeBuilder.effect((m, a, b, c) -> m.passes = 0));
    }
    RollAhead ahead = RollAhead.arrange(NodeBuilder.block(steps));
    if (!ahead.batches().isEmpty()) {
      steps.add(0, NodeBuilder.effect((m, a, b, c) -> m.rollForTrial()));
    }
    return finish(NodeBuilder.eachRow(NodeBuilder.block(steps)), ahead, layout, program.decks());
  }

  private TrialPlan finish(Node root, RollAhead ahead, TrialLayout layout, List<Deck> decks) {
    return new TrialPlan(
        root,
        nodes.registers,
        nodes.pools,
        nodes.cells,
        published,
        ahead,
        decks,
        layout,
        nodes.limits);
  }

  private Node record(TrialLayout.Entry entry, ExprPlanner values) {
    Expr given = entry.question().given();
    Node condition = given == null ? Node.ONE : values.plan(given);
    List<Node> writes = new ArrayList<>();
    for (Shown shown : entry.values()) {
      writes.add(new Node.Write(entry.start() + writes.size(), cell(shown, entry, values)));
    }
    Node all = NodeBuilder.block(writes);
    if (given == null) {
      return all;
    }
    Node.Get kept = nodes.register();
    return NodeBuilder.block(
        NodeBuilder.put(kept, condition),
        new Node.Write(entry.start() - 1, kept),
        nodes.speculates(all.cost) ? all : new Node.If(kept, all, Node.ZERO));
  }

  /** A value as {@link TrialBuffer} holds it. */
  private Node cell(Shown shown, TrialLayout.Entry entry, ExprPlanner values) {
    Node value = values.plan(shown.value());
    boolean reduce = entry.listsValues();
    return switch (shown.value().type()) {
      case WHOLE -> value;
      case FRACTION ->
          NodeBuilder.effect(
              (m, a, b, c) -> {
                if (Fractions.isSmall(a)) {
                  return reduce ? Fractions.reduced(a) : a;
                }
                return m.buffer.box(Outcomes.of(Fractions.toRatio(a, m.cells)));
              },
              value);
      case POOL ->
          NodeBuilder.effect(
              (m, a, b, c) -> m.buffer.box(Outcomes.of(m.pool(a), program.words())),
              values.pools.listed(value, bounds.packing(shown.value())));
    };
  }

  /** The code of each face of a deck. */
  long[] codes(int deck, Packing packing) {
    LongStream faces = program.decks().get(deck).cards().stream().mapToLong(Deck.Cards::face);
    return results.computeIfAbsent(
        List.of(deck, packing), key -> faces.map(packing::code).toArray());
  }

  Handfuls handfuls(DrawTable die, Packing packing) {
    return handfuls.computeIfAbsent(
        List.of(die, packing instanceof Extreme), unused -> new Handfuls(die, packing));
  }

  /** A routine of one whole number is looked up, for as many of its arguments as can be. */
  Node call(Expr.Call call, List<Node> arguments) {
    if (arguments.size() != 1
        || call.routine().slots().get(0) != Type.WHOLE
        || call.type() != Type.WHOLE) {
      return invoke(call, arguments);
    }
    Interval range = bounds.of(call.arguments().get(0));
    if (!Extent.spansAtMost(range, LOOKED_UP)) {
      return nodes.let(arguments.get(0), argument -> lookUpIfSmall(call, argument));
    }
    long[] table = results(call, range);
    Node index = nodes.binary(Primitive.SUBTRACT, arguments.get(0), Node.constant(range.low()));
    return table.length == 0 ? invoke(call, arguments) : nodes.lookUp(table, index);
  }

  private Node lookUpIfSmall(Expr.Call call, Node argument) {
    Node invoked = invoke(call, List.of(argument));
    long[] table =
        nodes.speculates(invoked.cost)
            ? new long[0]
            : results(call, new Interval(0, (1 << LIKELY_BITS) - 1));
    Node outside = nodes.binary(Primitive.SHIFT, argument, Node.constant(LIKELY_BITS));
    return table.length == 0
        ? invoked
        : new Node.If(outside, invoked, nodes.lookUp(table, argument));
  }

  private long[] results(Expr.Call call, Interval range) {
    return results.computeIfAbsent(List.of(call.routine(), range), key -> tabulate(call, range));
  }

  /** A short routine is planned anew for each call, and a long one once. */
  private Node invoke(Expr.Call call, List<Node> arguments) {
    Routine routine = call.routine();
    Callee callee = called.containsKey(routine) ? called.get(routine) : callee(call);
    List<Node> steps = new ArrayList<>();
    List<Node> stores = new ArrayList<>();
    for (Node argument : arguments) {
      // All are worked out before any is stored, since a later one may call the same routine.
      Node.Get held = nodes.register();
      steps.add(NodeBuilder.put(held, argument));
      stores.add(callee.slots.store(stores.size(), held));
    }
    steps.addAll(stores);
    if (callee.body.cost == Node.NEVER) {
      steps.add(nodes.pass(Node.ONE, Node.constant(Long.MAX_VALUE), call.span()));
    }
    return NodeBuilder.then(NodeBuilder.block(steps), callee.body);
  }

  private Callee callee(Expr.Call call) {
    Routine routine = call.routine();
    ExprPlanner values = new ExprPlanner(this, routine);
    for (int slot = 0; slot < call.arguments().size(); slot++) {
      values.slots.expectArgument(slot);
    }
    Node body = new StatementPlanner(values).body(routine.body());
    Node result = values.slots.load(routine.resultSlot());
    Node whole = NodeBuilder.then(NodeBuilder.block(values.slots.clear(), body), result);
    Callee callee = new Callee(values.slots, NodeBuilder.shared(whole));
    if (whole.size > NodeBuilder.INLINE_SIZE) {
      called.put(routine, callee);
    }
    return callee;
  }

  /** A routine's result for each value of its argument; none if it rolls, fails or is slow. */
  private long[] tabulate(Expr.Call call, Interval range) {
    if (!nodes.affords(range.high() - range.low() + 1)) {
      return new long[0];
    }
    TrialPlanner plain =
        new TrialPlanner(program, new Bounds(nodes.limits, false), nodes.limits, 0, null);
    Node.Get argument = plain.nodes.register();
    Node root = plain.invoke(call, List.of(argument));
    Machine machine =
        new Machine(
            plain.finish(root, RollAhead.NONE, new TrialLayout(List.of()), List.of()),
            () -> {
              throw new Machine.Halt();
            });
    long[] table = new long[plain.rolls ? 0 : (int) (range.high() - range.low() + 1)];
    try {
      for (int i = 0; i < table.length; i++) {
        machine.registers[argument.register] = range.low() + i;
        table[i] = root.eval(machine);
      }
    } catch (Fault | Machine.Halt e) {
      return new long[0];
    }
    return table;
  }
}
