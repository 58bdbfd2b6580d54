package rollbook.internal.classroom.key;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Inputs;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.experiment.Revision;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Walk;

/** Rules with a list of questions in place of their own, answered exactly for any inputs. */
public final class KeySolver {

  /** How much is worked out beside each answer. */
  public enum Detail {
    /** Nothing, as nobody simulates. */
    NONE,
    /** Enough for a standard error. */
    ROUGH,
    /** Enough for a tolerance that keeps its promise. */
    FULL
  }

  /** The exact engine looks at its monitor once in about so many steps, on any machine. */
  private static final long STEPS_PER_LOOK = 100_000;

  private final Script script;
  private final Detail detail;
  private final UnaryOperator<Diagnostic> trace;
  private final List<Query> questions = new ArrayList<>();

  /** The wording of every question that is solved, in the order of the answers. */
  private final List<String> solved = new ArrayList<>();

  private final Rules rules;
  private final Map<Map<String, InputValue>, List<Solution>> known = new HashMap<>();
  private long work;

  /**
   * @param script its {@code show} lines are the questions
   * @param trace takes an error in the script to where its text was written
   */
  public KeySolver(Script script, Detail detail, Limits limits, UnaryOperator<Diagnostic> trace) {
    this.script = script;
    this.detail = detail;
    this.trace = trace;
    for (Declaration.Show show : Walk.only(script.statements(), Declaration.Show.class)) {
      questions.add(show.query());
      solved.add(Queries.wording(show.query()));
    }
    for (Query question : questions) {
      if (simulated() && !Queries.canBeSimulated(question.kind())) {
        throw traced(
            Refusal.at(
                "no-key",
                question.span(),
                "No range is fair to a simulation of this, so it cannot be marked with `trials`.",
                "Ask for a chance, a mean or a median, or take out `trials` to have it computed."),
            "");
      }
    }
    Source source = script.source();
    StringBuilder text = new StringBuilder(source.text());
    for (Query question : questions) {
      for (Query helper : helpers(question)) {
        if (!solved.contains(Queries.wording(helper))) {
          solved.add(Queries.wording(helper));
          text.append("\nshow ").append(Queries.wording(helper));
        }
      }
    }
    try {
      this.rules =
          Rules.load(source.edited(source.name(), text.toString()), Rules.Reach.FILES, limits);
    } catch (Refusal refusal) {
      throw traced(refusal, "");
    }
  }

  /** Puts questions to a game, or throws a {@link Refusal} at the origin of one that is faulty. */
  public static KeySolver of(
      Rules game, List<Revision.Written> shows, boolean simulated, Limits limits) {
    Revision.Revised asked = Queries.inPlaceOfOwn(game, shows, limits);
    return new KeySolver(
        RuleParser.parse(asked.source(), limits),
        simulated ? Detail.FULL : Detail.NONE,
        limits,
        asked::traced);
  }

  /** The same questions under another budget. */
  public KeySolver within(Limits limits) {
    return new KeySolver(script, detail, limits, trace);
  }

  public Script script() {
    return script;
  }

  public Rules rules() {
    return rules;
  }

  public List<Query> questions() {
    return questions;
  }

  public boolean simulated() {
    return detail != Detail.NONE;
  }

  /** About how many steps all solving has taken so far. */
  public long work() {
    return work;
  }

  /** About how many steps one set of inputs takes. */
  public long typicalWork() {
    return work / Math.max(1, known.size());
  }

  public boolean knows(Map<String, InputValue> inputs) {
    return known.containsKey(inputs);
  }

  private List<Query> helpers(Query question) {
    return simulated()
        ? Stream.of(figure(question), condition(question), spread(question), percent(question))
            .filter(Objects::nonNull)
            .toList()
        : List.of();
  }

  private static Query figure(Query question) {
    if (question.kind() != Query.Kind.TIMES) {
      return question;
    }
    Expression counts = question.values().get(0);
    Expression given = question.given();
    return Queries.asking(
        Query.Kind.CHANCE,
        given == null ? counts : new Expression.Binary(Operator.AND, given, counts, given.span()),
        null);
  }

