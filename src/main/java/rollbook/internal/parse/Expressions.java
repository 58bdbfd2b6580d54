package rollbook.internal.parse;

import static rollbook.internal.parse.Nodes.first;
import static rollbook.internal.parse.Nodes.span;
import static rollbook.internal.parse.generated.RollbookLexer.ADVANTAGE;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.ROUNDING;
import static rollbook.internal.parse.generated.RollbookLexer.SLASH;
import static rollbook.internal.parse.generated.RollbookLexer.STAR;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.ConditionalContext;
import rollbook.internal.parse.generated.RollbookParser.ConjunctionContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionsContext;
import rollbook.internal.parse.generated.RollbookParser.NegationContext;
import rollbook.internal.parse.generated.RollbookParser.ProductContext;
import rollbook.internal.parse.generated.RollbookParser.ProductStepContext;
import rollbook.internal.parse.generated.RollbookParser.SignedContext;
import rollbook.internal.parse.generated.RollbookParser.SumContext;
import rollbook.internal.parse.generated.RollbookParser.SumStepContext;
import rollbook.internal.parse.generated.RollbookParser.TestContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Binary;
import rollbook.internal.syntax.Expression.Unary;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;

/** Builds the operators of an expression, and refuses those that need brackets. */
final class Expressions {
  private Expressions() {}

  static List<Expression> list(@Nullable ExpressionsContext list) {
    List<Expression> expressions = new ArrayList<>();
    for (ExpressionContext expression :
        list == null ? List.<ExpressionContext>of() : list.expression()) {
      expressions.add(of(expression));
    }
    return List.copyOf(expressions);
  }

  static @Nullable Expression optional(@Nullable ExpressionContext expression) {
    return expression == null ? null : of(expression);
  }

  static Expression of(ExpressionContext expression) {
    ConditionalContext choice = expression.conditional();
    if (choice != null) {
      return new Expression.Conditional(
          of(choice.expression(0)),
          of(choice.expression(1)),
          of(choice.expression(2)),
          span(choice));
    }
    Expression left = null;
    for (ConjunctionContext part : expression.disjunction().conjunction()) {
      Expression right = conjunction(part);
      left =
          left == null
              ? right
              : new Binary(Operator.OR, left, right, first(expression).span().to(span(part)));
    }
    return Objects.requireNonNull(left);
  }

  private static Expression conjunction(ConjunctionContext conjunction) {
    Expression left = null;
    for (NegationContext part : conjunction.negation()) {
      Expression right = negation(part);
      left =
          left == null
              ? right
              : new Binary(Operator.AND, left, right, first(conjunction).span().to(span(part)));
    }
    return Objects.requireNonNull(left);
  }

  private static Expression negation(NegationContext negation) {
    Span all = span(negation);
    if (negation.negated() != null) {
      return new Unary(Unary.Kind.NOT, negation(negation.negated().negation()), all);
    }
    Expression left = sum(negation.sum());
    List<TestContext> tests = negation.test();
    if (tests.isEmpty()) {
      return left;
    }
    if (tests.size() > 1) {
      throw Refusal.at(
          "chain",
          all,
          "Comparisons do not chain.",
          "For a range with both ends included, write `x is between 2 and 5`; else join two"
              + " comparisons with `and`.");
    }
    if (left instanceof Phrase.Has && left.span().equals(span(negation.sum()))) {
      throw Refusal.at(
          "ambiguous-faces",
          all,
          "`" + left.span().text() + "` is true or false, and it is unclear what is compared here.",
          "To count, write `count of 6s >= 2`. Put brackets around each side of an `or`.");
    }
    return test(left, tests.get(0), all);
  }

  private static Expression test(Expression left, TestContext test, Span all) {
    if (test.faces() != null) {
      return new Expression.Is(left, test.NOT() != null, Phrases.faces(test.faces(), true), all);
    }
    Expression result;
    if (test.between() != null) {
      result =
          new Expression.Between(left, sum(test.between().sum(0)), sum(test.between().sum(1)), all);
    } else {
      Lexeme symbol = test.BOUND() == null ? first(test) : Nodes.lexeme(test.BOUND());
      Expression right = sum(test.sum());
      if (lastOperand(left) instanceof Expression.Dice dice
          && dice.span().end() == symbol.span().start()
          && !symbol.span().text().equals("\u2260")) {
        DiceNotation.checkTouching(dice, symbol.word(), right, dice.span().to(all));
      }
      result = new Binary(comparison(symbol.word()), left, right, all);
    }
    return test.NOT() == null ? result : new Unary(Unary.Kind.NOT, result, all);
  }

  private static Expression lastOperand(Expression expression) {
    Expression last = expression;
    while (last instanceof Binary || last instanceof Unary) {
      last = last instanceof Binary binary ? binary.right() : ((Unary) last).operand();
    }
    return last;
  }

  private static Operator comparison(String word) {
    return switch (word) {
      case "!=" -> Operator.NOT_EQUAL;
      case "<", "less than", "fewer than" -> Operator.LESS;
      case "<=", "at most" -> Operator.AT_MOST;
      case ">", "more than" -> Operator.MORE;
      case ">=", "at least" -> Operator.AT_LEAST;
      default -> Operator.EQUAL;
    };
  }

  private static Expression sum(SumContext sum) {
    Expression left = product(sum.product());
    Span start = first(sum).span();
    for (SumStepContext step : sum.sumStep()) {
      Lexeme sign = first(step);
      Span all = start.to(span(step));
      if (sign.is(ADVANTAGE)) {
        boolean bracketed =
            left.span().start() > start.start() && left.span().end() < span(sum.product()).end();
        left = new Expression.Advantage(left, sign.says("with advantage"), bracketed, all);
      } else {
        left =
            new Binary(
                sign.is(PLUS) ? Operator.PLUS : sign.is(MINUS) ? Operator.MINUS : Operator.WITHOUT,
                left,
                product(step.product()),
                all);
      }
    }
    return left;
  }

  private static Expression product(ProductContext product) {
    Expression left = signed(product.signed());
    for (ProductStepContext step : product.productStep()) {
      Lexeme sign = first(step);
      Span all = first(product).span().to(span(step));
      if (sign.is(ROUNDING)) {
        left =
            new Unary(
                sign.says("rounded down") ? Unary.Kind.ROUNDED_DOWN : Unary.Kind.ROUNDED_UP,
                left,
                all);
      } else {
        left =
            new Binary(
                sign.is(STAR) ? Operator.TIMES : sign.is(SLASH) ? Operator.OVER : Operator.MOD,
                left,
                signed(step.signed()),
                all);
      }
    }
    return left;
  }

  private static Expression signed(SignedContext signed) {
    if (signed.negative() != null) {
      return new Unary(Unary.Kind.NEGATIVE, signed(signed.negative().signed()), span(signed));
    }
    Expression base = Phrases.of(signed.phrase());
    SignedContext exponent = signed.signed();
    if (exponent == null) {
      return base;
    }
    SignedContext inner = exponent;
    while (inner.negative() != null) {
      inner = inner.negative().signed();
    }
    if (inner.CARET() != null) {
      String low = span(signed.phrase()).text();
      String middle = first(exponent).span().to(span(inner.phrase())).text();
      String high = span(inner.signed()).text();
      throw Refusal.at(
          "chain",
          span(signed),
          "A power of a power needs brackets.",
          "Write `("
              + low
              + "^"
              + middle
              + ")^"
              + high
              + "` or `"
              + low
              + "^("
              + middle
              + "^"
              + high
              + ")`.");
    }
    return new Binary(Operator.POWER, base, signed(exponent), span(signed));
  }
}
