package rollbook.internal.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.DefaultXYZDataset;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;

/** Draws histograms, named bars and shaded grids. */
final class BarDrawing {
  /** Past this many bars, intervals and markers would hide them. */
  private static final int ROOMY = 125;

  private static final int SHADES = 64;

  private BarDrawing() {}

  static XYPlot histogram(Chart plot) {
    List<Point> points = plot.traces().get(0).points();
    double step = points.size() > 1 ? points.get(1).x() - points.get(0).x() : 1;
    double reach = step * (points.size() < 3 ? 1.4 : 0.7);
    NumberAxis across =
        ChartStyle.numbers(
            plot.across(),
            points.get(0).x() - reach,
            points.get(points.size() - 1).x() + reach,
            step >= 1,
            false);
    if (step == 1 && points.size() <= 30 && Math.abs(points.get(0).x()) < 70) {
      across.setTickUnit(new NumberTickUnit(1));
    }
    double top = plot.scale().most();
    XYPlot drawn =
        ChartStyle.plot(
            across,
            ChartStyle.numbers(plot.scale().name(), 0, top * 1.06, false, plot.scale().chance()));
    addBars(drawn, plot, at -> points.get(at).x(), step * (points.size() > ROOMY ? 0.56 : 0.44));
    return drawn;
  }

  static XYPlot bars(Chart plot) {
    List<Point> points = plot.traces().get(0).points();
    SymbolAxis names =
        ChartStyle.names(plot.across(), points.stream().map(Point::name).toList(), 48);
    names.setInverted(true);
    double from = Math.min(0, plot.scale().least());
    double to = Math.max(0, plot.scale().most());
    double span = to > from ? to - from : 1;
    NumberAxis along =
        ChartStyle.numbers(
            plot.scale().name(), from * 1.04, from + 1.22 * span, false, plot.scale().chance());
    XYPlot drawn = ChartStyle.plot(names, along);
    drawn.setOrientation(PlotOrientation.HORIZONTAL);
    addBars(drawn, plot, at -> at, 0.33);
    for (int at = 0; at < points.size(); at++) {
      double end = Math.max(0, points.get(at).values().max().orElse(0));
      drawn.addAnnotation(
          text(points.get(at).text(), at, end + span / 45, TextAnchor.CENTER_LEFT, ChartStyle.INK));
    }
    return drawn;
  }

  /** Simulated bars with their intervals and the exact values on top, or else exact bars. */
  private static void addBars(XYPlot drawn, Chart plot, IntToDoubleFunction place, double half) {
    List<Point> points = plot.traces().get(0).points();
    boolean simulated = plot.hasSimulated();
    boolean roomy = points.size() <= ROOMY;
    XYIntervalSeries bars =
        new XYIntervalSeries(simulated ? plot.key().simulated() : plot.key().exact());
    XYIntervalSeries intervals = new XYIntervalSeries(plot.key().interval());
    XYIntervalSeries exact = new XYIntervalSeries(plot.key().exact());
    for (int at = 0; at < points.size(); at++) {
      Point point = points.get(at);
      double x = place.applyAsDouble(at);
      double height = simulated ? point.simulated() : point.exact();
      if (!Double.isNaN(height)) {
        bars.add(x, x - half, x + half, height, height, height);
      }
      if (roomy && !Double.isNaN(point.low() + point.high())) {
        intervals.add(x, x, x, height, point.low(), point.high());
      }
      boolean empty = plot.shape() == Chart.Shape.HISTOGRAM && roomy && point.exact() == 0;
      if (simulated && !Double.isNaN(point.exact()) && !empty) {
        exact.add(x, x, x, point.exact(), point.exact(), point.exact());
      }
    }
    XYBarRenderer barRenderer = new XYBarRenderer();
    barRenderer.setBarPainter(new StandardXYBarPainter());
    barRenderer.setShadowVisible(false);
    barRenderer.setSeriesPaint(0, ChartStyle.BAR);
    barRenderer.setLegendBar(new Rectangle(-6, -6, 12, 12));
    add(drawn, 0, bars, barRenderer);
    XYErrorRenderer whiskers = new XYErrorRenderer();
    whiskers.setDrawXError(false);
    whiskers.setCapLength(points.size() > 50 ? 2 : 7);
    whiskers.setSeriesPaint(0, ChartStyle.INK);
    whiskers.setSeriesShape(0, new Rectangle());
    whiskers.setLegendShape(0, new Rectangle2D.Double(-0.6, -6, 1.2, 12));
    add(drawn, 1, intervals, whiskers);
    XYLineAndShapeRenderer marks = new XYLineAndShapeRenderer(!roomy, roomy);
    marks.setDrawSeriesLineAsPath(true);
    marks.setSeriesStroke(0, new BasicStroke(2));
    marks.setSeriesPaint(0, ChartStyle.EXACT);
    marks.setSeriesShape(0, ShapeUtils.createDiamond(points.size() > 50 ? 2.2f : 4));
    add(drawn, 2, exact, marks);
  }

