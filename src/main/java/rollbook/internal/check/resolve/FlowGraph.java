package rollbook.internal.check.resolve;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;

/**
 * Builds the control-flow graph of a trial or a definition, and refuses statements that are out of
 * place.
 */
public final class FlowGraph {
  /** A place in the text. What follows a {@code win} is still checked, but leads nowhere. */
  private record Place(FlowNode node, boolean reachable) {}

  private final FileSymbols file;
  private final boolean definition;
  private final List<FlowNode> nodes = new ArrayList<>();
  private final IdentityHashMap<Statement, List<ScoringRule>> groups = new IdentityHashMap<>();
  private final List<Diagnostic> mistakes = new ArrayList<>();
  private final Deque<List<Place>> breaks = new ArrayDeque<>();
  private final List<Place> exits = new ArrayList<>();
  private final boolean runsOut;
  private Place here;

  FlowGraph(FileSymbols file, List<Statement> statements, boolean definition) {
    this.file = file;
    this.definition = definition;
    nodes.add(new FlowNode(0, List.of(), null, List.of()));
    here = new Place(nodes.get(0), true);
    block(statements);
    runsOut = here.reachable;
    exits.add(here);
    meet(exits);
    add(null, List.of());
  }

  /** In the order of the text, from the entry to the {@link #end}. */
  public List<FlowNode> nodes() {
    return nodes;
  }

  /** Wherever the trial may have ended. */
  public FlowNode end() {
    return nodes.get(nodes.size() - 1);
  }

  /** Whether some way leads past the last statement. */
  public boolean runsOut() {
    return runsOut;
  }

  public List<Diagnostic> mistakes() {
    return mistakes;
  }

  /** Goes through a block, taking the scoring rules that stand together as one step. */
  public void forEach(
      List<Statement> block, Consumer<Statement> single, Consumer<List<ScoringRule>> together) {
    int at = 0;
    while (at < block.size()) {
      List<ScoringRule> rules = groups.get(block.get(at));
      if (rules == null) {
        rules = rulesFrom(block, at);
      }
      if (rules.isEmpty()) {
        single.accept(block.get(at));
      } else {
        groups.put(block.get(at), rules);
        together.accept(rules);
      }
      at += Math.max(rules.size(), 1);
    }
  }

  private List<ScoringRule> rulesFrom(List<Statement> block, int first) {
    List<ScoringRule> rules = new ArrayList<>();
    for (Statement statement : block.subList(first, block.size())) {
      ScoringRule rule = ScoringRule.of(statement, file);
      if (rule == null) {
        break;
      }
      rules.add(rule);
    }
    Instead.apply(rules, file, mistakes);
    return rules;
  }

  private void block(List<Statement> block) {
    Builder builder = new Builder();
    forEach(block, statement -> here = statement.accept(builder), rules -> add(null, rules));
  }

  private Place add(@Nullable Statement statement, List<ScoringRule> rules) {
    return append(List.of(here), statement, rules);
  }

  private Place add(Statement statement) {
    return add(statement, List.of());
  }

  private Place append(List<Place> from, @Nullable Statement statement, List<ScoringRule> rules) {
    boolean reachable = from.stream().anyMatch(Place::reachable);
    List<FlowNode> before =
        from.stream().filter(place -> place.reachable == reachable).map(Place::node).toList();
    FlowNode node = new FlowNode(nodes.size(), before, statement, rules);
    nodes.add(node);
    here = new Place(node, reachable);
    return here;
  }

  private Place meet(List<Place> places) {
    return append(places, null, List.of());
  }

  private Place nowhere() {
    return new Place(here.node, false);
  }

  private Place loop(Runnable body) {
    FlowNode start = add(null, List.of()).node;
    breaks.push(new ArrayList<>());
    body.run();
    start.loopEnd = nodes.size();
    start.back = here.reachable ? here.node : null;
    List<Place> ways = breaks.pop();
    ways.add(nowhere());
    return meet(ways);
  }

  private void mayLeave() {
    breaks.getFirst().add(here);
  }

  private Place counted(Statement loop, List<Statement> body, boolean surelyRuns) {
    Place skipped = add(loop);
    Place done =
        loop(
            () -> {
              block(body);
              mayLeave();
            });
    return surelyRuns ? done : meet(List.of(done, skipped));
  }

