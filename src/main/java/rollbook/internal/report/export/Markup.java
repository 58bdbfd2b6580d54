package rollbook.internal.report.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.text.Printable;

/**
 * An HTML or SVG element, which a file gets as text and the playground as JSON. Strings in it are
 * only ever text, never markup.
 */
final class Markup {
  private final String tag;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final List<Markup> children = new ArrayList<>();
  private String text = "";
  private @Nullable Chart chart;

  Markup(String tag) {
    this.tag = tag;
  }

  /** Sets an attribute, unless its value is empty. */
  Markup with(String name, Object value) {
    if (!value.toString().isEmpty()) {
      attributes.put(name, Printable.inXml(value.toString()));
    }
    return this;
  }

  /** Sets the text, which comes before the children. */
  Markup saying(String words) {
    text = words.lines().map(Printable::inXml).collect(Collectors.joining("\n"));
    return this;
  }

  Markup add(Markup child) {
    children.add(child);
    return this;
  }

  /** Holds a chart, which is drawn when the element is written out or shown. */
  Markup showing(Chart shown) {
    chart = shown;
    return this;
  }

  /** Writes the element as text; the painter gives a chart's SVG, with its title or without. */
  void write(StringBuilder out, HtmlRenderer.Painter painter) {
    out.append('<').append(tag);
    attributes.forEach(
        (name, value) ->
            out.append(' ').append(name).append("=\"").append(escaped(value)).append('"'));
    out.append('>').append(escaped(text));
    if (chart != null) {
      out.append(painter.svg(chart, attributes.containsKey("data-titled")));
    }
    children.forEach(child -> child.write(out, painter));
    out.append("</").append(tag).append(children.isEmpty() ? ">" : ">\n");
  }

  static String escaped(String text) {
    return StringEscapeUtils.ESCAPE_XML10.translate(text);
  }

  /** Writes {@code [tag, attributes, text, children]}, and a chart after those. */
  void write(JsonGenerator json) throws IOException {
    json.writeStartArray();
    json.writeString(tag);
    json.writeStartObject();
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      json.writeStringField(attribute.getKey(), attribute.getValue());
    }
    json.writeEndObject();
    json.writeString(text);
    json.writeStartArray();
    for (Markup child : children) {
      child.write(json);
    }
    json.writeEndArray();
    if (chart != null) {
      PageJson.write(chart, json);
    }
    json.writeEndArray();
  }
}
