package rollbook.internal.parse;

import static rollbook.internal.parse.Nodes.first;
import static rollbook.internal.parse.Nodes.name;
import static rollbook.internal.parse.Nodes.span;
import static rollbook.internal.parse.generated.RollbookLexer.IN;
import static rollbook.internal.parse.generated.RollbookLexer.INTO_SAME_DIE;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.ONCE;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL_NONE;
import static rollbook.internal.parse.generated.RollbookLexer.UP_TO;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.ActionContext;
import rollbook.internal.parse.generated.RollbookParser.AddContext;
import rollbook.internal.parse.generated.RollbookParser.AssignContext;
import rollbook.internal.parse.generated.RollbookParser.ChangeContext;
import rollbook.internal.parse.generated.RollbookParser.DrawContext;
import rollbook.internal.parse.generated.RollbookParser.ExplodeContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.FinishContext;
import rollbook.internal.parse.generated.RollbookParser.GiveContext;
import rollbook.internal.parse.generated.RollbookParser.LeaveContext;
import rollbook.internal.parse.generated.RollbookParser.MannerContext;
import rollbook.internal.parse.generated.RollbookParser.NamedRollContext;
import rollbook.internal.parse.generated.RollbookParser.NegationContext;
import rollbook.internal.parse.generated.RollbookParser.RollContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringContext;
import rollbook.internal.parse.generated.RollbookParser.SelectionContext;
import rollbook.internal.parse.generated.RollbookParser.ShuffleContext;
import rollbook.internal.parse.generated.RollbookParser.StatementContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;
import rollbook.internal.syntax.Statement.Selection;

/** Builds the statements that fit on one line. */
final class Statements {
  private Statements() {}

  /** Whether this is the {@code if} that opens a block. */
  static boolean opensBlock(StatementContext statement) {
    return statement.IF() != null && statement.yes == null;
  }

