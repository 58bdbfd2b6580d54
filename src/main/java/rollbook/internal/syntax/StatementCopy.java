package rollbook.internal.syntax;

import rollbook.internal.syntax.Declaration.Piece;
import rollbook.internal.syntax.Statement.Selection;

/** Builds a statement anew from what a {@link Rewriter} makes of its parts. */
final class StatementCopy
    implements Statement.Visitor<Statement>,
        Declaration.Visitor<Statement>,
        Selection.Visitor<Selection>,
        Piece.Visitor<Piece> {
  private final Rewriter r;

  StatementCopy(Rewriter rewriter) {
    r = rewriter;
  }

  @Override
  public Statement visitRoll(Statement.Roll n) {
    return new Statement.Roll(r.list(n.dice()), n.name(), n.span());
  }

  @Override
  public Statement visitDraw(Statement.Draw n) {
    return new Statement.Draw(
        r.expression(n.count()), n.deck(), n.name(), n.adds(), n.replaced(), n.span());
  }

  @Override
  public Statement visitShuffle(Statement.Shuffle n) {
    return n;
  }

  @Override
  public Statement visitAssign(Statement.Assign n) {
    return new Statement.Assign(n.name(), r.expression(n.value()), n.span());
  }

  @Override
  public Statement visitAdd(Statement.Add n) {
    return new Statement.Add(n.subtract(), r.expression(n.amount()), n.name(), n.span());
  }

  @Override
  public Statement visitChoose(Statement.Choose n) {
    return new Statement.Choose(
        n.name(), n.opponent(), r.list(n.options()), r.optional(n.last()), n.span());
  }

  @Override
  public Statement visitAim(Declaration.Aim n) {
    return new Declaration.Aim(n.highest(), r.query(n.query()), n.span());
  }

  @Override
  public Statement visitSampleSpace(Declaration.SampleSpace n) {
    return new Declaration.SampleSpace(
        r.optional(n.value()), r.optional(n.condition()), n.label(), n.span());
  }

  @Override
  public Statement visitTree(Declaration.Tree n) {
    return new Declaration.Tree(r.optional(n.condition()), n.label(), n.span());
  }

  @Override
  public Statement visitWorkingFor(Declaration.WorkingFor n) {
    return new Declaration.WorkingFor(r.query(n.query()), n.label(), n.span());
  }

  @Override
  public Statement visitBestChoices(Declaration.BestChoices n) {
    return n;
  }

  @Override
  public Statement visitFinish(Statement.Finish n) {
    return n;
  }

  @Override
  public Statement visitBreak(Statement.Break n) {
    return n;
  }

  @Override
  public Statement visitStop(Statement.Stop n) {
    return n;
  }

  @Override
  public Statement visitGive(Statement.Give n) {
    return new Statement.Give(r.expression(n.value()), n.span());
  }

  @Override
  public Statement visitIf(Statement.If n) {
    return new Statement.If(
        r.expression(n.condition()),
        r.block(n.then()),
        r.block(n.otherwise()),
        n.block(),
        n.span());
  }

  @Override
  public Statement visitRepeat(Statement.Repeat n) {
    return new Statement.Repeat(r.expression(n.count()), r.block(n.body()), n.span());
  }

  @Override
  public Statement visitFor(Statement.For n) {
    return new Statement.For(
        n.name(), r.expression(n.from()), r.expression(n.to()), r.block(n.body()), n.span());
  }

  @Override
  public Statement visitForEach(Statement.ForEach n) {
    return new Statement.ForEach(n.name(), r.expression(n.pool()), r.block(n.body()), n.span());
  }

  @Override
  public Statement visitLoop(Statement.Loop n) {
    return new Statement.Loop(n.test(), r.optional(n.condition()), r.block(n.body()), n.span());
  }

  @Override
  public Statement visitChange(Statement.Change n) {
    return new Statement.Change(
        n.action(), n.allBut(), n.selection().accept(this), n.pool(), n.span());
  }

  @Override
  public Statement visitExplode(Statement.Explode n) {
    return new Statement.Explode(
        r.faces(n.faces()), r.optional(n.limit()), n.sameDie(), n.pool(), n.span());
  }

  @Override
  public Statement visitRule(Statement.Rule n) {
    return new Statement.Rule(
        n.otherwise(),
        r.expression(n.trigger()),
        n.verb(),
        r.optional(n.amount()),
        n.tally(),
        n.span());
  }

  @Override
  public Statement visitBroken(Statement.Broken n) {
    return new Statement.Broken(n.words(), r.block(n.body()), n.span());
  }

  @Override
  public Statement visitDeclaration(Declaration n) {
    return n.acceptDeclaration(this);
  }

  @Override
  public Statement visitTitle(Declaration.Title n) {
    return n;
  }

  @Override
  public Statement visitInputLine(Declaration.InputLine n) {
    return n;
  }

  @Override
  public Statement visitTrials(Declaration.Trials n) {
    return n;
  }

  @Override
  public Statement visitUse(Declaration.Use n) {
    return n;
  }

  @Override
  public Statement visitOwnDie(Declaration.OwnDie n) {
    return new Declaration.OwnDie(
        n.name(), n.deck(), Rewriter.each(n.sides(), this::side), n.span());
  }

  @Override
  public Statement visitDefine(Declaration.Define n) {
    return new Declaration.Define(n.name(), n.parameters(), r.block(n.body()), n.span());
  }

  @Override
  public Statement visitTable(Declaration.Table n) {
    return new Declaration.Table(
        n.name(),
        n.parameter(),
        Rewriter.each(n.rows(), this::row),
        r.optional(n.otherwise()),
        n.span());
  }

  @Override
  public Statement visitShow(Declaration.Show n) {
    return new Declaration.Show(r.query(n.query()), n.label(), n.span());
  }

  @Override
  public Statement visitCompare(Declaration.Compare n) {
    return new Declaration.Compare(
        r.expression(n.first()),
        r.expression(n.second()),
        r.optional(n.within()),
        n.label(),
        n.span());
  }

  @Override
  public Statement visitSay(Declaration.Say n) {
    return new Declaration.Say(Rewriter.each(n.pieces(), piece -> piece.accept(this)), n.span());
  }

  @Override
  public Statement visitExpect(Declaration.Expect n) {
    return new Declaration.Expect(
        r.query(n.query()), r.expression(n.value()), r.optional(n.within()), n.span());
  }

  @Override
  public Statement visitExampleLine(Declaration.ExampleLine n) {
    return new Declaration.ExampleLine(n.inputs(), n.faces(), r.expression(n.claim()), n.span());
  }

  @Override
  public Selection visitEnd(Selection.End n) {
    return new Selection.End(n.highest(), r.expression(n.count()));
  }

  @Override
  public Selection visitShowing(Selection.Showing n) {
    return new Selection.Showing(r.faces(n.faces()));
  }

  @Override
  public Selection visitSingles(Selection.Singles n) {
    return n;
  }

  @Override
  public Selection visitMostCommon(Selection.MostCommon n) {
    return n;
  }

  @Override
  public Piece visitText(Piece.Text n) {
    return n;
  }

  @Override
  public Piece visitValue(Piece.Value n) {
    return n;
  }

  @Override
  public Piece visitFigure(Piece.Figure n) {
    return new Piece.Figure(r.query(n.query()), n.pattern());
  }

  private Declaration.Side side(Declaration.Side n) {
    return new Declaration.Side(
        r.expression(n.face()), r.optional(n.last()), r.optional(n.weight()), n.span());
  }

  private Declaration.Row row(Declaration.Row n) {
    return new Declaration.Row(r.faces(n.faces()), r.expression(n.value()));
  }
}
