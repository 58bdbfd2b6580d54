package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.report.export.PageJson;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;

/**
 * How a run's estimates settled as its trials went on. It has nothing unless the run kept
 * snapshots.
 */
public final class Convergence {
  private static final int MOST_CHARTS = 2;

  /** Before this many trials, an estimate swings too widely to leave room for the rest. */
  private static final int FIRST_TRIALS = 10;

  /**
   * How far a moving chart's scale reaches past the last frame's tallest bar, for the early swings.
   */
  private static final double HEADROOM = 1.7;

  private final Run run;
  private final ChartMaker maker;
  private final List<Snapshot> snapshots;

  /** Of the first run, which there must be. */
  public Convergence(Results results) {
    this.run = results.runs().get(0);
    this.maker = new ChartMaker(results.withRuns(List.of(run)));
    this.snapshots = run.sampling() == null ? List.of() : run.sampling().convergence();
  }

  /** A chart for each of the first chances and means. */
  public List<Chart> charts() {
    return IntStream.range(0, snapshots.isEmpty() ? 0 : run.answers().size())
        .mapToObj(this::chart)
        .flatMap(Optional::stream)
        .sorted(Comparator.comparing(chart -> !chart.scale().chance()))
        .limit(MOST_CHARTS)
        .toList();
  }

  /**
   * The first distributions after each snapshot's trials or, with none, the estimates as far as
   * they have come.
   */
  public List<PageJson.Frame> frames() {
    List<Chart> settling = charts();
    List<PageJson.Frame> frames = new ArrayList<>();
    for (Snapshot snapshot : snapshots) {
      List<Chart> charts = new ArrayList<>();
      for (int at = 0; at < run.answers().size() && charts.size() < MOST_CHARTS; at++) {
        // A snapshot has no rows for a table that is very long.
        if (run.answers().get(at) instanceof Answer.Table table
            && snapshot.answers().get(at) instanceof Answer.Table earlier
            && snapshots.get(snapshots.size() - 1).answers().get(at) instanceof Answer.Table last
            && !last.rows().isEmpty()) {
          asOf(table, earlier).ifPresent(charts::add);
        }
      }
      if (charts.isEmpty()) {
        settling.forEach(chart -> charts.add(upTo(chart, snapshot.trials())));
      }
      if (!charts.isEmpty()) {
        frames.add(
            new PageJson.Frame("After " + Figures.count(snapshot.trials(), "trial"), charts));
      }
    }
    return frames;
  }

  /** A table's chart, with the simulated side of an earlier state of it. */
  private Optional<Chart> asOf(Answer.Table table, Answer.Table earlier) {
    List<Answer.Row> rows = new ArrayList<>();
    Shares then = new Shares(earlier, run.confidence());
    List<Worded> seen =
        then.of(
            table.rows().stream().map(row -> then.between(row.outcome(), row.outcome())).toList(),
            View.EXACTLY);
    for (int at = 0; at < seen.size(); at++) {
      rows.add(
          new Answer.Row(
              table.rows().get(at).outcome(), table.rows().get(at).exact(), seen.get(at).seen()));
    }
    double most =
        Math.min(1, HEADROOM * table.rows().stream().mapToDouble(Shares::weight).max().orElse(1));
    return new DistributionCharts(maker, View.EXACTLY)
        .of(new Answer.Table(table.label(), table.columns(), rows, null, null))
        .map(
            chart ->
                chart.on(
                    new Chart.Scale(
                        chart.scale().name(),
                        true,
                        0,
                        Math.max(
                            most,
                            HEADROOM
                                * chart
                                    .points()
                                    .mapToDouble(Point::exact)
                                    .filter(Double::isFinite)
                                    .max()
                                    .orElse(0)))));
  }

  /** The whole exact line of a chart, and the estimate only as far as it has come. */
  private static Chart upTo(Chart chart, long trials) {
    List<Point> points =
        chart
            .points()
            .map(
                point ->
                    point.x() <= trials
                        ? point
                        : Point.exactly(point.x(), point.name(), point.exact(), ""))
            .toList();
    return new Chart(
        chart.shape(),
        chart.title(),
        chart.across(),
        chart.scale(),
        List.of(new Chart.Trace("", points)),
        chart.key(),
        List.of());
  }

  private Optional<Chart> chart(int place) {
    Answer answer = run.answers().get(place);
    Function<Answer, Optional<Answer.Figure>> reading = reading(answer);
    Answer.Figure last = reading.apply(answer).orElse(null);
    if (last == null) {
      return Optional.empty();
    }
    long trials = Objects.requireNonNull(run.sampling()).trials();
    NavigableMap<Long, Estimate> along = new TreeMap<>();
    for (Snapshot snapshot : snapshots) {
      if (place < snapshot.answers().size()) {
        reading
            .apply(snapshot.answers().get(place))
            .map(Answer.Figure::simulated)
            .ifPresent(seen -> along.put(snapshot.trials(), seen));
      }
    }
    Optional.ofNullable(last.simulated()).ifPresent(seen -> along.put(trials, seen));
    List<Point> points = new ArrayList<>();
    along
        .tailMap(trials >= 10 * FIRST_TRIALS ? FIRST_TRIALS : 1L, true)
        .forEach(
            (count, seen) ->
                points.add(
                    Worded.alone(new Answer.Figure(last.kind(), "", last.exact(), seen, null))
                        .at(count, Figures.count(count, "trial"))));
    points.removeIf(point -> Double.isNaN(point.low() + point.high() + point.simulated()));
    return points.size() < 2
        ? Optional.empty()
        : Optional.of(
            maker.chart(
                Chart.Shape.CONVERGENCE,
                last.label() + ", as the trials add up",
                "trials so far (logarithmic scale)",
                last.label(),
                last.kind() == Answer.Kind.CHANCE,
                List.of(new Chart.Trace("", points))));
  }

  /**
   * Finds the figure to follow in any state of an answer: its chance or mean, or its likeliest row.
   */
  private static Function<Answer, Optional<Answer.Figure>> reading(Answer last) {
    if (!(last instanceof Answer.Table table)) {
      return answer ->
          answer instanceof Answer.Figure figure
                  && (figure.kind() == Answer.Kind.CHANCE || figure.kind() == Answer.Kind.MEAN)
              ? Optional.of(figure)
              : Optional.empty();
    }
    Optional<Outcome> likeliest =
        table.rows().stream()
            .max(Comparator.comparingDouble(Shares::weight))
            .map(Answer.Row::outcome);
    return answer -> {
      if (!(answer instanceof Answer.Table state)) {
        return Optional.empty();
      }
      if (table.mean() != null) {
        return Optional.ofNullable(state.mean())
            .map(mean -> Asked.named(Asked.meanLabel(table.label()), mean));
      }
      return state.rows().stream()
          .filter(row -> likeliest.equals(Optional.of(row.outcome())))
          .findFirst()
          .map(
              row ->
                  new Answer.Figure(
                      Answer.Kind.CHANCE,
                      Asked.chanceLabel(table.label(), row.outcome().text()),
                      row.exact(),
                      row.simulated(),
                      null));
    };
  }
}
