package rollbook.internal.report.layout;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.model.Chart;
import rollbook.internal.source.InputValue;

/** Works out, from the runs alone, which inputs vary and along which of them they were swept. */
final class SweepAxes {
  private final List<Run> runs;
  private final List<String> inputs;
  private final boolean hasVariants;
  private String swept = "";
  private List<List<Integer>> series = List.of();

  SweepAxes(Results results) {
    this.runs = results.runs();
    this.hasVariants = runs.stream().anyMatch(run -> run.variant() != null);
    // An input that some games lack does not vary for that alone.
    this.inputs =
        runs.stream()
            .flatMap(run -> run.inputs().keySet().stream())
            .distinct()
            .filter(
                name ->
                    runs.stream()
                            .map(run -> text(run, name))
                            .filter(text -> !text.isEmpty())
                            .distinct()
                            .count()
                        > 1)
            .toList();
    int longest = 1;
    for (String name : runs.stream().anyMatch(Run::isCase) ? List.<String>of() : inputs) {
      List<List<Integer>> along = seriesAlong(name);
      int length = along.stream().mapToInt(List::size).max().orElse(0);
      if (length > longest) {
        longest = length;
        swept = name;
        series = along;
      }
    }
  }

  private List<List<Integer>> seriesAlong(String input) {
    Map<String, TreeMap<InputValue, Integer>> found = new LinkedHashMap<>();
    for (int at = 0; at < runs.size(); at++) {
      InputValue value = runs.get(at).inputs().get(input);
      // Dice have no place on an axis.
      if (value != null && value.number() != null) {
        found.computeIfAbsent(nameWithout(at, input), unused -> new TreeMap<>()).put(value, at);
      }
    }
    return found.values().stream()
        .filter(one -> one.size() > 1)
        .map(one -> List.copyOf(one.values()))
        .toList();
  }

  /** Those whose values differ between runs. */
  List<String> inputs() {
    return inputs;
  }

  boolean hasVariants() {
    return hasVariants;
  }

  /**
   * The input that gives the longest series, the first of them on a tie; empty if there is no
   * series.
   */
  String swept() {
    return swept;
  }

  /**
   * Each set of two or more runs that differ only in the swept input, by its rising value; of two
   * runs with the same inputs, only the later.
   */
  List<List<Integer>> series() {
    return series;
  }

  /** What a series' runs share, such as "forgiving, health = 2"; empty for the only series. */
  String name(List<Integer> of) {
    return nameWithout(of.get(0), swept);
  }

  /** What sets a run apart from the others, such as "forgiving, dice = 6, health = 2". */
  String name(int run) {
    return nameWithout(run, "");
  }

  private String nameWithout(int run, String left) {
    StringJoiner name = new StringJoiner(", ");
    if (hasVariants) {
      name.add(variant(run));
    }
    inputs.stream()
        .filter(input -> !input.equals(left) && !value(run, input).isEmpty())
        .forEach(input -> name.add(input + " = " + value(run, input)));
    return name.toString();
  }

  String variant(int run) {
    return runs.get(run).variantName();
  }

  /** An input's value as text; empty when the run's game has no such input. */
  String value(int run, String input) {
    return text(runs.get(run), input);
  }

  private static String text(Run run, String input) {
    return Objects.toString(run.inputs().get(input), "");
  }

  /**
   * The values that an input has in some runs: numbers rising, and then dice as they were given.
   */
  List<String> values(List<Integer> some, String input) {
    return some.stream()
        .flatMap(run -> Stream.ofNullable(runs.get(run).inputs().get(input)))
        .distinct()
        .sorted(
            Comparator.comparing(
                value -> value.number() == null ? Double.MAX_VALUE : value.number().doubleValue()))
        .map(String::valueOf)
        .toList();
  }

  /** Where a run of a series stands along an axis. */
  double place(int run) {
    return Objects.requireNonNull(
            Objects.requireNonNull(runs.get(run).inputs().get(swept)).number())
        .doubleValue();
  }

  /**
   * Whether lines can stand for the runs: nearly all are in a series, at places that an axis can
   * tell apart.
   */
  boolean fitLines() {
    int inSeries = series.stream().mapToInt(List::size).sum();
    return (inSeries == runs.size()
            || (runs.size() > Chart.MOST_TRACES && 2 * inSeries > runs.size()))
        && series.stream()
            .flatMap(List::stream)
            .allMatch(run -> Math.abs(place(run)) < ChartMaker.LARGEST);
  }
}
