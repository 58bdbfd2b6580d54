package rollbook.internal.parse.fix;

import static rollbook.internal.parse.generated.RollbookLexer.LOSE;
import static rollbook.internal.parse.generated.RollbookLexer.NEWLINE;
import static rollbook.internal.parse.generated.RollbookLexer.TIE;
import static rollbook.internal.parse.generated.RollbookLexer.WIN;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.BoundedContext;
import rollbook.internal.parse.generated.RollbookParser.ConjunctionContext;
import rollbook.internal.parse.generated.RollbookParser.DisjunctionContext;
import rollbook.internal.parse.generated.RollbookParser.NegatedContext;
import rollbook.internal.parse.generated.RollbookParser.NegationContext;
import rollbook.internal.parse.generated.RollbookParser.NumberedContext;
import rollbook.internal.parse.generated.RollbookParser.QuantifiedContext;
import rollbook.internal.parse.generated.RollbookParser.SomeFacesContext;
import rollbook.internal.parse.grammar.FileNames;
import rollbook.internal.parse.grammar.StatementParser;
import rollbook.internal.parse.grammar.StatementText;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Asks the grammar what a piece of text is. */
final class Fragments {
  private Fragments() {}

  static List<Lexeme> scan(String text) {
    Source source = Source.of("", text);
    return Scanner.scan(new Span(source, 0, source.text().length())).stream()
        .filter(token -> !token.is(NEWLINE))
        .toList();
  }

  private static @Nullable ParserRuleContext parse(List<Lexeme> tokens) {
    return new StatementParser(FileNames.NONE, Limits.STANDARD).tryLine(tokens).tree();
  }

  /** Whether every statement in the text parses. */
  static boolean parses(String text) {
    return StatementText.split(Source.of("", text)).stream()
        .allMatch(statement -> parse(statement.tokens()) != null);
  }

  /** Whether the text is all of one such node, in the statement that the words around it make. */
  static boolean is(String before, String text, String after, Class<?> rule) {
    return nodes(before, text, after).stream().anyMatch(rule::isInstance);
  }

  static boolean isCondition(String text) {
    List<Lexeme> tokens = scan(text);
    if (tokens.size() == 1 && tokens.get(0).is(WIN, LOSE, TIE)) {
      return true;
    }
    for (ParserRuleContext node : nodes("x = ", text, "")) {
      boolean logic =
          node instanceof DisjunctionContext
              || node instanceof ConjunctionContext
              || node instanceof NegationContext;
      if ((logic && node.getChildCount() > 1)
          || node instanceof NegatedContext
          || node instanceof QuantifiedContext
          || node instanceof BoundedContext
          || (node instanceof NumberedContext some && some.things() instanceof SomeFacesContext)) {
        return true;
      }
    }
    return false;
  }

  /** The nodes of the parse tree that cover just the text, from the outermost. */
  private static List<ParserRuleContext> nodes(String before, String text, String after) {
    int end = before.length() + text.length();
    List<ParserRuleContext> nodes = new ArrayList<>();
    ParserRuleContext node = parse(scan(before + text + after));
    while (node != null) {
      ParserRuleContext inner = null;
      for (ParserRuleContext child : node.getRuleContexts(ParserRuleContext.class)) {
        if (child.getStart() instanceof Lexeme first
            && child.getStop() instanceof Lexeme last
            && first.spanWithThe().start() <= before.length()
            && last.span().end() >= end) {
          inner = child;
          if (first.span().start() >= before.length() && last.span().end() == end) {
            nodes.add(child);
          }
        }
      }
      node = inner;
    }
    return nodes;
  }
}
