package rollbook.internal.check.types;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;

/** The error for a number, a word or dice where a condition is needed. */
final class NotATruth {
  private NotATruth() {}

  /**
   * Words the error.
   *
   * @param beforeOr what stands before the {@code or} that the expression follows, if any
   */
  static Diagnostic error(Expression expression, ValueType kind, @Nullable Expression beforeOr) {
    String text = expression.span().text();
    String what = kind.isPool() ? "dice" : kind.hasWords() ? "a word" : "a number";
    return Diagnostic.error(
        "type",
        expression.span(),
        "`" + text + "` is " + what + ", but something true or false is needed here.",
        fix(expression, kind, beforeOr));
  }

  private static String fix(Expression expression, ValueType kind, @Nullable Expression beforeOr) {
    String text = expression.span().text();
    Expression left = beforeOr;
    StringBuilder between = new StringBuilder();
    while (left instanceof Expression.Binary or
        && or.operator() == Operator.OR
        && isLiteral(or.right())) {
      between.insert(0, " or " + or.right().span().text());
      left = or.left();
    }
    while (left instanceof Expression.Binary both
        && both.operator().level().compareTo(Operator.Level.AND) <= 0) {
      left = both.right();
    }
    if (left instanceof Expression.Binary equal
        && equal.operator().level() == Operator.Level.COMPARISON) {
      String subject = equal.left().span().text();
      boolean faces = isLiteral(equal.right()) && isLiteral(expression);
      if (faces && (equal.operator() == Operator.EQUAL || equal.operator() == Operator.NOT_EQUAL)) {
        return "Write `"
            + subject
            + (equal.operator() == Operator.EQUAL ? " is " : " is not ")
            + equal.right().span().text()
            + between
            + " or "
            + text
            + "`.";
      }
      return "Write each comparison in full: `"
          + equal.span().text()
          + " or "
          + subject
          + " "
          + equal.operator().symbol()
          + " "
          + text
          + "`.";
    } else if (left instanceof Expression.Is is) {
      return "Write each test in full: `"
          + is.span().text()
          + " or "
          + is.value().span().text()
          + " is "
          + text
          + "`.";
    } else if (expression instanceof Expression.Literal) {
      return "For the total, write `sum = "
          + text
          + "`; for a die that shows it, `any "
          + text
          + "`.";
    } else if (expression instanceof Expression.Word) {
      return "For a die that shows it, write `any "
          + text
          + "`; for how the trial ended, `outcome is "
          + text
          + "`.";
    }
    return kind.hasWords()
        ? "Test it: `" + text + " is \"word\"`."
        : "Compare it: `" + text + " >= 1`.";
  }

  private static boolean isLiteral(Expression expression) {
    return expression instanceof Expression.Literal || expression instanceof Expression.Word;
  }
}
