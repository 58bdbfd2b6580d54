package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.answer.ChoiceTable.Column;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Grid;

/** One choice's part of a strategy, in a form that a person can play by. */
final class StrategyLayout {
  private static final int MOST_LINES = 60;
  private static final int MOST_EXAMPLES = 4;
  private static final int MOST_DOWN = 25;
  private static final int MOST_ACROSS = 11;
  private static final int FEWEST_FOLDED = 3;

  /** More changes of option than this, along one number, are easier to read from a grid. */
  private static final int MOST_STRETCHES = 3;

  private final ChoiceTable table;
  private final List<Column> factors;
  private final Column best;

  /** The rows from one up to another. */
  private record Rows(int from, int to) {}

  private StrategyLayout(ChoiceTable table) {
    this.table = table;
    this.factors = table.factors();
    this.best = table.best();
  }

  static Block of(ChoiceTable table) {
    String who = table.opponent() ? "the opponent's " : "";
    return new Block.Section(
        who + table.name() + " (" + table.place() + ")", new StrategyLayout(table).blocks());
  }

  private List<Block> blocks() {
    if (factors.isEmpty()) {
      return List.of(
          Block.text(
              table.rows() == 0
                  ? "The best play never comes to this choice."
                  : "Always choose " + text(best, 0) + "."));
    }
    List<Column> leading = factors.subList(0, factors.size() - 1);
    List<Rows> groups = runs(new Rows(0, table.rows()), leading);
    boolean numbers = factors.stream().allMatch(StrategyLayout::isOfNumbers);
    boolean simple = groups.stream().allMatch(group -> stretches(group).size() <= MOST_STRETCHES);
    if (!isOfNumbers(last())) {
      return byOption(leading, groups);
    } else if (leading.isEmpty() && simple) {
      return List.of(Block.text("By " + last().label() + ": " + thresholds(groups.get(0)) + "."));
    } else if (leading.isEmpty()) {
      DataTable.Builder lines =
          new DataTable.Builder().column(last().label(), Holds.WORDS).column("choose", Holds.WORDS);
      return capped(
          lines,
          stretches(groups.get(0)).stream()
              .map(run -> List.of(range(run, groups.get(0)), text(best, run.from())))
              .toList());
    } else if (numbers && factors.size() == 2 && (!simple || groups.size() > MOST_LINES)) {
      return grid(
          runs(new Rows(0, table.rows()), factors),
          row -> text(best, row.from()),
          "Each cell is the best " + table.name() + ".");
    } else if (numbers && factors.size() == 3 && best.values().size() == 2) {
      return thresholdGrid(groups);
    }
    List<Block> blocks = new ArrayList<>(byThreshold(leading, groups));
    if (numbers && factors.size() == 2 && best.values().size() == 2) {
      chart(groups).ifPresent(chart -> blocks.add(0, chart));
    }
    return blocks;
  }

  private Column last() {
    return factors.get(factors.size() - 1);
  }

  private static boolean isOfNumbers(Column column) {
    return column.values().stream().allMatch(value -> value instanceof Outcome.Numeric);
  }

  private static String text(Column column, int row) {
    return ChoiceTable.text(column.value(row));
  }

  /** Splits rows wherever one of the columns changes. */
  private static List<Rows> runs(Rows rows, List<Column> columns) {
    List<Rows> runs = new ArrayList<>();
    int from = rows.from();
    for (int at = from + 1; at <= rows.to(); at++) {
      int row = at;
      if (at == rows.to()
          || columns.stream().anyMatch(column -> column.rank(row) != column.rank(row - 1))) {
        runs.add(new Rows(from, at));
        from = at;
      }
    }
    return runs;
  }

  private List<Rows> stretches(Rows group) {
    return runs(group, List.of(best));
  }

  /** The last factor's values in some of a group's rows: "19 or less", "20 to 24". */
  private String range(Rows run, Rows group) {
    String low = text(last(), run.from());
    String high = text(last(), run.to() - 1);
    return run.to() == group.to()
        ? low + " or more"
        : run.from() == group.from()
            ? high + " or less"
            : low.equals(high) ? low : low + " to " + high;
  }

  private String thresholds(Rows group) {
    List<Rows> stretches = stretches(group);
    return stretches.size() == 1
        ? text(best, group.from())
        : stretches.stream()
            .map(run -> text(best, run.from()) + " at " + range(run, group))
            .collect(Collectors.joining("; "));
  }

