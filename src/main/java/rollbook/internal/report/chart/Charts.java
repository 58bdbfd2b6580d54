package rollbook.internal.report.chart;

import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import rollbook.internal.answer.Figures;
import rollbook.internal.report.export.HtmlRenderer;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Pictures;
import rollbook.internal.source.Refusal;

/** A document's pictures as one file. Each method refuses a document with nothing to draw. */
public final class Charts {
  /** Draws the charts of a page that is handed out. */
  public static final class Inline implements HtmlRenderer.Painter {
    private int drawn;

    @Override
    public String svg(Chart chart, boolean titled) {
      prepare();
      drawn++;
      return Svg.of(
          List.of(new ChartPanel(chart, titled ? chart.title() : "")), "chart" + drawn + "-");
    }
  }

  private static final int MOST_CHARTS = 24;

  /** A PNG has this many pixels each way for a point of the chart, so that it prints sharply. */
  private static final int SCALE = 2;

  private Charts() {}

  public static byte[] svg(Document document) {
    String declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    return (declaration + Svg.of(panels(document), "") + "\n").getBytes(StandardCharsets.UTF_8);
  }

  public static byte[] png(Document document) {
    List<Panel> panels = panels(document);
    BufferedImage image =
        new BufferedImage(
            SCALE * Panel.width(panels), SCALE * Panel.height(panels), BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.scale(SCALE, SCALE);
    canvas.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    Panel.draw(panels, canvas);
    canvas.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static List<Panel> panels(Document document) {
    Pictures pictures = Pictures.of(document);
    if (pictures.isEmpty()) {
      throw Refusal.of(
          "chart",
          "These results have nothing to chart.",
          "Ask for a figure or a table, as in `show chance of win` or `show distribution of sum`.");
    }
    prepare();
    List<Panel> panels = new ArrayList<>();
    List<Chart> charts = pictures.charts();
    for (int at = 0; at < Math.min(MOST_CHARTS, charts.size()); at++) {
      Chart chart = charts.get(at);
      if (at == MOST_CHARTS - 1 && charts.size() > MOST_CHARTS) {
        chart =
            chart.noting(
                List.of(
                    "There is no room for "
                        + Figures.count(charts.size() - MOST_CHARTS, "more chart")
                        + "."));
      }
      boolean plain = at > 0 || document.title().equals("Odds of " + chart.across());
      panels.add(
          new ChartPanel(
              chart,
              plain
                  ? chart.title()
                  : ChartStyle.label(document.title(), 60) + ": " + chart.title()));
    }
    pictures.drawings().forEach(drawing -> panels.add(new DrawingPanel(drawing)));
    return panels;
  }

  /** Makes sure that no display is asked for, and refuses if Java cannot draw text here. */
  private static void prepare() {
    System.getProperties().putIfAbsent("java.awt.headless", "true");
    try {
      new Font(Font.SANS_SERIF, Font.PLAIN, 12)
          .getStringBounds("0", new FontRenderContext(null, true, true));
    } catch (InternalError | LinkageError | RuntimeException e) {
      throw Refusal.of(
          "chart",
          "Java finds no fonts on this computer, so it cannot draw a chart.",
          "Install fontconfig and a font, such as Debian's `fontconfig` and `fonts-dejavu-core`.");
    }
  }
}
