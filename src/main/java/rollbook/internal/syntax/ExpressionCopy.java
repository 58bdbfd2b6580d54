package rollbook.internal.syntax;

/** Builds an expression anew from what a {@link Rewriter} makes of its parts. */
final class ExpressionCopy
    implements Expression.Visitor<Expression>, Phrase.Visitor<Expression>, Face.Visitor<Face> {
  private final Rewriter r;

  ExpressionCopy(Rewriter rewriter) {
    r = rewriter;
  }

  @Override
  public Expression visitLiteral(Expression.Literal n) {
    return n;
  }

  @Override
  public Expression visitTruth(Expression.Truth n) {
    return n;
  }

  @Override
  public Expression visitWord(Expression.Word n) {
    return n;
  }

  @Override
  public Expression visitName(Expression.Name n) {
    return n;
  }

  @Override
  public Expression visitArticle(Expression.Article n) {
    return n;
  }

  @Override
  public Expression visitTheRoll(Expression.TheRoll n) {
    return n;
  }

  @Override
  public Expression visitTheOutcome(Expression.TheOutcome n) {
    return n;
  }

  @Override
  public Expression visitEndedIn(Expression.EndedIn n) {
    return n;
  }

  @Override
  public Expression visitDice(Expression.Dice n) {
    return new Expression.Dice(
        r.optional(n.count()), r.optional(n.sides()), n.suffixes(), n.span());
  }

  @Override
  public Expression visitJoin(Expression.Join n) {
    return new Expression.Join(r.list(n.parts()), n.span());
  }

  @Override
  public Expression visitUnary(Expression.Unary n) {
    return new Expression.Unary(n.kind(), r.expression(n.operand()), n.span());
  }

  @Override
  public Expression visitBinary(Expression.Binary n) {
    return new Expression.Binary(
        n.operator(), r.expression(n.left()), r.expression(n.right()), n.span());
  }

  @Override
  public Expression visitBetween(Expression.Between n) {
    return new Expression.Between(
        r.expression(n.value()), r.expression(n.low()), r.expression(n.high()), n.span());
  }

  @Override
  public Expression visitIs(Expression.Is n) {
    return new Expression.Is(r.expression(n.value()), n.negated(), r.faces(n.faces()), n.span());
  }

  @Override
  public Expression visitConditional(Expression.Conditional n) {
    return new Expression.Conditional(
        r.expression(n.condition()), r.expression(n.then()), r.expression(n.otherwise()), n.span());
  }

  @Override
  public Expression visitAdvantage(Expression.Advantage n) {
    return new Expression.Advantage(r.expression(n.value()), n.higher(), n.bracketed(), n.span());
  }

  @Override
  public Expression visitCall(Expression.Call n) {
    return new Expression.Call(n.name(), r.list(n.arguments()), n.span());
  }

  @Override
  public Expression visitAnswered(Expression.Answered n) {
    return new Expression.Answered(r.query(n.query()), n.span());
  }

  @Override
  public Expression visitPhrase(Phrase n) {
    return n.acceptPhrase(this);
  }

  @Override
  public Expression visitRead(Phrase.Read n) {
    return new Phrase.Read(n.what(), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitRanked(Phrase.Ranked n) {
    return new Phrase.Ranked(n.highest(), n.place(), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitPlaced(Phrase.Placed n) {
    return new Phrase.Placed(n.highest(), r.expression(n.place()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitPairedOff(Phrase.PairedOff n) {
    return new Phrase.PairedOff(
        n.counted(), r.expression(n.pool()), r.expression(n.other()), n.span());
  }

  @Override
  public Expression visitBest(Phrase.Best n) {
    return new Phrase.Best(n.highest(), r.expression(n.count()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitCount(Phrase.Count n) {
    return new Phrase.Count(r.match(n.match()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitSumOf(Phrase.SumOf n) {
    return new Phrase.SumOf(r.faces(n.faces()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitHas(Phrase.Has n) {
    return new Phrase.Has(
        n.quantifier(), r.optional(n.count()), r.match(n.match()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitOfAKind(Phrase.OfAKind n) {
    return new Phrase.OfAKind(r.expression(n.count()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitStraight(Phrase.Straight n) {
    return new Phrase.Straight(r.expression(n.length()), r.optional(n.pool()), n.span());
  }

  @Override
  public Expression visitSeveral(Phrase.Several n) {
    return new Phrase.Several(r.expression(n.count()), n.thing(), r.optional(n.pool()), n.span());
  }

  @Override
  public Face visitSingle(Face.Single n) {
    return new Face.Single(r.expression(n.value()), n.span());
  }

  @Override
  public Face visitRange(Face.Range n) {
    return new Face.Range(r.optional(n.low()), r.optional(n.high()), n.span());
  }

  @Override
  public Face visitParity(Face.Parity n) {
    return n;
  }

  @Override
  public Face visitBare(Face.Bare n) {
    return n;
  }

  @Override
  public Expression visitIdiom(Idiom node) {
    return new Idiom(node.form(), r.list(node.operands()), r.faces(node.faces()), node.span());
  }

  @Override
  public Face visitProperty(Face.Property node) {
    return new Face.Property(node.kind(), r.optional(node.of()), node.span());
  }

  @Override
  public Face visitCombined(Face.Combined node) {
    return new Face.Combined(node.logic(), r.faces(node.faces()), node.span());
  }
}