  /** A line for each group; neighbours along a number share one if they play alike. */
  private List<Block> byThreshold(List<Column> leading, List<Rows> groups) {
    int inner = leading.size() - 1;
    List<List<String>> lines = new ArrayList<>();
    for (int at = 0, end; at < groups.size(); at = end) {
      List<String> line = texts(leading, groups.get(at).from());
      String play = thresholds(groups.get(at));
      end = at + 1;
      while (end < groups.size()
          && isOfNumbers(leading.get(inner))
          && texts(leading.subList(0, inner), groups.get(end).from()).equals(line.subList(0, inner))
          && thresholds(groups.get(end)).equals(play)) {
        end++;
      }
      if (end > at + 1) {
        line.set(
            inner, line.get(inner) + " to " + text(leading.get(inner), groups.get(end - 1).from()));
      }
      line.add(play);
      lines.add(line);
    }
    return capped(headed(leading).column("choose, by " + last().label(), Holds.WORDS), lines);
  }

  /** A line for each option of each group, with the hands or words at which it is best. */
  private List<Block> byOption(List<Column> leading, List<Rows> groups) {
    List<List<String>> lines = new ArrayList<>();
    for (Rows group : groups) {
      Map<Integer, List<Integer>> options =
          IntStream.range(group.from(), group.to())
              .boxed()
              .collect(Collectors.groupingBy(best::rank, TreeMap::new, Collectors.toList()));
      for (List<Integer> rows : options.values()) {
        List<String> line = texts(leading, group.from());
        line.add(text(best, rows.get(0)));
        line.add(
            rows.stream()
                    .limit(MOST_EXAMPLES)
                    .map(row -> text(last(), row).replace(", ", " "))
                    .collect(Collectors.joining("; "))
                + (rows.size() > MOST_EXAMPLES
                    ? "; and " + Figures.count(rows.size() - MOST_EXAMPLES) + " more"
                    : ""));
        lines.add(line);
      }
    }
    return capped(
        headed(leading)
            .column("choose", Holds.WORDS)
            .column("when " + last().label() + " is", Holds.WORDS),
        lines);
  }

