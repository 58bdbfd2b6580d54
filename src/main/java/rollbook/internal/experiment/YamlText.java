package rollbook.internal.experiment;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Turns YAML text into SnakeYAML's nodes, which keep each value as it was typed. */
final class YamlText {
  private static final Pattern TAB_INDENT = Pattern.compile("(?m)^ *+(\\t)[ \\t]*+[^#\\s]");
  private static final Pattern SPACE_INDENT = Pattern.compile("(?m)^ [ \\t]*+[^#\\s]");
  private static final Pattern BULLET = Pattern.compile("(?m)^( *+)[–—•] ");

  /** A key or a value, outside brackets, that stands wholly in curly quotes. */
  private static final Pattern CURLY =
      Pattern.compile(
          "(?m)^( *+(?:- ++)?+(?:[^\\n:\"'#\\[{“‘„]++: ++)?)"
              + "(?:[“„]([^\\n\"“”„\\\\]*+)[”“]|‘([^\\n\"‘’\\\\]*+)’)(?= *+(?:$|#|:))");

  private final Source source;
  private final Limits limits;

  private YamlText(Source source, Limits limits) {
    this.source = source;
    this.limits = limits;
  }

  /** The file's one document; null if it has none. */
  static @Nullable Node compose(Source source, Limits limits) {
    return new YamlText(source, limits).compose();
  }

  private @Nullable Node compose() {
    String text = plain();
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(limits.nesting() + 1);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    StreamReader reader = new StreamReader(text);
    try {
      screen(new ParserImpl(reader, options));
      Composer composer =
          new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options);
      return composer.checkNode() ? composer.getNode() : null;
    } catch (MarkedYAMLException e) {
      throw YamlMistakes.explain(source, e);
    } catch (ReaderException e) {
      int at = Math.max(0, source.text().indexOf(e.getCodePoint()));
      throw Refusal.at(
          "yaml",
          new Span(source, at, at + Character.charCount(e.getCodePoint())),
          String.format(
              Locale.ROOT, "There is an invisible character (U+%04X) here.", e.getCodePoint()),
          "Type the line again.");
    } catch (YAMLException e) {
      // SnakeYAML gives no place for text after a bracket that closes at the start of a line.
      int at = source.text().offsetByCodePoints(0, reader.getIndex());
      throw Refusal.at(
          "yaml",
          new Span(source, at, at),
          "The brackets or the indentation here cannot be read.",
          "Close each `[` or `{` on the line where it opens, and put nothing after it.");
    }
  }

  /** The text with what word processors write put plainly, and every character in its place. */
  private String plain() {
    String text = source.text().replaceAll("[\\u00A0\\u2007\\u202F]", " ");
    Matcher tab = TAB_INDENT.matcher(text);
    if (tab.find() && SPACE_INDENT.matcher(text).find()) {
      throw Refusal.at(
          "yaml",
          new Span(source, tab.start(1), tab.end(1)),
          "This line is indented with a tab, in a file that also indents with spaces.",
          "Indent with spaces only.");
    }
    text = BULLET.matcher(text.replace('\t', ' ')).replaceAll("$1- ");
    return CURLY.matcher(text).replaceAll("$1\"$2$3\"");
  }

  /** A list or map that is still open, and how much had been read when it began. */
  private record Open(@Nullable String anchor, long before) {}

  /** Refuses tags, a second document, deep nesting, and aliases that multiply the file. */
  private void screen(Parser events) {
    Deque<Open> open = new ArrayDeque<>();
    Map<String, Long> anchored = new HashMap<>();
    long size = 0;
    boolean begun = false;
    while (!events.checkEvent(Event.ID.StreamEnd)) {
      Event event = events.getEvent();
      boolean blank = event instanceof ScalarEvent scalar && scalar.getValue().isEmpty();
      if (open.isEmpty() && event instanceof NodeEvent) {
        if (begun && !blank) {
          throw refuse(event, "A second document starts here.", "Take out the `---` above it.");
        }
        begun = true;
      }
      if (event instanceof ScalarEvent scalar) {
        refuseTag(event, scalar.getTag());
        size += scalar.getValue().length() + 1;
        anchored.put(scalar.getAnchor(), scalar.getValue().length() + 1L);
      } else if (event instanceof CollectionStartEvent start) {
        refuseTag(event, start.getTag());
        anchored.remove(start.getAnchor());
        open.push(new Open(start.getAnchor(), size++));
        if (open.size() > limits.nesting()) {
          throw refuse(event, "This is nested deeper than the limit of " + limits.nesting() + ".");
        }
      } else if (event instanceof CollectionEndEvent) {
        Open ended = open.pop();
        anchored.merge(ended.anchor(), size - ended.before(), Math::max);
      } else if (event instanceof AliasEvent alias) {
        size += sizeOf(alias, anchored);
        if (size > 2L * limits.fileBytes()) {
          throw refuse(
              event,
              "With its aliases written out, this file is larger than the limit for a file.");
        }
      }
    }
  }

  private long sizeOf(AliasEvent alias, Map<String, Long> anchored) {
    Long size = anchored.get(alias.getAnchor());
    if (size == null) {
      throw refuse(
          alias,
          "A value that starts with `*` repeats an earlier, finished one that is marked `&"
              + alias.getAnchor()
              + "`, and there is none.",
          "If the `*` is part of the text, put the value in quotes.");
    }
    return size;
  }

  private void refuseTag(Event event, @Nullable String tag) {
    if (tag != null) {
      throw refuse(
          event,
          "A value that starts with `!` is a YAML tag, and tags are not allowed.",
          "Take the tag out or, if the `!` is part of the text, put the value in quotes.");
    }
  }

  private Refusal refuse(Event event, String message, String... fixes) {
    return Refusal.at(
        "yaml", span(source, event.getStartMark(), event.getEndMark()), message, fixes);
  }

  /** SnakeYAML counts code points, and a span counts chars. */
  static Span span(Source source, Mark from, Mark to) {
    String text = source.text();
    int start = text.offsetByCodePoints(0, from.getIndex());
    return new Span(
        source,
        start,
        text.offsetByCodePoints(start, Math.max(0, to.getIndex() - from.getIndex())));
  }
}
