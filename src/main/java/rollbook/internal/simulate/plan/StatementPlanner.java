package rollbook.internal.simulate.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.stats.Outcomes;
import rollbook.internal.simulate.value.Fractions;
import rollbook.internal.simulate.value.Packing;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Plans the statements of a trial or a routine. */
final class StatementPlanner implements Stmt.PlayVisitor<Node> {
  /** Up to this many statements after an early stop become its other branch. */
  private static final int SHORT_ENDING = 8;

  private final ExprPlanner values;
  private final TrialPlanner planner;
  private final NodeBuilder nodes;
  private final FrameSlots slots;

  /** The registers that hold the conditions of converted branches. */
  private final Set<Integer> conditions = new HashSet<>();

  /** Whether the frame ends when the statement that is being planned does. */
  private boolean last;

  StatementPlanner(ExprPlanner values) {
    this.values = values;
    this.planner = values.planner;
    this.nodes = planner.nodes;
    this.slots = values.slots;
  }

  /** A statement that may stop. */
  Node body(List<Stmt> body) {
    return block(body, true);
  }

  private Node block(List<Stmt> block, boolean ending) {
    List<Node> steps = new ArrayList<>();
    for (int i = 0; i < block.size(); i++) {
      Stmt stmt = block.get(i);
      List<Stmt> rest = block.subList(i + 1, block.size());
      if (ending && rest.size() <= SHORT_ENDING && stmt instanceof Stmt.If early && stops(early)) {
        // With the stop at the very end it needs no jump, and the branch may be converted.
        List<Stmt> otherwise = new ArrayList<>(early.otherwise());
        otherwise.addAll(rest);
        stmt = new Stmt.If(early.condition(), early.then(), otherwise);
        i = block.size();
      }
      last = ending && i >= block.size() - 1;
      Node step = stmt.accept(this);
      values.pools.release();
      slots.surelyRun &= step.exits == 0;
      steps.add(step);
    }
    return NodeBuilder.block(steps);
  }

  private static boolean stops(Stmt.If branch) {
    return !branch.then().isEmpty()
        && branch.then().get(branch.then().size() - 1) instanceof Stmt.Stop;
  }

  private Node sometimes(List<Stmt> block, boolean ending) {
    boolean sure = slots.surelyRun;
    slots.surelyRun = false;
    Node planned = block(block, ending);
    slots.surelyRun = sure;
    return planned;
  }

  @Override
  public Node visitAssign(Stmt.Assign assign) {
    return slots.store(assign.slot(), values.as(slots.types.get(assign.slot()), assign.value()));
  }

  @Override
  public Node visitIf(Stmt.If branch) {
    boolean ending = last;
    Node condition = values.plan(branch.condition());
    Node then = sometimes(branch.then(), ending);
    Node otherwise = sometimes(branch.otherwise(), ending);
    if (!nodes.speculates(maskedCost(then) + maskedCost(otherwise))) {
      return new Node.If(condition, then, otherwise);
    }
    // If-conversion: both branches run, and each store has effect only where its own is taken.
    Node.Get taken = nodes.register();
    conditions.add(taken.register);
    List<Node> steps = new ArrayList<>(List.of(NodeBuilder.put(taken, condition)));
    then.operands.forEach(step -> steps.add(masked((Node.Put) step, taken)));
    otherwise.operands.forEach(step -> steps.add(masked((Node.Put) step, nodes.not(taken))));
    return NodeBuilder.block(steps);
  }

  private static long maskedCost(Node block) {
    long cost = 0;
    for (Node step : block.operands) {
      cost +=
          step instanceof Node.Put put
              ? 2 + (isStep(put) ? put.value.operands.get(1) : put.value).cost
              : Node.NEVER;
    }
    return cost;
  }

  /** Whether a store adds to its own register. That is safe to mask, as a step of 0 cannot fail. */
  private static boolean isStep(Node.Put put) {
    return put.value instanceof Node.Apply sum
        && sum.op instanceof Operators.Step
        && sum.operands.get(0) instanceof Node.Get own
        && own.register == put.register;
  }

  private Node masked(Node.Put put, Node taken) {
    Node.Get own = new Node.Get(put.register);
    if (conditions.contains(put.register)) {
      return put;
    } else if (isStep(put)) {
      Node mask = nodes.binary(Primitive.SUBTRACT, Node.ZERO, taken);
      Node step = nodes.binary(Primitive.AND, put.value.operands.get(1), mask);
      return NodeBuilder.put(own, NodeBuilder.effect(((Node.Apply) put.value).op, own, step));
    }
    return NodeBuilder.put(own, nodes.choose(taken, put.value, own));
  }

  @Override
  public Node visitLoop(Stmt.Loop loop) {
    return nodes.loop(sometimes(loop.body(), false), Node.ONE, loop.span());
  }

  @Override
  public Node visitBreak(Stmt.Break leave) {
    return Node.BREAK;
  }

  @Override
  public Node visitStop(Stmt.Stop stop) {
    return last ? NodeBuilder.block() : Node.STOP;
  }

  @Override
  public Node visitDraw(Stmt.Draw draw) {
    int deck = draw.deck();
    Span span = draw.span();
    Limits limits = nodes.limits;
    Node count =
        NodeBuilder.effect(
            (m, a, b, c) -> m.spend(m.decks[deck].checked(a, span, limits)),
            values.plan(draw.count()));
    Packing packing = slots.packing(draw.slot());
    if (packing != null) {
      long[] codes = planner.codes(deck, packing);
      Op deal = (m, a, b, c) -> m.decks[deck].deal((int) a, m.random, packing, codes);
      return slots.store(draw.slot(), NodeBuilder.effect(deal, count));
    }
    TrialListener narration = planner.narration;
    Op deal =
        (m, a, b, c) -> {
          if (narration == null) {
            m.decks[deck].deal((int) a, m.random, m.pool(b).clear());
          } else {
            narration.deal(m.decks[deck], (int) a, m.random, m.pool(b).clear(), span);
          }
          return b;
        };
    return NodeBuilder.effect(deal, count, slots.load(draw.slot()));
  }

  @Override
  public Node visitShuffle(Stmt.Shuffle shuffle) {
    int deck = shuffle.deck();
    return NodeBuilder.effect(
        (m, a, b, c) -> {
          m.decks[deck].shuffle();
          return 0;
        });
  }

  @Override
  public Node visitTell(Stmt.Tell tell) {
    TrialListener narration = planner.narration;
    if (narration == null) {
      return NodeBuilder.block();
    }
    Op say =
        (m, a, b, c) -> {
          narration.tell(tell);
          return 0;
        };
    return NodeBuilder.effect(say, show(tell.values(), narration));
  }

  /** Hands the text of each value to the narration. */
  Node show(List<Shown> shown, TrialListener narration) {
    Words words = planner.program.words();
    List<Node> steps = new ArrayList<>();
    for (Shown one : shown) {
      Op hand =
          (m, a, b, c) -> {
            narration.value(
                switch (one.value().type()) {
                  case WHOLE -> Outcomes.of(a, one.style(), words).text();
                  case FRACTION -> Fractions.toRatio(a, m.cells).toString();
                  case POOL -> Outcomes.text(m.pool(a), words);
                });
            return 0;
          };
      steps.add(NodeBuilder.effect(hand, values.plan(one.value())));
    }
    return NodeBuilder.block(steps);
  }
}
