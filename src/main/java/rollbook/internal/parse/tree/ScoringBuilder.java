package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.COST;
import static rollbook.internal.parse.generated.RollbookLexer.COSTS;
import static rollbook.internal.parse.generated.RollbookLexer.DEAL;
import static rollbook.internal.parse.generated.RollbookLexer.DEALS;
import static rollbook.internal.parse.generated.RollbookLexer.PAY;
import static rollbook.internal.parse.generated.RollbookLexer.PAYS;
import static rollbook.internal.parse.generated.RollbookLexer.SCORE;
import static rollbook.internal.parse.generated.RollbookLexer.SCORES;
import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.optionalName;
import static rollbook.internal.parse.tree.Nodes.span;

import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.generated.RollbookParser.ConditionTriggerContext;
import rollbook.internal.parse.generated.RollbookParser.EachTriggerContext;
import rollbook.internal.parse.generated.RollbookParser.PluralTriggerContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringContext;
import rollbook.internal.parse.grammar.TrailingTally;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Verb;

/** Builds the rules of Scoring.g4, and their triggers. */
final class ScoringBuilder extends Builder<Expression> {
  ScoringBuilder(Builders all) {
    super(all);
  }

  Statement rule(ScoringContext rule) {
    TrailingTally.split(rule);
    return new Statement.Rule(
        Nodes.followsOtherwise(rule),
        visit(rule.trigger()),
        rule.verb() == null ? Verb.CANCEL : verb(first(rule.verb())),
        optional(rule.amount),
        optionalName(rule.tally),
        Nodes.statementSpan(rule));
  }

  private static Verb verb(Lexeme verb) {
    return switch (verb.getType()) {
      case DEAL, DEALS -> Verb.DEAL;
      case SCORE, SCORES -> Verb.SCORE;
      case PAY, PAYS -> Verb.PAY;
      case COST, COSTS -> Verb.COST;
      default -> throw new IllegalStateException(verb.word());
    };
  }

  @Override
  public Expression visitEachTrigger(EachTriggerContext each) {
    return new Phrase.Count(all.faces.match(each.match(), true), pool(each.inPool()), span(each));
  }

  @Override
  public Expression visitPluralTrigger(PluralTriggerContext plural) {
    ParserRuleContext match = plural.groups() != null ? plural.groups() : plural.wordFaces();
    return new Phrase.Count(all.faces.match(match, false), pool(plural.inPool()), span(plural));
  }

  @Override
  public Expression visitConditionTrigger(ConditionTriggerContext condition) {
    return value(condition.disjunction());
  }
}
