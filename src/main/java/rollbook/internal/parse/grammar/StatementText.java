package rollbook.internal.parse.grammar;

import static rollbook.internal.parse.generated.RollbookLexer.AND;
import static rollbook.internal.parse.generated.RollbookLexer.ARROW;
import static rollbook.internal.parse.generated.RollbookLexer.AT_LEAST_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.AT_MOST_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.CARET;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.COMMA;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS;
import static rollbook.internal.parse.generated.RollbookLexer.EQUALS_TWICE;
import static rollbook.internal.parse.generated.RollbookLexer.FULL_STOP;
import static rollbook.internal.parse.generated.RollbookLexer.GIVEN;
import static rollbook.internal.parse.generated.RollbookLexer.IS;
import static rollbook.internal.parse.generated.RollbookLexer.LESS_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.MINUS;
import static rollbook.internal.parse.generated.RollbookLexer.MOD;
import static rollbook.internal.parse.generated.RollbookLexer.MORE_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.NEWLINE;
import static rollbook.internal.parse.generated.RollbookLexer.NOT;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.OR;
import static rollbook.internal.parse.generated.RollbookLexer.PLUS;
import static rollbook.internal.parse.generated.RollbookLexer.SEMICOLON;
import static rollbook.internal.parse.generated.RollbookLexer.SLASH;
import static rollbook.internal.parse.generated.RollbookLexer.STAR;
import static rollbook.internal.parse.generated.RollbookLexer.UNEQUAL_SIGN;
import static rollbook.internal.parse.generated.RollbookLexer.VERSUS;
import static rollbook.internal.parse.generated.RollbookLexer.WITH;
import static rollbook.internal.parse.generated.RollbookLexer.WITHIN;
import static rollbook.internal.parse.generated.RollbookLexer.WITHOUT;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.parse.token.Tokens;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * The tokens of one statement, which may cover several lines of text.
 *
 * @param semicolon whether a semicolon ends it, with more to come on the same line of text
 */
public record StatementText(List<Lexeme> tokens, boolean semicolon) {
  public Span span() {
    return Tokens.span(tokens);
  }

  /** Cuts a text into statements, of which none is empty. */
  public static List<StatementText> split(Source source) {
    List<Lexeme> tokens = Scanner.scan(new Span(source, 0, source.text().length()));
    BitSet paired = pairedBrackets(tokens);
    List<StatementText> lines = new ArrayList<>();
    List<Lexeme> current = new ArrayList<>();
    int depth = 0;
    for (int at = 0; at < tokens.size(); at++) {
      Lexeme token = tokens.get(at);
      Lexeme next = at + 1 < tokens.size() ? tokens.get(at + 1) : null;
      if (paired.get(at)) {
        depth += token.is(OPEN, OPEN_SQUARE) ? 1 : -1;
      }
      boolean last = next == null || next.is(NEWLINE);
      boolean asks = token.says("?") && at > 0 && tokens.get(at - 1).touches(token);
      boolean fullStop =
          (token.is(FULL_STOP) || asks) && (next == null || last || !token.touches(next));
      if (!fullStop && !token.is(NEWLINE, SEMICOLON)) {
        current.add(token);
      } else if (!current.isEmpty() && !(token.is(NEWLINE) && (depth > 0 || goesOn(current)))) {
        lines.add(new StatementText(current, token.is(SEMICOLON) && !last));
        current = new ArrayList<>();
      }
    }
    if (!current.isEmpty()) {
      lines.add(new StatementText(current, false));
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
        EQUALS_TWICE,
        UNEQUAL_SIGN,
        LESS_SIGN,
        AT_MOST_SIGN,
        MORE_SIGN,
        AT_LEAST_SIGN,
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
        || !tokens.get(size - 2).is(NUMERAL)
        || !tokens.get(size - 2).touches(tokens.get(size - 1))
        || tokens.get(size - 3).is(PLUS, STAR, SLASH)) {
      return false;
    }
    StatementParser.Attempt alone =
        new StatementParser(FileNames.NONE, Limits.STANDARD).tryLine(tokens);
    // A statement that is faulty before its end must not swallow the next line.
    return alone.tree() != null || alone.stuck() < alone.tokens().size();
  }
}
