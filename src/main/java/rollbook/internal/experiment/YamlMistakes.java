package rollbook.internal.experiment;

import java.util.Objects;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Says SnakeYAML's complaints in plain words, at the place that needs mending. */
final class YamlMistakes {
  private static final Pattern GLUED_KEY = Pattern.compile("^ *(?:- )?[\\p{L}\\d_ ]+[:=](?=\\S)");
  private static final String QUOTE = "If it is part of the text, put the whole value in quotes.";
  private static final String LINE_UP =
      "Start lines that belong together in the same column, and indent what is inside them.";

  private YamlMistakes() {}

  static Refusal explain(Source source, MarkedYAMLException mistake) {
    String context = Objects.toString(mistake.getContext(), "");
    String problem = Objects.toString(mistake.getProblem(), "");
    Span found = at(source, mistake.getProblemMark());
    Span begun = mistake.getContextMark() == null ? found : at(source, mistake.getContextMark());
    if (source.line(found.line()).stripLeading().startsWith("```")) {
      return refuse(
          found,
          "A line of backticks, as around code on a web page, is not YAML.",
          "Take out each such line.");
    }
    if (problem.contains("escape") || problem.contains("hexadecimal")) {
      return refuse(
          found,
          "Inside double quotes, a backslash starts a special character.",
          "Write `/` in a path, or use single quotes.");
    }
    if (context.contains("quoted scalar")) {
      return refuse(begun, "This quote is never closed.", "Add the closing quote.");
    }
    if (context.contains("flow")) {
      return inBrackets(context, begun, found);
    }
    if (context.contains("simple key")) {
      return notAKey(begun);
    }
    if (problem.contains("mapping values are not allowed")) {
      return strayColon(found);
    }
    if (problem.contains("cannot start any token") || context.contains("scanning")) {
      return refuse(begun, "A value cannot start with `" + begun.text() + "`.", QUOTE);
    }
    String before = source.text().substring(source.lineStart(found.line()), found.start());
    if (!before.isBlank()) {
      return refuse(
          found,
          "The value seems to have ended before this, but the line goes on.",
          "Put the whole value in single quotes, or start a new line here.");
    }
    return refuse(found, "This line does not line up with the lines above it.", LINE_UP);
  }

  private static Refusal inBrackets(String context, Span begun, Span found) {
    if (context.contains("node")) {
      return refuse(
          found,
          "A value or a closing bracket is missing before this.",
          "Close each `[` with `]` and each `{` with `}`, with one comma between values.");
    }
    String closer = context.contains("sequence") ? "]" : "}";
    return refuse(
        begun.line() == found.line() && found.end() > found.start() ? found : begun,
        "The `" + begun.text() + "` on this line is not closed, or a comma is missing inside it.",
        "Put commas between the values and `" + closer + "` after the last.",
        "Put quotes round a value that has a colon or a bracket in it.");
  }

  /** A line that lacks its colon runs on into the next, whose colon then gets the blame. */
  private static Refusal strayColon(Span colon) {
    Source source = colon.source();
    String before = source.text().substring(source.lineStart(colon.line()), colon.start());
    if (before.contains(": ")) {
      return refuse(
          colon, "This line has a second colon.", "Give each key a line of its own.", QUOTE);
    }
    int line = colon.line() - 1;
    while (line > 0 && source.line(line).replaceFirst("#.*", "").isBlank()) {
      line--;
    }
    if (line > 0 && !source.line(line).contains(": ")) {
      int start = source.lineStart(line);
      return notAKey(new Span(source, start, start));
    }
    return refuse(colon, "This line is indented further than the key above it.", LINE_UP);
  }

  private static Refusal notAKey(Span place) {
    Source source = place.source();
    String line = source.line(place.line());
    int start = source.lineStart(place.line());
    Span whole =
        new Span(
            source, start + line.length() - line.stripLeading().length(), start + line.length());
    return GLUED_KEY.matcher(line).find()
        ? refuse(whole, "A key needs a colon and then a space.", "Write it as `key: value`.")
        : refuse(
            whole,
            "This line is neither `key: value` nor a `- ` item of a list.",
            "Add the colon or, if the line is a title or a remark, start it with `#`.");
  }

  private static Span at(Source source, Mark mark) {
    String text = source.text();
    int start = YamlText.span(source, mark, mark).start();
    return new Span(
        source, start, start < text.length() ? text.offsetByCodePoints(start, 1) : start);
  }

  private static Refusal refuse(Span span, String message, String... fixes) {
    return Refusal.at("yaml", span, message, fixes);
  }
}