  private static List<String> texts(List<Column> columns, int row) {
    return columns.stream()
        .map(column -> text(column, row))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static DataTable.Builder headed(List<Column> columns) {
    DataTable.Builder table = new DataTable.Builder();
    columns.forEach(column -> table.column(column.label(), Holds.WORDS));
    return table;
  }

  private List<Block> capped(DataTable.Builder shown, List<List<String>> lines) {
    lines.stream().limit(MOST_LINES).forEach(line -> shown.row(line.toArray(new String[0])));
    return lines.size() <= MOST_LINES
        ? List.of(shown.build())
        : List.of(
            shown.build(),
            leftOut(
                "These are the first "
                    + MOST_LINES
                    + " of "
                    + Figures.count(lines.size())
                    + " lines."));
  }

  private Block leftOut(String what) {
    return Block.note(
        what + " JSON and CSV have all " + Figures.count(table.rows(), "position") + ".");
  }

  /** Of two options, the one that the last factor's higher values more often call for. */
  private int laterOption(List<Rows> groups) {
    return groups.stream()
                .mapToInt(group -> best.rank(group.to() - 1) - best.rank(group.from()))
                .sum()
            >= 0
        ? 1
        : 0;
  }

  private List<Block> thresholdGrid(List<Rows> groups) {
    int later = laterOption(groups);
    Function<Rows, String> cell =
        group -> {
          String ranges =
              stretches(group).stream()
                  .filter(run -> best.rank(run.from()) == later)
                  .map(
                      run ->
                          text(last(), run.from())
                              + (run.to() == group.to()
                                  ? "+"
                                  : run.to() - run.from() == 1
                                      ? ""
                                      : "–" + text(last(), run.to() - 1)))
                  .collect(Collectors.joining(", "));
          return ranges.isEmpty() ? "never" : ranges;
        };
    return grid(
        groups,
        cell,
        "Choose "
            + ChoiceTable.text(best.values().get(later))
            + " when "
            + last().label()
            + " is as in the cell, and otherwise "
            + ChoiceTable.text(best.values().get(1 - later))
            + ".");
  }

  /** The first factor down and the second across, thinned to what a page holds. */
  private List<Block> grid(List<Rows> groups, Function<Rows, String> cell, String legend) {
    Column down = factors.get(0);
    Column across = factors.get(1);
    Rows alike = alikeToTheEnd(groups, cell);
    int shown = alike.from() < alike.to() ? down.rank(alike.from()) : down.values().size();
    List<Integer> rows = thinned(down, shown, MOST_DOWN);
    List<Integer> columns = thinned(across, across.values().size(), MOST_ACROSS);
    Map<List<Integer>, Rows> places = new HashMap<>();
    groups.forEach(
        group -> places.put(List.of(down.rank(group.from()), across.rank(group.from())), group));
    List<List<Cell>> cells =
        rows.stream()
            .map(
                row ->
                    columns.stream()
                        .map(
                            column ->
                                Optional.ofNullable(places.get(List.of(row, column)))
                                    .map(cell)
                                    .map(Cell::of)
                                    .orElse(Cell.EMPTY))
                        .toList())
            .toList();
    boolean gaps = cells.stream().flatMap(List::stream).anyMatch(Cell::isEmpty);
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                Block.text(legend + (gaps ? " The best play never comes to an empty cell." : "")),
                new Grid(
                    down.label(),
                    heads(down, rows),
                    across.label(),
                    heads(across, columns),
                    cells)));
    if (alike.from() < alike.to()) {
      blocks.add(
          Block.text(
              "With %s at %s or more, every cell is \"%s\"."
                  .formatted(
                      down.label(),
                      text(down, alike.from()),
                      cell.apply(groups.get(groups.size() - 1)))));
    }
    if (rows.size() < shown || columns.size() < across.values().size()) {
      blocks.add(leftOut("The grid leaves out the values in between."));
    }
    return blocks;
  }

  /** The grid's last lines, if they are several and have the same in every cell; else no rows. */
  private Rows alikeToTheEnd(List<Rows> groups, Function<Rows, String> cell) {
    Column down = factors.get(0);
    String last = cell.apply(groups.get(groups.size() - 1));
    int varied =
        groups.stream()
            .filter(group -> !cell.apply(group).equals(last))
            .mapToInt(group -> down.rank(group.from()))
            .max()
            .orElse(0);
    boolean several = down.values().size() - varied > FEWEST_FOLDED;
    int from =
        groups.stream()
            .mapToInt(Rows::from)
            .filter(row -> several && down.rank(row) > varied)
            .findFirst()
            .orElse(table.rows());
    return new Rows(from, table.rows());
  }

  /**
   * Of a column's first ranks, those of the roundest values, or evenly spaced ones, if too many.
   */
  private static List<Integer> thinned(Column column, int size, int most) {
    for (long unit = 1; size > most && unit < 1e15; unit *= 10) {
      for (long step : new long[] {2 * unit, 5 * unit, 10 * unit}) {
        List<Integer> round =
            IntStream.range(0, size)
                .filter(rank -> number(column, rank) % step == 0)
                .boxed()
                .toList();
        if (round.size() <= most && round.size() >= most / 3) {
          return round;
        }
      }
    }
    int stride = (size + most - 1) / most;
    return IntStream.range(0, size).filter(rank -> rank % stride == 0).boxed().toList();
  }

  private static double number(Column column, int rank) {
    return ((Outcome.Numeric) column.values().get(rank)).toDouble();
  }

  private static List<String> heads(Column column, List<Integer> ranks) {
    return ranks.stream().map(rank -> column.values().get(rank).text()).toList();
  }

  /** Where the option changes, against the first factor. */
  private Optional<Block> chart(List<Rows> groups) {
    int later = laterOption(groups);
    Column first = factors.get(0);
    List<Chart.Point> points = new ArrayList<>();
    for (Rows group : groups) {
      List<Rows> stretches = stretches(group);
      int row = stretches.get(stretches.size() - 1).from();
      if (stretches.size() == 2 && best.rank(row) == later) {
        points.add(
            Chart.Point.exactly(
                number(first, first.rank(row)),
                first.label() + " = " + text(first, row),
                number(last(), last().rank(row)),
                text(last(), row)));
      }
    }
    String title =
        "the least "
            + last().label()
            + " at which to choose "
            + ChoiceTable.text(best.values().get(later));
    List<Chart.Trace> traces = List.of(new Chart.Trace(last().label(), points));
    return points.size() < 3
        ? Optional.empty()
        : Optional.of(
            new Chart(
                Chart.Shape.LINES,
                title,
                first.label(),
                Chart.Scale.of(last().label(), false, traces),
                traces,
                new Chart.Key("simulated", "interval", "best play"),
                List.of()));
  }
}
