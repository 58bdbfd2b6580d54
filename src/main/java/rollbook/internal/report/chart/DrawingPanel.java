package rollbook.internal.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import rollbook.internal.report.model.Drawing;
import rollbook.internal.report.text.Printable;

/** A tree or a grid under its title. */
record DrawingPanel(Drawing drawing) implements Panel {
  private static final int TITLE = 40;
  private static final Color MARKED = new Color(0xf9e1a9);

  @Override
  public int width() {
    return Math.max(drawing.width(), 24 + 10 * description().length());
  }

  @Override
  public int height() {
    return TITLE + drawing.height();
  }

  @Override
  public String description() {
    return ChartStyle.label(drawing.title(), 80);
  }

  @Override
  public void draw(Graphics2D canvas, int top) {
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    canvas.setStroke(new BasicStroke(1));
    int y = top + TITLE;
    for (Drawing.Box box : drawing.boxes()) {
      canvas.setPaint(box.marked() ? MARKED : Color.WHITE);
      canvas.fillRect(box.x(), y + box.y(), box.width(), box.height());
      canvas.setPaint(Color.GRAY);
      canvas.drawRect(box.x(), y + box.y(), box.width(), box.height());
    }
    canvas.setPaint(ChartStyle.INK);
    drawing
        .lines()
        .forEach(line -> canvas.drawLine(line.x1(), y + line.y1(), line.x2(), y + line.y2()));
    canvas.setFont(ChartStyle.TITLE);
    canvas.drawString(description(), 12, top + 26);
    for (Drawing.Label label : drawing.labels()) {
      String text = Printable.inXml(label.text());
      canvas.setFont(
          ChartStyle.TEXT.deriveFont(
              label.bold() ? Font.BOLD : Font.PLAIN, (float) Drawing.FONT_SIZE));
      canvas.drawString(
          text,
          label.x() - (label.centred() ? canvas.getFontMetrics().stringWidth(text) / 2 : 0),
          y + label.y());
    }
  }
}
