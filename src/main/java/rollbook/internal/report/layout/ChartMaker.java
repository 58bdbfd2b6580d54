package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Inputs;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;
import rollbook.internal.report.model.Chart.Shape;
import rollbook.internal.report.model.Chart.Trace;

/**
 * Makes charts of some runs' figures, each with the small print that says where those came from.
 */
final class ChartMaker {
  /** Beyond this, an axis cannot tell one whole number from the next. */
  static final double LARGEST = 1e14;

  private final Results results;
  private final List<Run.Sampling> samplings;
  private final double confidence;

  /** There must be a run. */
  ChartMaker(Results results) {
    this.results = results;
    this.samplings =
        results.runs().stream().flatMap(run -> Stream.ofNullable(run.sampling())).toList();
    this.confidence = results.runs().get(0).confidence();
  }

  double confidence() {
    return confidence;
  }

  Chart chart(
      Shape shape, String title, String across, String up, boolean chance, List<Trace> traces) {
    Chart.Key key = new Chart.Key("simulated", Worded.intervalName(confidence), "exact");
    Chart chart =
        new Chart(shape, title, across, Chart.Scale.of(up, chance, traces), traces, key, List.of());
    return chart.noting(caption(chart));
  }

  /** A bar for each figure that is known; of too many, the first. */
  Optional<Chart> bars(String title, String across, String up, boolean chance, List<Point> points) {
    List<Point> known = points.stream().filter(point -> !Double.isNaN(point.value())).toList();
    if (known.isEmpty()) {
      return Optional.empty();
    }
    List<Point> shown = known.subList(0, Math.min(known.size(), Chart.MOST_BARS));
    Chart chart = chart(Shape.BARS, title, across, up, chance, List.of(new Trace("", shown)));
    // A lone chance has nothing to stand beside but certainty.
    boolean lone = chance && known.size() == 1 && chart.scale().most() > 0.02;
    return Optional.of(
        (lone ? chart.on(new Chart.Scale(up, true, 0, 1)) : chart)
            .noting(
                shown.size() == known.size()
                    ? List.of()
                    : List.of(
                        "The first "
                            + Chart.MOST_BARS
                            + " of "
                            + Figures.count(known.size())
                            + " bars.")));
  }

  /** Lines; of too many, an even choice. */
  Chart lines(String title, String across, String up, boolean chance, List<Trace> traces) {
    int most = Chart.MOST_TRACES;
    if (traces.size() <= most) {
      return chart(Shape.LINES, title, across, up, chance, traces);
    }
    List<Trace> some =
        IntStream.range(0, most)
            .mapToObj(at -> traces.get(at * (traces.size() - 1) / (most - 1)))
            .toList();
    return lines(title, across, up, chance, some)
        .noting(List.of(most + " of the " + Figures.count(traces.size()) + " lines are drawn."));
  }

  /** The chart, with warnings in its small print. */
  static Chart warned(Chart chart, Stream<String> warnings) {
    return chart.noting(
        warnings
            .map(warning -> new Block.Paragraph(warning, Block.Tone.WARNING).signed())
            .toList());
  }

  private List<String> caption(Chart chart) {
    List<String> sentences = new ArrayList<>();
    if (!results.sharedInputs().isEmpty()) {
      sentences.add("With " + Inputs.text(results.sharedInputs()) + ".");
    }
    sentences.add(key(chart));
    if (chart.hasSimulated()
        && !samplings.isEmpty()
        && !(chart.shape() == Shape.GRID && chart.hasExact())) {
      sentences.add(trials(chart));
      if (samplings.stream().anyMatch(Run.Sampling::partial)) {
        sentences.add("The simulation was stopped early.");
      }
      if (samplings.size() > 1 && chart.shape() == Shape.LINES) {
        sentences.add("The runs share that seed, so their errors may lean the same way.");
      }
    }
    sentences.removeIf(String::isEmpty);
    return sentences;
  }

  private String trials(Chart chart) {
    long[] counts = chart.points().mapToLong(Point::trials).filter(n -> n > 0).sorted().toArray();
    long most = counts.length == 0 ? 0 : counts[counts.length - 1];
    boolean spread = most > 0 && counts[0] < most && chart.shape() != Shape.CONVERGENCE;
    return "From "
        + (spread ? Figures.count(counts[0]) + " to " : "")
        + Figures.count(most, "trial")
        + (chart.shape() == Shape.LINES || spread ? " each" : "")
        + ", seed "
        + samplings.get(0).seed()
        + ".";
  }

  private static String key(Chart chart) {
    if (!chart.hasSimulated()) {
      return "The figures are exact.";
    }
    String exact =
        chart.points().anyMatch(point -> Double.isNaN(point.exact()))
            ? "exact where that is known. "
            : "exact. ";
    String intervals = chart.key().interval() + "s.";
    String sentences =
        switch (chart.shape()) {
          case GRID -> chart.hasExact() ? "The chances are exact." : "The chances are simulated.";
          case BARS -> chart.hasExact() ? "The figures beside the bars are " + exact : "";
          case LINES ->
              (chart.hasExact() ? "Lines are " + exact : "")
                  + (chart.isRoomy()
                      ? "Dots are simulated, with their "
                      : "Bands are the simulation's ")
                  + intervals;
          case HISTOGRAM, CONVERGENCE -> "";
        };
    return sentences.strip();
  }
}
