package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;

/**
 * A chart for a page to draw, with every figure already in words.
 *
 * @param shape "histogram", "lines", "bars" or "convergence"
 * @param across what the points' places stand for
 * @param binned whether the points are named, and stand at 0, 1, 2 and so on
 * @param chance whether the values are chances
 * @param views a distribution of numbers has three: exactly, at least and at most
 */
public record PageChart(
    String title,
    String shape,
    String across,
    boolean binned,
    boolean chance,
    List<String> notes,
    List<View> views) {

  /** One way to look at the figures. */
  public record View(String name, List<Trace> traces) {}

  /** The points of one line or one set of bars. */
  public record Trace(String name, List<Point> points) {}

  /**
   * A figure at a place; a side that it lacks is null.
   *
   * @param name the place in words
   * @param text the figure in words
   * @param peak whether it is the highest of its trace
   */
  public record Point(
      double x,
      String name,
      @Nullable Double exact,
      @Nullable Double simulated,
      @Nullable Double low,
      @Nullable Double high,
      String text,
      boolean peak) {

    static Point of(
        double x, String name, Answer.Kind kind, @Nullable Exact exact, @Nullable Estimate seen) {
      StringJoiner text = new StringJoiner(", ");
      if (seen != null) {
        text.add(
            "simulated "
                + Figures.simulated(kind, seen)
                + (" (" + Figures.interval(kind, seen) + ")"));
      }
      if (exact != null) {
        text.add("exact " + Figures.exact(kind, exact));
      }
      return of(Plot.Point.of(x, name, kind, exact, seen), text.toString());
    }

    private static Point of(Plot.Point point, String text) {
      return new Point(
          point.x(),
          point.name(),
          known(point.exact()),
          known(point.simulated()),
          known(point.low()),
          known(point.high()),
          text,
          point.peak());
    }

    private static @Nullable Double known(double value) {
      return Double.isNaN(value) ? null : value;
    }
  }

  /** The chart of a plot of bars, of lines, or of an estimate as it settles. */
  static PageChart of(Plot plot) {
    List<Trace> traces = new ArrayList<>();
    for (Plot.Trace trace : plot.traces()) {
      List<Point> points = new ArrayList<>();
      for (Plot.Point point : trace.points()) {
        String side = Double.isNaN(point.exact()) ? "simulated " : "exact ";
        points.add(Point.of(point, point.text().isEmpty() ? "no figure" : side + point.text()));
      }
      traces.add(new Trace(trace.name(), points));
    }
    return new PageChart(
        plot.title(),
        plot.shape().name().toLowerCase(Locale.ROOT),
        plot.across(),
        false,
        plot.chance(),
        plot.notes(),
        List.of(new View("", traces)));
  }

  /** A table's chart, with a bar for each line of its printed form, if those are few enough. */
  static Optional<PageChart> of(Answer.Table table, double confidence) {
    return asOf(table, table, confidence);
  }

  /** Likewise, but with the simulated side of an earlier state of the table. */
  static Optional<PageChart> asOf(Answer.Table table, Answer.Table earlier, double confidence) {
    if (table.rows().isEmpty()) {
      return Optional.empty();
    }
    Shares shares = new Shares(table, confidence);
    List<Bin> bins = Folding.of(List.of(shares)).bins();
    boolean numbers = TableText.isOfNumbers(table);
    if (!numbers && bins.size() > Plots.MOST_BARS) {
      return Optional.empty();
    }
    Shares seen = new Shares(earlier, confidence);
    List<View> views = new ArrayList<>();
    for (Reach reach : numbers ? List.of(Reach.values()) : List.of(Reach.EXACTLY)) {
      views.add(new View(reach.words, List.of(new Trace("", reach.points(bins, shares, seen)))));
    }
    String across = String.join(", ", table.columns());
    return Optional.of(
        new PageChart(
            table.label(), numbers ? "histogram" : "bars", across, true, true, List.of(), views));
  }

  /** Distributions of numbers as lines on one pair of axes. */
  static PageChart overlay(List<Answer.Table> tables, double confidence) {
    List<Shares> all = tables.stream().map(table -> new Shares(table, confidence)).toList();
    List<Bin> bins = Folding.of(all).bins();
    List<View> views = new ArrayList<>();
    for (Reach reach : Reach.values()) {
      List<Trace> traces = new ArrayList<>();
      for (int at = 0; at < tables.size(); at++) {
        String name = tables.get(at).label().replaceFirst("^distribution of ", "");
        traces.add(new Trace(name, reach.points(bins, all.get(at), all.get(at))));
      }
      views.add(new View(reach.words, traces));
    }
    return new PageChart(
        "distributions compared", "lines", "outcome", true, true, List.of(), views);
  }

  /** Which outcomes a point counts, beside those of its own bin. */
  private enum Reach {
    EXACTLY("exactly"),
    AT_LEAST("at least"),
    AT_MOST("at most");

    private final String words;

    Reach(String words) {
      this.words = words;
    }

    List<Point> points(List<Bin> bins, Shares computed, Shares seen) {
      Outcome least = bins.get(0).first();
      Outcome most = bins.get(bins.size() - 1).last();
      List<Point> points = new ArrayList<>();
      for (Bin bin : bins) {
        Bin span =
            switch (this) {
              case EXACTLY -> bin;
              case AT_LEAST -> new Bin(bin.first().text(), bin.first(), most);
              case AT_MOST -> new Bin(bin.last().text(), least, bin.last());
            };
        points.add(
            Point.of(
                points.size(),
                span.text(),
                Answer.Kind.CHANCE,
                computed.exact(span),
                seen.simulated(span)));
      }
      return points;
    }
  }
}
