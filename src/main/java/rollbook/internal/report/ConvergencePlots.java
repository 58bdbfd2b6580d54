package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Run;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.report.Plot.Point;

/** How a run's estimates settled as its trials went on. */
final class ConvergencePlots {
  private static final int MOST = 2;

  /** Before this many trials, an estimate swings too widely to leave room for the rest. */
  private static final int FIRST_TRIALS = 10;

  private ConvergencePlots() {}

  /** A chart for each of the first chances and means; none unless the run kept snapshots. */
  static List<Plot> of(Run run) {
    Run.Sampling sampling = run.sampling();
    List<Plot> plots = new ArrayList<>();
    for (int at = 0; sampling != null && at < run.answers().size(); at++) {
      for (Function<Answer, Optional<Answer.Figure>> reading : readings(run.answers().get(at))) {
        plot(run.answers().get(at), at, sampling, reading).ifPresent(plots::add);
      }
    }
    return plots.stream().sorted(Comparator.comparing(plot -> !plot.chance())).limit(MOST).toList();
  }

  private static List<Function<Answer, Optional<Answer.Figure>>> readings(Answer last) {
    if (last instanceof Answer.Table table && table.mean() == null && !table.rows().isEmpty()) {
      Outcome likeliest =
          Collections.max(table.rows(), Comparator.comparingDouble(Bins::share)).outcome();
      return List.of(answer -> chanceOf(likeliest, answer));
    }
    return List.of(ConvergencePlots::figure);
  }

  private static Optional<Answer.Figure> figure(Answer answer) {
    if (answer instanceof Answer.Table table) {
      String label = QuestionColumns.meanLabel(table.label());
      return Optional.ofNullable(table.mean())
          .map(mean -> new Answer.Figure(mean.kind(), label, mean.exact(), mean.simulated(), null));
    }
    return answer instanceof Answer.Figure figure
            && (figure.kind() == Answer.Kind.CHANCE || figure.kind() == Answer.Kind.MEAN)
        ? Optional.of(figure)
        : Optional.empty();
  }

  private static Optional<Answer.Figure> chanceOf(Outcome outcome, Answer answer) {
    String label = QuestionColumns.chanceLabel(answer.label(), outcome.text());
    return (answer instanceof Answer.Table table ? table.rows() : List.<Answer.Row>of())
        .stream()
            .filter(row -> row.outcome().equals(outcome))
            .findFirst()
            .map(r -> new Answer.Figure(Answer.Kind.CHANCE, label, r.exact(), r.simulated(), null));
  }

  private static Optional<Plot> plot(
      Answer answer,
      int place,
      Run.Sampling sampling,
      Function<Answer, Optional<Answer.Figure>> reading) {
    Answer.Figure last = reading.apply(answer).orElse(null);
    if (last == null) {
      return Optional.empty();
    }
    NavigableMap<Long, Estimate> along = new TreeMap<>();
    for (Snapshot snapshot : sampling.convergence()) {
      if (place < snapshot.answers().size()) {
        reading
            .apply(snapshot.answers().get(place))
            .map(Answer.Figure::simulated)
            .ifPresent(seen -> along.put(snapshot.trials(), seen));
      }
    }
    Optional.ofNullable(last.simulated()).ifPresent(seen -> along.put(sampling.trials(), seen));
    List<Point> points = new ArrayList<>();
    along
        .tailMap(sampling.trials() >= 10 * FIRST_TRIALS ? FIRST_TRIALS : 1L, true)
        .forEach(
            (trials, seen) -> points.add(Point.of(trials, "", last.kind(), last.exact(), seen)));
    points.removeIf(point -> Double.isNaN(point.low() + point.high() + point.simulated()));
    boolean chance = last.kind() == Answer.Kind.CHANCE;
    return points.size() < 2
        ? Optional.empty()
        : Optional.of(
            new Plot(
                Plot.Shape.CONVERGENCE,
                last.label() + ", as the trials add up",
                List.of(),
                "trials so far (logarithmic scale)",
                last.label(),
                chance,
                List.of(new Plot.Trace("", points))));
  }
}
