package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.AND;
import static rollbook.internal.parse.generated.RollbookLexer.ARROW;
import static rollbook.internal.parse.generated.RollbookLexer.CARET;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.COMPARISON;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.FULL_STOP;
import static rollbook.internal.parse.generated.RollbookLexer.GIVEN;
import static rollbook.internal.parse.generated.RollbookLexer.IS;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.MOD;
import static rollbook.internal.parse.generated.RollbookLexer.NEWLINE;
import static rollbook.internal.parse.generated.RollbookLexer.NOT;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.OR_MORE;
import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.SEMICOLON;
import static rollbook.internal.parse.generated.RollbookLexer.SLASH;
import static rollbook.internal.parse.generated.RollbookLexer.STAR;
import static rollbook.internal.parse.generated.RollbookLexer.VERSUS;
import static rollbook.internal.parse.generated.RollbookLexer.WITH;
import static rollbook.internal.parse.generated.RollbookLexer.WITHIN;
import static rollbook.internal.parse.generated.RollbookLexer.WITHOUT;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import rollbook.internal.source.Span;

/**
 * The tokens of one statement, which may cover several lines of text.
 *
 * @param semicolon whether a semicolon ends it, with more to come on the same line of text
 */
record Line(List<Lexeme> tokens, boolean semicolon) {
  Span span() {
    return tokens.get(0).span().to(tokens.get(tokens.size() - 1).span());
  }

  /** Cuts tokens into statements, of which none is empty. */
  static List<Line> split(List<Lexeme> tokens) {
    BitSet paired = pairedBrackets(tokens);
    List<Line> lines = new ArrayList<>();
    List<Lexeme> current = new ArrayList<>();
    int depth = 0;
    for (int at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      Lexeme next = at + 1 < tokens.size() ? tokens.get(at + 1) : null;
      if (paired.get(at)) {
        depth += token.is(OPEN, OPEN_SQUARE) ? 1 : -1;
      }
      boolean last = next == null || next.is(NEWLINE);
      boolean fullStop = token.is(FULL_STOP) && (next == null || last || !token.touches(next));
      if (!fullStop && !token.is(NEWLINE, SEMICOLON)) {
        current.add(token);
      } else if (!current.isEmpty() && !(token.is(NEWLINE) && (depth > 0 || goesOn(current)))) {
        lines.add(new Line(current, token.is(SEMICOLON) && !last));
        current = new ArrayList<>();
      }
    }
    if (!current.isEmpty()) {
      lines.add(new Line(current, false));
    }
    return lines;
  }

  /** A bracket that is never closed must not swallow the rest of the file. */
  private static BitSet pairedBrackets(List<Lexeme> tokens) {
    BitSet paired = new BitSet();
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.get(at).is(OPEN, OPEN_SQUARE)) {
        open.push(at);
      } else if (tokens.get(at).is(CLOSE, CLOSE_SQUARE) && !open.isEmpty()) {
        paired.set(open.pop());
        paired.set(at);
      }
    }
    return paired;
  }

  private static boolean goesOn(List<Lexeme> tokens) {
    Lexeme last = tokens.get(tokens.size() - 1);
    if (last.is(PLUS)) {
      return !endsInOpenFace(tokens);
    }
    return last.is(
        COMMA,
        MINUS,
        STAR,
        SLASH,
        CARET,
        EQUALS,
        COMPARISON,
        ARROW,
        AND,
        OR,
        NOT,
        IS,
        MOD,
        WITH,
        WITHOUT,
        VERSUS,
        GIVEN,
        WITHIN);
  }

  /** Whether the closing plus is that of a face, as in {@code count of 5+}. */
  private static boolean endsInOpenFace(List<Lexeme> tokens) {
    int size = tokens.size();
    if (size < 3
        || !tokens.get(size - 2).is(NUMBER)
        || !tokens.get(size - 2).touches(tokens.get(size - 1))
        || tokens.get(size - 3).is(PLUS, STAR, SLASH)) {
      return false;
    }
    List<Lexeme> tagged = Tagger.statement(tokens).tokens();
    return tagged.get(tagged.size() - 1).is(OR_MORE);
  }
}
