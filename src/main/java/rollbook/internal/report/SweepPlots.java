package rollbook.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.report.Comparison.Cell;
import rollbook.internal.report.Comparison.Column;
import rollbook.internal.report.Comparison.Row;
import rollbook.internal.report.Comparison.Series;
import rollbook.internal.report.Plot.Point;
import rollbook.internal.report.Plot.Trace;

/** The charts of a comparison's columns: lines along a swept input, or else a bar for each run. */
final class SweepPlots {
  private final Comparison table;

  private SweepPlots(Comparison table) {
    this.table = table;
  }

  static List<Plot> of(Comparison table) {
    SweepPlots sweep = new SweepPlots(table);
    List<Plot> plots = new ArrayList<>();
    for (int column = 0; column < table.columns().size(); column++) {
      plots.addAll(sweep.isSwept() ? sweep.lines(column) : sweep.bars(column).stream().toList());
    }
    return plots.stream().filter(plot -> plot.hasExact() || plot.hasSimulated()).toList();
  }

  /** A few cases that happen to share a value are no sweep. */
  private boolean isSwept() {
    int inSeries = table.series().stream().mapToInt(series -> series.rows().size()).sum();
    return inSeries > 0
        && table.rows().stream()
            .map(row -> row.run().inputs().get(table.swept()))
            .allMatch(value -> value == null || Math.abs((double) value) < TablePlots.LARGEST)
        && (inSeries == table.rows().size() || table.rows().size() > Plots.MOST_TRACES)
        && 2 * inSeries > table.rows().size();
  }

  private Optional<Plot> bars(int column) {
    List<Point> points = new ArrayList<>();
    for (Row row : table.rows()) {
      Cell cell = row.cells().get(column);
      String name = table.name(row.run());
      for (Answer.Figure figure : figures(cell)) {
        points.add(
            Point.of(0, cell.verdict() == null ? name : name + ": " + figure.label(), figure));
      }
    }
    Column heading = table.columns().get(column);
    return Plots.bars(heading.label(), "run", up(heading), isChance(heading), points);
  }

  /** One chart or, when variants and other inputs would crowd it, one for each variant. */
  private List<Plot> lines(int column) {
    Column heading = table.columns().get(column);
    boolean apart = table.hasVariants() && table.inputs().size() > 1 && table.series().size() > 4;
    Map<String, List<Trace>> charts = new LinkedHashMap<>();
    for (Series series : table.series()) {
      String variant = table.rows().get(series.rows().get(0)).variant();
      String name = apart ? series.name().substring(variant.length()) : series.name();
      charts
          .computeIfAbsent(
              apart ? heading.label() + ": " + variant : heading.label(), k -> new ArrayList<>())
          .addAll(traces(column, series, name.replaceFirst("^, ", "")));
    }
    String swept = Objects.requireNonNull(table.swept());
    List<Plot> plots = new ArrayList<>();
    charts.forEach(
        (title, traces) ->
            plots.add(Plots.lines(title, swept, up(heading), isChance(heading), traces)));
    return Plot.alike(plots);
  }

  private List<Trace> traces(int column, Series series, String name) {
    List<List<Point>> sides = List.of(new ArrayList<>(), new ArrayList<>());
    String swept = Objects.requireNonNull(table.swept());
    for (int at : series.rows()) {
      Row row = table.rows().get(at);
      Cell cell = row.cells().get(column);
      List<Answer.Figure> figures = figures(cell);
      for (int side = 0; side < figures.size(); side++) {
        String value = row.input(swept);
        Point point = Point.of(Double.parseDouble(value), swept + " = " + value, figures.get(side));
        sides.get(side).add(cell.mark().isPeak() ? point.asPeak() : point);
      }
    }
    Column heading = table.columns().get(column);
    String lead = name.isEmpty() ? "" : name + ": ";
    if (heading.kind() == null) {
      String[] names = heading.label().split(" versus ", -1);
      return List.of(
          new Trace(lead + (names.length == 2 ? names[0] : "the first"), sides.get(0)),
          new Trace(lead + (names.length == 2 ? names[1] : "the second"), sides.get(1)));
    }
    String top = sides.get(0).stream().filter(Point::peak).map(Point::text).findFirst().orElse("");
    String legend =
        table
            .peak(column, series)
            .map(peak -> lead + peak.replaceFirst("^highest", "$0 (" + top + ")"))
            .orElse(name);
    return sides.get(0).isEmpty() ? List.of() : List.of(new Trace(legend, sides.get(0)));
  }

  private static List<Answer.Figure> figures(Cell cell) {
    return cell.verdict() != null
        ? AnswerText.sides(cell.verdict())
        : Stream.ofNullable(cell.figure()).toList();
  }

  private static boolean isChance(Column column) {
    return column.kind() == null || column.kind() == Answer.Kind.CHANCE;
  }

  private static String up(Column column) {
    return column.kind() == null ? "chance" : column.label();
  }
}
