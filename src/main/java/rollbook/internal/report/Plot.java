package rollbook.internal.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;

/**
 * What one chart shows, apart from how it is drawn.
 *
 * @param notes what a reader must know to read it rightly, a sentence each
 * @param across what the points' places stand for; {@code up}, what their values do
 * @param chance whether the values are chances
 * @param reach values that the scale must take in too, so as to match other charts'
 */
record Plot(
    Shape shape,
    String title,
    List<String> notes,
    String across,
    String up,
    boolean chance,
    List<Trace> traces,
    List<Double> reach) {
  Plot(
      Shape shape,
      String title,
      List<String> notes,
      String across,
      String up,
      boolean chance,
      List<Trace> traces) {
    this(shape, title, notes, across, up, chance, traces, List.of());
  }

  /** The kinds of chart. */
  enum Shape {
    /** One trace of upright bars, evenly spaced along a line of numbers. */
    HISTOGRAM,
    /** One trace of named bars, lying down so that long names can be read. */
    BARS,
    /** A line for each trace. */
    LINES,
    /** A row of shaded, named cells for each trace. */
    GRID,
    /** One trace: an estimate and its interval against the number of trials. */
    CONVERGENCE
  }

  record Trace(String name, List<Point> points) {}

  /**
   * A figure at a place; a side that it lacks is NaN.
   *
   * @param name the place in words
   * @param trials those that the simulated side rests on, or 0
   * @param text the figure in words
   * @param peak whether it is marked as the highest of its trace
   */
  record Point(
      double x,
      String name,
      double exact,
      double simulated,
      double low,
      double high,
      long trials,
      String text,
      boolean peak) {

    static Point of(
        double x, String name, Answer.Kind kind, @Nullable Exact exact, @Nullable Estimate seen) {
      String text =
          exact != null
              ? Figures.exact(kind, exact)
              : seen != null ? Figures.simulated(kind, seen) : "";
      return new Point(
          x,
          name,
          exact == null ? Double.NaN : drawable(exact.value()),
          seen == null ? Double.NaN : drawable(seen.value()),
          seen == null ? Double.NaN : drawable(seen.low()),
          seen == null ? Double.NaN : drawable(seen.high()),
          seen == null ? 0 : seen.trials(),
          text,
          false);
    }

    static Point of(double x, String name, Answer.Figure figure) {
      return of(x, name, figure.kind(), figure.exact(), figure.simulated());
    }

    private static double drawable(double value) {
      return Double.isFinite(value) ? value : Double.NaN;
    }

    Point asPeak() {
      return new Point(x, name, exact, simulated, low, high, trials, text, true);
    }

    /** The exact value, or else the simulated one. */
    double value() {
      return Double.isNaN(exact) ? simulated : exact;
    }

    DoubleStream values() {
      return DoubleStream.of(exact, simulated, low, high).filter(Double::isFinite);
    }
  }

  Stream<Point> points() {
    return traces.stream().flatMap(trace -> trace.points().stream());
  }

  boolean hasExact() {
    return points().anyMatch(point -> !Double.isNaN(point.exact()));
  }

  boolean hasSimulated() {
    return points().anyMatch(point -> !Double.isNaN(point.simulated()));
  }

  Plot noting(String note) {
    List<String> more = Stream.concat(notes.stream(), Stream.of(note)).toList();
    return new Plot(shape, title, more, across, up, chance, traces, reach);
  }

  /** The plots, all on one scale. */
  static List<Plot> alike(List<Plot> plots) {
    DoubleSummaryStatistics values =
        plots.stream().flatMap(Plot::points).flatMapToDouble(Point::values).summaryStatistics();
    List<Double> reach = List.of(values.getMin(), values.getMax());
    return plots.stream()
        .map(p -> new Plot(p.shape, p.title, p.notes, p.across, p.up, p.chance, p.traces, reach))
        .toList();
  }
}
