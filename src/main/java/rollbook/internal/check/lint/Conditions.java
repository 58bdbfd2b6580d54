package rollbook.internal.check.lint;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Suspicion;
import rollbook.internal.check.Suspicion.Probe;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * Suspects each condition of being never or always true, and each of its parts of changing nothing.
 */
public final class Conditions {
  /** The one code that may blame the inputs; the others blame the wording. */
  public static final String IMPOSSIBLE_OUTCOME = "impossible-outcome";

  private static final int MOST_SUSPICIONS = 100;
  private static final int MOST_NODES = 200;

  private final TypedBody trial;
  private final List<Suspicion> found = new ArrayList<>();

  private Conditions(TypedBody trial) {
    this.trial = trial;
  }

  public static List<Suspicion> suspect(TypedFile file) {
    if (!Walk.only(file.questions(), Declaration.Aim.class).isEmpty()) {
      // What can happen in a game with choices depends on how it is played.
      return List.of();
    }
    Conditions conditions = new Conditions(file.trial());

    for (Declaration.Show show : Walk.only(file.questions(), Declaration.Show.class)) {
      conditions.query(show.query());
    }
    for (Declaration.Compare compare : Walk.only(file.questions(), Declaration.Compare.class)) {
      conditions.condition(null, null, compare.first(), true);
      conditions.condition(null, null, compare.second(), true);
    }
    conditions.steps(file.symbols().steps());
    file.symbols().outcomes().forEach(conditions::outcome);
    return conditions.found;
  }

  private void outcome(String outcome, Span span) {
    Expression ended = new Expression.EndedIn(outcome, span);
    Diagnostic warning =
        Diagnostic.warning(
            IMPOSSIBLE_OUTCOME,
            span,
            "The outcome \"" + outcome + "\" can never happen.",
            "Check its condition, and whether a line above always ends the trial first.");
    found.add(new Suspicion(warning, new Probe(null, null, ended, ended, false), null));
  }

  private void query(Query query) {
    if (query.kind().isDerived()) {
      return;
    }
    for (Expression value : query.values()) {
      condition(null, query.given(), value, true);
    }
    if (query.given() != null) {
      condition(null, null, query.given(), true);
    }
  }

  /**
   * Below a line that may end the trial, or in a block, a condition often spells out the one case
   * that is left.
   */
  private void steps(List<Statement> steps) {
    replaced(steps);
    boolean unfiltered = true;
    for (Statement top : steps) {
      List<Statement> all = Walk.statements(List.of(top));
      for (Statement statement : all) {
        boolean mayVary = unfiltered && statement.span().equals(top.span());
        if (statement instanceof Statement.If branch) {
          condition(statement, null, branch.condition(), mayVary);
        } else if (statement instanceof Statement.Assign assign) {
          condition(statement, null, assign.value(), mayVary);
        } else if (statement instanceof Statement.Rule rule) {
          condition(statement, null, rule.trigger(), mayVary && !rule.otherwise());
        }
      }
      unfiltered &=
          Walk.only(all, Statement.Finish.class).isEmpty()
              && Walk.only(all, Statement.Stop.class).isEmpty()
              && Walk.only(all, Statement.Loop.class).isEmpty();
    }
  }

  /** As in {@code x = 2 if sum = 20} above {@code x = 1 if sum >= 10}. */
  private void replaced(List<Statement> steps) {
    for (int at = 1; at < steps.size() && found.size() <= MOST_SUSPICIONS; at++) {
      if (steps.get(at - 1) instanceof Statement.If first
          && steps.get(at) instanceof Statement.If second) {
        Name name = onlySets(first);
        Name again = onlySets(second);
        if (name != null && again != null && name.key().equals(again.key())) {
          Expression wider = second.condition();
          Diagnostic warning =
              Diagnostic.warning(
                  "replaced",
                  first.span(),
                  "Whenever this sets `" + name.text() + "`, the next line sets it again.",
                  "Put the narrower case last.");
          found.add(
              new Suspicion(
                  warning,
                  new Probe(first, first.condition(), wider, wider, true),
                  new Probe(first, null, first.condition(), first.condition(), false)));
        }
      }
    }
  }

  /** The name that a branch sets, if it does nothing else and does not read that name. */
  private @Nullable Name onlySets(Statement.If branch) {
    if (branch.then().size() != 1
        || !branch.otherwise().isEmpty()
        || !(branch.then().get(0) instanceof Statement.Assign assign)
        || !isAboutDice(branch.condition())
        || trial.dicePlaces(branch.condition()) > 0
        || trial.type(assign.value()).isTruth()) {
      return null;
    }
    return Stream.of(branch.condition(), assign.value())
            .flatMap(read -> Walk.only(Walk.expressions(read), Name.class).stream())
            .anyMatch(read -> read.key().equals(assign.name().key()))
        ? null
        : assign.name();
  }

