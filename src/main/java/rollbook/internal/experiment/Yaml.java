package rollbook.internal.experiment;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;

/**
 * A value in a YAML file, with its place. Every scalar is the text that was typed, until a caller
 * asks for a number. A method that finds another shape than it needs throws a {@link Refusal}.
 */
public final class Yaml {
  private static final Pattern CURLY = Pattern.compile("[“„]([^“”„]*)[”“]|‘([^‘]*)’");
  private static final Pattern WHOLE = Pattern.compile("[-+]?(\\d+|[1-9]\\d{0,2}([,_]\\d{3})++)");

  private final Source source;
  private final Node node;

  /** How messages speak of this value, such as "`trials`". */
  private final String called;

  private Yaml(Source source, Node node, String called) {
    this.source = source;
    this.node = node;
    this.called = called;
  }

  /** A key and its value. */
  public record Entry(Yaml key, Yaml value) {
    public String name() {
      return key.text();
    }
  }

  /** The values of a map whose keys are known, each under its key in lower case. */
  public record Fields(Yaml map, Map<String, Yaml> values) {
    public Optional<Yaml> get(String key) {
      return Optional.ofNullable(values.get(key));
    }

    /** The value of a key that must be there; the example is a value to offer if it is not. */
    public Yaml require(String key, String example) {
      return get(key)
          .orElseThrow(
              () ->
                  map.refuse(
                      "There is no `" + key + "` in " + map.called + ".",
                      "Add a line such as `" + key + ": " + example + "`."));
    }
  }

  public static Yaml read(Source source, Limits limits) {
    Node root = YamlText.compose(source, limits);
    if (root == null) {
      throw Refusal.at(
          "yaml",
          new Span(source, 0, 0),
          "This file is empty.",
          "Start it with a line such as `rules: koffing`.");
    }
    return new Yaml(source, root, "this file");
  }

  /** Where the value stands; of one that has several lines, the first. */
  public Span span() {
    Span all = YamlText.span(source, node.getStartMark(), node.getEndMark());
    int lineEnd = all.text().indexOf('\n');
    return lineEnd < 0 ? all : new Span(source, all.start(), all.start() + lineEnd);
  }

  /** Where a scalar's text stands, if it stands there letter for letter; else {@link #span}. */
  private Span textSpan() {
    Span all = YamlText.span(source, node.getStartMark(), node.getEndMark());
    int at = all.text().indexOf(text());
    return at < 0 ? span() : new Span(source, all.start() + at, all.start() + at + text().length());
  }

  /** The value as rule text: one or more statements, whose errors are shown here. */
  public List<Revision.Written> statements(Limits limits) {
    return Revision.Written.parse(text(), textSpan(), limits);
  }

  /** The value as sentences, which are not yet read. */
  Passage passage() {
    return Passage.of(text(), textSpan());
  }

  /** An error at this value. */
  public Refusal refuse(String message, String... fixes) {
    return Refusal.at("yaml", span(), message, fixes);
  }

