package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.ADVANTAGE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE;
import static rollbook.internal.parse.generated.RollbookLexer.CLOSE_SQUARE;
import static rollbook.internal.parse.generated.RollbookLexer.DICE;
import static rollbook.internal.parse.generated.RollbookLexer.ENDING;
import static rollbook.internal.parse.generated.RollbookLexer.EXTREME;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_NAME;
import static rollbook.internal.parse.generated.RollbookLexer.GROUPS;
import static rollbook.internal.parse.generated.RollbookLexer.MOST_COMMON;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.OF_A_KIND;
import static rollbook.internal.parse.generated.RollbookLexer.OR_LESS;
import static rollbook.internal.parse.generated.RollbookLexer.OR_MORE;
import static rollbook.internal.parse.generated.RollbookLexer.OUTCOME;
import static rollbook.internal.parse.generated.RollbookLexer.PARITY;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.READING;
import static rollbook.internal.parse.generated.RollbookLexer.ROUNDING;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.SUFFIXES;
import static rollbook.internal.parse.generated.RollbookLexer.THE_ROLL;
import static rollbook.internal.parse.generated.RollbookLexer.TRUTH;

import java.util.Arrays;
import org.antlr.v4.runtime.CommonToken;
import rollbook.internal.source.Span;

/** A token, with its place in the source. */
final class Lexeme extends CommonToken {
  private static final long serialVersionUID = 1L;

  private final transient Span span;
  private final String word;

  /**
   * Makes a token.
   *
   * @param word its text in lower case, with word-processor symbols made plain; for a number its
   *     digits, and for a string what is between the quotes, in its own case
   */
  Lexeme(int type, Span span, String word) {
    super(type, word);
    this.span = span;
    this.word = word;
  }

  Span span() {
    return span;
  }

  String word() {
    return word;
  }

  boolean is(int... types) {
    for (int candidate : types) {
      if (candidate == getType()) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is a word, reserved or not, that is one of those given. */
  boolean says(String... words) {
    return !is(STRING) && Arrays.asList(words).contains(word);
  }

  /** Whether the next token follows with no space between. */
  boolean touches(Lexeme next) {
    return span.end() == next.span.start() && !next.is(EOF);
  }

  boolean isNumberWord() {
    return is(NUMBER) && Character.isLetter(span.text().charAt(0));
  }

  /** Whether a value can end with this tagged token. */
  boolean endsValue() {
    return is(
        NUMBER,
        NAME,
        STRING,
        DICE,
        SUFFIXES,
        CLOSE,
        CLOSE_SQUARE,
        PLURAL,
        PARITY,
        FACE_NAME,
        OR_MORE,
        OR_LESS,
        GROUPS,
        OF_A_KIND,
        READING,
        MOST_COMMON,
        EXTREME,
        THE_ROLL,
        TRUTH,
        ENDING,
        OUTCOME,
        ADVANTAGE,
        ROUNDING);
  }
}
