package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.last;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.span;
import static rollbook.internal.parse.tree.Nodes.statementSpan;

import java.util.List;
import rollbook.internal.parse.generated.RollbookParser.AddContext;
import rollbook.internal.parse.generated.RollbookParser.AssignmentContext;
import rollbook.internal.parse.generated.RollbookParser.BreakContext;
import rollbook.internal.parse.generated.RollbookParser.ChoiceActionContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.FinishContext;
import rollbook.internal.parse.generated.RollbookParser.GiveContext;
import rollbook.internal.parse.generated.RollbookParser.RollingActionContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringActionContext;
import rollbook.internal.parse.generated.RollbookParser.SignTestContext;
import rollbook.internal.parse.generated.RollbookParser.StatementContext;
import rollbook.internal.parse.generated.RollbookParser.StopContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Statement;

/** Builds the statements of Statements.g4 that fit on one line. */
final class StatementBuilder extends Builder<Statement> {
  StatementBuilder(Builders all) {
    super(all);
  }

  /** Whether this is the {@code if} that opens a block. */
  static boolean opensBlock(StatementContext statement) {
    return statement.action() == null && statement.yes == null;
  }

  @Override
  public Statement visitStatement(StatementContext statement) {
    Span span = statementSpan(statement);
    List<ExpressionContext> conditions = statement.expression();
    if (statement.action() != null) {
      Statement action = visit(statement.action());
      if (conditions.size() > 1) {
        throw twoIfs(span);
      }
      return conditions.isEmpty()
          ? action
          : new Statement.If(value(conditions.get(0)), List.of(action), List.of(), false, span);
    }
    StatementContext no = statement.no;
    if (statement.yes == null
        || !statement.yes.expression().isEmpty()
        || (no != null && no.action() != null && !no.expression().isEmpty())) {
      throw twoIfs(span);
    }
    return new Statement.If(
        value(conditions.get(0)),
        List.of(visit(statement.yes)),
        no == null ? List.of() : List.of(visit(no)),
        false,
        span);
  }

  private static Refusal twoIfs(Span span) {
    return Refusal.at(
        "which-branch",
        span,
        "This statement has two `if`s, so it is unclear which branch is meant.",
        "Join the conditions with `and`, or write a block: `if` on its own line, the statements"
            + " below it, then `end`.");
  }

  @Override
  public Statement visitAssignment(AssignmentContext assign) {
    Expression.Name name = name(assign.newName());
    Expression value = value(assign.expression());
    if (value instanceof Expression.Binary same
        && same.operator() == Operator.EQUAL
        && same.span().equals(span(assign.expression()))
        && same.left() instanceof Expression.Name other
        && assign.expression().disjunction().conjunction(0).negation(0).test(0)
            instanceof SignTestContext test
        && test.sign().EQUALS() != null) {
      throw Refusal.at(
          "chain",
          statementSpan(assign),
          "This could set both names, or set `" + name.text() + "` to whether the rest are equal.",
          "To set both, write `%1$s = %2$s; %3$s = %1$s`."
              .formatted(other.text(), span(test.sum()).text(), name.text()),
          "To compare, write `" + name.text() + " = (" + value.span().text() + ")`.");
    }
    return new Statement.Assign(name, value, statementSpan(assign));
  }

  @Override
  public Statement visitRollingAction(RollingActionContext action) {
    return all.rolling.only(action);
  }

  @Override
  public Statement visitScoringAction(ScoringActionContext action) {
    return all.scoring.rule(action.scoring());
  }

  @Override
  public Statement visitChoiceAction(ChoiceActionContext action) {
    return new ChoiceBuilder(all).only(action);
  }

  @Override
  public Statement visitAdd(AddContext add) {
    return new Statement.Add(
        add.SUBTRACT() != null, value(add.expression()), name(add.newName()), statementSpan(add));
  }

  @Override
  public Statement visitFinish(FinishContext finish) {
    return new Statement.Finish(last(finish).word(), statementSpan(finish));
  }

  @Override
  public Statement visitBreak(BreakContext leave) {
    return new Statement.Break(statementSpan(leave));
  }

  @Override
  public Statement visitStop(StopContext stop) {
    return new Statement.Stop(statementSpan(stop));
  }

  @Override
  public Statement visitGive(GiveContext give) {
    return new Statement.Give(value(give.expression()), statementSpan(give));
  }
}
