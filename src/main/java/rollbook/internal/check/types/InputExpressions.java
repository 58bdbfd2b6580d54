package rollbook.internal.check.types;

import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Rewriter;

/** Turns an input's value into the expression that stands wherever its name does. */
public final class InputExpressions {
  private InputExpressions() {}

  /** A new tree, whose dice are rolled at the given place. */
  public static Expression at(InputValue value, Span use) {
    if (value.isWhole() && value.kind() != InputValue.Kind.PERCENTAGE) {
      return Literal.of(value.whole(), use);
    }
    return new Rewriter() {
      @Override
      public Expression expression(Expression node) {
        Expression copy = super.expression(node);
        return copy instanceof Expression.Dice dice
            ? new Expression.Dice(dice.count(), dice.sides(), dice.suffixes(), use)
            : copy instanceof Expression.Join join ? new Expression.Join(join.parts(), use) : copy;
      }
    }.expression(
        RuleParser.expression(Source.of("<" + use.text() + ">", value.text()), Limits.STANDARD));
  }
}