  private static @Nullable Query condition(Query question) {
    return question.given() == null
        ? null
        : Queries.asking(Query.Kind.CHANCE, question.given(), null);
  }

  private @Nullable Query spread(Query question) {
    if (question.kind() == Query.Kind.CHANCE || question.kind() == Query.Kind.TIMES) {
      return null;
    }
    boolean rough = detail == Detail.ROUGH && question.kind() == Query.Kind.MEAN;
    return Queries.asking(
        rough ? Query.Kind.VARIANCE : Query.Kind.DISTRIBUTION,
        question.values().get(0),
        question.given());
  }

  private static @Nullable Query percent(Query question) {
    return question.number() == null
        ? null
        : Queries.asking(Query.Kind.MEAN, question.number(), null);
  }

  /** A solution for each question, or a {@link Refusal} that names the inputs. */
  public List<Solution> solve(Map<String, InputValue> inputs) {
    List<Solution> solutions = known.get(inputs);
    if (solutions == null) {
      try {
        Settings exactly = Settings.standard(Settings.Mode.EXACT, 0);
        Monitor meter =
            new Monitor() {
              @Override
              public boolean cancelled() {
                work += STEPS_PER_LOOK;
                return false;
              }
            };
        work += STEPS_PER_LOOK;
        List<Answer> answers = rules.run(List.of(inputs), exactly, meter).runs().get(0).answers();
        solutions = questions.stream().map(question -> solution(question, answers)).toList();
      } catch (Refusal refusal) {
        throw traced(refusal, inputs.isEmpty() ? "" : " That is with " + Inputs.text(inputs) + ".");
      }
      known.put(inputs, solutions);
    }
    return solutions;
  }

  private Solution solution(Query question, List<Answer> answers) {
    Function<Query, Answer> answer = query -> answers.get(solved.indexOf(Queries.wording(query)));
    Exact exact = exact(answer.apply(figure(question)), question);
    if (!simulated()) {
      return new Solution(question.kind(), exact, 1, null, 0);
    }
    Query condition = condition(question);
    Query spread = spread(question);
    Query percent = percent(question);
    Population population = null;
    if (spread != null) {
      population =
          answer.apply(spread) instanceof Answer.Table rows
              ? Population.of(rows)
              : Population.like(exact.value(), exact(answer.apply(spread), spread).value());
    }
    return new Solution(
        question.kind(),
        exact,
        condition == null ? 1 : exact(answer.apply(condition), question).value(),
        population,
        percent == null ? 0.5 : exact(answer.apply(percent), question).value() / 100);
  }

  private static Exact exact(Answer answer, Query question) {
    if (answer instanceof Answer.Figure figure
        && figure.exact() != null
        && Double.isFinite(figure.exact().value())
        && figure.exact().unresolved() < 1e-9
        && (figure.caveat() == null || !figure.exact().approximate())) {
      return figure.exact();
    }
    throw unanswered(answer, question);
  }

  private static Refusal unanswered(Answer answer, Query question) {
    String why =
        answer instanceof Answer.Unanswered none
            ? none.reason()
            : answer instanceof Answer.Figure figure ? figure.caveat() : null;
    return Refusal.at(
        "no-key",
        question.span(),
        "`"
            + Queries.wording(question)
            + "` has no exact answer."
            + (why == null ? "" : " " + why));
  }

  private Refusal traced(Refusal refusal, String when) {
    Source source = script.source();
    List<Diagnostic> traced = new ArrayList<>();
    for (Diagnostic one : refusal.diagnostics()) {
      Span span = one.span();
      if (span != null && span.source().name().equals(source.name())) {
        span =
            span.end() <= source.text().length()
                ? new Span(source, span.start(), span.end())
                : null;
      }
      // An error in a helper question repeats that in the question itself.
      if (span != null || traced.isEmpty()) {
        List<String> fixes =
            one.code().equals(Rules.OVER_BUDGET)
                ? List.of("A key is exact, so make the game smaller.")
                : one.fixes();
        traced.add(trace.apply(one.at(span).saying(one.message() + when).advising(fixes)));
      }
    }
    return refusal.whileRunning() ? Refusal.running(traced.get(0)) : Refusal.of(traced);
  }
}
