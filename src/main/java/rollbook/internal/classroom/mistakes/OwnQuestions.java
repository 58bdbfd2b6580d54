package rollbook.internal.classroom.mistakes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.KeySolver;
import rollbook.internal.classroom.key.Queries;
import rollbook.internal.core.Question;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Revision;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** The questions with one number that stand for what a rule file itself asks. */
final class OwnQuestions {
  private static final int MOST = 12;

  private final Rules game;
  private final Limits limits;
  private final Map<String, Revision.Written> found = new LinkedHashMap<>();

  private OwnQuestions(Rules game, Limits limits) {
    this.game = game;
    this.limits = limits;
  }

  /**
   * Throws a {@link Refusal} if there is none.
   *
   * @param notes takes a line for each question that is left out
   */
  static List<Revision.Written> of(
      Rules game, Map<String, InputValue> inputs, int trials, Limits limits, List<String> notes) {
    OwnQuestions questions = new OwnQuestions(game, limits);
    game.script().statements().forEach(questions::asked);
    if (questions.found.isEmpty()) {
      questions.unasked();
    }
    if (questions.found.isEmpty()) {
      throw Refusal.of(
          "no-question",
          "These rules ask for no number that a mistake could change.",
          "Add a line such as `show chance of win` or `show mean of sum`.");
    }
    List<Revision.Written> all = List.copyOf(questions.found.values());
    List<Revision.Written> light = new ArrayList<>();
    for (Revision.Written question : all) {
      if (all.size() > 1 && questions.isQuickToMark(question, inputs, trials)) {
        light.add(question);
      }
    }
    List<Revision.Written> kept = light.isEmpty() ? all.subList(0, 1) : light;
    all.stream()
        .filter(question -> !kept.contains(question))
        .map(
            question ->
                "`"
                    + Queries.wording(Queries.query(question))
                    + "` is left out, as it has no key that is quick to find.")
        .forEach(notes::add);
    return kept;
  }

  private boolean isQuickToMark(
      Revision.Written question, Map<String, InputValue> inputs, int trials) {
    try {
      AnswerKey.of(
          KeySolver.of(game, List.of(question), true, Mistake.thrifty(limits, 0))
              .solve(inputs)
              .get(0),
          trials);
      return true;
    } catch (Refusal refusal) {
      return false;
    }
  }

  private void asked(Statement statement) {
    if (statement instanceof Declaration.Compare compare) {
      add(Queries.asking(Query.Kind.CHANCE, compare.first(), null));
      add(Queries.asking(Query.Kind.CHANCE, compare.second(), null));
    } else if (statement instanceof Declaration.Show || statement instanceof Declaration.Say) {
      for (Query query : Walk.only(Substitution.parts(statement), Query.class)) {
        for (Expression value : query.values()) {
          switch (query.kind()) {
            case TIMES, WAYS -> add(Queries.asking(Query.Kind.CHANCE, value, query.given()));
            case DISTRIBUTION, MODE, FIRST -> summarise(value, query.given());
            case CHANCE, MEAN, VARIANCE, DEVIATION, MEDIAN, PERCENTILE -> add(query);
            case NUMBER, LEAST, GREATEST, HIGHEST, LOWEST -> {
              // The questions inside it are among the parts too.
            }
          }
        }
      }
    }
  }

  private void summarise(Expression value, @Nullable Expression given) {
    if (!(value instanceof Expression.TheOutcome)) {
      add(Queries.asking(Query.Kind.MEAN, value, given));
      return;
    }
    for (Statement.Finish end :
        Walk.statements(game.script().statements(), Statement.Finish.class)) {
      Span span = end.span();
      Expression ended =
          List.of("win", "lose", "tie").contains(end.outcome())
              ? new Expression.EndedIn(end.outcome(), span)
              : new Expression.Binary(
                  Operator.EQUAL, value, new Expression.Word(end.outcome(), span), span);
      add(Queries.asking(Query.Kind.CHANCE, ended, given));
    }
  }

  /** A file that asks nothing is given tables, whose labels say what they are of. */
  private void unasked() {
    Span start = new Span(game.script().source(), 0, 0);
    for (Question question : game.book().lower(game.inputs(Map.of())).program().questions()) {
      asked(
          Revision.Written.parse("show " + question.label(), start, game.script(), limits)
              .get(0)
              .statement());
    }
  }

  private void add(Query query) {
    String wording = Queries.wording(query);
    if (found.size() < MOST && !found.containsKey(wording)) {
      try {
        Revision.Written question = Queries.question(wording, query.span(), game, limits);
        KeySolver.of(game, List.of(question), true, limits);
        found.put(wording, question);
      } catch (Refusal notANumber) {
        // A table of words has no mean.
        return;
      }
    }
  }
}
