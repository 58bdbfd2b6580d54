package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.TIGHT_PLUS;
import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.span;
import static rollbook.internal.parse.tree.Nodes.word;

import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.generated.RollbookParser.AnswerCallContext;
import rollbook.internal.parse.generated.RollbookParser.AnswerContext;
import rollbook.internal.parse.generated.RollbookParser.AnswerPhraseContext;
import rollbook.internal.parse.generated.RollbookParser.CallContext;
import rollbook.internal.parse.generated.RollbookParser.ConditionalContext;
import rollbook.internal.parse.generated.RollbookParser.ConjunctionContext;
import rollbook.internal.parse.generated.RollbookParser.CountContext;
import rollbook.internal.parse.generated.RollbookParser.CountingPhraseContext;
import rollbook.internal.parse.generated.RollbookParser.DisjunctionContext;
import rollbook.internal.parse.generated.RollbookParser.EndedInContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.JoinContext;
import rollbook.internal.parse.generated.RollbookParser.NegationContext;
import rollbook.internal.parse.generated.RollbookParser.PercentageContext;
import rollbook.internal.parse.generated.RollbookParser.PlainDiceContext;
import rollbook.internal.parse.generated.RollbookParser.PlainPercentageContext;
import rollbook.internal.parse.generated.RollbookParser.ProductContext;
import rollbook.internal.parse.generated.RollbookParser.ProductStepContext;
import rollbook.internal.parse.generated.RollbookParser.ProseContext;
import rollbook.internal.parse.generated.RollbookParser.ReadingPhraseContext;
import rollbook.internal.parse.generated.RollbookParser.SignedContext;
import rollbook.internal.parse.generated.RollbookParser.SumContext;
import rollbook.internal.parse.generated.RollbookParser.SumStepContext;
import rollbook.internal.parse.generated.RollbookParser.TestContext;
import rollbook.internal.parse.generated.RollbookParser.TheOutcomeContext;
import rollbook.internal.parse.generated.RollbookParser.TheRollContext;
import rollbook.internal.parse.generated.RollbookParser.TruthContext;
import rollbook.internal.parse.generated.RollbookParser.WordContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Binary;
import rollbook.internal.syntax.Expression.Unary;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;

/** Builds the operators and plain values of Expressions.g4, and refuses what needs brackets. */
final class ExpressionBuilder extends Builder<Expression> {
  ExpressionBuilder(Builders all) {
    super(all);
  }

  @Override
  public Expression visitExpression(ExpressionContext expression) {
    return only(expression);
  }

  @Override
  public Expression visitConditional(ConditionalContext choice) {
    return new Expression.Conditional(
        visit(choice.expression(0)),
        visit(choice.expression(1)),
        visit(choice.expression(2)),
        span(choice));
  }

  @Override
  public Expression visitDisjunction(DisjunctionContext disjunction) {
    return joined(Operator.OR, disjunction.conjunction());
  }

  @Override
  public Expression visitConjunction(ConjunctionContext conjunction) {
    return joined(Operator.AND, conjunction.negation());
  }

  private Expression joined(Operator operator, List<? extends ParserRuleContext> parts) {
    Expression left = visit(parts.get(0));
    for (ParserRuleContext part : parts.subList(1, parts.size())) {
      left = new Binary(operator, left, visit(part), span(parts.get(0)).to(span(part)));
    }
    return left;
  }

  @Override
  public Expression visitNegation(NegationContext negation) {
    Span span = span(negation);
    if (negation.negated() != null) {
      return new Unary(Unary.Kind.NOT, visit(negation.negated().negation()), span);
    }
    Expression left = visit(negation.sum());
    List<TestContext> tests = negation.test();
    if (tests.isEmpty()) {
      return left;
    }
    if (tests.size() > 1) {
      throw Refusal.at(
          "chain",
          span,
          "Comparisons do not chain.",
          "For a range with both ends included, write `x is between 2 and 5`; else join two"
              + " comparisons with `and`.");
    }
    if (left instanceof Phrase.Has && left.span().equals(span(negation.sum()))) {
      throw Refusal.at(
          "ambiguous-faces",
          span,
          "`" + left.span().text() + "` is true or false, and it is unclear what is compared here.",
          "To count, write `count of 6s >= 2`. Put brackets around each side of an `or`.");
    }
    return new TestBuilder(all, left, span).visit(tests.get(0));
  }

