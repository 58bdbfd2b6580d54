package rollbook.internal.parse.token;

import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.Arrays;
import org.antlr.v4.runtime.CommonToken;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/** A token, with its place in the source. */
public final class Lexeme extends CommonToken {
  private static final long serialVersionUID = 1L;

  private final transient Span span;
  private final String word;
  private final int lead;
  private final int fallback;

  /**
   * Makes a token.
   *
   * @param word its text in lower case, with word-processor symbols made plain; for a number its
   *     digits, and for a string what is between the quotes, in its own case
   */
  public Lexeme(int type, Span span, String word) {
    this(type, span, word, span.start(), type);
  }

  private Lexeme(int type, Span span, String word, int lead, int fallback) {
    super(type, word);
    this.span = span;
    this.word = word;
    this.lead = lead;
    this.fallback = fallback;
  }

  public Span span() {
    return span;
  }

  /** The span with the {@code the} that was dropped before it, if there was one. */
  public Span spanWithThe() {
    return new Span(span.source(), lead, span.end());
  }

  public String word() {
    return word;
  }

  Lexeme after(Lexeme the) {
    return new Lexeme(getType(), span, word, the.span.start(), fallback);
  }

  /** The same token with another type. */
  public Lexeme as(int type) {
    return new Lexeme(type, span, word, lead, type);
  }

  /** The same token with a type to try first; {@link #fallback} gives this one back. */
  public Lexeme preferably(int type) {
    return new Lexeme(type, span, word, lead, fallback);
  }

  /** The token to try if the statement cannot be read with this one; null if there is none. */
  public @Nullable Lexeme fallback() {
    return fallback == getType() ? null : as(fallback);
  }

  public boolean is(int... types) {
    for (int candidate : types) {
      if (candidate == getType()) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is a word, reserved or not, that is one of those given. */
  public boolean says(String... words) {
    return !is(STRING) && Arrays.asList(words).contains(word);
  }

  /** Whether the next token follows with no space between. */
  public boolean touches(Lexeme next) {
    return span.end() == next.span.start() && !next.is(EOF);
  }

  public boolean isNumberWord() {
    return is(NUMERAL) && Character.isLetter(span.text().charAt(0));
  }

  /** Whether this is a word that is not reserved. */
  public boolean canBeName() {
    return is(WORD, CALL) || Keywords.isSoft(getType());
  }
}
