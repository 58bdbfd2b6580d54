package rollbook.internal.parse.grammar;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import rollbook.internal.parse.generated.RollbookParser.NewNameContext;
import rollbook.internal.parse.generated.RollbookParser.NothingContext;
import rollbook.internal.parse.generated.RollbookParser.NumberedContext;
import rollbook.internal.parse.generated.RollbookParser.ScoringContext;
import rollbook.internal.parse.generated.RollbookParser.ThingsContext;
import rollbook.internal.parse.token.Lexeme;

/**
 * In {@code each 6 deals 2 wounds} the grammar reads {@code 2 wounds} as it reads {@code 2 dice}.
 * The last word of a scoring rule is its tally, so this moves it there.
 */
public final class TrailingTally {
  private TrailingTally() {}

  public static void split(ScoringContext rule) {
    if (rule.amount == null || rule.tally != null || !((Lexeme) rule.getStop()).canBeName()) {
      return;
    }
    ParseTree last = rule.amount;
    while (last.getChildCount() > 0) {
      if (last instanceof NumberedContext counting
          && counting.things().getStart().equals(rule.getStop())) {
        move(counting, rule);
        return;
      }
      last = last.getChild(last.getChildCount() - 1);
    }
  }

  private static void move(NumberedContext counting, ScoringContext rule) {
    rule.tally = new NewNameContext(rule, rule.invokingState);
    rule.tally.start = rule.getStop();
    rule.tally.stop = rule.getStop();
    rule.addChild(rule.tally);
    ThingsContext things = counting.things();
    NothingContext nothing = new NothingContext(things);
    counting.removeLastChild();
    counting.addChild(nothing);
    for (ParserRuleContext part = nothing; !part.equals(rule); part = part.getParent()) {
      part.stop = counting.count().getStop();
    }
  }
}
