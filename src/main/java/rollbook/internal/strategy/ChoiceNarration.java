package rollbook.internal.strategy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Story;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Limits;
import rollbook.internal.strategy.graph.GameGraph;
import rollbook.internal.strategy.play.DecisionTable;

/** Plays one trial by the best strategy, and tells what every option of each choice was worth. */
public final class ChoiceNarration {
  /** Starts a line that holds a state's number and the aim so far; no rule file can write it. */
  private static final String MARK = "\n";

  private static final int MOST_OPTIONS = 100;

  private final DecisionProblem.Aim aim;
  private final SolvedGame game;
  private final Program program;

  /** Throws a {@link Refusal} as {@link BestPlay} does. */
  public ChoiceNarration(DecisionProblem problem, Limits limits, Monitor monitor) {
    aim = problem.aim();
    game = new SolvedGame(problem, limits, monitor);
    List<DecisionTable> tables = game.tables(game.policy);
    BitSet reached = game.policy.reached(0);
    program =
        game.flat.playing(
            at -> {
              Stmt.Choice choice = game.choices.get(at);
              Expr state =
                  DecisionTable.of(
                          game.graph,
                          choice,
                          game.states(choice, reached),
                          number(new Expr.Const(0)),
                          own -> own)
                      .lookup();
              return List.of(
                  new Stmt.Tell(
                      choice.span(),
                      MARK + "%s %s",
                      List.of(number(state), number(game.graph.game().earned()))),
                  new Stmt.Assign(choice.slot(), tables.get(at).lookup()));
            });
  }

  private static Shown number(Expr value) {
    return new Shown("", value, Shown.Style.NUMBER);
  }

  public Program program() {
    return program;
  }

  /** The story of a trial of {@link #program}, with each choice told in words. */
  public Story told(Story story) {
    List<Story.Step> steps = new ArrayList<>();
    for (Story.Step step : story.steps()) {
      if (step instanceof Story.Told told && told.text().startsWith(MARK)) {
        String[] parts = told.text().strip().split("[ /]", -1);
        double earned =
            Double.parseDouble(parts[1]) / (parts.length > 2 ? Double.parseDouble(parts[2]) : 1);
        lines(Integer.parseInt(parts[0]), earned)
            .forEach(line -> steps.add(new Story.Told(told.line(), line)));
      } else {
        steps.add(step);
      }
    }
    return new Story(story.seed(), steps, story.ending());
  }

  private List<String> lines(int state, double earned) {
    GameGraph graph = game.graph;
    Stmt.Choice choice = Objects.requireNonNull(graph.choice(state));
    Shown chosen = graph.game().slots().meaning(choice.slot());
    IntFunction<String> option =
        place ->
            ChoiceTable.text(
                DecisionTable.outcome(
                    graph.option(state, place), chosen, graph.codes(), program.words()));
    int best = game.policy.option(state);
    List<String> lines = new ArrayList<>();
    lines.add(
        (choice.opponent() ? "the opponent chooses " : "choose ")
            + chosen.label()
            + " = "
            + option.apply(best)
            + ", for the "
            + (aim.highest() == choice.opponent() ? "lowest " : "highest ")
            + aim.label()
            + ":");
    int count = graph.firstEdge(state + 1) - graph.firstEdge(state);
    IntStream.range(0, count)
        .boxed()
        .sorted(
            Comparator.comparingDouble(
                place ->
                    place == best
                        ? Double.NEGATIVE_INFINITY
                        : -graph.leaning(state) * game.optimum.worth(state, place)))
        .limit(MOST_OPTIONS)
        .forEach(
            place ->
                lines.add(
                    "  "
                        + option.apply(place)
                        + " gives "
                        + worth(earned + game.optimum.worth(state, place))));
    if (count > MOST_OPTIONS) {
      lines.add("  and " + Figures.count(count - MOST_OPTIONS, "other option") + ", none better");
    }
    return lines;
  }

  private String worth(double value) {
    return Figures.exact(
        aim.chance() ? Answer.Kind.CHANCE : Answer.Kind.MEAN, Exact.irrational(value));
  }
}
