package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Chart.Point;
import rollbook.internal.report.model.Chart.Trace;

/**
 * The charts of several runs: lines along a swept input, or else a bar for each run. Questions of
 * one kind share a chart or, where they would crowd it, several on one scale.
 */
record SweepCharts(ChartMaker maker, SweepAxes axes) {
  private static final int MOST = 12;

  List<Chart> of(List<SweptQuestion> questions) {
    List<Chart> charts = new ArrayList<>();
    for (List<SweptQuestion> group : SweptQuestion.byKind(questions)) {
      List<Chart> own =
          (axes.fitLines() ? lines(group) : bars(group))
              .stream().filter(chart -> chart.hasExact() || chart.hasSimulated()).toList();
      List<Trace> all = own.stream().flatMap(chart -> chart.traces().stream()).toList();
      List<String> warnings =
          group.stream()
              .flatMap(one -> one.warnings().stream())
              .flatMap(List::stream)
              .distinct()
              .toList();
      for (Chart chart : own) {
        Chart.Scale shared = Chart.Scale.of(chart.scale().name(), chart.scale().chance(), all);
        charts.add(ChartMaker.warned(chart.on(shared), warnings.stream()));
      }
    }
    if (charts.size() > MOST) {
      String note =
          "There is no room for " + Figures.count(charts.size() - MOST, "more chart") + ".";
      charts.set(MOST - 1, charts.get(MOST - 1).noting(List.of(note)));
    }
    return charts.subList(0, Math.min(MOST, charts.size()));
  }

  private static String title(List<SweptQuestion> group) {
    return group.size() == 1 ? group.get(0).label() : group.get(0).noun() + "s compared";
  }

  private static String up(List<SweptQuestion> group) {
    return group.size() == 1 && group.get(0).kind() != null
        ? group.get(0).label()
        : group.get(0).noun();
  }

  private List<Chart> bars(List<SweptQuestion> group) {
    int runs = group.get(0).figures().size();
    if (group.size() > 1 && group.size() * runs > Chart.MOST_BARS) {
      return group.stream().flatMap(one -> bars(List.of(one)).stream()).toList();
    }
    List<Point> points = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      for (SweptQuestion question : group) {
        for (Map.Entry<String, Worded> side : sides(question, run)) {
          boolean named = group.size() > 1 || question.kind() == null;
          points.add(side.getValue().at(0, joined(axes.name(run), named ? side.getKey() : "")));
        }
      }
    }
    return maker.bars(title(group), "run", up(group), group.get(0).isChance(), points).stream()
        .toList();
  }

  private List<Chart> lines(List<SweptQuestion> group) {
    int each = group.get(0).kind() == null ? 2 : group.size();
    boolean crowded = each * axes.series().size() > Chart.MOST_TRACES;
    boolean byVariant = axes.hasVariants() && axes.inputs().size() > 1;
    Map<String, List<Trace>> charts = new LinkedHashMap<>();
    for (List<Integer> series : axes.series()) {
      String name = axes.name(series);
      String apart = !crowded ? "" : each > 1 ? name : byVariant ? axes.variant(series.get(0)) : "";
      String rest = name.substring(apart.length()).replaceFirst("^, ", "");
      for (SweptQuestion question : group) {
        charts
            .computeIfAbsent(joined(title(group), apart), unused -> new ArrayList<>())
            .addAll(
                traces(
                    question, series, joined(rest, group.size() > 1 ? question.shortLabel() : "")));
      }
    }
    List<Chart> drawn = new ArrayList<>();
    charts.forEach(
        (title, traces) ->
            drawn.add(
                maker.lines(title, axes.swept(), up(group), group.get(0).isChance(), traces)));
    return drawn;
  }

  private List<Trace> traces(SweptQuestion question, List<Integer> series, String name) {
    List<List<Point>> sides = List.of(new ArrayList<>(), new ArrayList<>());
    for (int run : series) {
      List<Map.Entry<String, Worded>> figures = sides(question, run);
      for (int side = 0; side < figures.size(); side++) {
        Point point =
            figures
                .get(side)
                .getValue()
                .at(axes.place(run), axes.swept() + " = " + axes.value(run, axes.swept()));
        sides.get(side).add(question.ranks().get(run).isPeak() ? point.asPeak() : point);
      }
    }
    if (question.kind() == null) {
      String[] names = question.label().split(" versus ", -1);
      return List.of(
          new Trace(joined(name, names.length == 2 ? names[0] : "the first"), sides.get(0)),
          new Trace(joined(name, names.length == 2 ? names[1] : "the second"), sides.get(1)));
    }
    String top = sides.get(0).stream().filter(Point::peak).map(Point::text).findFirst().orElse("");
    String peak =
        question
            .peak(series, axes)
            .map(words -> words.replace("highest at", "highest (" + top + ") at"))
            .orElse("");
    return sides.get(0).stream().allMatch(point -> Double.isNaN(point.value()))
        ? List.of()
        : List.of(new Trace(joined(name, peak), sides.get(0)));
  }

  /** A run's figure, or the two chances of its verdict, by name. */
  private static List<Map.Entry<String, Worded>> sides(SweptQuestion question, int run) {
    if (question.kind() != null) {
      return List.of(Map.entry(question.shortLabel(), question.figures().get(run)));
    }
    return Stream.ofNullable(question.verdicts().get(run))
        .flatMap(verdict -> verdict.sides().stream())
        .map(side -> Map.entry(side.label(), Worded.alone(side)))
        .toList();
  }

  private static String joined(String first, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + ": " + second;
  }
}
