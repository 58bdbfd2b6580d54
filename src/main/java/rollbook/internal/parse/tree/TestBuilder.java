package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.AT_LEAST_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.AT_MOST_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS_TWICE;
import static rollbook.internal.parse.generated.RollbookLexer.LESS_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.MORE_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.UNEQUAL_SIGN;
import static rollbook.internal.parse.tree.Nodes.first;

import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.advice.DiceAdvice;
import rollbook.internal.parse.generated.RollbookParser.BetweenTestContext;
import rollbook.internal.parse.generated.RollbookParser.BoundTestContext;
import rollbook.internal.parse.generated.RollbookParser.FacesTestContext;
import rollbook.internal.parse.generated.RollbookParser.SignTestContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Binary;
import rollbook.internal.syntax.Expression.Unary;
import rollbook.internal.syntax.Operator;

/** Builds what is asked of one value: a comparison, or anything after {@code is}. */
final class TestBuilder extends Builder<Expression> {
  private final Expression subject;

  /** Of the value and its test together. */
  private final Span span;

  TestBuilder(Builders all, Expression subject, Span span) {
    super(all);
    this.subject = subject;
    this.span = span;
  }

  private Expression unless(@Nullable TerminalNode not, Expression test) {
    return not == null ? test : new Unary(Unary.Kind.NOT, test, span);
  }

  @Override
  public Expression visitSignTest(SignTestContext test) {
    Lexeme sign = first(test);
    Expression right = value(test.sum());
    if (lastOperand() instanceof Expression.Dice dice
        && dice.span().end() == sign.span().start()
        && !sign.span().text().equals("\u2260")) {
      DiceAdvice.checkTouching(dice, sign.word(), right, dice.span().to(span));
    }
    Operator operator =
        switch (sign.getType()) {
          case EQUALS, EQUALS_TWICE -> Operator.EQUAL;
          case UNEQUAL_SIGN -> Operator.NOT_EQUAL;
          case LESS_SIGN -> Operator.LESS;
          case AT_MOST_SIGN -> Operator.AT_MOST;
          case MORE_SIGN -> Operator.MORE;
          case AT_LEAST_SIGN -> Operator.AT_LEAST;
          default -> throw new IllegalStateException(sign.word());
        };
    return new Binary(operator, subject, right, span);
  }

  private Expression lastOperand() {
    Expression last = subject;
    while (last instanceof Binary || last instanceof Unary) {
      last = last instanceof Binary binary ? binary.right() : ((Unary) last).operand();
    }
    return last;
  }

  @Override
  public Expression visitBoundTest(BoundTestContext test) {
    Operator operator = new BoundBuilder(all).visit(test.bound()).operator();
    return unless(test.NOT(), new Binary(operator, subject, value(test.sum()), span));
  }

  @Override
  public Expression visitBetweenTest(BetweenTestContext test) {
    return unless(
        test.NOT(), new Expression.Between(subject, value(test.sum(0)), value(test.sum(1)), span));
  }

  @Override
  public Expression visitFacesTest(FacesTestContext test) {
    return new Expression.Is(
        subject, test.NOT() != null, all.faces.faces(test.faces(), true), span);
  }
}
