package rollbook.internal.parse;

import static rollbook.internal.parse.generated.RollbookLexer.CALL;
import static rollbook.internal.parse.generated.RollbookLexer.NOTATION;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OPEN_DICE;
import static rollbook.internal.parse.generated.RollbookLexer.ORDINAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL;
import static rollbook.internal.parse.generated.RollbookLexer.PLURAL_WORD;
import static rollbook.internal.parse.generated.RollbookLexer.STRING;
import static rollbook.internal.parse.generated.RollbookLexer.SUFFIXES;
import static rollbook.internal.parse.generated.RollbookLexer.WORD;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.NameContext;
import rollbook.internal.parse.generated.RollbookParser.SomeKeywordContext;
import rollbook.internal.parse.grammar.FileNames;
import rollbook.internal.parse.grammar.StatementParser;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;

/** What an editor colours. Any text can be classified, however faulty. */
public final class Highlights {
  /** A longer statement is classified by its words alone, as parsing it takes too long. */
  private static final int MOST_PARSED = 1000;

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
    List<StatementText> statements = StatementText.split(source);
    StatementParser parser =
        new StatementParser(new FileNames(statements, List.of(), Limits.STANDARD), Limits.STANDARD);
    Map<Integer, Style> parsed = new HashMap<>();
    for (StatementText statement : statements) {
      ParseTree tree =
          statement.tokens().size() > MOST_PARSED
              ? null
              : parser.tryLine(statement.tokens()).tree();
      if (tree != null) {
        addStyles(tree, parsed);
      }
    }
    List<Mark> marks = new ArrayList<>();
    int done = 0;
    for (Lexeme token : Scanner.scan(new Span(source, 0, source.text().length()))) {
      Span span = token.span();
      addComment(marks, source, done, span.start());
      Style style = parsed.getOrDefault(span.start(), style(token));
      if (style != null) {
        marks.add(new Mark(span.start(), span.end(), style));
      }
      done = span.end();
    }
    addComment(marks, source, done, source.text().length());
    return marks;
  }

  /** Notes, by offset, the tokens that are not what they look like alone. */
  private static void addStyles(ParseTree node, Map<Integer, Style> styles) {
    if (node instanceof NameContext || node instanceof SomeKeywordContext) {
      styles.put(((Lexeme) ((ParserRuleContext) node).getStart()).span().start(), Style.NAME);
    } else if (node.getPayload() instanceof Lexeme token) {
      if (token.is(CALL)) {
        boolean builtIn = Expression.Call.BUILT_IN.contains(token.word());
        styles.put(token.span().start(), builtIn ? Style.KEYWORD : Style.NAME);
      } else if (token.is(OPEN_DICE, SUFFIXES)) {
        for (Lexeme part : Scanner.scan(token.span())) {
          styles.put(part.span().start(), Style.DICE);
        }
      }
    }
    for (int child = 0; child < node.getChildCount(); child++) {
      addStyles(node.getChild(child), styles);
    }
  }

  /** The scanner skips only blanks and comments, so a gap that is not blank ends in a comment. */
  private static void addComment(List<Mark> marks, Source source, int from, int to) {
    int sign = source.text().substring(from, to).indexOf('#');
    if (sign >= 0) {
      marks.add(new Mark(from + sign, to, Style.COMMENT));
    }
  }

  private static @Nullable Style style(Lexeme token) {
    if (token.is(STRING)) {
      return Style.TEXT;
    } else if (token.is(NOTATION)) {
      return Style.DICE;
    } else if (token.is(WORD)) {
      return Style.NAME;
    } else if (token.is(NUMERAL, PLURAL, PLURAL_WORD, ORDINAL)) {
      return Style.NUMBER;
    }
    return Keywords.spelling(token.getType()) != null ? Style.KEYWORD : null;
  }
}
