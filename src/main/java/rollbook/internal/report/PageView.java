package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Snapshot;

/**
 * Results laid out for a live page: the tables and sentences of the other reports, and charts as
 * data. The page formats no figure itself.
 *
 * @param notes what must be read with all the figures
 * @param frames the run as its trials added up; none unless it kept snapshots
 */
public record PageView(
    String title, String conditions, List<String> notes, List<Part> parts, List<Frame> frames) {
  private static final int MOST_MOVING_CHARTS = 2;
  private static final int MOST_SWEEP_CHARTS = 12;

  /**
   * Some answers.
   *
   * @param title empty for single figures, which name themselves
   */
  public record Part(
      String title, List<PageChart> charts, List<Table> tables, List<String> lines) {}

  /** Rows of text. */
  public record Table(List<Column> columns, List<List<String>> rows) {}

  /** A column, and the heading that it shares with its neighbours. */
  public record Column(String group, String heading, boolean numbers) {}

  /** The charts as they stood after some trials. */
  public record Frame(String caption, List<PageChart> charts) {}

  public static PageView of(Results results) {
    Sheet sheet = Sheet.of(results);
    List<Run> runs = results.runs();
    List<Part> parts = new ArrayList<>();
    List<Frame> frames = List.of();
    if (runs.size() == 1) {
      Run run = runs.get(0);
      for (Sheet.Part part : sheet.parts()) {
        parts.add(part(part, charts(part, run)));
      }
      List<Answer.Table> tables =
          run.answers().stream()
              .filter(TableText::isOfNumbers)
              .map(Answer.Table.class::cast)
              .toList();
      if (tables.size() > 1 && tables.size() <= Plots.MOST_TRACES) {
        PageChart overlay = PageChart.overlay(tables, run.confidence());
        parts.add(new Part(overlay.title(), List.of(overlay), List.of(), List.of()));
      }
      frames = frames(run);
    } else if (!runs.isEmpty()) {
      List<Plot> plots = Charts.atMost(MOST_SWEEP_CHARTS, SweepPlots.of(Comparison.of(results)));
      for (Plot plot : plots) {
        parts.add(new Part(plot.title(), List.of(PageChart.of(plot)), List.of(), List.of()));
      }
      sheet.parts().forEach(part -> parts.add(part(part, List.of())));
    }
    return new PageView(sheet.title(), sheet.conditions(), sheet.notes(), parts, frames);
  }

  private static List<PageChart> charts(Sheet.Part part, Run run) {
    if (part.answer() instanceof Answer.Table table) {
      return PageChart.of(table, run.confidence()).stream().toList();
    }
    List<Answer> drawn = List.of();
    if (part.answer() instanceof Answer.Comparison comparison) {
      drawn = List.copyOf(AnswerText.sides(comparison));
    } else if (part.answer() == null && !part.tables().isEmpty()) {
      drawn = run.answers();
    }
    List<PageChart.Point> points = new ArrayList<>();
    for (Answer answer : drawn) {
      if (answer instanceof Answer.Figure one
          && one.kind() == Answer.Kind.CHANCE
          && (one.exact() != null || one.simulated() != null)) {
        points.add(PageChart.Point.of(0, one.label(), one.kind(), one.exact(), one.simulated()));
      }
    }
    List<PageChart.View> views =
        List.of(new PageChart.View("", List.of(new PageChart.Trace("", points))));
    return points.isEmpty()
        ? List.of()
        : List.of(new PageChart("chances", "bars", "question", true, true, List.of(), views));
  }

  private static Part part(Sheet.Part part, List<PageChart> charts) {
    List<Table> tables = new ArrayList<>();
    for (Sheet.Table drawn : part.tables()) {
      Sheet.Table table = drawn.withoutBars();
      List<Column> columns = new ArrayList<>();
      for (int at = 0; at < table.columns().size(); at++) {
        String group = table.columns().get(at).group().strip();
        columns.add(new Column(group, table.heading(at), table.isOfNumbers(at)));
      }
      tables.add(new Table(columns, table.rows()));
    }
    return new Part(part.title(), charts, tables, part.lines());
  }

  private static List<Frame> frames(Run run) {
    List<Snapshot> snapshots = run.sampling() == null ? List.of() : run.sampling().convergence();
    List<Plot> settling = snapshots.isEmpty() ? List.of() : ConvergencePlots.of(run);
    List<Frame> frames = new ArrayList<>();
    for (Snapshot snapshot : snapshots) {
      List<PageChart> charts = new ArrayList<>();
      for (int at = 0; at < run.answers().size() && charts.size() < MOST_MOVING_CHARTS; at++) {
        if (run.answers().get(at) instanceof Answer.Table table
            && snapshot.answers().get(at) instanceof Answer.Table earlier
            && keptRows(snapshots.get(snapshots.size() - 1).answers().get(at))) {
          PageChart.asOf(table, earlier, run.confidence())
              .map(PageView::plain)
              .ifPresent(charts::add);
        }
      }
      if (charts.isEmpty()) {
        settling.forEach(plot -> charts.add(upTo(plot, snapshot.trials())));
      }
      if (!charts.isEmpty()) {
        frames.add(new Frame("After " + Figures.count(snapshot.trials(), "trial"), charts));
      }
    }
    return frames;
  }

  /** A snapshot has no rows for a table that is very long. */
  private static boolean keptRows(Answer answer) {
    return answer instanceof Answer.Table table && !table.rows().isEmpty();
  }

  /** The chart in its first view alone. */
  private static PageChart plain(PageChart chart) {
    return new PageChart(
        chart.title(),
        chart.shape(),
        chart.across(),
        chart.binned(),
        chart.chance(),
        chart.notes(),
        chart.views().subList(0, 1));
  }

  /** The whole exact line of a convergence plot, and the estimate only as far as it has come. */
  private static PageChart upTo(Plot plot, long trials) {
    List<Plot.Point> points = new ArrayList<>();
    for (Plot.Point point : plot.traces().get(0).points()) {
      String name = Figures.count((long) point.x(), "trial");
      boolean reached = point.x() <= trials;
      points.add(
          new Plot.Point(
              point.x(),
              name,
              point.exact(),
              reached ? point.simulated() : Double.NaN,
              reached ? point.low() : Double.NaN,
              reached ? point.high() : Double.NaN,
              point.trials(),
              reached || !Double.isNaN(point.exact()) ? point.text() : "",
              false));
    }
    List<Plot.Trace> traces = List.of(new Plot.Trace("", points));
    return PageChart.of(
        new Plot(
            plot.shape(),
            plot.title(),
            plot.notes(),
            plot.across(),
            plot.up(),
            plot.chance(),
            traces));
  }
}
