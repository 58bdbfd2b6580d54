package rollbook.internal.parse.token;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import rollbook.internal.source.Span;

/** Looks along the tokens of one statement. */
public final class Tokens {
  private Tokens() {}

  /** The token at an index; beyond either end, one that matches nothing. */
  public static Lexeme at(List<Lexeme> tokens, int index) {
    if (index >= 0 && index < tokens.size()) {
      return tokens.get(index);
    }
    Span end = tokens.get(tokens.size() - 1).span();
    return new Lexeme(Token.EOF, new Span(end.source(), end.end(), end.end()), "");
  }

  public static Span span(List<Lexeme> tokens) {
    return tokens.get(0).spanWithThe().to(tokens.get(tokens.size() - 1).span());
  }

  /** The index of the bracket that pairs with the one at an index; out of range if none does. */
  public static int partner(List<Lexeme> tokens, int bracket) {
    int step = tokens.get(bracket).is(OPEN, OPEN_SQUARE) ? 1 : -1;
    int depth = step;
    int at = bracket;
    while (depth != 0 && at >= 0 && at < tokens.size()) {
      at += step;
      Lexeme token = at(tokens, at);
      depth += token.is(OPEN, OPEN_SQUARE) ? 1 : token.is(CLOSE, CLOSE_SQUARE) ? -1 : 0;
    }
    return at;
  }

  /** The tokens outside brackets; of each pair of brackets, the opening one. */
  public static List<Lexeme> outermost(List<Lexeme> tokens) {
    List<Lexeme> outer = new ArrayList<>();
    int at = 0;
    while (at < tokens.size()) {
      outer.add(tokens.get(at));
      at = (tokens.get(at).is(OPEN, OPEN_SQUARE) ? partner(tokens, at) : at) + 1;
    }
    return outer;
  }
}
