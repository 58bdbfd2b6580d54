package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Token;
import rollbook.internal.source.Span;

/** Moves the tokens of one statement, as they are tagged, from one list to another. */
final class Cursor {
  private final List<Lexeme> in;
  private final Lexeme edge;
  private final List<Lexeme> out = new ArrayList<>();
  private int at;

  Cursor(List<Lexeme> tokens, Span end) {
    this.in = tokens;
    this.edge = new Lexeme(Token.EOF, new Span(end.source(), end.end(), end.end()), "");
  }

  List<Lexeme> tagged() {
    return out;
  }

  int position() {
    return at;
  }

  boolean done() {
    return at >= in.size();
  }

  /** A token that is not yet tagged; past the end, one that matches nothing. */
  Lexeme peek(int ahead) {
    return at + ahead < in.size() ? in.get(at + ahead) : edge;
  }

  Lexeme previous() {
    return out.isEmpty() ? edge : out.get(out.size() - 1);
  }

  /** Whether these words come next. */
  boolean sees(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!peek(i).says(words[i])) {
        return false;
      }
    }
    return true;
  }

  void pass() {
    out.add(peek(0));
    at++;
  }

  void skip() {
    at++;
  }

  void take(int type) {
    take(type, 1);
  }

  /** Makes one token of the next few. */
  void take(int type, int count) {
    StringJoiner words = new StringJoiner(" ");
    for (int i = 0; i < count; i++) {
      words.add(peek(i).word());
    }
    take(type, count, words.toString());
  }

  /** Makes one token of the next few, or inserts one if the count is 0. */
  void take(int type, int count, String word) {
    out.add(new Lexeme(type, peek(0).span().to(peek(Math.max(count - 1, 0)).span()), word));
    at += count;
  }

  /** Makes one token of these words, if they come next. */
  boolean takeIf(int type, String... words) {
    boolean seen = sees(words);
    if (seen) {
      take(type, words.length);
    }
    return seen;
  }

  /** The distance past the number, name or bracketed expression that starts there; else -1. */
  int pastCount(int ahead) {
    if (!peek(ahead).is(OPEN)) {
      return peek(ahead).is(NUMBER, WORD) ? ahead + 1 : -1;
    }
    int past = ahead;
    int depth = 0;
    do {
      depth += peek(past).is(OPEN) ? 1 : peek(past).is(CLOSE) ? -1 : 0;
      past++;
    } while (depth > 0 && at + past < in.size());
    return past;
  }
}
