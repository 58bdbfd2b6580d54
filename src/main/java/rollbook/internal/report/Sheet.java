package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.Grid.Align;
import rollbook.internal.report.text.Ink;

/**
 * Results as headed tables and sentences, for Markdown and HTML to set. The tables have the rows
 * and figures of the text report.
 *
 * @param conditions the inputs that all runs share, and how they were run
 * @param notes what must be read with all the figures
 */
record Sheet(String title, String conditions, List<Part> parts, List<String> notes) {
  private static final int MOST_SPEAKING_RUNS = 6;

  /**
   * Some answers.
   *
   * @param title empty for single figures, which name themselves
   * @param answer what the part is about, if that is one answer
   */
  record Part(String title, List<Table> tables, List<String> lines, @Nullable Answer answer) {}

  /** A table without empty rows or columns. */
  record Table(List<Grid.Column> columns, List<List<String>> rows) {
    static Table of(Grid grid) {
      List<List<String>> rows =
          grid.rows().stream().filter(row -> row.stream().anyMatch(c -> !c.isEmpty())).toList();
      return new Table(grid.columns(), rows)
          .keeping(at -> rows.stream().anyMatch(row -> !row.get(at).isEmpty()));
    }

    Table withoutBars() {
      return keeping(at -> columns.get(at).align() != Align.BAR);
    }

    private Table keeping(IntPredicate wanted) {
      List<Integer> kept = IntStream.range(0, columns.size()).filter(wanted).boxed().toList();
      return new Table(
          kept.stream().map(columns::get).toList(),
          rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
    }

    boolean isOfNumbers(int column) {
      return columns.get(column).align() != Align.LEFT && columns.get(column).align() != Align.BAR;
    }

    String heading(int column) {
      Grid.Column one = columns.get(column);
      return one.align() == Align.STROKE ? "fraction" : one.heading();
    }
  }

  static Sheet of(Results results) {
    List<Run> runs = results.runs();
    if (runs.isEmpty()) {
      return new Sheet(results.game(), "stopped before the first run", List.of(), List.of());
    }
    double confidence = runs.get(0).confidence();
    List<String> notes = new ArrayList<>();
    if (runs.stream().anyMatch(run -> run.sampling() != null && run.sampling().partial())) {
      notes.add("The simulation was stopped early, so these figures are partial.");
    }
    notes.addAll(TextReport.notes(results));
    TextReport.approximation(results).ifPresent(notes::add);
    List<Part> parts =
        runs.size() == 1 ? parts(runs.get(0), confidence) : parts(results, confidence);
    parts.removeIf(
        part -> part.title().isEmpty() && part.tables().isEmpty() && part.lines().isEmpty());
    return new Sheet(results.game(), TextReport.conditions(results), parts, notes);
  }

  private static List<Part> parts(Results results, double confidence) {
    Comparison table = Comparison.of(results);
    ComparisonText text = new ComparisonText(table, confidence, Ink.PLAIN);
    List<String> lines = new ArrayList<>(text.remarks());
    if (results.runs().size() <= MOST_SPEAKING_RUNS && !table.hasVariants()) {
      results.runs().forEach(run -> lines.addAll(run.said()));
    }
    if (!table.omitted().isEmpty()) {
      lines.add(
          "Shown only for a single run, or in JSON: " + String.join("; ", table.omitted()) + ".");
    }
    return new ArrayList<>(List.of(part("", lines, null, text.grid())));
  }

  private static List<Part> parts(Run run, double confidence) {
    List<Part> parts = new ArrayList<>();
    List<Answer.Figure> figures = new ArrayList<>();
    List<Part> titled = new ArrayList<>();
    for (Answer answer : run.answers()) {
      if (answer instanceof Answer.Figure figure) {
        figures.add(figure);
      } else {
        titled.add(part(answer, confidence));
      }
    }
    parts.add(part("", run.said(), null));
    parts.add(part("", caveats(figures), null, grid(figures, confidence)));
    parts.addAll(titled);
    return parts;
  }

  private static Part part(Answer answer, double confidence) {
    AnswerText text = new AnswerText(confidence, Ink.PLAIN);
    String title = answer.label();
    if (answer instanceof Answer.Table table) {
      return part(table, confidence);
    } else if (answer instanceof Answer.Comparison comparison) {
      return part(
          title, text.verdicts(comparison), answer, grid(AnswerText.sides(comparison), confidence));
    } else if (answer instanceof Answer.Ways ways) {
      return part(title, List.of(AnswerText.total(ways)), answer, AnswerText.grid(ways));
    } else if (answer instanceof Answer.Samples samples) {
      if (samples.columns().size() > 1 && !samples.samples().isEmpty()) {
        return part(title, List.of(), answer, AnswerText.grid(samples));
      }
      String list = samples.samples().stream().map(Outcome::text).collect(Collectors.joining(", "));
      return part(
          title, List.of(list.isEmpty() ? "There is no simulated trial to show." : list), answer);
    }
    return part(title, List.of("Not answered: " + ((Answer.Unanswered) answer).reason()), answer);
  }

  private static Part part(Answer.Table table, double confidence) {
    if (table.rows().isEmpty()) {
      return part(table.label(), List.of("No simulated trial met the condition."), table);
    }
    List<Answer.Figure> summaries = new ArrayList<>();
    TextReport.addSummary(summaries, table.mean(), "mean");
    TextReport.addSummary(summaries, table.deviation(), "standard deviation");
    List<String> lines = new ArrayList<>();
    Grid rows = new TableText(confidence, Ink.PLAIN).grid(table, lines::add);
    lines.addAll(caveats(summaries));
    return part(table.label(), lines, table, rows, grid(summaries, confidence));
  }

  private static Part part(
      String title, List<String> lines, @Nullable Answer answer, Grid... grids) {
    List<Table> tables =
        Stream.of(grids).map(Table::of).filter(table -> !table.rows().isEmpty()).toList();
    return new Part(title, tables, lines, answer);
  }

  private static Grid grid(List<Answer.Figure> figures, double confidence) {
    Grid grid =
        new Grid()
            .column("", Align.LEFT)
            .column("simulated", Align.POINT)
            .column(Figures.share(confidence) + " interval", Align.INTERVAL)
            .column("exact", Align.POINT)
            .column("", Align.STROKE);
    for (Answer.Figure figure : figures) {
      Estimate seen = figure.simulated();
      Exact exact = figure.exact();
      if (seen != null || exact != null) {
        grid.row(
            figure.label(),
            seen == null ? "" : Figures.simulated(figure.kind(), seen),
            seen == null ? "" : Figures.interval(figure.kind(), seen),
            exact == null ? "" : Figures.exact(figure.kind(), exact),
            exact == null ? "" : Figures.shortFraction(exact).orElse(""));
      }
    }
    return grid;
  }

  private static List<String> caveats(List<Answer.Figure> figures) {
    return figures.stream()
        .filter(figure -> figure.caveat() != null)
        .map(figure -> figure.label() + ": " + figure.caveat())
        .toList();
  }
}
