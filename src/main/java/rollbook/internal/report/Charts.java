package rollbook.internal.report;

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
import rollbook.internal.answer.Results;
import rollbook.internal.source.Refusal;

/** Draws the chart that fits some results. Each method refuses results with nothing to draw. */
public final class Charts {
  private static final int MOST_PANELS = 6;

  /** A PNG has this many pixels each way for a point of the chart, so that it prints sharply. */
  private static final int SCALE = 2;

  private Charts() {}

  public static byte[] svg(Results results) {
    String declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    return (declaration + Svg.of(panels(results), "") + "\n").getBytes(StandardCharsets.UTF_8);
  }

  public static byte[] png(Results results) {
    List<Panel> panels = panels(results);
    int height = panels.stream().mapToInt(Panel::height).sum();
    BufferedImage image =
        new BufferedImage(SCALE * Panel.WIDTH, SCALE * height, BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.scale(SCALE, SCALE);
    canvas.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    int top = 0;
    for (Panel panel : panels) {
      panel.draw(canvas, top);
      top += panel.height();
    }
    canvas.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static List<Panel> panels(Results results) {
    List<Plot> plots = Plots.chosen(results);
    if (plots.isEmpty()) {
      throw Refusal.of(
          "chart",
          "These results have nothing to chart.",
          "Ask for a figure or a table, as in `show chance of win` or `show distribution of sum`.");
    }
    prepare();
    List<Panel> panels = new ArrayList<>();
    for (Plot plot : atMost(MOST_PANELS, plots)) {
      panels.add(new Panel(plot, panels.isEmpty() ? results.game() : "", results));
    }
    return panels;
  }

  /** The first plots, the last of which says how many were left out. */
  static List<Plot> atMost(int most, List<Plot> plots) {
    if (plots.size() <= most) {
      return plots;
    }
    List<Plot> first = new ArrayList<>(plots.subList(0, most - 1));
    String more = Figures.count(plots.size() - most, "more chart");
    first.add(plots.get(most - 1).noting("There is no room for " + more + "."));
    return first;
  }

  /** Makes sure that no display is asked for, and refuses if Java cannot draw text here. */
  static void prepare() {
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
