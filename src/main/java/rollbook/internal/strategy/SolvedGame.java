package rollbook.internal.strategy;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.strategy.graph.GameGraph;
import rollbook.internal.strategy.graph.SearchBudget;
import rollbook.internal.strategy.play.DecisionTable;
import rollbook.internal.strategy.prepare.FlatGame;
import rollbook.internal.strategy.solve.Optimum;
import rollbook.internal.strategy.solve.Policy;

/** A game whose graph has been explored and solved. */
final class SolvedGame {
  /** The states may take this many times the exact engine's memory, as they take all the work. */
  private static final int ROOM = 2;

  private static final int NAMES_BLAMED = 4;

  final FlatGame flat;
  final GameGraph graph;
  final Optimum optimum;
  final Policy policy;
  private final Exact value;

  /** The choices as the graph has them, in the order of the flat game's. */
  final List<Stmt.Choice> choices;

  /** Throws a {@link Refusal} if some way of playing fails, or the game is over the budget. */
  SolvedGame(DecisionProblem problem, Limits limits, Monitor monitor) {
    SearchBudget budget = new SearchBudget(limits.fullWork(), ROOM * limits.exactBytes(), monitor);
    flat = new FlatGame(problem);
    graph = new GameGraph(flat, limits, budget);
    choices = FlatGame.choicesIn(graph.game().steps());
    try {
      optimum = Optimum.of(graph, problem.aim(), limits, budget);
      policy = optimum.policy();
      value = optimum.exact(policy);
    } catch (Fault fault) {
      throw fault.refusal(
          fault.diagnostic().code().startsWith("endless")
              ? ""
              : "Some way of playing comes to that.");
    } catch (SearchBudget.Spent spent) {
      throw tooLarge(problem.aim());
    }
  }

  private Refusal tooLarge(DecisionProblem.Aim aim) {
    List<String> names =
        graph.variety().stream()
            .filter(name -> name.getValue() > 1)
            .limit(NAMES_BLAMED)
            .map(
                name ->
                    "`"
                        + name.getKey().replace("`", "")
                        + "` ("
                        + Limits.grouped(name.getValue())
                        + " or more values)")
            .toList();
    return Refusal.running(
        Diagnostic.error(
            BestPlay.OVER_BUDGET,
            aim.span(),
            "Finding the best play is past the limit of the budget, as "
                + (names.isEmpty()
                    ? "one roll or choice has too many outcomes."
                    : "the game has too many states. It must tell them apart by "
                        + String.join(", ", names)
                        + "."),
            "Make the game smaller, or give a name that can grow for ever a largest value.",
            "If playing on always adds to the aim, it has no bound, and there is no best play."));
  }

  /** The aim under the best play. */
  Answer.Figure figure(String label) {
    DecisionProblem.Aim aim = flat.problem().aim();
    return new Answer.Figure(
        aim.chance() ? Answer.Kind.CHANCE : Answer.Kind.MEAN, label, value, null, null);
  }

  /** The states of a choice, among the given ones. */
  int[] states(Stmt.Choice choice, BitSet among) {
    return among.stream().filter(state -> graph.isAt(state, choice)).toArray();
  }

  /**
   * A policy's tables, each for the states that its chooser can meet whatever the other side does.
   */
  List<DecisionTable> tables(Policy played) {
    int own = flat.problem().aim().highest() ? 1 : -1;
    Map<Boolean, BitSet> met = new HashMap<>();
    return choices.stream()
        .map(
            choice ->
                DecisionTable.of(
                    graph,
                    choice,
                    states(
                        choice,
                        met.computeIfAbsent(
                            choice.opponent(), opponent -> played.reached(opponent ? own : -own))),
                    graph.game().slots().meaning(choice.slot()),
                    state -> graph.option(state, played.option(state))))
        .toList();
  }

  Program playing(List<DecisionTable> tables) {
    return flat.playing(
        at -> List.of(new Stmt.Assign(choices.get(at).slot(), tables.get(at).lookup())));
  }
}
