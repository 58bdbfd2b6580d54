package rollbook.internal.report.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;

/** One picture of a file, in which they stand one under another. */
interface Panel {
  int width();

  int height();

  /** What it shows, for a reader who cannot see it. */
  String description();

  void draw(Graphics2D canvas, int top);

  static int width(List<Panel> panels) {
    return panels.stream().mapToInt(panel -> panel.width()).max().orElse(0);
  }

  static int height(List<Panel> panels) {
    return panels.stream().mapToInt(panel -> panel.height()).sum();
  }

  static void draw(List<Panel> panels, Graphics2D canvas) {
    canvas.setPaint(Color.WHITE);
    canvas.fillRect(0, 0, width(panels), height(panels));
    int top = 0;
    for (Panel panel : panels) {
      panel.draw(canvas, top);
      top += panel.height();
    }
  }
}