  @Override
  public Expression visitSum(SumContext sum) {
    Expression left = visit(sum.product());
    Span start = span(sum.product());
    for (SumStepContext step : sum.sumStep()) {
      Span span = start.to(span(step));
      if (step.WITH() != null) {
        boolean bracketed = left.span().start() > start.start() && left.span().end() < start.end();
        left = new Expression.Advantage(left, step.ADVANTAGE() != null, bracketed, span);
      } else {
        Operator operator =
            step.WITHOUT() != null
                ? Operator.WITHOUT
                : first(step).is(PLUS, TIGHT_PLUS) ? Operator.PLUS : Operator.MINUS;
        left = new Binary(operator, left, visit(step.product()), span);
      }
    }
    return left;
  }

  @Override
  public Expression visitProduct(ProductContext product) {
    Expression left = visit(product.signed());
    for (ProductStepContext step : product.productStep()) {
      Span span = first(product).span().to(span(step));
      if (step.ROUNDED() != null) {
        left =
            new Unary(
                step.DOWN() != null ? Unary.Kind.ROUNDED_DOWN : Unary.Kind.ROUNDED_UP, left, span);
      } else {
        Operator operator =
            step.STAR() != null
                ? Operator.TIMES
                : step.SLASH() != null ? Operator.OVER : Operator.MOD;
        left = new Binary(operator, left, visit(step.signed()), span);
      }
    }
    return left;
  }

  @Override
  public Expression visitSigned(SignedContext signed) {
    if (signed.negative() != null) {
      return new Unary(Unary.Kind.NEGATIVE, visit(signed.negative().signed()), span(signed));
    }
    Expression base = visit(signed.phrase());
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
          "Write `(%1$s^%2$s)^%3$s` or `%1$s^(%2$s^%3$s)`.".formatted(low, middle, high));
    }
    return new Binary(Operator.POWER, base, visit(exponent), span(signed));
  }

  @Override
  public Expression visitReadingPhrase(ReadingPhraseContext phrase) {
    return all.readings.only(phrase);
  }

  @Override
  public Expression visitCountingPhrase(CountingPhraseContext phrase) {
    return all.counts.only(phrase);
  }

  @Override
  public Expression visitCount(CountContext count) {
    if (count.expression() != null) {
      return visit(count.expression());
    }
    return count.name() != null
        ? name(count.name())
        : Nodes.literal(word(count.NUMERAL()), false, span(count));
  }

  @Override
  public Expression visitPlainDice(PlainDiceContext plain) {
    return DiceNotation.read(null, optional(plain.dice().expression()), plain.dice(), span(plain));
  }

  @Override
  public Expression visitPlainPercentage(PlainPercentageContext plain) {
    return only(plain);
  }

  @Override
  public Expression visitPercentage(PercentageContext percentage) {
    return Nodes.literal(word(percentage.NUMERAL()) + "%", false, span(percentage));
  }

  @Override
  public Expression visitAnswerPhrase(AnswerPhraseContext phrase) {
    return only(phrase);
  }

  @Override
  public Expression visitAnswerCall(AnswerCallContext call) {
    return new Expression.Call(name(first(call)), List.of(visit(call.answer())), span(call));
  }

  @Override
  public Expression visitAnswer(AnswerContext answer) {
    return new Expression.Answered(new QueryBuilder(all).plain(answer.plainQuery()), span(answer));
  }

  @Override
  public Expression visitCall(CallContext call) {
    Expression value =
        new Expression.Call(
            name(first(call)),
            values(call.expressions()),
            first(call).span().to(Nodes.lexeme(call.CLOSE()).span()));
    if (call.dice() != null) {
      return DiceNotation.read(value, optional(call.dice().expression()), call.dice(), span(call));
    }
    return call.WORD() == null
        ? value
        : new Phrase.Several(value, name(Nodes.lexeme(call.WORD())), null, span(call));
  }

  @Override
  public Expression visitJoin(JoinContext join) {
    return new Expression.Join(values(join.expressions()), span(join));
  }

  @Override
  public Expression visitProse(ProseContext words) {
    return Objects.requireNonNull(all.prose).island(span(words));
  }

  @Override
  public Expression visitWord(WordContext quoted) {
    return new Expression.Word(word(quoted.STRING()), span(quoted));
  }

  @Override
  public Expression visitTruth(TruthContext truth) {
    return new Expression.Truth(truth.TRUE() != null, span(truth));
  }

  @Override
  public Expression visitTheRoll(TheRollContext roll) {
    return new Expression.TheRoll(span(roll));
  }

  @Override
  public Expression visitEndedIn(EndedInContext ending) {
    return new Expression.EndedIn(first(ending).word(), span(ending));
  }

  @Override
  public Expression visitTheOutcome(TheOutcomeContext outcome) {
    return new Expression.TheOutcome(span(outcome));
  }
}
