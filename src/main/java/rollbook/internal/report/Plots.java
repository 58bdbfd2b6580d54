package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.Plot.Point;
import rollbook.internal.report.Plot.Shape;
import rollbook.internal.report.Plot.Trace;

/** Picks the charts that fit some results. */
final class Plots {
  /** More lines than this cannot be told apart. */
  static final int MOST_TRACES = 8;

  /** More named bars than this do not fit a page. */
  static final int MOST_BARS = 30;

  private Plots() {}

  /** The charts that best stand for the results; none if they hold nothing to draw. */
  static List<Plot> chosen(Results results) {
    List<Run> runs = results.runs();
    if (runs.size() != 1) {
      Comparison table = Comparison.of(results);
      List<Plot> figures = SweepPlots.of(table);
      List<Plot> chances = figures.stream().filter(Plot::chance).toList();
      List<Plot> overlays = overlays(table);
      return !chances.isEmpty() ? chances : !overlays.isEmpty() ? overlays : figures;
    }
    Run run = runs.get(0);
    List<Plot> tables = new ArrayList<>(overlay(run).stream().toList());
    boolean overlaid = !tables.isEmpty();
    for (Answer answer : run.answers()) {
      if (answer instanceof Answer.Table table && !(overlaid && TablePlots.isOfNumbers(table))) {
        TablePlots.of(table).ifPresent(tables::add);
      }
    }
    return tables.isEmpty() ? figures(run) : tables;
  }

  /** Every chart of several runs. */
  static List<Plot> all(Comparison table) {
    return Stream.concat(SweepPlots.of(table).stream(), overlays(table).stream()).toList();
  }

  /** A run's distributions of numbers on one pair of axes, if they are of several values. */
  static Optional<Plot> overlay(Run run) {
    List<Map.Entry<String, Answer.Table>> tables = new ArrayList<>();
    for (Answer answer : run.answers()) {
      if (answer instanceof Answer.Table table && TablePlots.isOfNumbers(table)) {
        tables.add(Map.entry(table.label().replaceFirst("^distribution of ", ""), table));
      }
    }
    // One value, whole and under a condition, is clearer as two histograms.
    return tables.stream().map(one -> one.getValue().columns()).distinct().count() < 2
        ? Optional.empty()
        : Optional.of(TablePlots.overlay("distributions compared", tables));
  }

  /** Each distribution across a few runs. */
  private static List<Plot> overlays(Comparison table) {
    List<Run> runs = table.rows().stream().map(Comparison.Row::run).toList();
    List<Plot> plots = new ArrayList<>();
    for (Asked question : runs.size() > MOST_TRACES ? List.<Asked>of() : Asked.across(runs)) {
      List<Map.Entry<String, Answer.Table>> tables = new ArrayList<>();
      question
          .answers(Answer.Table.class)
          .forEach((run, one) -> tables.add(Map.entry(table.name(runs.get(run)), one)));
      tables.removeIf(one -> !TablePlots.isOfNumbers(one.getValue()));
      if (!tables.isEmpty()) {
        plots.add(TablePlots.overlay(question.label(), tables));
      }
    }
    return plots;
  }

  /** A bar for each of a run's chances, and apart from those, one for each other number. */
  static List<Plot> figures(Run run) {
    List<Point> chances = new ArrayList<>();
    List<Point> numbers = new ArrayList<>();
    for (Answer answer : run.answers()) {
      if (answer instanceof Answer.Comparison comparison) {
        AnswerText.sides(comparison).forEach(side -> chances.add(Point.of(0, side.label(), side)));
      } else if (answer instanceof Answer.Figure figure) {
        (figure.kind() == Answer.Kind.CHANCE ? chances : numbers)
            .add(Point.of(0, figure.label(), figure));
      }
    }
    return Stream.of(
            bars("chances", "question", "chance", true, chances),
            bars("figures", "question", "value", false, numbers))
        .flatMap(Optional::stream)
        .toList();
  }

  static Optional<Plot> bars(
      String title, String across, String up, boolean chance, List<Point> points) {
    List<Point> known = points.stream().filter(point -> !Double.isNaN(point.value())).toList();
    if (known.isEmpty()) {
      return Optional.empty();
    }
    List<Point> shown = known.subList(0, Math.min(known.size(), MOST_BARS));
    List<String> notes =
        shown.size() == known.size()
            ? List.of()
            : List.of("The first " + MOST_BARS + " of " + Figures.count(known.size()) + " bars.");
    return Optional.of(
        new Plot(Shape.BARS, title, notes, across, up, chance, List.of(new Trace("", shown))));
  }

  /** Lines; of too many, an even choice. */
  static Plot lines(String title, String across, String up, boolean chance, List<Trace> traces) {
    if (traces.size() <= MOST_TRACES) {
      return new Plot(Shape.LINES, title, List.of(), across, up, chance, traces);
    }
    List<Trace> some =
        IntStream.range(0, MOST_TRACES)
            .mapToObj(at -> traces.get(at * (traces.size() - 1) / (MOST_TRACES - 1)))
            .toList();
    return lines(title, across, up, chance, some)
        .noting(MOST_TRACES + " of the " + Figures.count(traces.size()) + " lines are drawn.");
  }
}
