package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.InputValue;
import rollbook.internal.syntax.Expression.Literal;

/** The expressions that can be an input's value. */
public final class InputForms {
  private InputForms() {}

  /** The value of a number, or of dice that are written out in full; null for anything else. */
  public static @Nullable InputValue value(Expression written) {
    List<Expression> all = Walk.expressions(written);
    if (!all.stream().allMatch(InputForms::isWrittenOut)) {
      return null;
    }
    boolean rolls = !Walk.only(all, Expression.Dice.class).isEmpty();
    // The wording leaves out the zeros that make 1.0 a decimal.
    String point =
        written instanceof Literal literal
                && !literal.percent()
                && literal.span().text().contains(".")
                && literal.value().stripTrailingZeros().scale() <= 0
            ? ".0"
            : "";
    InputValue value = InputValue.of(Wording.of(written).replace(" ", "") + point);
    return rolls || value.number() != null ? value : null;
  }

  private static boolean isWrittenOut(Expression node) {
    return node instanceof Literal
        || node instanceof Expression.Join
        || (node instanceof Expression.Dice dice
            && (dice.count() == null || dice.count() instanceof Literal))
        || (node instanceof Expression.Unary unary
            && unary.kind() == Expression.Unary.Kind.NEGATIVE)
        || (node instanceof Expression.Binary binary
            && List.of(Operator.PLUS, Operator.MINUS, Operator.TIMES, Operator.OVER)
                .contains(binary.operator()));
  }
}
