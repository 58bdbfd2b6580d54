package rollbook.internal.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;

/** Draws sweeps, overlaid distributions and convergence. */
final class LineDrawing {

  private static final int MOST_RINGS = 6;

  private LineDrawing() {}

  static XYPlot lines(Chart plot) {
    DoubleSummaryStatistics places = plot.points().mapToDouble(Point::x).summaryStatistics();
    Chart.Scale values = plot.scale();
    double span = places.getMax() - places.getMin();
    double margin = span == 0 ? 1 : span / 40;

    double bottom = Math.min(0, values.least());
    double height = Math.max(0, values.most()) - bottom;
    XYPlot drawn =
        ChartStyle.plot(
            ChartStyle.numbers(
                plot.across(),
                places.getMin() - margin,
                places.getMax() + margin,
                span >= 10 || plot.points().allMatch(point -> point.x() == Math.rint(point.x())),
                false),
            ChartStyle.numbers(
                plot.scale().name(),
                bottom * 1.04,
                bottom + height * 1.06,
                false,
                plot.scale().chance()));
    boolean roomy = plot.isRoomy();
    boolean both = plot.hasExact() && plot.hasSimulated();
    layer(drawn, 0, plot.traces(), new XYLineAndShapeRenderer(true, roomy && !both), Point::value);
    if (plot.hasSimulated() && roomy) {
      XYErrorRenderer whiskers = new XYErrorRenderer();
      whiskers.setDrawXError(false);
      whiskers.setErrorStroke(new BasicStroke(0.9f));
      layer(drawn, 1, plot.traces(), whiskers, Point::simulated);
    } else if (plot.hasSimulated()) {
      DeviationRenderer band = new DeviationRenderer(false, false);
      band.setAlpha(0.25f);
      layer(drawn, 1, plot.traces(), band, Point::simulated);
    }
    ringPeaks(drawn, plot);
    LegendItemCollection legend = new LegendItemCollection();
    for (int at = 0; at < plot.traces().size(); at++) {
      if (!plot.traces().get(at).name().isEmpty()) {
        legend.add(legend(plot.traces().get(at).name(), at, roomy));
      }
    }
    drawn.setFixedLegendItems(legend);
    return drawn;
  }

  private static void layer(
      XYPlot drawn,
      int layer,
      List<Chart.Trace> traces,
      XYLineAndShapeRenderer renderer,
      ToDoubleFunction<Point> value) {
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    for (int at = 0; at < traces.size(); at++) {
      YIntervalSeries series = new YIntervalSeries(at);
      for (Point point : traces.get(at).points()) {
        double y = value.applyAsDouble(point);
        boolean bounded = !Double.isNaN(point.low() + point.high());
        if (!Double.isNaN(y)) {
          series.add(point.x(), y, bounded ? point.low() : y, bounded ? point.high() : y);
        }
      }
      data.addSeries(series);
      renderer.setSeriesPaint(at, ChartStyle.colour(at));
      renderer.setSeriesFillPaint(at, ChartStyle.colour(at));
      renderer.setSeriesStroke(at, ChartStyle.line(at));
      renderer.setSeriesShape(at, ChartStyle.marker(at));
    }
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setDrawOutlines(false);
    drawn.setDataset(layer, data);
    drawn.setRenderer(layer, renderer);
  }

  private static void ringPeaks(XYPlot drawn, Chart plot) {
    List<Chart.Trace> peaks = new ArrayList<>();
    for (Chart.Trace trace : plot.traces()) {
      peaks.add(
          new Chart.Trace(
              "", trace.points().stream().filter(Point::peak).limit(MOST_RINGS).toList()));
    }
    XYLineAndShapeRenderer rings = new XYLineAndShapeRenderer(false, true);
    layer(drawn, 2, peaks, rings, Point::value);
    rings.setDefaultShapesFilled(false);
    rings.setDrawOutlines(true);
    for (int at = 0; at < peaks.size(); at++) {
      rings.setSeriesShape(at, ChartStyle.circle(9));
      rings.setSeriesOutlineStroke(at, new BasicStroke(2.5f));
    }
  }

  private static LegendItem legend(String name, int trace, boolean marker) {
    Color colour = ChartStyle.colour(trace);
    LegendItem item = new LegendItem(ChartStyle.label(name, 90), colour);
    item.setLine(new Line2D.Double(-15, 0, 15, 0));
    item.setLineVisible(true);
    item.setLinePaint(colour);
    item.setLineStroke(ChartStyle.line(trace));
    item.setShape(ChartStyle.marker(trace));
    item.setShapeVisible(marker);
    return item;
  }

  static XYPlot convergence(Chart plot) {
    List<Point> points = plot.traces().get(0).points();
    Point last = points.get(points.size() - 1);
    LogAxis trials = ChartStyle.styled(new LogAxis(), plot.across());
    trials.setTickUnit(new NumberTickUnit(1, new ChartStyle.Ticks(false, last.x()), 9));
    trials.setNumberFormatOverride(new ChartStyle.Ticks(false, last.x()));
    trials.setRange(points.get(0).x(), last.x() * 1.01);
    Chart.Scale values = plot.scale();
    double margin = values.most() > values.least() ? (values.most() - values.least()) / 25 : 1;
    double bottom =
        plot.scale().chance() ? Math.max(0, values.least() - margin) : values.least() - margin;
    NumberAxis up =
        ChartStyle.numbers(
            plot.scale().name(), bottom, values.most() + margin, false, plot.scale().chance());
    XYPlot drawn = ChartStyle.plot(trials, up);
    DeviationRenderer band = new DeviationRenderer(true, false);
    band.setAlpha(0.22f);
    layer(drawn, 0, plot.traces(), band, Point::simulated);
    LegendItemCollection legend = new LegendItemCollection();
    legend.add(legend("estimate so far", 0, false));
    legend.add(new LegendItem("its " + plot.key().interval(), new Color(0xc7e0ee)));
    if (plot.hasExact()) {
      XYLineAndShapeRenderer level = new XYLineAndShapeRenderer(true, false);
      layer(drawn, 1, plot.traces(), level, Point::exact);
      level.setSeriesPaint(0, ChartStyle.colour(1));
      level.setSeriesStroke(0, ChartStyle.line(1));
      legend.add(legend("exact: " + last.text(), 1, false));
    }
    drawn.setFixedLegendItems(legend);
    return drawn;
  }
}