  private static void add(
      XYPlot drawn, int layer, XYIntervalSeries series, XYItemRenderer renderer) {
    if (series.getItemCount() > 0) {
      XYIntervalSeriesCollection data = new XYIntervalSeriesCollection();
      data.addSeries(series);
      drawn.setDataset(layer, data);
      drawn.setRenderer(layer, renderer);
    }
  }

  static XYPlot grid(Chart plot) {
    Map<Double, String> columns = new TreeMap<>();
    plot.points().forEach(point -> columns.put(point.x(), point.name()));
    List<String> rows = plot.traces().stream().map(Chart.Trace::name).toList();
    SymbolAxis across = ChartStyle.names(plot.across(), List.copyOf(columns.values()), 20);
    across.setVerticalTickLabels(
        columns.values().stream().anyMatch(name -> name.length() * columns.size() > 70));
    XYPlot drawn = ChartStyle.plot(across, ChartStyle.names(plot.scale().name(), rows, 24));
    drawn.setRangeGridlinesVisible(false);
    double top = plot.points().mapToDouble(Point::value).max().orElse(1);
    double[][] cells = new double[3][(int) plot.points().count()];
    int at = 0;
    for (int row = 0; row < rows.size(); row++) {
      for (Point point : plot.traces().get(row).points()) {
        cells[0][at] = point.x();
        cells[1][at] = row;
        cells[2][at++] = point.value();
        if (columns.size() <= 10 && rows.size() <= 20) {
          Color ink = point.value() > 0.7 * top ? Color.WHITE : ChartStyle.INK;
          drawn.addAnnotation(text(point.text(), point.x(), row, TextAnchor.CENTER, ink));
        }
      }
    }
    DefaultXYZDataset data = new DefaultXYZDataset();
    data.addSeries("chance", cells);
    XYBlockRenderer blocks = new XYBlockRenderer();
    blocks.setBlockWidth(0.95);
    blocks.setBlockHeight(0.92);
    blocks.setPaintScale(shades(top));
    drawn.setDataset(data);
    drawn.setRenderer(blocks);
    return drawn;
  }

  /** One hue from light to dark, which reads the same in grey. */
  private static LookupPaintScale shades(double top) {
    LookupPaintScale scale = new LookupPaintScale(0, top, Color.WHITE);
    for (int shade = 0; shade < SHADES; shade++) {
      float depth = shade / (SHADES - 1f);
      scale.add(
          top * shade / SHADES,
          new Color(0.91f - 0.91f * depth, 0.95f - 0.6f * depth, 0.99f - 0.39f * depth));
    }
    return scale;
  }

  static XYTextAnnotation text(String text, double x, double y, TextAnchor anchor, Color ink) {
    XYTextAnnotation annotation = new XYTextAnnotation(ChartStyle.label(text, 30), x, y);
    annotation.setFont(ChartStyle.SMALL);
    annotation.setPaint(ink);
    annotation.setTextAnchor(anchor);
    return annotation;
  }
}
