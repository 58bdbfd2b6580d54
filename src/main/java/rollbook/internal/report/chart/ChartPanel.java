package rollbook.internal.report.chart;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.block.BlockBorder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.PaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import rollbook.internal.report.model.Chart;

/**
 * One chart, with its title, its key and the small print that says where its figures came from; an
 * empty title is left out.
 */
record ChartPanel(Chart plot, String title) implements Panel {
  private static final int WIDTH = 800;

  static {
    // Otherwise the upright axis's name is drawn as outlines, and is no text in an SVG.
    TextUtils.setUseDrawRotatedStringWorkaround(false);
  }

  private String caption() {
    return String.join(" ", plot.caption());
  }

  @Override
  public int width() {
    return WIDTH;
  }

  @Override
  public String description() {
    return ChartStyle.label(plot.title() + ". " + caption(), 600);
  }

  @Override
  public int height() {
    int legend = plot.traces().stream().mapToInt(trace -> trace.name().length() + 8).sum() / 90;
    int lines = title.length() / 70 + caption().length() / 110;
    return 18 * lines
        + switch (plot.shape()) {
          case BARS -> 175 + 30 * plot.traces().get(0).points().size();
          case GRID -> Math.max(300, 150 + Math.min(900, 24 * plot.traces().size()));
          case LINES -> 440 + 20 * legend;
          case CONVERGENCE -> 360;
          case HISTOGRAM -> 420;
        };
  }

  @Override
  public void draw(Graphics2D canvas, int top) {
    XYPlot drawn =
        switch (plot.shape()) {
          case HISTOGRAM -> BarDrawing.histogram(plot);
          case BARS -> BarDrawing.bars(plot);
          case GRID -> BarDrawing.grid(plot);
          case LINES -> LineDrawing.lines(plot);
          case CONVERGENCE -> LineDrawing.convergence(plot);
        };
    JFreeChart chart = new JFreeChart(null, ChartStyle.TITLE, drawn, false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(10, 8, 8, 32));
    if (!title.isEmpty()) {
      chart.setTitle(text(ChartStyle.label(title, 140), ChartStyle.TITLE, ChartStyle.INK, 2));
    }
    chart.addSubtitle(
        text(ChartStyle.label(caption(), 1500), ChartStyle.SMALL, ChartStyle.FAINT_INK, 8));
    if (drawn.getRenderer() instanceof XYBlockRenderer blocks) {
      chart.addSubtitle(scale(blocks.getPaintScale()));
    } else {
      LegendTitle legend = new LegendTitle(drawn);
      legend.setPosition(RectangleEdge.BOTTOM);
      legend.setFrame(BlockBorder.NONE);
      legend.setItemFont(ChartStyle.SMALL);
      legend.setItemPaint(ChartStyle.INK);
      legend.setItemLabelPadding(new RectangleInsets(2, 4, 2, 16));
      chart.addSubtitle(legend);
    }
    chart.draw(canvas, new Rectangle2D.Double(0, top, WIDTH, height()));
  }

  private static TextTitle text(String text, Font font, Color ink, int below) {
    TextTitle title = new TextTitle(text, font);
    title.setPaint(ink);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(0, 10, below, 0);
    return title;
  }

  private static PaintScaleLegend scale(PaintScale shades) {
    NumberAxis axis = ChartStyle.numbers("chance", 0, shades.getUpperBound(), false, true);
    PaintScaleLegend scale = new PaintScaleLegend(shades, axis);
    scale.setPosition(RectangleEdge.RIGHT);
    scale.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
    scale.setMargin(10, 10, 50, 0);
    scale.setSubdivisionCount(32);
    return scale;
  }
}