  /** Does some work with this value, and puts here any error that has no place of its own. */
  public <T> T blaming(Supplier<T> work) {
    try {
      return work.get();
    } catch (Refusal refusal) {
      throw refusal.map(one -> one.span() != null ? one : one.at(span()));
    }
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  public boolean isMap() {
    return node instanceof MappingNode;
  }

  /** Whether nothing was written. */
  public boolean isEmpty() {
    return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
  }

  /** One value that is not empty, without its quotes or the spaces round it. */
  public String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw refuse(
          "For " + called + ", one value is needed, not " + (isList() ? "a list." : "keys."),
          "If this is one text with a colon or a bracket in it, put it in quotes.");
    }
    String text = scalar.getValue().strip();
    if (scalar.isPlain()) {
      Matcher quoted = CURLY.matcher(text);
      if (quoted.matches()) {
        text = quoted.replaceFirst("$1$2").strip();
      } else if (text.matches("(?s)“[^”“]*|‘[^’]*")) {
        throw refuse(
            "This curly quote is not closed before the value ends.", "Use straight quotes: \".");
      }
    }
    if (text.isEmpty()) {
      throw refuse("Nothing is given for " + called + ".");
    }
    return text;
  }

  /**
   * A whole number in base ten, whose thousands may be parted: 010 is ten, and 1,000 a thousand.
   */
  public long whole() {
    String text = text().replace('−', '-').replace('–', '-');
    if (!WHOLE.matcher(text).matches()) {
      throw refuse("For " + called + ", a whole number is needed, not `" + text() + "`.");
    }
    try {
      return Long.parseLong(text.replaceAll("[,_]", ""));
    } catch (NumberFormatException e) {
      throw refuse("This number is too large for " + called + ".");
    }
  }

  /** The items of a list. A value on its own is a list of one, and nothing a list of none. */
  public List<Yaml> items() {
    if (!(node instanceof SequenceNode list)) {
      return isEmpty() ? List.of() : List.of(this);
    }
    List<Yaml> items = new ArrayList<>();
    for (Node item : list.getValue()) {
      items.add(new Yaml(source, item, "an item of " + called).notThousands());
    }
    return items;
  }

  /** Inside brackets, 1,000 is the two values 1 and 000. */
  private Yaml notThousands() {
    if (node instanceof ScalarNode scalar && scalar.getValue().matches("0\\d\\d")) {
      int start = span().start();
      if (source.text().substring(Math.max(0, start - 2), start).matches("\\d,")) {
        throw refuse(
            "Inside brackets a comma starts another value, so this is not one number.",
            "Write the number without commas.");
      }
    }
    return this;
  }

  /** The keys and values of a map, in order. Keys that differ only in letter case are repeats. */
  public List<Entry> entries() {
    if (isEmpty()) {
      return List.of();
    }
    if (!(node instanceof MappingNode map)) {
      throw refuse(
          "For " + called + ", `key: value` is needed, not " + (isList() ? "a list." : "text."),
          isList()
              ? "Take out the dashes or the square brackets."
              : "Put a colon and a space after each key.");
    }
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (NodeTuple pair : map.getValue()) {
      Yaml key = new Yaml(source, pair.getKeyNode(), "a key of " + called).notThousands();
      Yaml value = new Yaml(source, pair.getValueNode(), "`" + key.text() + "`");
      if (value.isEmpty() && key.text().matches("[\\p{L}\\d_]+(:| *= *)\\S+")) {
        throw key.refuse("A key needs a colon and then a space.", "Write it as `key: value`.");
      }
      Entry earlier = entries.put(folded(key.text()), new Entry(key, value));
      if (earlier != null) {
        throw key.refuse(
            "`" + key.text() + "` is already given, on line " + earlier.key().span().line() + ".",
            "Keep one of the two.");
      }
    }
    return List.copyOf(entries.values());
  }

  /** A map that may have the given lower-case keys, in any letter case, and no others. */
  public Fields fields(String... known) {
    List<String> keys = List.of(known);
    Map<String, Yaml> values = new LinkedHashMap<>();
    List<Diagnostic> unknown = new ArrayList<>();
    for (Entry entry : entries()) {
      if (keys.contains(folded(entry.name()))) {
        values.put(folded(entry.name()), entry.value());
      } else if (unknown.size() < 10) {
        unknown.add(
            Diagnostic.error(
                "yaml",
                entry.key().span(),
                "`" + entry.name() + "` is not a key of " + called + ".",
                Spelling.didYouMean(
                    entry.name(), keys, "The keys here are " + String.join(", ", keys) + ".")));
      }
    }
    if (!unknown.isEmpty()) {
      throw Refusal.of(unknown);
    }
    return new Fields(this, values);
  }

  private static String folded(String key) {
    return Normalizer.normalize(key, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }
}
