package rollbook.internal.parse.grammar;

import static rollbook.internal.parse.generated.RollbookLexer.AND;
import static rollbook.internal.parse.generated.RollbookLexer.CARET;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.FEWER;
import static rollbook.internal.parse.generated.RollbookLexer.GIVEN;
import static rollbook.internal.parse.generated.RollbookLexer.IF;
import static rollbook.internal.parse.generated.RollbookLexer.LESS;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.MORE_;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.OTHERWISE;
import static rollbook.internal.parse.generated.RollbookLexer.PAIR;
import static rollbook.internal.parse.generated.RollbookLexer.PAIRS;
import static rollbook.internal.parse.generated.RollbookLexer.SET;
import static rollbook.internal.parse.generated.RollbookLexer.SETS;
import static rollbook.internal.parse.generated.RollbookLexer.THEN;
import static rollbook.internal.parse.generated.RollbookLexer.TIGHT_MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.TO;
import static rollbook.internal.parse.generated.RollbookLexer.TRIPLE;
import static rollbook.internal.parse.generated.RollbookLexer.TRIPLES;
import static rollbook.internal.parse.generated.RollbookLexer.VERSUS;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;
import static rollbook.internal.parse.token.Tokens.at;

import java.util.List;
import org.antlr.v4.runtime.Token;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Tokens;

/**
 * Tells the {@code or} between two conditions from the {@code or} in a list of faces, where the
 * grammar could read either and would take the list.
 */
final class ConditionOr {
  private ConditionOr() {}

  /** Whether a condition follows the {@code or} at an index, though it starts like a face. */
  static boolean isAt(List<Lexeme> tokens, int or, FileNames names) {
    Lexeme next = at(tokens, or + 1);
    if (next.is(NUMERAL) && at(tokens, or + 2).is(OR) && isMoreOrLess(at(tokens, or + 3))) {
      // any 6 or three or more 1s
      Lexeme counted = at(tokens, or + 4);
      return counted.is(WORD, OF, PAIR, PAIRS, TRIPLE, TRIPLES, SET, SETS)
          || Keywords.starting(RollbookParser.RULE_unsignedFaces).contains(counted.getType());
    } else if (next.is(OPEN)) {
      // any 6 or (x > 3), but not: x is 3 or (n + 1)
      int close = Tokens.partner(tokens, or + 1);
      return close >= tokens.size()
          || isOperator(at(tokens, close + 1))
          || Holds.of(tokens.subList(or + 2, close), names) != Holds.NUMBER;
    } else if (!Keywords.starting(RollbookParser.RULE_face).contains(next.getType())) {
      return false;
    }
    // any 6 or odd, where the file sets that truth; x is (n) or 6s >= 2
    return names.isTruthBy(next) || (followsBracketedFace(tokens, or) && isCompared(tokens, or));
  }

  private static boolean isMoreOrLess(Lexeme token) {
    return token.is(MORE_, LESS, FEWER);
  }

  private static boolean followsBracketedFace(List<Lexeme> tokens, int or) {
    int last = isMoreOrLess(at(tokens, or - 1)) ? or - 3 : or - 1;
    return at(tokens, last).is(CLOSE) && !at(tokens, Tokens.partner(tokens, last) - 1).is(TO);
  }

  /** Whether an operator comes before the condition that follows can have ended. */
  private static boolean isCompared(List<Lexeme> tokens, int or) {
    int at = at(tokens, or + 1).is(MINUS, TIGHT_MINUS) ? or + 2 : or + 1;
    while (!isOperator(at(tokens, at))) {
      if (at(tokens, at).is(AND, CLOSE, COMMA, THEN, OTHERWISE, IF, GIVEN, VERSUS, Token.EOF)) {
        return false;
      }
      at = (tokens.get(at).is(OPEN, OPEN_SQUARE) ? Tokens.partner(tokens, at) : at) + 1;
    }
    return true;
  }

  private static boolean isOperator(Lexeme token) {
    return token.is(CARET)
        || Keywords.starting(RollbookParser.RULE_test).contains(token.getType())
        || Keywords.starting(RollbookParser.RULE_sumStep).contains(token.getType())
        || Keywords.starting(RollbookParser.RULE_productStep).contains(token.getType());
  }
}
