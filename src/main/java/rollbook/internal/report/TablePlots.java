package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.Plot.Point;
import rollbook.internal.report.Plot.Shape;
import rollbook.internal.report.Plot.Trace;

/** The charts of distributions. */
final class TablePlots {
  /** Beyond this, an axis cannot tell one whole number from the next. */
  static final double LARGEST = 1e14;

  private static final int MOST_GRID_SIDE = 40;

  private TablePlots() {}

  /** Whether a table's outcomes can be placed along a line of numbers. */
  static boolean isOfNumbers(Answer.Table table) {
    return !table.rows().isEmpty()
        && table.rows().stream()
            .allMatch(
                row ->
                    row.outcome() instanceof Outcome.Numeric number
                        && Math.abs(number.toDouble()) < LARGEST);
  }

  static Optional<Plot> of(Answer.Table table) {
    if (isOfNumbers(table)) {
      Bins bins = new Bins(List.of(table));
      // A few outcomes that are fractions, or far apart, read better by name.
      if (bins.areWholeNumbers() || table.rows().size() > Plots.MOST_BARS) {
        List<Trace> traces = List.of(new Trace("", bins.of(table)));
        return Optional.of(
            new Plot(
                Shape.HISTOGRAM,
                table.label(),
                bins.notes(),
                across(table),
                "chance",
                true,
                traces));
      }
    }
    return grid(table).or(() -> bars(table));
  }

  static Plot overlay(String title, List<Map.Entry<String, Answer.Table>> tables) {
    Bins bins = new Bins(tables.stream().map(Map.Entry::getValue).toList());
    List<Trace> traces =
        tables.stream().map(one -> new Trace(one.getKey(), bins.of(one.getValue()))).toList();
    List<String> names = tables.stream().map(one -> across(one.getValue())).distinct().toList();
    Plot plot =
        Plots.lines(title, names.size() == 1 ? names.get(0) : "outcome", "chance", true, traces);
    for (String note : bins.notes()) {
      plot = plot.noting(note);
    }
    return plot;
  }

  private static String across(Answer.Table table) {
    return String.join(", ", table.columns());
  }

  private static Optional<Plot> bars(Answer.Table table) {
    List<Answer.Row> rows = table.rows();
    boolean all = rows.size() <= Plots.MOST_BARS;
    Stream<Answer.Row> shown =
        all
            ? rows.stream()
            : rows.stream()
                .sorted(Comparator.comparingDouble(Bins::share).reversed())
                .limit(Plots.MOST_BARS);
    List<Point> points = shown.map(row -> point(row.outcome().text(), row)).toList();
    String note =
        "The " + Plots.MOST_BARS + " likeliest of " + Figures.count(rows.size()) + " outcomes.";
    return Plots.bars(table.label(), across(table), "chance", true, points)
        .map(plot -> all ? plot : plot.noting(note));
  }

  /** A joint table of two values; a cell that it lacks is left blank. */
  private static Optional<Plot> grid(Answer.Table table) {
    if (table.columns().size() != 2) {
      return Optional.empty();
    }
    Map<Outcome, Integer> places = new TreeMap<>();
    Map<Outcome, List<Answer.Row>> lines = new TreeMap<>();
    for (Answer.Row row : table.rows()) {
      places.put(part(row, 0), 0);
      lines.computeIfAbsent(part(row, 1), unused -> new ArrayList<>()).add(row);
    }
    if (lines.isEmpty() || Math.max(places.size(), lines.size()) > MOST_GRID_SIDE) {
      return Optional.empty();
    }
    List<Outcome> columns = List.copyOf(places.keySet());
    List<Trace> traces = new ArrayList<>();
    lines.forEach(
        (second, rows) -> {
          List<Point> cells = new ArrayList<>();
          for (Answer.Row row : rows) {
            Outcome first = part(row, 0);
            cells.add(
                Point.of(
                    columns.indexOf(first),
                    first.text(),
                    Answer.Kind.CHANCE,
                    row.exact(),
                    row.simulated()));
          }
          traces.add(new Trace(second.text(), cells));
        });
    List<String> names = table.columns();
    return Optional.of(
        new Plot(Shape.GRID, table.label(), List.of(), names.get(0), names.get(1), true, traces));
  }

  private static Outcome part(Answer.Row row, int column) {
    return ((Outcome.Joint) row.outcome()).parts().get(column);
  }

  private static Point point(String name, Answer.Row row) {
    return Point.of(0, name, Answer.Kind.CHANCE, row.exact(), row.simulated());
  }
}
