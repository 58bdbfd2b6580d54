package rollbook.internal.report.model;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * What one chart shows, apart from how it is drawn. Text and Markdown leave charts out, so a
 * document also has their figures in a table.
 *
 * @param across what the points' places stand for
 * @param caption what a reader must know to read it rightly, a sentence each
 */
public record Chart(
    Shape shape,
    String title,
    String across,
    Scale scale,
    List<Trace> traces,
    Key key,
    List<String> caption)
    implements Block {
  /** More lines than this cannot be told apart. */
  public static final int MOST_TRACES = 8;

  /** More named bars than this do not fit a page. */
  public static final int MOST_BARS = 30;

  /** Past this many points on a line, markers and intervals would run together. */
  private static final int ROOMY = 70;

  /** The kinds of chart. */
  public enum Shape {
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

  /**
   * The axis of the values.
   *
   * @param chance whether they are chances, to be ticked in percent
   * @param least the least value that it must show; {@code most}, the greatest
   */
  public record Scale(String name, boolean chance, double least, double most) {
    /** The scale that just holds some traces. */
    public static Scale of(String name, boolean chance, List<Trace> traces) {
      DoubleSummaryStatistics values =
          traces.stream()
              .flatMap(trace -> trace.points().stream())
              .flatMapToDouble(Point::values)
              .summaryStatistics();
      return values.getCount() == 0
          ? new Scale(name, chance, 0, 1)
          : new Scale(name, chance, values.getMin(), values.getMax());
    }
  }

  /** What the two sides of a point, and its interval, are called in the legend. */
  public record Key(String simulated, String interval, String exact) {}

  /** The points of one line, one set of bars or one row of cells. */
  public record Trace(String name, List<Point> points) {}

  /**
   * A figure at a place; a side that it lacks is NaN.
   *
   * @param name the place in words
   * @param trials those that the simulated side rests on, or 0
   * @param text the figure in words: the exact one, or else the simulated
   * @param detail all its sides in words
   * @param peak whether it is marked as the highest of its trace
   */
  public record Point(
      double x,
      String name,
      double exact,
      double simulated,
      double low,
      double high,
      long trials,
      String text,
      String detail,
      boolean peak) {
    /** A figure that was computed. */
    public static Point exactly(double x, String name, double value, String text) {
      return new Point(x, name, value, Double.NaN, Double.NaN, Double.NaN, 0, text, text, false);
    }

    public Point asPeak() {
      return new Point(x, name, exact, simulated, low, high, trials, text, detail, true);
    }

    /** The exact value, or else the simulated one. */
    public double value() {
      return Double.isNaN(exact) ? simulated : exact;
    }

    public DoubleStream values() {
      return DoubleStream.of(exact, simulated, low, high).filter(Double::isFinite);
    }
  }

  public Stream<Point> points() {
    return traces.stream().flatMap(trace -> trace.points().stream());
  }

  public boolean hasExact() {
    return points().anyMatch(point -> !Double.isNaN(point.exact()));
  }

  public boolean hasSimulated() {
    return points().anyMatch(point -> !Double.isNaN(point.simulated()));
  }

  /** Whether its lines have room for a marker and an interval at each point. */
  public boolean isRoomy() {
    return traces.stream().allMatch(trace -> trace.points().size() <= ROOMY);
  }

  public Chart noting(List<String> more) {
    return new Chart(
        shape,
        title,
        across,
        scale,
        traces,
        key,
        Stream.concat(caption.stream(), more.stream()).distinct().toList());
  }

  public Chart on(Scale other) {
    return new Chart(shape, title, across, other, traces, key, caption);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.chart(this);
  }
}
