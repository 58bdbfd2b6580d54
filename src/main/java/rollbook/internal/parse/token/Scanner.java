package rollbook.internal.parse.token;

import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.SAY;
import static rollbook.internal.parse.generated.RollbookLexer.SAY_TEXT;
import static rollbook.internal.parse.generated.RollbookLexer.STRAY;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import rollbook.internal.parse.generated.RollbookLexer;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.NumberWords;

/** Runs the lexer, and gives each token its place and its plain spelling. */
public final class Scanner {
  /** Names may start like dice ({@code d20roll}, {@code dfs}) if they do not go on like them. */
  private static final Pattern NAME_LIKE_DICE =
      Pattern.compile(
          "df(?![kd][hl]|min|max|r[or]|\\d)[a-z][a-z0-9]*|d\\d+(?!min|max)[a-z]{4,}[a-z0-9]*");

  private Scanner() {}

  public static List<Lexeme> scan(Span text) {
    Source source = text.source();
    RollbookLexer lexer = new RollbookLexer(CharStreams.fromString(text.text()));
    lexer.removeErrorListeners();
    List<Lexeme> lexemes = new ArrayList<>();
    int offset = text.start();
    int codePoints = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      int start = source.text().offsetByCodePoints(offset, token.getStartIndex() - codePoints);
      codePoints = token.getStopIndex() + 1;
      offset = source.text().offsetByCodePoints(start, codePoints - token.getStartIndex());
      add(lexemes, token.getType(), new Span(source, start, offset));
    }
    return lexemes;
  }

  private static void add(List<Lexeme> lexemes, int type, Span span) {
    String written = span.text();
    if (type == SAY_TEXT) {
      int quote = span.start() + plain(written).indexOf('"');
      add(lexemes, SAY, new Span(span.source(), span.start(), span.start() + "say".length()));
      add(lexemes, STRING, new Span(span.source(), quote, span.end()));
      return;
    }
    if (type == STRING) {
      lexemes.add(new Lexeme(STRING, span, quoted(written.substring(1, written.length() - 1))));
      return;
    }
    String word =
        plain(composed(written))
            .toLowerCase(Locale.ROOT)
            .replace("\u2264", "<=")
            .replace("\u2265", ">=")
            .replace("\u2260", "!=");
    if (type == PLURAL) {
      lexemes.add(
          new Lexeme(
              PLURAL, span, word.substring(0, word.length() - (word.contains("'") ? 2 : 1))));
    } else if (type == WORD
        || (type == NOTATION && word.startsWith("d") && NAME_LIKE_DICE.matcher(word).matches())) {
      lexemes.add(word(span, word));
    } else if (type == NUMERAL && Character.isLetter(word.charAt(0))) {
      lexemes.add(new Lexeme(NUMERAL, span, Integer.toString(NumberWords.value(word))));
    } else {
      lexemes.add(new Lexeme(type, span, word));
    }
  }

  private static Lexeme word(Span span, String word) {
    for (int at = 0; at < word.length(); at = word.offsetByCodePoints(at, 1)) {
      int letter = word.codePointAt(at);
      boolean fits =
          Character.isUnicodeIdentifierPart(letter) && (at > 0 || !Character.isDigit(letter));
      if (!fits) {
        return new Lexeme(STRAY, span, word);
      }
    }
    return new Lexeme(WORD, span, word);
  }

  /** Text in quotes as its plain twin would have it; dashes stay, since they may be prose. */
  public static String quoted(String text) {
    return composed(text)
        .replace('\u2018', '\'')
        .replace('\u2019', '\'')
        .replace('\u00A0', ' ')
        .replace('\u202F', ' ');
  }

  /** One spelling for each accented letter, however the editor stored it. */
  public static String composed(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= '\u0300') {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  /** Replaces quotes and dashes one for one, so that offsets hold. */
  public static String plain(String text) {
    return text.replace('\u201C', '"')
        .replace('\u201D', '"')
        .replace('\u201E', '"')
        .replace('\u2018', '\'')
        .replace('\u2019', '\'')
        .replace('\u2013', '-')
        .replace('\u2212', '-')
        .replace('\u00A0', ' ');
  }
}
