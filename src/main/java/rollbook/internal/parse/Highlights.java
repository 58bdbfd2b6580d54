package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.DICE;
import static rollbook.internal.parse.generated.RollbookLexer.FACE_NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NAME;
import static rollbook.internal.parse.generated.RollbookLexer.NUMBER;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_DICE;
import static rollbook.internal.parse.generated.RollbookLexer.ORDINAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.STRAY;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.SUFFIXES;
import static rollbook.internal.parse.generated.RollbookLexer.TALLY;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;

/** What an editor colours. Any text can be classified, however faulty. */
public final class Highlights {
  /** A longer statement is classified by its words alone, as tagging it takes too long. */
  private static final int MOST_TAGGED = 1000;

  /** What a stretch of text is. */
  public enum Style {
    COMMENT,
    KEYWORD,
    NAME,
    NUMBER,
    DICE,
    TEXT
  }

  /** A stretch of the source's text: UTF-16 offsets, the end excluded. */
  public record Mark(int start, int end, Style style) {}

  private Highlights() {}

  /** The marks in the order of the text. None overlap, and operators have none. */
  public static List<Mark> of(Source source) {
    List<Lexeme> tokens = Scanner.scan(new Span(source, 0, source.text().length()));
    NavigableMap<Integer, Lexeme> tagged = new TreeMap<>();
    for (Line line : Line.split(tokens)) {
      if (line.tokens().size() <= MOST_TAGGED) {
        for (Lexeme token : Tagger.statement(line.tokens()).tokens()) {
          tagged.put(token.span().start(), token);
        }
      }
    }
    List<Mark> marks = new ArrayList<>();
    int done = 0;
    for (Lexeme token : tokens) {
      Span span = token.span();
      addComment(marks, source, done, span.start());
      Map.Entry<Integer, Lexeme> phrase = tagged.floorEntry(span.start());
      boolean inPhrase = phrase != null && phrase.getValue().span().end() > span.start();
      Style style = style(token, inPhrase ? phrase.getValue() : token);
      if (style != null) {
        marks.add(new Mark(span.start(), span.end(), style));
      }
      done = span.end();
    }
    addComment(marks, source, done, source.text().length());
    return marks;
  }

  /** The scanner skips only blanks and comments, so a gap that is not blank ends in a comment. */
  private static void addComment(List<Mark> marks, Source source, int from, int to) {
    int sign = source.text().substring(from, to).indexOf('#');
    if (sign >= 0) {
      marks.add(new Mark(from + sign, to, Style.COMMENT));
    }
  }

  private static @Nullable Style style(Lexeme token, Lexeme phrase) {
    if (token.is(STRING)) {
      return Style.TEXT;
    }
    if (phrase.is(DICE, OPEN_DICE, SUFFIXES)) {
      return token.is(OPEN) ? null : Style.DICE;
    }
    if (phrase.is(NAME, FACE_NAME, TALLY, WORD)
        || (phrase.is(CALL) && !Expression.Call.BUILT_IN.contains(phrase.word()))) {
      return Style.NAME;
    }
    if (token.is(NUMBER, PLURAL, ORDINAL) || phrase.is(NUMBER, PLURAL)) {
      return Style.NUMBER;
    }
    return !token.is(STRAY) && Character.isLetter(token.span().text().codePointAt(0))
        ? Style.KEYWORD
        : null;
  }
}
