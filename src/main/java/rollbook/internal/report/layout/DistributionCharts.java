package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.layout.DistributionTables.Named;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;
import rollbook.internal.report.model.Chart.Shape;
import rollbook.internal.report.model.Chart.Trace;

/** Distributions as charts. */
final class DistributionCharts {
  private static final int MOST_GRID_SIDE = 40;

  private final ChartMaker maker;
  private final View view;

  DistributionCharts(ChartMaker maker, View view) {
    this.maker = maker;
    this.view = view;
  }

  /** Whether a table's outcomes can be placed along a line of numbers. */
  static boolean fitsAnAxis(Answer.Table table) {
    return Shares.areOfNumbers(table)
        && table.rows().stream().allMatch(row -> Math.abs(Bins.place(row)) < ChartMaker.LARGEST);
  }

  Optional<Chart> of(Answer.Table table) {
    Shares shares = new Shares(table, maker.confidence());
    String title = view.title(table.label());
    if (fitsAnAxis(table)) {
      Bins bins = new Bins(List.of(table));
      // A few outcomes that are fractions, or far apart, read better by name.
      if (bins.areWholeNumbers() || table.rows().size() > Chart.MOST_BARS) {
        List<Trace> traces = List.of(new Trace("", bins.points(shares, view)));
        return Optional.of(
            maker
                .chart(Shape.HISTOGRAM, title, across(table), "chance", true, traces)
                .noting(bins.notes()));
      }
    }
    List<Worded> figures =
        shares.of(
            IntStream.range(0, table.rows().size())
                .mapToObj(row -> new Shares.Stretch(row, row + 1))
                .toList(),
            view);
    return grid(table, figures).or(() -> bars(title, table, figures));
  }

  /** A line for each of some distributions that fit an axis. */
  Chart overlay(String label, List<Named> tables) {
    Bins bins = new Bins(tables.stream().map(Named::table).toList());
    List<Trace> traces =
        tables.stream()
            .map(
                one ->
                    new Trace(
                        one.name(), bins.points(new Shares(one.table(), maker.confidence()), view)))
            .toList();
    List<String> names = tables.stream().map(one -> across(one.table())).distinct().toList();
    return maker
        .lines(
            view.title(label),
            names.size() == 1 ? names.get(0) : view.after("outcome"),
            "chance",
            true,
            traces)
        .noting(bins.notes());
  }

  private String across(Answer.Table table) {
    return view.after(String.join(", ", table.columns()));
  }

  private Optional<Chart> bars(String title, Answer.Table table, List<Worded> figures) {
    List<Answer.Row> rows = table.rows();
    boolean all = rows.size() <= Chart.MOST_BARS;
    List<Point> points =
        IntStream.range(0, rows.size())
            .boxed()
            .sorted(Comparator.comparingDouble(row -> all ? 0 : -Shares.weight(rows.get(row))))
            .limit(Chart.MOST_BARS)
            .map(row -> figures.get(row).at(0, rows.get(row).outcome().text()))
            .toList();
    String note =
        "The " + Chart.MOST_BARS + " likeliest of " + Figures.count(rows.size()) + " outcomes.";
    return maker
        .bars(title, across(table), "chance", true, points)
        .map(chart -> all ? chart : chart.noting(List.of(note)));
  }

  /** A joint table of two values; a cell that it lacks is left blank. */
  private Optional<Chart> grid(Answer.Table table, List<Worded> figures) {
    if (table.columns().size() != 2) {
      return Optional.empty();
    }
    List<List<Outcome>> pairs = table.rows().stream().map(row -> row.outcome().parts()).toList();
    List<Outcome> columns = pairs.stream().map(pair -> pair.get(0)).distinct().sorted().toList();
    Map<Outcome, Trace> lines = new TreeMap<>();
    pairs.forEach(
        pair ->
            lines.computeIfAbsent(
                pair.get(1), second -> new Trace(second.text(), new ArrayList<>())));
    if (lines.isEmpty() || Math.max(columns.size(), lines.size()) > MOST_GRID_SIDE) {
      return Optional.empty();
    }
    for (int row = 0; row < pairs.size(); row++) {
      Outcome first = pairs.get(row).get(0);
      Objects.requireNonNull(lines.get(pairs.get(row).get(1)))
          .points()
          .add(figures.get(row).at(columns.indexOf(first), first.text()));
    }
    List<String> names = table.columns();
    return Optional.of(
        maker.chart(
            Shape.GRID,
            table.label(),
            names.get(0),
            names.get(1),
            true,
            List.copyOf(lines.values())));
  }
}
