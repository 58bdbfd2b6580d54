package rollbook.internal.report.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Played;
import rollbook.internal.report.Reports;
import rollbook.internal.report.export.CsvRenderer;
import rollbook.internal.report.export.CsvReport;
import rollbook.internal.report.export.HtmlRenderer;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.report.export.MarkdownRenderer;
import rollbook.internal.report.export.PageJson;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Pictures;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class RunLayoutTest {
  private static Chart chart(Results results, View view) {
    return Pictures.of(ResultsLayout.of(results, view)).charts().get(0);
  }

  @Test
  void everyFormatAndChartHasTheSameFigures() {
    Document document =
        Played.document(
            Played.both(
                "roll 3d6; show chance of sum > 10; show chance of sum = 18; show chance of any 6s;"
                    + " show table of sum"));
    Pattern percent = Pattern.compile("[\\d.]+%");
    Function<String, List<String>> figures =
        text -> percent.matcher(text).results().map(found -> found.group()).toList();
    List<String> inText = figures.apply(TextRenderer.render(document, Ink.PLAIN));
    assertThat(inText).contains("42.13%", "0.463%");
    assertThat(figures.apply(MarkdownRenderer.render(document))).isEqualTo(inText);
    assertThat(
            figures.apply(Jsoup.parse(HtmlRenderer.page(document, (chart, titled) -> "")).text()))
        .isEqualTo(inText);
    for (Chart chart : Pictures.of(document).charts()) {
      chart
          .points()
          .forEach(point -> assertThat(inText).containsSequence(figures.apply(point.detail())));
    }
  }

  @Test
  void aWarningReachesEveryFormat() {
    Results plain = Played.both("x = d6; show chance of x = 1; show mean of x; show table of x");
    for (int answer = 0; answer < 3; answer++) {
      Results results =
          plain.withRuns(
              List.of(
                  plain
                      .runs()
                      .get(0)
                      .withWarnings(List.of(new Run.Warning("Beware.", List.of(answer))))));
      Document document = Played.document(results);
      assertThat(
              List.of(
                  TextRenderer.render(document, Ink.PLAIN),
                  MarkdownRenderer.render(document),
                  CsvRenderer.render(document),
                  HtmlRenderer.page(document, (chart, titled) -> ""),
                  Reports.page(results),
                  JsonReport.render(results),
                  CsvReport.of(results)))
          .allMatch(text -> text.contains("Beware."));
      assertThat(Played.charts(results))
          .filteredOn(chart -> chart.caption().contains("⚠ Beware."))
          .hasSize(answer == 1 ? 0 : 1);
    }
  }

  @Test
  void aTablesFractionsShareASmallDenominator() {
    Results results = Played.exact("show distribution of 2d6");
    assertThat(Played.lines(results)).contains("2 2.78% 1/36 100%", "7 16.67% 6/36 58.33%");
    assertThat(Played.lines(ResultsLayout.of(results, View.AT_LEAST)))
        .contains("2d6 at least exact", "2 100% 36/36", "10 16.67% 6/36");
    assertThat(JsonReport.render(results)).contains("\"1/6\"").doesNotContain("6/36");
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 1000})
  void cumulativeViewsOfOneDieCountItsFaces(int sides) {
    Results results = Played.both("show distribution of d" + sides);
    assertThat(chart(results, View.AT_LEAST).points())
        .hasSizeGreaterThan(5)
        .allSatisfy(
            point -> {
              double share = Math.min(1, (sides + 1 - point.x()) / sides);
              assertThat(point.exact()).isCloseTo(share, within(1e-9));
              assertThat(point.simulated()).isCloseTo(share, within(0.06));
            });
    assertThat(chart(results, View.AT_MOST).points())
        .allSatisfy(
            point ->
                assertThat(point.exact()).isCloseTo(Math.min(1, point.x() / sides), within(1e-9)));
  }

  @Test
  void theSharedChartComesFirst() {
    Chart chart =
        chart(Played.exact("show distribution of d4; show distribution of d2 + 4"), View.AT_LEAST);
    assertThat(chart.traces().get(0).points())
        .extracting(Chart.Point::exact)
        .containsExactly(1.0, 0.75, 0.5, 0.25, 0.0, 0.0);
    assertThat(chart.traces().get(1).points())
        .extracting(Chart.Point::exact)
        .containsExactly(1.0, 1.0, 1.0, 1.0, 1.0, 0.5);
  }

  @Test
  void notesThatSayTheSameAreJoinedAndThePageNamesNoFlag() {
    Results plain = Played.exact("x = d6; show mean of x; show mode of x");
    Results results =
        plain.withRuns(
            List.of(
                plain
                    .runs()
                    .get(0)
                    .withNotes(
                        List.of(
                            "mean of x: Rare.",
                            "mode of x: Rare.",
                            "Too large; --exact tries harder."))));
    assertThat(ResultsLayout.notes(results))
        .hasSize(2)
        .startsWith("mean of x and mode of x: Rare.");
    assertThat(Reports.page(results)).contains("Too large.").doesNotContain("--exact");
  }

  @Test
  void framesGoFromAFewTrialsToTheFinalFigures() {
    Results results = Played.both("show distribution of 2d6");
    List<PageJson.Frame> frames = new Convergence(results).frames();
    PageJson.Frame last = frames.get(frames.size() - 1);
    assertThat(List.of(frames.get(0).caption(), last.caption()))
        .containsExactly("After 10 trials", "After 1,000 trials");
    assertThat(frames.get(0).charts().get(0).points())
        .hasSize(11)
        .allMatch(point -> point.simulated() * 10 == Math.rint(point.simulated() * 10));
    assertThat(last.charts().get(0).traces()).isEqualTo(chart(results, View.EXACTLY).traces());
  }

  @Test
  void theBandNarrowsAsTheTrialsAddUp() {
    List<Chart.Point> points =
        new Convergence(Played.both("show chance of d2 = 1")).charts().get(0).points().toList();
    Chart.Point first = points.get(0);
    Chart.Point last = points.get(points.size() - 1);
    assertThat(List.of(first.x(), last.x(), last.exact())).containsExactly(10.0, 1000.0, 0.5);
    assertThat(last.high() - last.low()).isLessThan((first.high() - first.low()) / 5);
  }

  @Test
  void expressionsOnLinesOfTheirOwnAreComparedAtOnce() {
    Function<String, Rules> load =
        text ->
            Rules.oddsOrRules(
                Source.of("<rules>", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
    Document document =
        Played.document(
            load.apply("4d6kh3 # heroic\n\n3d6\n")
                .run(List.of(Map.of()), Settings.standard(Settings.Mode.EXACT, 1), Monitor.NONE));
    assertThat(document.title()).isEqualTo("Odds of 4d6kh3 and 3d6");
    assertThat(document.blocks()).hasExactlyElementsOfTypes(Chart.class, DataTable.class);
    assertThat(Played.lines(document)).contains("18 1.62% 1.62% 0.46% 0.46%");
    assertThatThrownBy(() -> load.apply("3d6\nshow chance of sum = 7"))
        .hasMessageContaining("roll");
  }
}
