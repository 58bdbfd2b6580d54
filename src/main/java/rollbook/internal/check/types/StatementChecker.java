package rollbook.internal.check.types;

import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;

/**
 * Checks the expressions of one statement, apart from those in its blocks, and says what it sets.
 */
record StatementChecker(Site site) implements Statement.Visitor<Site> {
  @Override
  public Site visitAssign(Statement.Assign node) {
    Variable variable = site.scope.target(node.name());
    ValueType type = site.type(node.value());
    site.give(
        variable,
        node.value() instanceof Expression.Dice ? type : type.passedOn(),
        node.value(),
        node.span());
    return site;
  }

  @Override
  public Site visitAdd(Statement.Add node) {
    Variable variable = site.scope.target(node.name());
    ValueType amount = site.number(node.amount());
    site.typeOf(variable).asNumber(node.name().span());
    site.give(variable, amount, null, node.span());
    return site;
  }

  @Override
  public Site visitChoose(Statement.Choose node) {
    new ChoiceChecker(site).choose(node);
    return site;
  }

  @Override
  public Site visitGive(Statement.Give node) {
    site.give(site.scope.result(), site.type(node.value()), node.value(), node.span());
    return site;
  }

  @Override
  public Site visitIf(Statement.If node) {
    site.truth(node.condition());
    return site;
  }

  @Override
  public Site visitLoop(Statement.Loop node) {
    site.truth(node.condition());
    return site;
  }

  @Override
  public Site visitRepeat(Statement.Repeat node) {
    Expression count = node.count();
    long passes = site.checker.limits().passes();
    if (count instanceof Literal && Contents.mostOf(count) > passes) {
      site.report(
          Diagnostic.error(
              "limit",
              count.span(),
              "This is more than the limit of " + Limits.grouped(passes) + " passes in one trial.",
              "A file describes one trial. To play the game many times, write `trials "
                  + count.span().text()
                  + "`."));
    }
    site.whole(count);
    return site;
  }

  @Override
  public Site visitFor(Statement.For node) {
    site.attempt(
        () ->
            Site.requireAscending(
                node.from(),
                node.to(),
                node.from().span().to(node.to().span()),
                "A `for` counts upward, so this loop would never run.",
                "from %s to %s"));
    site.attempt(() -> site.whole(node.from()));
    site.whole(node.to());
    return site;
  }

  @Override
  public Site visitForEach(Statement.ForEach node) {
    Variable variable = site.scope.target(node.name());
    site.give(variable, site.pool(node.pool()).face(node.pool().span()), null, node.span());
    return site;
  }

  @Override
  public Site visitRoll(Statement.Roll node) {
    new RollChecker(site).roll(node);
    return site;
  }

  @Override
  public Site visitDraw(Statement.Draw node) {
    new RollChecker(site).draw(node);
    return site;
  }

  @Override
  public Site visitShuffle(Statement.Shuffle node) {
    new RollChecker(site).deck(node.deck());
    return site;
  }

  @Override
  public Site visitChange(Statement.Change node) {
    new RollChecker(site).change(node, contents -> new RollChecker(site).selected(node, contents));
    return site;
  }

  @Override
  public Site visitExplode(Statement.Explode node) {
    new RollChecker(site).change(node, contents -> new RollChecker(site).exploded(node, contents));
    return site;
  }

  @Override
  public Site visitFinish(Statement.Finish node) {
    return site;
  }

  @Override
  public Site visitBreak(Statement.Break node) {
    return site;
  }

  @Override
  public Site visitStop(Statement.Stop node) {
    return site;
  }

  @Override
  public Site visitBroken(Statement.Broken node) {
    return site;
  }

  @Override
  public Site visitRule(Rule node) {
    throw new IllegalStateException("rules are checked together");
  }

  @Override
  public Site visitDeclaration(Declaration node) {
    throw new IllegalStateException("a declaration is no step");
  }
}
