package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;

/**
 * One table across all the runs of some results: a row a run, in their order, and a column for each
 * question that has one number or a verdict. Every format prints this model.
 *
 * @param inputs those whose values differ between runs
 * @param fixed the other inputs, with their values
 * @param hasVariants whether any run is of a variant
 * @param swept the input along which the series run; null when no input varies on its own
 * @param series each set of two or more rows that differ only in the swept input
 * @param omitted the labels of the answers that fit in no cell, such as joint tables
 */
public record Comparison(
    List<String> inputs,
    Map<String, Long> fixed,
    boolean hasVariants,
    @Nullable String swept,
    List<Column> columns,
    List<Row> rows,
    List<Series> series,
    List<String> omitted) {

  /**
   * One question, across the runs.
   *
   * @param kind null for a column of verdicts
   */
  public record Column(String label, Answer.@Nullable Kind kind) {}

  /** One run, with a cell for each column. */
  public record Row(Run run, List<Cell> cells) {
    public String variant() {
      return run.variantName();
    }

    /** An input's value as text; empty when this run's variant has no such input. */
    public String input(String name) {
      return Objects.toString(run.inputs().get(name), "");
    }
  }

  /** A figure or a verdict; neither, where the run has no answer to the column's question. */
  public record Cell(
      Answer.@Nullable Figure figure, Answer.@Nullable Comparison verdict, Mark mark) {
    static final Cell EMPTY = new Cell(null, null, Mark.NONE);
  }

  /** How a figure stands within its series. A series that is level has no marks. */
  public enum Mark {
    NONE(""),
    /** Above all the others, exactly or with its interval clear of theirs. */
    HIGHEST("highest"),
    /** Exactly equal to another, and above the rest. */
    TIED("tied for highest"),
    /** The highest figure, but some other is too close to tell from it. */
    LEADING("highest, but within noise"),
    /** Too close to the leading figure to be ruled out. */
    CLOSE("too close to tell");

    private final String words;

    Mark(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }

    /** Whether no figure of the series is higher. */
    public boolean isPeak() {
      return this != NONE && this != CLOSE;
    }
  }

  /**
   * Rows that differ only in the swept input.
   *
   * @param name what they share, such as "forgiving, health = 2"; empty for the only series
   * @param rows indexes into the table's rows, by rising value of the swept input; of two runs with
   *     the same inputs, only the later
   */
  public record Series(String name, List<Integer> rows) {}

  public static Comparison of(Results results) {
    List<Run> runs = results.runs();
    Layout layout = new Layout(runs);
    QuestionColumns questions = QuestionColumns.of(runs);
    List<List<Cell>> cells = questions.cells();
    List<Series> series = layout.series();
    for (int column = 0; column < cells.size(); column++) {
      for (Series one : series) {
        Peaks.mark(cells.get(column), one.rows());
      }
    }
    List<Row> rows = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      List<Cell> row = new ArrayList<>();
      for (List<Cell> column : cells) {
        row.add(column.get(at));
      }
      rows.add(new Row(runs.get(at), row));
    }
    return new Comparison(
        layout.varying(),
        layout.fixed(),
        layout.hasVariants(),
        layout.swept(),
        questions.columns(),
        rows,
        series,
        questions.omitted());
  }

  /** What sets a run apart from the others, such as "forgiving, dice = 6, health = 2". */
  public String name(Run run) {
    return Layout.name(run, hasVariants, inputs);
  }

  /**
   * Says where a column peaks within a series, such as "highest at dice = 10"; empty if it is
   * level.
   */
  public Optional<String> peak(int column, Series of) {
    String along = Objects.requireNonNull(swept);
    List<String> top = new ArrayList<>();
    List<String> close = new ArrayList<>();
    for (int at : of.rows()) {
      Mark mark = rows.get(at).cells().get(column).mark();
      if (mark != Mark.NONE) {
        (mark.isPeak() ? top : close).add(rows.get(at).input(along));
      }
    }
    if (top.isEmpty()) {
      return Optional.empty();
    }
    String doubt = close.isEmpty() ? "" : ", but too close to tell from " + listed(close);
    return Optional.of("highest at " + along + " = " + listed(top) + doubt);
  }

  private static String listed(List<String> values) {
    int last = values.size() - 1;
    if (last > 6) {
      return String.join(", ", values.subList(0, 5)) + " and " + (last - 4) + " more";
    }
    return last == 0
        ? values.get(0)
        : String.join(", ", values.subList(0, last)) + " and " + values.get(last);
  }
}