  /**
   * Builds a statement.
   *
   * @param span the statement's own, or wider if words before it belong to it
   * @param otherwise whether it is a scoring rule after {@code otherwise}
   */
  static Statement of(StatementContext statement, Span span, boolean otherwise) {
    if (statement.IF() == null) {
      List<ExpressionContext> conditions = statement.expression();
      Statement action =
          action(
              statement.action(),
              conditions.isEmpty()
                  ? span
                  : new Span(span.source(), span.start(), span(statement.action()).end()),
              otherwise);
      if (conditions.size() > 1) {
        throw twoIfs(span);
      }
      return conditions.isEmpty()
          ? action
          : new Statement.If(
              Expressions.of(conditions.get(0)), List.of(action), List.of(), false, span);
    }
    if (statement.yes == null
        || statement.yes.action() == null
        || !statement.yes.expression().isEmpty()
        || (statement.no != null
            && statement.no.action() != null
            && !statement.no.expression().isEmpty())) {
      throw twoIfs(span);
    }
    Expression condition = Expressions.of(statement.expression(0));
    List<Statement> then = List.of(of(statement.yes, span(statement.yes), false));
    return new Statement.If(
        condition,
        then,
        statement.no == null ? List.of() : List.of(of(statement.no, span(statement.no), false)),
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

  private static Statement action(ActionContext action, Span span, boolean otherwise) {
    if (action instanceof RollContext roll) {
      return new Statement.Roll(
          Expressions.list(roll.expressions()), Nodes.optionalName(roll.NAME()), span);
    } else if (action instanceof NamedRollContext roll) {
      return new Statement.Roll(Expressions.list(roll.expressions()), name(roll.NAME()), span);
    } else if (action instanceof AssignContext assign) {
      return assign(assign, span);
    } else if (action instanceof AddContext add) {
      return new Statement.Add(
          add.SUBTRACT() != null, Expressions.of(add.expression()), name(add.NAME()), span);
    } else if (action instanceof FinishContext finish) {
      return new Statement.Finish(((Lexeme) finish.getStop()).word(), span);
    } else if (action instanceof LeaveContext leave) {
      return leave.BREAK() != null ? new Statement.Break(span) : new Statement.Stop(span);
    } else if (action instanceof GiveContext give) {
      return new Statement.Give(Expressions.of(give.expression()), span);
    } else if (action instanceof DrawContext draw) {
      Expression count = Expressions.of(draw.expression());
      boolean article =
          count instanceof Expression.Name one
              && first(draw.expression()).says("a", "an")
              && one.span().equals(span(draw.expression()));
      return new Statement.Draw(
          article ? new Expression.Article(count.span()) : count,
          name(draw.deck),
          draw.name == null ? null : name(draw.name),
          span);
    } else if (action instanceof ShuffleContext shuffle) {
      return new Statement.Shuffle(name(shuffle.NAME()), span);
    } else if (action instanceof ChangeContext change) {
      return change(change, span);
    } else if (action instanceof ExplodeContext explode) {
      Map<Integer, MannerContext> manners = manners(explode.manner(), UP_TO, INTO_SAME_DIE);
      MannerContext limit = manners.get(UP_TO);
      return new Statement.Explode(
          Phrases.faces(explode.faces(), false),
          limit == null ? null : Expressions.of(limit.expression()),
          manners.containsKey(INTO_SAME_DIE),
          pool(manners),
          span);
    }
    return rule((ScoringContext) action, span, otherwise);
  }

  private static Statement assign(AssignContext assign, Span span) {
    Expression value = Expressions.of(assign.expression());
    NegationContext whole =
        assign.expression().disjunction() == null
            ? null
            : assign.expression().disjunction().conjunction(0).negation(0);
    if (whole != null
        && value instanceof Expression.Binary same
        && same.span().equals(span(assign.expression()))
        && same.left() instanceof Expression.Name other
        && whole.test().size() == 1
        && same.operator() == Operator.EQUAL
        && whole.test(0).EQUALS() != null) {
      String name = name(assign.NAME()).text();
      String right = span(whole.test(0).sum()).text();
      throw Refusal.at(
          "chain",
          span,
          "This could set both names, or set `" + name + "` to whether the rest are equal.",
          "To set both, write `"
              + other.text()
              + " = "
              + right
              + "; "
              + name
              + " = "
              + other.text()
              + "`.",
          "To compare, write `" + name + " = (" + value.span().text() + ")`.");
    }
    return new Statement.Assign(name(assign.NAME()), value, span);
  }

  private static Statement change(ChangeContext change, Span span) {
    String verb = first(change).word();
    Map<Integer, MannerContext> manners =
        change.REROLL() == null
            ? manners(change.manner())
            : manners(change.manner(), ONCE, UNTIL_NONE);
    SelectionContext chosen = change.selection();
    Selection selection = new Selection.MostCommon();
    if (chosen.EXTREME() != null) {
      selection =
          new Selection.End(
              first(chosen).says("highest"),
              chosen.count() == null
                  ? Expression.Literal.of(1, span(chosen))
                  : Phrases.kept(first(chosen), chosen.count()));
    } else if (chosen.faces() != null) {
      selection = new Selection.Showing(Phrases.faces(chosen.faces(), false));
      if (chosen.getStart().equals(chosen.getStop()) && first(chosen).is(NUMBER)) {
        String n = first(chosen).word();
        String start = verb + (change.ALL_BUT() == null ? " " : " all but ");
        throw Refusal.at(
            "face-or-count",
            span,
            "`" + span(chosen).text() + "` could be a face or a number of dice.",
            "For that many dice, write `"
                + start
                + "highest "
                + n
                + "` or `"
                + start
                + "lowest "
                + n
                + "`.",
            "For the dice that show it, write `"
                + start
                + n
                + "s"
                + (change.REROLL() == null
                    ? ""
                    : manners.containsKey(UNTIL_NONE) ? " until none" : " once")
                + "`.");
      }
    }
    boolean untilNone = manners.containsKey(UNTIL_NONE);
    if (change.REROLL() != null
        && chosen.faces() != null
        && untilNone == manners.containsKey(ONCE)) {
      String start = first(change).span().to(span(chosen)).text();
      throw Refusal.at(
          "how-often",
          span,
          "A reroll must say how often it happens.",
          "To keep whatever comes, write `" + start + " once`.",
          "To go on until those faces are gone, write `" + start + " until none`.");
    } else if (untilNone && chosen.faces() == null) {
      throw Refusal.at(
          "endless-die",
          span,
          "This can never end: there is always such a die.",
          "Leave out `until none`, or name faces: `reroll 1s until none`.");
    }
    Action action =
        change.KEEP() != null
            ? Action.KEEP
            : change.DROP() != null
                ? Action.DROP
                : untilNone ? Action.REROLL_UNTIL_NONE : Action.REROLL_ONCE;
    return new Statement.Change(action, change.ALL_BUT() != null, selection, pool(manners), span);
  }

  /** Each manner by its token; {@code in} is always allowed. */
  private static Map<Integer, MannerContext> manners(List<MannerContext> written, int... allowed) {
    Map<Integer, MannerContext> manners = new HashMap<>();
    for (MannerContext manner : written) {
      Lexeme word = first(manner);
      if (!(word.is(allowed) || word.is(IN, OF))
          || manners.put(word.is(OF) ? IN : word.getType(), manner) != null) {
        throw Refusal.at(
            "syntax",
            span(manner),
            "`" + span(manner).text() + "` does not belong here.",
            "Leave it out. To do something several times, put it inside `repeat 2 times` and"
                + " `end`.");
      }
    }
    return manners;
  }

  private static Expression.@Nullable Name pool(Map<Integer, MannerContext> manners) {
    MannerContext in = manners.get(IN);
    return in == null ? null : Nodes.optionalName(in.NAME());
  }

  private static Statement rule(ScoringContext rule, Span span, boolean otherwise) {
    Expression trigger;
    if (rule.match() != null) {
      Span each =
          first(rule).span().to(rule.inPool() == null ? span(rule.match()) : span(rule.inPool()));
      trigger =
          new Phrase.Count(Phrases.match(rule.match(), true), Phrases.pool(rule.inPool()), each);
    } else {
      trigger = Expressions.of(rule.trigger);
    }
    Statement.Verb verb =
        rule.VERB() == null
            ? Statement.Verb.CANCEL
            : Phrases.constant(Statement.Verb.class, Nodes.word(rule.VERB()).replaceAll("s$", ""));
    return new Statement.Rule(
        otherwise,
        trigger,
        verb,
        Expressions.optional(rule.amount),
        Nodes.optionalName(rule.TALLY()),
        span);
  }
}
