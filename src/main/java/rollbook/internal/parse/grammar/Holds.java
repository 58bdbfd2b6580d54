package rollbook.internal.parse.grammar;

import static rollbook.internal.parse.generated.RollbookLexer.ALL;
import static rollbook.internal.parse.generated.RollbookLexer.AND;
import static rollbook.internal.parse.generated.RollbookLexer.ANY;
import static rollbook.internal.parse.generated.RollbookLexer.CARET;
import static rollbook.internal.parse.generated.RollbookLexer.FALSE;
import static rollbook.internal.parse.generated.RollbookLexer.HIGHEST;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.IS;
import static rollbook.internal.parse.generated.RollbookLexer.LOWEST;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.MOD;
import static rollbook.internal.parse.generated.RollbookLexer.NO;
import static rollbook.internal.parse.generated.RollbookLexer.NOT;
import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.ROUNDED;
import static rollbook.internal.parse.generated.RollbookLexer.SIZE;
import static rollbook.internal.parse.generated.RollbookLexer.SLASH;
import static rollbook.internal.parse.generated.RollbookLexer.STAR;
import static rollbook.internal.parse.generated.RollbookLexer.SUM;
import static rollbook.internal.parse.generated.RollbookLexer.TIGHT_PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.TOTAL;
import static rollbook.internal.parse.generated.RollbookLexer.TRUE;

import java.util.List;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;

/** What a name or an expression holds, where its words alone make that sure. */
public enum Holds {
  /** A number, or dice that were rolled: never a truth. */
  NUMBER,
  TRUTH,
  /** A die or a deck of one's own. */
  DIE,
  UNKNOWN;

  static Holds of(List<Lexeme> expression, FileNames names) {
    List<Lexeme> outer = Tokens.outermost(expression);
    if (outer.isEmpty() || outer.get(0).is(IF)) {
      return UNKNOWN;
    }
    Lexeme first = outer.get(0);
    if (outer.size() == 1 && first.is(OPEN) && expression.size() > 1) {
      return of(expression.subList(1, expression.size() - 1), names);
    }
    boolean arithmetic = false;
    boolean phrase = false;
    for (Lexeme token : outer) {
      if (Keywords.starting(RollbookParser.RULE_sign).contains(token.getType())
          || token.is(IS, AND, NOT, TRUE, FALSE)) {
        return TRUTH;
      }
      phrase |= Keywords.isReserved(token.getType()) && !token.is(MOD, ROUNDED);
      arithmetic |=
          token.is(PLUS, MINUS, STAR, SLASH, CARET, MOD)
              || (token.is(TIGHT_PLUS) && !token.equals(outer.get(outer.size() - 1)));
    }
    if (phrase) {
      return first.is(ANY, NO, ALL) && outer.size() == 2 ? TRUTH : UNKNOWN;
    }
    boolean lone =
        outer.size() == 1
            && (first.is(NUMERAL, NOTATION)
                || names.always(first, NUMBER)
                || (first.is(SUM, TOTAL, SIZE, HIGHEST, LOWEST) && !names.sets(first)));
    return arithmetic || lone ? NUMBER : UNKNOWN;
  }
}
