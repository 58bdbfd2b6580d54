package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.check.types.ConstantEvaluator;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Formula;
import rollbook.internal.core.Question;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.BuiltIn;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Wording;

/** Lowers arithmetic on answers that has been checked, and gathers the questions in it. */
final class FormulaLowerer {
  private static final Formula NO = new Formula.Known(BigFraction.ZERO);
  private static final Formula YES = new Formula.Known(BigFraction.ONE);

  private final ConstantEvaluator constants;
  private final Function<Query, Question> lower;
  private final List<Question> questions = new ArrayList<>();

  /** By wording, so that a question that stands twice is one figure. */
  private final Map<String, Integer> places = new HashMap<>();

  FormulaLowerer(ConstantEvaluator constants, Function<Query, Question> lower) {
    this.constants = constants;
    this.lower = lower;
  }

  Derivation.Calculation calculation(String label, Expression formula, Span span) {
    return new Derivation.Calculation(label, formula(formula), questions, span);
  }

  private Formula formula(Expression e) {
    Span span = e.span();
    if (e instanceof Expression.Answered answered) {
      return new Formula.Answered(
          places.computeIfAbsent(
              Wording.of(e),
              unseen -> {
                questions.add(lower.apply(answered.query()));
                return questions.size() - 1;
              }));
    } else if (e instanceof Expression.Unary unary) {
      Formula operand = formula(unary.operand());
      return switch (unary.kind()) {
        case NOT -> new Formula.Conditional(operand, NO, YES);
        case NEGATIVE -> new Formula.Applied(Formula.Function.NEGATE, operand, span);
        case ROUNDED_DOWN -> new Formula.Applied(Formula.Function.FLOOR, operand, span);
        case ROUNDED_UP -> new Formula.Applied(Formula.Function.CEIL, operand, span);
      };
    } else if (e instanceof Expression.Binary binary) {
      Formula left = formula(binary.left());
      Formula right = formula(binary.right());
      return binary.operator() == Operator.AND
          ? new Formula.Conditional(left, right, NO)
          : binary.operator() == Operator.OR
              ? new Formula.Conditional(left, YES, right)
              : new Formula.Combined(ExprBuilder.op(binary.operator()), left, right, span);
    } else if (e instanceof Expression.Between between) {
      Formula value = formula(between.value());
      return new Formula.Conditional(
          new Formula.Combined(BinaryOp.AT_LEAST, value, formula(between.low()), span),
          new Formula.Combined(BinaryOp.AT_MOST, value, formula(between.high()), span),
          NO);
    } else if (e instanceof Expression.Conditional choice) {
      return new Formula.Conditional(
          formula(choice.condition()), formula(choice.then()), formula(choice.otherwise()));
    }
    return e instanceof Expression.Call call ? call(call) : new Formula.Known(constants.value(e));
  }

  private Formula call(Expression.Call call) {
    Span span = call.span();
    List<Formula> values = call.arguments().stream().map(this::formula).toList();
    Function<BinaryOp, Formula> folded =
        op ->
            values.stream()
                .reduce((one, other) -> new Formula.Combined(op, one, other, span))
                .orElseThrow();
    return switch (Objects.requireNonNull(BuiltIn.named(call.name()))) {
      case MIN -> folded.apply(BinaryOp.MIN);
      case MAX -> folded.apply(BinaryOp.MAX);
      case ABS -> new Formula.Applied(Formula.Function.ABS, values.get(0), span);
      case FLOOR -> new Formula.Applied(Formula.Function.FLOOR, values.get(0), span);
      case CEIL -> new Formula.Applied(Formula.Function.CEIL, values.get(0), span);
      case SQRT -> new Formula.Applied(Formula.Function.SQRT, values.get(0), span);
    };
  }
}
