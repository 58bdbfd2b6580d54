package rollbook.internal.parse.token;

import static rollbook.internal.parse.generated.RollbookLexer.AT_LEAST_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.AT_MOST_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS_TWICE;
import static rollbook.internal.parse.generated.RollbookLexer.LESS_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.MORE_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_DICE;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.STRAY;
import static rollbook.internal.parse.generated.RollbookLexer.SUFFIXES;
import static rollbook.internal.parse.generated.RollbookLexer.THE;
import static rollbook.internal.parse.generated.RollbookLexer.TIGHT_MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.TIGHT_PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.UNEQUAL_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;
import static rollbook.internal.parse.token.Tokens.at;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;
import rollbook.internal.syntax.Expression;

/** Drops {@code the}, and marks the tokens of one statement whose meaning depends on spacing. */
public final class TokenFilter {
  private TokenFilter() {}

  public static List<Lexeme> apply(List<Lexeme> scanned) {
    List<Lexeme> tokens = withoutThe(scanned);
    List<Lexeme> marked = new ArrayList<>();
    Deque<Boolean> sidesOfDice = new ArrayDeque<>();
    int next = 0;
    while (next < tokens.size()) {
      Lexeme before = marked.isEmpty() ? at(tokens, -1) : marked.get(marked.size() - 1);
      Lexeme token = mark(before, tokens.get(next), at(tokens, next + 1));
      next++;
      if (token.is(TIGHT_MINUS) && before.isNumberWord()) {
        // Nobody subtracts from a number word, so `two -1s` are faces.
        Lexeme plural = tokens.get(next++);
        token = new Lexeme(PLURAL, token.span().to(plural.span()), "-" + plural.word());
      }
      marked.add(token);
      if (token.is(OPEN)) {
        sidesOfDice.push(before.is(OPEN_DICE));
      } else if (token.is(CLOSE) && Boolean.TRUE.equals(sidesOfDice.poll())) {
        next = addSuffixes(tokens, next, marked);
      }
    }
    return marked;
  }

  private static List<Lexeme> withoutThe(List<Lexeme> tokens) {
    List<Lexeme> kept = new ArrayList<>();
    for (int index = 0; index < tokens.size(); index++) {
      Lexeme token = tokens.get(index);
      if (!token.is(THE) || at(tokens, index + 1).is(ROLL, THE, EQUALS, Token.EOF)) {
        boolean led = index > 0 && tokens.get(index - 1).is(THE);
        kept.add(led ? token.after(tokens.get(index - 1)) : token);
      }
    }
    return kept;
  }

  private static Lexeme mark(Lexeme before, Lexeme token, Lexeme next) {
    if (next.is(OPEN) && token.touches(next) && token.is(WORD, STRAY) && isD(token.word())) {
      return token.preferably(OPEN_DICE);
    } else if (next.is(OPEN)
        && token.canBeName()
        && (token.touches(next) || Expression.Call.BUILT_IN.contains(token.word()))) {
      return token.is(WORD) ? token.as(CALL) : token.preferably(CALL);
    } else if (token.is(PLUS) && before.is(NUMERAL) && before.touches(token)) {
      return token.as(TIGHT_PLUS);
    } else if (token.is(MINUS) && next.is(PLURAL) && token.touches(next)) {
      return token.as(TIGHT_MINUS);
    }
    return token;
  }

  private static boolean isD(String word) {
    return word.endsWith("d") && word.matches("\\d*d");
  }

  /** Joins what touches the bracket of {@code d(sides)}, and gives the index past it. */
  private static int addSuffixes(List<Lexeme> tokens, int start, List<Lexeme> marked) {
    StringBuilder text = new StringBuilder();
    int end = start;
    while (tokens.get(end - 1).touches(at(tokens, end))) {
      Lexeme next = tokens.get(end);
      boolean test =
          next.is(EQUALS_TWICE, LESS_SIGN, AT_MOST_SIGN, MORE_SIGN, AT_LEAST_SIGN)
              && end > start
              && !Character.isDigit(text.charAt(text.length() - 1));
      if (!test && !next.canBeName() && !next.is(NOTATION, NUMERAL, STRAY, UNEQUAL_SIGN)) {
        break;
      }
      text.append(next.word());
      end++;
    }
    if (end > start) {
      marked.add(new Lexeme(SUFFIXES, Tokens.span(tokens.subList(start, end)), text.toString()));
    }
    return end;
  }
}
