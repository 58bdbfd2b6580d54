package rollbook.internal.report.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Pictures;
import rollbook.internal.report.text.Printable;

/**
 * Documents as the playground's {@code document.js} takes them. The page lays out no table and
 * rounds no figure; it only draws the charts.
 */
public final class PageJson {
  /**
   * What stands in a report for each chart, until the page has drawn it. Escaped text cannot hold
   * it.
   */
  private static final String CHART_PLACE = "<!--chart-->";

  private static final JsonFactory FACTORY = new JsonFactory();

  private PageJson() {}

  /** The charts of a run as they stood after some of its trials. */
  public record Frame(String caption, List<Chart> charts) {}

  public static String of(Document document) {
    return of(Map.of("", document), List.of());
  }

  /** Several ways to look at the same figures, by their names, in order. */
  public static String of(Map<String, Document> views, List<Frame> frames) {
    return object(
        json -> {
          json.writeArrayFieldStart("views");
          for (Map.Entry<String, Document> view : views.entrySet()) {
            json.writeStartObject();
            json.writeStringField("name", view.getKey());
            write(view.getValue(), json);
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("frames");
          for (Frame frame : frames) {
            json.writeStartObject();
            json.writeStringField("caption", frame.caption());
            json.writeArrayFieldStart("charts");
            for (Chart chart : frame.charts()) {
              write(chart, json);
            }
            json.writeEndArray();
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  /** A page to hand out, and the charts that the playground must draw into it. */
  public static String report(Document document) {
    List<Markup> figures = new ArrayList<>();
    String html =
        HtmlRenderer.page(
            document,
            (chart, titled) -> {
              figures.add(
                  new Markup("figure").with("data-titled", titled ? "true" : "").showing(chart));
              return CHART_PLACE;
            });
    return object(
        json -> {
          json.writeStringField("html", html);
          write("figures", figures, json);
        });
  }

  private static void write(Document document, JsonGenerator json) throws IOException {
    json.writeStringField("title", document.title());
    json.writeStringField("csv", CsvRenderer.render(document));
    json.writeFieldName("body");
    HtmlRenderer.markup(document, 2).write(json);
    write("drawings", Pictures.of(document).drawings().stream().map(DrawingSvg::of).toList(), json);
  }

  private static void write(String name, List<Markup> elements, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Markup element : elements) {
      element.write(json);
    }
    json.writeEndArray();
  }

  static void write(Chart chart, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField(
        "shape",
        switch (chart.shape()) {
          case HISTOGRAM -> "histogram";
          case BARS -> "bars";
          case LINES -> "lines";
          case GRID -> "grid";
          case CONVERGENCE -> "convergence";
        });
    text("title", chart.title(), json);
    text("across", chart.across(), json);
    text("up", chart.scale().name(), json);
    text("caption", String.join(" ", chart.caption()), json);
    json.writeBooleanField("chance", chart.scale().chance());
    json.writeBooleanField("roomy", chart.isRoomy());
    number("least", chart.scale().least(), json);
    number("most", chart.scale().most(), json);
    json.writeObjectFieldStart("key");
    text("simulated", chart.key().simulated(), json);
    text("interval", chart.key().interval(), json);
    text("exact", chart.key().exact(), json);
    json.writeEndObject();
    json.writeArrayFieldStart("traces");
    for (Chart.Trace trace : chart.traces()) {
      json.writeStartObject();
      text("name", trace.name(), json);
      json.writeArrayFieldStart("points");
      for (Chart.Point point : trace.points()) {
        write(point, json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void write(Chart.Point point, JsonGenerator json) throws IOException {
    json.writeStartObject();
    number("x", point.x(), json);
    number("exact", point.exact(), json);
    number("simulated", point.simulated(), json);
    number("low", point.low(), json);
    number("high", point.high(), json);
    text("name", point.name(), json);
    text("text", point.text(), json);
    text("detail", point.detail(), json);
    json.writeBooleanField("peak", point.peak());
    json.writeEndObject();
  }

  private static void text(String name, String text, JsonGenerator json) throws IOException {
    json.writeStringField(name, Printable.inXml(text));
  }

  /** A side that a point lacks is left out. */
  private static void number(String name, double value, JsonGenerator json) throws IOException {
    if (Double.isFinite(value)) {
      json.writeNumberField(name, value);
    }
  }

  private interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private static String object(Fields fields) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
