package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.AS;
import static rollbook.internal.parse.generated.RollbookLexer.THE;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.misc.IntervalSet;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration.Piece;

/** Reads the text of a {@code say} line and the figures in its braces. */
final class SayText {
  private SayText() {}

  /** The pieces of the text, whose span includes its quotes. */
  static List<Piece> pieces(Span quoted, Builders builders) {
    Source source = quoted.source();
    String all = source.text();
    List<Piece> pieces = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int end = quoted.end() - 1;
    int at = quoted.start() + 1;
    while (at < end) {
      char letter = all.charAt(at);
      boolean doubled = (letter == '{' || letter == '}') && all.charAt(at + 1) == letter;
      if (letter != '{' || doubled) {
        text.append(letter);
        at += doubled ? 2 : 1;
        continue;
      }
      int close = all.indexOf('}', at);
      if (close < 0 || close > end) {
        throw Refusal.at(
            "bracket",
            new Span(source, at, at + 1),
            "This `{` is never closed.",
            "Close it with `}`, or write `{{` to print a brace.");
      }
      pieces.add(new Piece.Text(Scanner.quoted(text.toString())));
      text.setLength(0);
      pieces.add(figure(new Span(source, at + 1, close), builders));
      at = close + 1;
    }
    pieces.add(new Piece.Text(Scanner.quoted(text.toString())));
    return List.copyOf(pieces);
  }

  private static Piece figure(Span inside, Builders builders) {
    List<Lexeme> tokens = Scanner.scan(inside);
    String pattern = null;
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.get(at).is(AS)) {
        pattern = pattern(new Span(inside.source(), tokens.get(at).span().end(), inside.end()));
        tokens = tokens.subList(0, at);
      }
    }
    if (tokens.isEmpty()) {
      throw Refusal.at(
          "syntax",
          inside,
          "These braces hold nothing to print.",
          "Put an input, `trials` or a question in them, or write `{{` to print a brace.");
    }
    Lexeme last = tokens.get(tokens.size() - 1);
    if (last.canBeName() && tokens.size() == (tokens.get(0).is(THE) ? 2 : 1)) {
      return new Piece.Value(Nodes.name(last), pattern);
    }
    IntervalSet asking = Keywords.starting(RollbookParser.RULE_asked);
    if (tokens.stream().noneMatch(token -> asking.contains(token.getType()))) {
      throw Refusal.at(
          "syntax",
          inside,
          "Braces hold an input, `trials` or a question.",
          "Write, for example, `{times win}`, `{chance of win}` or `{mean of damage}`.");
    }
    return new Piece.Figure(builders.questions.query(builders.parser.query(tokens)), pattern);
  }

  private static String pattern(Span written) {
    String pattern = Scanner.quoted(written.text()).strip();
    if (pattern.equalsIgnoreCase("fraction")) {
      return "fraction";
    }
    if (!pattern.matches("%? *(?=[#0,.]*[#0])(?:[#,]*[0,]*(?<!,))(?:\\.0*#*)? *%?")
        || pattern.indexOf('%') != pattern.lastIndexOf('%')) {
      throw Refusal.at(
          "pattern",
          written,
          "`" + pattern + "` is not a pattern for a number.",
          "Write one such as `0.0 %`, `0.000` or `#,##0`, or write `fraction`.");
    }
    return pattern;
  }
}
