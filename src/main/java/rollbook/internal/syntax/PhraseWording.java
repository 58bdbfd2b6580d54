package rollbook.internal.syntax;

import rollbook.internal.syntax.Expression.Literal;

/** Writes the phrases that read a pool. */
record PhraseWording(ExpressionWording out) implements Phrase.Visitor<ExpressionWording> {
  @Override
  public ExpressionWording visitRead(Phrase.Read node) {
    return out.text(node.what().words()).pool(node.isTest() ? " in " : " of ", node.pool());
  }

  @Override
  public ExpressionWording visitRanked(Phrase.Ranked node) {
    return out.text(NumberWords.rank(node.place(), node.highest())).pool(" of ", node.pool());
  }

  @Override
  public ExpressionWording visitPlaced(Phrase.Placed node) {
    return out.text("(")
        .value(node.place())
        .text(node.highest() ? ")th highest" : ")th lowest")
        .pool(" of ", node.pool());
  }

  @Override
  public ExpressionWording visitPairedOff(Phrase.PairedOff node) {
    return out.text(node.counted().word())
        .pool(" of ", node.pool())
        .pool(" against ", node.other());
  }

  @Override
  public ExpressionWording visitBest(Phrase.Best node) {
    return out.extreme(node.highest(), node.count())
        .text(node.pool() == null ? " of the roll" : "")
        .pool(" of ", node.pool());
  }

  @Override
  public ExpressionWording visitCount(Phrase.Count node) {
    return out.text("count of ").match(node.match(), true).pool(" in ", node.pool());
  }

  @Override
  public ExpressionWording visitSumOf(Phrase.SumOf node) {
    return out.text("sum of ")
        .faces(node.faces(), true, false)
        .text(node.pool() == null ? " in the roll" : "")
        .pool(" in ", node.pool());
  }

  @Override
  public ExpressionWording visitOfAKind(Phrase.OfAKind node) {
    return out.text("at least ")
        .spelledCount(node.count())
        .text(" of a kind")
        .pool(" in ", node.pool());
  }

  @Override
  public ExpressionWording visitStraight(Phrase.Straight node) {
    return out.text("straight of ").count(node.length()).pool(" in ", node.pool());
  }

  @Override
  public ExpressionWording visitSeveral(Phrase.Several node) {
    ExpressionWording counted =
        CoinSide.of(node.thing()) != null
            ? out.text("at least ").spelledCount(node.count())
            : out.count(node.count());
    return counted.text(" " + node.thing().key()).pool(" in ", node.pool());
  }

  @Override
  public ExpressionWording visitHas(Phrase.Has node) {
    Expression count = node.count();
    if (node.match().groupSize() != null && count instanceof Expression.Article) {
      return out.text("any ").match(node.match(), false).pool(" in ", node.pool());
    }
    out.text(node.quantifier().words() + " ");
    if (count != null) {
      out.spelledCount(count).text(" ");
    }
    boolean one =
        count instanceof Expression.Article || (count instanceof Literal literal && literal.is(1));
    return out.match(node.match(), !one && node.quantifier() != Phrase.Quantifier.ANY)
        .pool(" in ", node.pool());
  }
}
