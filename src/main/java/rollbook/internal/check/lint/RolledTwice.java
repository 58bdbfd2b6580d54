package rollbook.internal.check.lint;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Wording;

/** Warns of dice that are written twice where the tests read like cases of one roll. */
final class RolledTwice {
  private RolledTwice() {}

  /** Dice, and what is asked of them. */
  private record Test(Expression dice, Expression whole) {
    boolean isOtherCaseOf(Test other) {
      return Wording.of(dice).equals(Wording.of(other.dice))
          && !Wording.of(whole).equals(Wording.of(other.whole));
    }
  }

  static void find(TypedBody body, Set<Diagnostic> found) {
    for (Findings findings : body.findings()) {
      for (Expression root : findings.roots) {
        if (body.dicePlaces(root) > 1) {
          cases(body, Conditions.operands(body, root, Operator.OR), found);
          List<Expression> parts = Conditions.operands(body, root, Operator.AND);
          cases(
              body,
              parts.size() == 2 && Conditions.isEndOfRange(parts.get(0), parts) ? parts : List.of(),
              found);
        }
      }
      if (findings.node.statement() instanceof Statement.If branch
          && branch.otherwise().size() == 1
          && branch.otherwise().get(0) instanceof Statement.If next) {
        cases(body, List.of(branch.condition(), next.condition()), found);
      }
    }
    List<Statement> steps = body.resolved().statements();
    for (int at = 1; at < steps.size(); at++) {
      if (steps.get(at - 1) instanceof Statement.If first
          && ends(first)
          && steps.get(at) instanceof Statement.If second
          && ends(second)
          && !(first.condition() instanceof Expression.Binary bound
              && bound.operator() != Operator.EQUAL)) {
        cases(body, List.of(first.condition(), second.condition()), found);
      }
    }
  }

  private static boolean ends(Statement.If branch) {
    return branch.then().size() == 1 && branch.then().get(0) instanceof Statement.Finish;
  }

  private static void cases(TypedBody body, List<Expression> conditions, Set<Diagnostic> found) {
    Test before = null;
    for (Expression condition : conditions) {
      Test test = test(body, condition);
      if (test != null && before != null && test.isOtherCaseOf(before)) {
        String dice = test.dice().span().text();
        found.add(
            Diagnostic.warning(
                "rolled-twice",
                test.dice().span(),
                "`" + dice + "` is rolled again here, so these tests are of two different rolls.",
                "For one roll, put `x = "
                    + dice
                    + "` on a line above, and test `x` in both places.",
                "If two are meant, give each a name."));
        return;
      }
      before = test == null ? before : test;
    }
  }

  private static @Nullable Test test(TypedBody body, Expression condition) {
    Expression tested =
        condition instanceof Expression.Is is
            ? is.value()
            : condition instanceof Expression.Between between
                ? between.value()
                : condition instanceof Expression.Binary both
                        && both.level() == Operator.Level.COMPARISON
                    ? both.left()
                    : null;
    return tested != null
            && body.dicePlaces(tested) > 0
            && body.dicePlaces(tested) == body.dicePlaces(condition)
        ? new Test(tested, condition)
        : null;
  }
}
