package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Grid;

/**
 * The runs of one variant over every pair of two inputs' values, the first down and the second
 * across.
 */
record SweepGrid(
    String variant,
    String down,
    List<String> rows,
    String across,
    List<String> columns,
    Map<List<String>, Integer> runs) {
  /** The inputs change places if that brings a grid within this many columns. */
  private static final int ROOMY = 12;

  private static final int MOST_COLUMNS = 30;

  /** A grid for each variant; none unless the runs fill them. */
  static List<SweepGrid> of(SweepAxes axes, int runs) {
    if (axes.inputs().size() != 2 || axes.series().isEmpty()) {
      return List.of();
    }
    Map<String, List<Integer>> variants = new LinkedHashMap<>();
    IntStream.range(0, runs)
        .forEach(
            run ->
                variants.computeIfAbsent(axes.variant(run), unused -> new ArrayList<>()).add(run));
    // The input that was named first changes slowest.
    int slow =
        axes.value(0, axes.inputs().get(0)).equals(axes.value(1, axes.inputs().get(0))) ? 0 : 1;
    List<SweepGrid> grids = new ArrayList<>();
    for (List<Integer> own : variants.values()) {
      SweepGrid grid = of(axes, own, slow);
      grid =
          grid.columns.size() > Math.max(ROOMY, grid.rows.size()) ? of(axes, own, 1 - slow) : grid;
      if (grid.runs.size() != own.size()
          || grid.rows.size() * grid.columns.size() != own.size()
          || Math.min(grid.rows.size(), grid.columns.size()) < 2
          || grid.columns.size() > MOST_COLUMNS) {
        return List.of();
      }
      grids.add(grid);
    }
    return grids;
  }

  private static SweepGrid of(SweepAxes axes, List<Integer> own, int first) {
    String down = axes.inputs().get(first);
    String across = axes.inputs().get(1 - first);
    Map<List<String>, Integer> runs = new HashMap<>();
    own.forEach(run -> runs.put(List.of(axes.value(run, down), axes.value(run, across)), run));
    return new SweepGrid(
        axes.hasVariants() ? axes.variant(own.get(0)) + ": " : "",
        down,
        axes.values(own, down),
        across,
        axes.values(own, across),
        runs);
  }

  /** A section for each side that a question has, and one that names the highest of each kind. */
  List<Block> sections(List<SweptQuestion> questions, double confidence) {
    List<Block> sections = new ArrayList<>();
    for (SweptQuestion question : questions) {
      List<Worded> own = runs.values().stream().sorted().map(question.figures()::get).toList();
      Optional<Worded> widest =
          own.stream()
              .filter(figure -> figure.seen() != null)
              .max(Comparator.comparingDouble(figure -> figure.margin().values().get(0)));
      if (widest.isEmpty() || own.stream().anyMatch(figure -> figure.exact() != null)) {
        sections.add(section(question.label() + ", exact", run -> cell(question, run, true)));
      }
      widest.ifPresent(
          figure ->
              sections.add(
                  section(
                      question.label()
                          + ", simulated ("
                          + Worded.intervalName(confidence)
                          + "s of up to "
                          + figure.margin().text()
                          + (question.isChance() ? " points)" : ")"),
                      run -> cell(question, run, false))));
    }
    for (List<SweptQuestion> group : SweepTable.rivals(questions)) {
      sections.add(
          section("highest " + group.get(0).noun(), run -> SweepTable.highest(group, run)));
    }
    return sections;
  }

  private static Cell cell(SweptQuestion question, int run, boolean exact) {
    Worded figure = question.figures().get(run);
    boolean peak = question.ranks().get(run).isPeak() && exact == (figure.exact() != null);
    return (exact ? figure.computed() : figure.simulated())
        .marked(peak)
        .warned(question.warnings().get(run));
  }

  private Block section(String heading, IntFunction<Cell> cell) {
    List<List<Cell>> cells =
        rows.stream()
            .map(
                row ->
                    columns.stream()
                        .map(
                            column ->
                                cell.apply(Objects.requireNonNull(runs.get(List.of(row, column)))))
                        .toList())
            .toList();
    return new Block.Section(
        variant + heading, List.of(new Grid(down, rows, across, columns, cells)));
  }
}
