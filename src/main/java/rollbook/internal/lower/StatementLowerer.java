package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;

/** Lowers statements. Each method adds to the code of the block, and gives that. */
record StatementLowerer(FrameLowerer frame, List<Stmt> out)
    implements Statement.Visitor<List<Stmt>> {
  static List<Stmt> block(List<Statement> statements, FrameLowerer frame) {
    List<Stmt> out = new ArrayList<>();
    frame
        .body
        .resolved()
        .graph()
        .forEach(
            statements,
            statement -> {
              frame.program.probes.before(statement, frame, out);
              statement.accept(new StatementLowerer(frame, out));
            },
            rules -> {
              rules.forEach(rule -> frame.program.probes.before(rule.rule(), frame, out));
              new ScoringLowerer(frame, out).apply(rules);
            });
    return out;
  }

  private List<Stmt> add(Stmt step) {
    out.add(step);
    return out;
  }

  private List<Stmt> told(Variable variable, Span span) {
    frame.tellValue(out, span, variable.name() + " is", variable);
    return out;
  }

  @Override
  public List<Stmt> visitAssign(Statement.Assign node) {
    Variable variable = frame.body.scope().target(node.name());
    frame.store(variable, node.value(), node.span(), out);
    return told(variable, node.span());
  }

  @Override
  public List<Stmt> visitAdd(Statement.Add node) {
    Variable variable = frame.body.scope().target(node.name());
    BinaryOp op = node.subtract() ? BinaryOp.SUBTRACT : BinaryOp.ADD;
    frame.storeNumber(
        variable,
        ExprBuilder.binary(op, frame.load(variable), frame.number(node.amount()), node.span()),
        node.span(),
        out);
    return told(variable, node.span());
  }

  @Override
  public List<Stmt> visitChoose(Statement.Choose node) {
    return new ChoiceLowerer(frame, out).choose(node);
  }

  @Override
  public List<Stmt> visitGive(Statement.Give node) {
    Variable result = frame.body.scope().result();
    frame.store(result, node.value(), node.span(), out);
    frame.tellValue(
        out,
        node.span(),
        Objects.requireNonNull(frame.body.declaration()).name().text() + " gives",
        result);
    return add(new Stmt.Stop());
  }

  @Override
  public List<Stmt> visitFinish(Statement.Finish node) {
    add(
        new Stmt.Assign(
            frame.program.outcomeSlot(), new Expr.Const(frame.program.words.code(node.outcome()))));
    frame.tell(out, node.span(), "the trial ends: " + FrameLowerer.told(node.outcome()));
    return add(new Stmt.Stop());
  }

  @Override
  public List<Stmt> visitStop(Statement.Stop node) {
    frame.tell(out, node.span(), "the trial ends");
    return add(new Stmt.Stop());
  }

  @Override
  public List<Stmt> visitBreak(Statement.Break node) {
    return add(new Stmt.Break());
  }

  private Expr condition(Expression condition, List<Stmt> code) {
    if (!frame.narrating) {
      return frame.value(condition);
    }
    Expr known = frame.stored(frame.value(condition), code);
    frame.tell(
        code,
        condition.span(),
        FrameLowerer.told("`" + condition.span().text() + "` is") + " %s",
        new Shown("", known, Shown.Style.TRUTH));
    return known;
  }

  @Override
  public List<Stmt> visitIf(Statement.If node) {
    ExprBuilder.branch(
        out,
        condition(node.condition(), out),
        block(node.then(), frame),
        block(node.otherwise(), frame));
    return out;
  }

  @Override
  public List<Stmt> visitLoop(Statement.Loop node) {
    boolean after = node.test() == Statement.Loop.Test.UNTIL_AFTER;
    List<Stmt> body = block(after ? node.body() : List.of(), frame);
    if (node.condition() != null) {
      Expr holds = condition(node.condition(), body);
      leaveIf(node.test() == Statement.Loop.Test.WHILE ? ExprBuilder.not(holds) : holds, body);
    }
    body.addAll(block(after ? List.of() : node.body(), frame));
    return add(loop(body, node.span()));
  }

  static void leaveIf(Expr condition, List<Stmt> body) {
    ExprBuilder.branch(body, condition, List.of(new Stmt.Break()), List.of());
  }

  /** A fault of a loop points at its first line. */
  private static Stmt loop(List<Stmt> body, Span span) {
    int firstLine = span.source().lineStart(span.line()) + span.source().line(span.line()).length();
    return new Stmt.Loop(
        body, new Span(span.source(), span.start(), Math.min(span.end(), firstLine)));
  }

  @Override
  public List<Stmt> visitRepeat(Statement.Repeat node) {
    return counted(
        ExprBuilder.ONE,
        frame.whole(node.count()),
        node.span(),
        counter -> block(node.body(), frame));
  }

  @Override
  public List<Stmt> visitFor(Statement.For node) {
    Variable variable = frame.body.scope().target(node.name());
    return counted(
        frame.whole(node.from()),
        frame.whole(node.to()),
        node.span(),
        counter -> {
          List<Stmt> body = new ArrayList<>();
          frame.storeNumber(variable, counter, node.name().span(), body);
          frame.tellValue(body, node.name().span(), variable.name() + " is", variable);
          body.addAll(block(node.body(), frame));
          return body;
        });
  }

  @Override
  public List<Stmt> visitForEach(Statement.ForEach node) {
    Variable variable = frame.body.scope().target(node.name());
    Span span = node.name().span();
    Expr.Load left = frame.stored(frame.numbers(node.pool()), out);
    frame.describe(left, "the dice after " + variable.name());
    List<Stmt> body = new ArrayList<>();
    leaveIf(
        ExprBuilder.binary(
            BinaryOp.EQUAL, new Expr.Measure(left, Reading.SIZE, span), ExprBuilder.ZERO, span),
        body);
    frame.storeNumber(
        variable, new Expr.Measure(left, new Reading.Rank(End.HIGHEST, 1), span), span, body);
    body.add(
        new Stmt.Assign(
            left.slot(), new Expr.Keep(left, End.HIGHEST, ExprBuilder.ONE, true, span)));
    frame.tellValue(body, span, variable.name() + " is", variable);
    body.addAll(block(node.body(), frame));
    return add(loop(body, node.span()));
  }

  /** Runs a pass for each number from one bound to the other. */
  List<Stmt> counted(Expr from, Expr to, Span span, Function<Expr, List<Stmt>> pass) {
    Expr.Load counter = frame.stored(from, out);
    Expr last = to instanceof Expr.Const ? to : frame.stored(to, out);
    List<Stmt> body = new ArrayList<>(pass.apply(counter));
    leaveIf(ExprBuilder.binary(BinaryOp.AT_LEAST, counter, last, span), body);
    body.add(new Stmt.Assign(counter.slot(), ExprBuilder.plus(counter, ExprBuilder.ONE, span)));
    Expr runs =
        ExprBuilder.binary(
            BinaryOp.AT_MOST, from instanceof Expr.Const ? from : counter, last, span);
    ExprBuilder.branch(out, runs, List.of(loop(body, span)), List.of());
    return out;
  }

  @Override
  public List<Stmt> visitRoll(Statement.Roll node) {
    return new RollLowerer(frame, out).roll(node);
  }

  @Override
  public List<Stmt> visitDraw(Statement.Draw node) {
    return new RollLowerer(frame, out).draw(node);
  }

  @Override
  public List<Stmt> visitShuffle(Statement.Shuffle node) {
    return new RollLowerer(frame, out).shuffle(node);
  }

  @Override
  public List<Stmt> visitChange(Statement.Change node) {
    return new RollLowerer(frame, out).change(node);
  }

  @Override
  public List<Stmt> visitExplode(Statement.Explode node) {
    return new RollLowerer(frame, out).explode(node);
  }

  @Override
  public List<Stmt> visitRule(Rule node) {
    throw new IllegalStateException("rules are lowered together");
  }

  @Override
  public List<Stmt> visitBroken(Statement.Broken node) {
    throw new IllegalStateException("faulty text is refused");
  }

  @Override
  public List<Stmt> visitDeclaration(Declaration node) {
    throw new IllegalStateException("a declaration is no step");
  }
}
