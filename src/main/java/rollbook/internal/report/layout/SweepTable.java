package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rollbook.internal.answer.Answer;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;

/** The table of several runs: a row a run, and columns for each question. */
final class SweepTable {
  /** With more questions than this, an interval gives way to how far it reaches. */
  private static final int WITH_INTERVALS = 1;

  private final List<SweptQuestion> questions;
  private final SweepAxes axes;

  /** Each group of two or more questions of one kind. */
  private final List<List<SweptQuestion>> rivals;

  /**
   * The height of the longest bar; 0 for no bars, which need room and cannot show a negative
   * figure.
   */
  private final double tallest;

  SweepTable(List<SweptQuestion> questions, SweepAxes axes) {
    this.questions = questions;
    this.axes = axes;
    this.rivals = rivals(questions);
    DoubleSummaryStatistics values =
        questions.get(0).figures().stream().mapToDouble(Worded::value).summaryStatistics();
    this.tallest = questions.size() == 1 && values.getMin() >= 0 ? values.getMax() : 0;
  }

  static List<List<SweptQuestion>> rivals(List<SweptQuestion> questions) {
    return SweptQuestion.byKind(questions).stream()
        .filter(
            group ->
                group.size() > 1
                    && group.get(0).kind() != null
                    && group.get(0).kind() != Answer.Kind.TIMES)
        .toList();
  }

  /** Names the highest of some questions in one run. */
  static Cell highest(List<SweptQuestion> group, int run) {
    List<Rank> ranks = ranks(group, run);
    List<String> names =
        IntStream.range(0, ranks.size())
            .filter(at -> ranks.get(at) != Rank.NONE)
            .mapToObj(at -> group.get(at).shortLabel())
            .toList();
    if (names.isEmpty()) {
      return Cell.of(
          group.stream().allMatch(one -> one.figures().get(run).exact() != null)
              ? "all equal"
              : "");
    }
    return Cell.of(
        ranks.contains(Rank.LEADING)
            ? String.join(" or ", names) + "?"
            : SweptQuestion.listed(names));
  }

  private static List<Rank> ranks(List<SweptQuestion> group, int run) {
    return Rank.of(group.stream().map(question -> question.figures().get(run)).toList());
  }

  DataTable build(double confidence) {
    DataTable.Builder table = new DataTable.Builder().column("variant", Holds.WORDS);
    axes.inputs().forEach(input -> table.column(input, Holds.COUNTS));
    for (SweptQuestion question : questions) {
      table.group(question.label());
      if (question.kind() == null) {
        table
            .column("simulated", Holds.WORDS)
            .column("trials", Holds.COUNTS)
            .column("exact", Holds.WORDS);
      } else {
        table
            .column("simulated", Holds.FIGURES)
            .column(
                hasIntervals() ? Worded.intervalName(confidence) : Worded.marginName(confidence),
                hasIntervals() ? Holds.INTERVALS : Holds.MARGINS)
            .column("exact", Holds.FIGURES)
            .column("", Holds.BARS)
            .column("", Holds.WORDS);
      }
    }
    table.group("");
    rivals.forEach(group -> table.column("highest " + group.get(0).noun(), Holds.WORDS));
    boolean first = true;
    for (List<Integer> block : blocks()) {
      if (!first && !axes.inputs().isEmpty()) {
        table.row();
      }
      block.forEach(run -> table.row(row(run)));
      first = false;
    }
    return table.build();
  }

  private boolean hasIntervals() {
    return questions.size() <= WITH_INTERVALS;
  }

  private List<Cell> row(int run) {
    List<Cell> cells =
        new ArrayList<>(List.of(Cell.of(axes.hasVariants() ? axes.variant(run) : "")));
    axes.inputs().forEach(input -> cells.add(Cell.of(axes.value(run, input))));
    for (SweptQuestion question : questions) {
      Worded figure = question.figures().get(run);
      List<Cell> own =
          new ArrayList<>(
              question.kind() == null
                  ? Verdicts.cells(question.verdicts().get(run))
                  : List.of(
                      figure.simulated(),
                      hasIntervals() ? figure.interval() : figure.margin(),
                      figure.computed(),
                      tallest > 0 ? Cell.of("", figure.value() / tallest) : Cell.EMPTY,
                      mark(question.ranks().get(run))));
      int best = own.get(2).isEmpty() ? 0 : 2;
      boolean leads =
          rivals.stream()
              .anyMatch(
                  group -> {
                    int place =
                        IntStream.range(0, group.size())
                            .filter(at -> group.get(at).label().equals(question.label()))
                            .findFirst()
                            .orElse(-1);
                    return place >= 0 && ranks(group, run).get(place).isPeak();
                  });
      own.set(best, own.get(best).marked(leads).warned(question.warnings().get(run)));
      cells.addAll(own);
    }
    rivals.forEach(group -> cells.add(highest(group, run)));
    return cells;
  }

  /** Beside other questions "highest" would be ambiguous, so the top of a series is its peak. */
  private Cell mark(Rank rank) {
    if (questions.size() == 1) {
      return Cell.of((rank.isPeak() ? "◀ " : "") + rank.words()).marked(rank.isPeak());
    }
    return Cell.of(!rank.isPeak() ? "" : rank == Rank.LEADING ? "◀ peak?" : "◀ peak");
  }

  /** The runs of each long series together, so that its bars draw a curve; the rest by variant. */
  private Collection<List<Integer>> blocks() {
    Map<Integer, Integer> seriesOfRun = new HashMap<>();
    axes.series().stream()
        .filter(series -> series.size() > 2)
        .forEach(series -> series.forEach(run -> seriesOfRun.put(run, series.get(0))));
    Map<String, List<Integer>> blocks = new LinkedHashMap<>();
    for (int run = 0; run < questions.get(0).figures().size(); run++) {
      blocks
          .computeIfAbsent(
              seriesOfRun.getOrDefault(run, -1) + " " + axes.variant(run),
              unused -> new ArrayList<>())
          .add(run);
    }
    for (List<Integer> block : blocks.values()) {
      if (seriesOfRun.containsKey(block.get(0))) {
        block.sort(Comparator.comparingDouble(axes::place));
      }
    }
    return blocks.values();
  }
}
