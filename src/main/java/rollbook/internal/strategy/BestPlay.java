package rollbook.internal.strategy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.core.Question;
import rollbook.internal.core.Stmt;
import rollbook.internal.exact.Solver;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.strategy.play.DecisionTable;
import rollbook.internal.strategy.solve.Policy;

/** The best way to play a game with choices, and the exact answers under it. */
public final class BestPlay {
  /** The code of the refusal of a game that has too many states. */
  public static final String OVER_BUDGET = "over-budget";

  /** With more states than this, the exact engine is slower at a chance or a mean than we are. */
  private static final int MANY_STATES = 20_000;

  private final DecisionProblem problem;
  private final Limits limits;
  private final SolvedGame game;
  private final List<DecisionTable> tables;
  private final Program program;

  /** Throws a {@link Refusal} if some way of playing fails, or the game is over the budget. */
  public BestPlay(DecisionProblem problem, Limits limits, Monitor monitor) {
    this.problem = problem;
    this.limits = limits;
    this.game = new SolvedGame(problem, limits, monitor);
    this.tables = game.tables(game.policy);
    this.program = game.playing(tables);
  }

  /** The rules with each choice made by the strategy. Either evaluator can run it. */
  public Program program() {
    return program;
  }

  public List<ChoiceTable> strategy() {
    List<ChoiceTable> shown = new ArrayList<>();
    for (int at = 0; at < tables.size(); at++) {
      Span span = game.choices.get(at).span();
      Predicate<Stmt.Choice> same = choice -> choice.span().equals(span);
      long use =
          game.choices.stream().filter(same).count() == 1
              ? 0
              : game.choices.stream().limit(at + 1L).filter(same).count();
      shown.add(tables.get(at).shown((int) use, program.words()));
    }
    return shown;
  }

  /** Answers as the exact engine does, with its large budget. */
  public Solver.Result solve(List<Question> questions, Solver solver, Monitor monitor) {
    return solve(program.asking(questions), solver, monitor);
  }

  private Solver.Result solve(Program played, Solver solver, Monitor monitor) {
    List<Answer> answers = new ArrayList<>();
    Solver.Result failed = null;
    for (Question question : played.questions()) {
      Answer own = ownAnswer(played, question, monitor);
      if (own == null || (game.optimum.isCutOff() && isAim(question))) {
        Solver.Result solved =
            solver.solve(
                played.asking(List.of(question)),
                own == null ? limits.fullWork() : limits.quickWork(),
                monitor);
        failed = failed == null && own == null && solved.overBudget() != null ? solved : failed;
        own = own == null || isFraction(solved.answers().get(0)) ? solved.answers().get(0) : own;
      }
      answers.add(own);
    }
    return failed == null
        ? new Solver.Result(answers, null, null)
        : new Solver.Result(answers, failed.overBudget(), failed.culprit());
  }

  private static boolean isFraction(Answer answer) {
    return answer instanceof Answer.Figure figure
        && figure.exact() != null
        && figure.exact().fraction() != null;
  }

  /** The number whose plain mean the question asks for, if it does. */
  private static @Nullable Expr averaged(Question question) {
    return question.given() != null || question.needsTrials() ? null : question.averaged();
  }

  private boolean isAim(Question question) {
    return problem.aim().value().equals(averaged(question));
  }

  /** The aim is known already. In a large game, another chance or mean is found as the aim was. */
  private @Nullable Answer ownAnswer(Program played, Question question, Monitor monitor) {
    Expr value = averaged(question);
    boolean chance = question.ask() instanceof Question.Chance;
    if (isAim(question) && chance == problem.aim().chance()) {
      return game.figure(question.label());
    } else if (value == null || game.graph.size() <= MANY_STATES || game.optimum.isCutOff()) {
      return null;
    }
    DecisionProblem.Aim aim =
        new DecisionProblem.Aim(question.label(), value, chance, true, question.span());
    try {
      return new SolvedGame(new DecisionProblem(played, aim, List.of(), Map.of()), limits, monitor)
          .figure(question.label());
    } catch (Refusal refusal) {
      if (refusal.code().equals(OVER_BUDGET)) {
        return null;
      }
      throw refusal;
    }
  }

  /**
   * The labels of the questions that another way of settling ties would answer differently. An
   * answer that is null is worked out if it is needed.
   */
  public List<String> turningOnTies(
      List<Question> questions, List<@Nullable Answer> answers, Solver solver, Monitor monitor) {
    Set<Integer> turning = new TreeSet<>();
    IntPredicate open =
        at ->
            !isAim(questions.get(at)) && !questions.get(at).needsTrials() && !turning.contains(at);
    if (IntStream.range(0, questions.size()).anyMatch(open)) {
      for (Supplier<Policy> other : game.optimum.alternatives(game.policy)) {
        Program played = game.playing(game.tables(other.get()));
        for (int at : IntStream.range(0, questions.size()).filter(open).toArray()) {
          List<Question> one = List.of(questions.get(at));
          Answer first = answers.get(at);
          if (differs(
              played.asking(one),
              first != null ? first : solve(one, solver, monitor).answers().get(0),
              solver,
              monitor)) {
            turning.add(at);
          }
        }
      }
    }
    return turning.stream().map(at -> questions.get(at).label()).toList();
  }

  /** A question that cannot be answered either way is taken to differ. */
  private boolean differs(Program asking, Answer first, Solver solver, Monitor monitor) {
    try {
      return first instanceof Answer.Unanswered
          || !ExactFigures.agree(first, solve(asking, solver, monitor).answers().get(0));
    } catch (Refusal failing) {
      return true;
    }
  }
}
