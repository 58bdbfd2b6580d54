package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.ConstantEvaluator;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.ConstantFolder;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.BuiltIn;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Phrase;

/**
 * Lowers constants, names and operators, and hands each other form of expression to its topic's
 * lowerer.
 */
record ExpressionLowerer(FrameLowerer frame) implements Expression.Visitor<Expr> {
  @Override
  public Expr visitLiteral(Literal node) {
    return ConstantFolder.constant(ConstantEvaluator.fitting(node), node.span());
  }

  @Override
  public Expr visitTruth(Expression.Truth node) {
    return node.value() ? ExprBuilder.ONE : ExprBuilder.ZERO;
  }

  @Override
  public Expr visitWord(Expression.Word node) {
    return new Expr.Const(frame.program.words.code(node.text()));
  }

  @Override
  public Expr visitArticle(Expression.Article node) {
    return ExprBuilder.ONE;
  }

  @Override
  public Expr visitName(Name node) {
    Variable variable = frame.body.variable(node);
    return variable != null
        ? frame.load(variable)
        : new Expr.Const(
            Objects.requireNonNull(frame.program.file.constants().input(node)).whole());
  }

  @Override
  public Expr visitTheRoll(Expression.TheRoll node) {
    Variable variable = Objects.requireNonNull(frame.body.variable(node));
    return frame.demand.reads(node) ? frame.loadDice(variable) : frame.load(variable);
  }

  @Override
  public Expr visitTheOutcome(Expression.TheOutcome node) {
    return frame.program.outcome();
  }

  @Override
  public Expr visitEndedIn(Expression.EndedIn node) {
    return ExprBuilder.binary(
        BinaryOp.EQUAL,
        frame.program.outcome(),
        new Expr.Const(frame.program.words.code(node.outcome())),
        node.span());
  }

  @Override
  public Expr visitDice(Expression.Dice node) {
    return new DiceLowerer(frame).dice(node, null);
  }

  @Override
  public Expr visitPhrase(Phrase node) {
    return PhraseLowerer.lower(node, frame);
  }

  @Override
  public Expr visitJoin(Expression.Join node) {
    List<Expr> parts = new ArrayList<>();
    for (Expression part : node.parts()) {
      ValueType type = frame.body.type(part);
      if (!type.isUnknown()) {
        parts.add(type.isPool() ? frame.dice(part) : frame.whole(part));
      }
    }
    return new Expr.Join(parts, node.span());
  }

  @Override
  public Expr visitUnary(Expression.Unary node) {
    Expr operand = frame.number(node.operand());
    return switch (node.kind()) {
      case NOT -> ExprBuilder.not(operand);
      case NEGATIVE -> ExprBuilder.unary(UnaryOp.NEGATE, operand, node.span());
      case ROUNDED_DOWN -> ExprBuilder.unary(UnaryOp.FLOOR, operand, node.span());
      case ROUNDED_UP -> ExprBuilder.unary(UnaryOp.CEIL, operand, node.span());
    };
  }

  @Override
  public Expr visitBinary(Expression.Binary node) {
    Expression left = node.left();
    Expression right = node.right();
    Span span = node.span();
    return switch (node.operator()) {
      case AND -> ExprBuilder.and(frame.value(left), frame.value(right));
      case OR -> ExprBuilder.or(frame.value(left), frame.value(right));
      case WITHOUT ->
          new Expr.Without(
              frame.dice(left),
              frame.body.type(left).contents().words().isEmpty()
                  ? frame.numbers(right)
                  : frame.dice(right));
      case POWER ->
          ExprBuilder.binary(BinaryOp.POWER, frame.number(left), frame.whole(right), span);
      case PLUS ->
          frame.narrating
              ? ExprBuilder.binary(BinaryOp.ADD, frame.number(left), frame.number(right), span)
              : ExprBuilder.gathered(
                  frame.number(left), frame.number(right), span, frame.program.file.limits());
      case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST, MINUS, TIMES, OVER, MOD ->
          ExprBuilder.binary(
              ExprBuilder.op(node.operator()), frame.plain(left), frame.plain(right), span);
    };
  }

  @Override
  public Expr visitBetween(Expression.Between node) {
    return new FaceLowerer(frame)
        .test(node.value(), List.of(new Face.Range(node.low(), node.high(), node.span())));
  }

  @Override
  public Expr visitIs(Expression.Is node) {
    Expr shows = new FaceLowerer(frame).test(node.value(), node.faces());
    return node.negated() ? ExprBuilder.not(shows) : shows;
  }

  @Override
  public Expr visitConditional(Expression.Conditional node) {
    Function<Expression, Expr> branch = frame.demand.reads(node) ? frame::dice : frame::plain;
    return ExprBuilder.choose(
        frame.value(node.condition()), branch.apply(node.then()), branch.apply(node.otherwise()));
  }

  @Override
  public Expr visitAdvantage(Expression.Advantage node) {
    if (frame.body.type(node).isPool()) {
      Expr two = new DiceLowerer(frame).dice(frame.body.meaning(node.value()), new Expr.Const(2));
      return new Expr.Keep(
          two, ExprBuilder.end(node.higher()), ExprBuilder.ONE, false, node.span());
    }
    return ExprBuilder.binary(
        node.higher() ? BinaryOp.MAX : BinaryOp.MIN,
        frame.number(node.value()),
        frame.number(node.value()),
        node.span());
  }

  @Override
  public Expr visitAnswered(Expression.Answered node) {
    throw new IllegalStateException("an answer stands only in a formula");
  }

  @Override
  public Expr visitCall(Expression.Call node) {
    TypedBody callee = frame.body.callee(node);
    if (callee != null) {
      return frame.program.routines.call(node, callee, frame);
    }
    List<Expr> numbers = node.arguments().stream().map(frame::number).toList();
    return switch (Objects.requireNonNull(BuiltIn.named(node.name()))) {
      case SQRT -> throw new IllegalStateException("a root stands only in a formula");
      case MIN ->
          numbers.stream()
              .reduce((one, other) -> ExprBuilder.binary(BinaryOp.MIN, one, other, node.span()))
              .orElseThrow();
      case MAX ->
          numbers.stream()
              .reduce((one, other) -> ExprBuilder.binary(BinaryOp.MAX, one, other, node.span()))
              .orElseThrow();
      case ABS -> ExprBuilder.unary(UnaryOp.ABS, numbers.get(0), node.span());
      case FLOOR -> ExprBuilder.unary(UnaryOp.FLOOR, numbers.get(0), node.span());
      case CEIL -> ExprBuilder.unary(UnaryOp.CEIL, numbers.get(0), node.span());
    };
  }

  @Override
  public Expr visitIdiom(Idiom node) {
    return switch (node.form()) {
      case PLACE, RUN ->
          Objects.requireNonNull(frame.order(OrderLowerer.variable(node, frame))).read(node);
      case PRIZE ->
          ExprBuilder.choose(
              frame.value(node.operands().get(1)),
              new Expr.Unary(UnaryOp.SECOND_PRIZE, ExprBuilder.ZERO, Type.WHOLE, node.span()),
              frame.number(node.operands().get(0)));
      case SAID,
          ONE,
          HAND,
          SIZED,
          SAME,
          DIFFERENT,
          ALL_DIFFERENT,
          ONE_OF_EACH,
          CHANCE,
          EVENT,
          COUNTED ->
          throw new IllegalStateException(
              "the checker gives " + node.form() + " a plainer meaning");
    };
  }
}