  private Place refuse(String code, Statement statement, String message, String fix) {
    mistakes.add(Diagnostic.error(code, statement.span(), message, fix));
    return here;
  }

  private Place cards(Statement statement) {
    return definition
        ? refuse(
            "in-definition",
            statement,
            "A definition cannot use a deck, which belongs to the trial.",
            "Draw in the trial, and pass the cards to the definition in its brackets.")
        : add(statement);
  }

  private Place ending(Statement statement) {
    if (definition) {
      return refuse(
          "in-definition",
          statement,
          "A definition cannot end the trial.",
          "End it with `give` and a value, and let the trial decide.");
    }
    exits.add(add(statement));
    return nowhere();
  }

  /** Each method adds a statement's nodes, and gives the place after it. */
  private final class Builder implements Statement.Visitor<Place> {
    @Override
    public Place visitRoll(Statement.Roll node) {
      return add(node);
    }

    @Override
    public Place visitDraw(Statement.Draw node) {
      return cards(node);
    }

    @Override
    public Place visitShuffle(Statement.Shuffle node) {
      return cards(node);
    }

    @Override
    public Place visitAssign(Statement.Assign node) {
      return add(node);
    }

    @Override
    public Place visitAdd(Statement.Add node) {
      return add(node);
    }

    @Override
    public Place visitChoose(Statement.Choose node) {
      return add(node);
    }

    @Override
    public Place visitChange(Statement.Change node) {
      return add(node);
    }

    @Override
    public Place visitExplode(Statement.Explode node) {
      return add(node);
    }

    @Override
    public Place visitFinish(Statement.Finish node) {
      return ending(node);
    }

    @Override
    public Place visitStop(Statement.Stop node) {
      return ending(node);
    }

    @Override
    public Place visitRule(Rule node) {
      throw new IllegalStateException("rules are added together");
    }

    @Override
    public Place visitBreak(Statement.Break node) {
      if (breaks.isEmpty()) {
        return refuse(
            "break",
            node,
            "`break` leaves a loop, and this is not inside one.",
            "To end the trial, write `stop`.");
      }
      mayLeave();
      return nowhere();
    }

    @Override
    public Place visitGive(Statement.Give node) {
      if (!definition) {
        return refuse(
            "give",
            node,
            "`give` ends a definition, and this is not inside one.",
            "To keep a value, give it a name: `result = ...`.");
      }
      add(node);
      return nowhere();
    }

    @Override
    public Place visitIf(Statement.If node) {
      Place test = add(node);
      block(node.then());
      Place then = here;
      here = test;
      block(node.otherwise());
      return meet(List.of(then, here));
    }

    @Override
    public Place visitRepeat(Statement.Repeat node) {
      return counted(
          node, node.body(), node.count() instanceof Literal count && count.value().signum() > 0);
    }

    @Override
    public Place visitFor(Statement.For node) {
      // The counter is given some whole number at the start of each pass.
      Span span = node.name().span();
      List<Statement> body = new ArrayList<>(node.body());
      body.add(0, new Statement.Assign(node.name(), Literal.of(0, span), span));
      return counted(node, body, false);
    }

    @Override
    public Place visitForEach(Statement.ForEach node) {
      return counted(node, node.body(), false);
    }

    @Override
    public Place visitLoop(Statement.Loop node) {
      boolean after = node.test() == Statement.Loop.Test.UNTIL_AFTER;
      return loop(
          () -> {
            block(after ? node.body() : List.of());
            if (node.condition() != null) {
              add(node);
              mayLeave();
            }
            block(after ? List.of() : node.body());
          });
    }

    /**
     * The block of a line that could not be read is checked as if it might run any number of times.
     */
    @Override
    public Place visitBroken(Statement.Broken node) {
      add(node);
      boolean defines = List.of("define", "def", "function").contains(node.words().get(0));
      return defines
          ? here
          : loop(
              () -> {
                mayLeave();
                block(node.body());
              });
    }

    @Override
    public Place visitDeclaration(Declaration node) {
      return refuse(
          "inside-block",
          node,
          "This line cannot stand inside a block: it is about the whole game, not a step of one"
              + " trial.",
          "Move it below the block's `end`. To ask only about some trials, use `given`.");
    }
  }
}