  private void condition(
      @Nullable Statement before,
      @Nullable Expression given,
      Expression written,
      boolean shouldVary) {
    if (!trial.type(written).isTruth()
        || found.size() > MOST_SUSPICIONS
        || Walk.expressions(written).size() > MOST_NODES) {
      return;
    }
    boolean whole = isAboutDice(written);
    Probe holds = new Probe(before, given, written, written, false);
    Probe fails = new Probe(before, given, written, written, true);
    String where = given == null ? "" : " given `" + given.span().text() + "`";
    if (whole) {
      suspect("never-true", written, "is never true" + where, holds, fails, advice(written));
    }
    if (whole && shouldVary) {
      suspect("always-true", written, "is always true" + where, fails, holds, advice(written));
    }
    if (trial.meaning(written) instanceof Expression.Binary both
        && trial.dicePlaces(written) == 0) {
      List<Expression> parts = operands(trial, written, both.operator());
      for (Expression part : parts) {
        if (!whole && !(isAboutDice(part) && trial.meaning(part) instanceof Phrase)) {
          continue;
        }
        if (both.operator() == Operator.OR) {
          if (parts.get(0) instanceof Expression.Unary first && !part.equals(first)) {
            suspect(
                "idle-part",
                part,
                "changes nothing, as the `not` covers only `" + first.operand().span().text() + "`",
                new Probe(before, given, written, part, false),
                fails,
                "For neither, put all that follows the `not` in brackets.");
          }
          suspect(
              "never-true",
              part,
              "is never true" + where,
              new Probe(before, given, part, part, false),
              holds,
              advice(part));
        } else if (both.operator() == Operator.AND && !isEndOfRange(part, parts)) {
          suspect(
              "idle-part",
              part,
              "changes nothing: it is true whenever the rest of this `and` is",
              new Probe(before, given, written, part, true),
              holds,
              idleAdvice(part, parts));
        }
      }
    }
  }

  private void suspect(
      String code, Expression text, String fault, Probe impossible, Probe reached, String advice) {
    Diagnostic warning =
        Diagnostic.warning(
            code, text.span(), "`" + text.span().text() + "` " + fault + ".", advice);
    found.add(new Suspicion(warning, impossible, reached));
  }

  /**
   * What an input decides may well be fixed for one value of it; an outcome, and a truth with a
   * name, are judged where they are set.
   */
  private boolean isAboutDice(Expression condition) {
    List<Expression> all = Walk.expressions(condition);
    return !(condition instanceof Expression.EndedIn || trial.variable(condition) != null)
        && Walk.only(all, Expression.Truth.class).isEmpty()
        && Walk.only(all, Name.class).stream()
            .noneMatch(name -> trial.scope().meaning(name) == NameScope.Meaning.INPUT);
  }

  /** The operands of a chain of one operator; for any other expression, just that. */
  static List<Expression> operands(TypedBody body, Expression written, Operator operator) {
    Deque<Expression> parts = new ArrayDeque<>();
    Expression rest = written;
    while (body.meaning(rest) instanceof Expression.Binary both && both.operator() == operator) {
      parts.push(both.right());
      rest = both.left();
    }
    parts.push(rest);
    return List.copyOf(parts);
  }

  /** As in {@code x >= 1 and x <= 3}, where both ends are written for the reader's sake. */
  static boolean isEndOfRange(Expression part, List<Expression> parts) {
    return part instanceof Expression.Binary end
        && Walk.only(parts, Expression.Binary.class).stream()
            .anyMatch(
                other ->
                    direction(end) * direction(other) < 0
                        && Wording.of(other.left()).equals(Wording.of(end.left())));
  }

  private static int direction(Expression.Binary test) {
    return List.of(Operator.MORE, Operator.AT_LEAST).contains(test.operator())
        ? 1
        : List.of(Operator.LESS, Operator.AT_MOST).contains(test.operator()) ? -1 : 0;
  }

  private String advice(Expression condition) {
    if (trial.meaning(condition) instanceof Phrase phrase
        && phrase.isTest()
        && !(phrase instanceof Phrase.Several)) {
      long most = trial.type(trial.subject(phrase)).contents().most();
      if (most < Contents.MANY) {
        return "It reads "
            + (phrase.pool() == null ? "the latest roll, which here has " : "a pool of ")
            + (most == 1 ? "one die" : "up to " + most + " dice")
            + ". To read other dice, name them with `as`, and write `in NAME`.";
      }
    }
    return "Check its numbers, and what the lines above leave possible.";
  }

  private String idleAdvice(Expression part, List<Expression> parts) {
    List<Expression> meant = parts.stream().map(trial::meaning).toList();
    if (!(trial.meaning(part) instanceof Phrase)) {
      return "Leave it out, or check whether `or` was meant.";
    }
    return "Each part reads all the dice, so one die can serve both. "
        + (Walk.only(meant, Phrase.OfAKind.class).isEmpty()
            ? "For separate dice, count them: `pairs >= 2`, `at least two 6s`."
            : "For three of one face and two of another, write `full house`.");
  }
}
