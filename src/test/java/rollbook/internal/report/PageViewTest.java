package rollbook.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class PageViewTest {
  private static PageView view(String text, List<Map<String, Long>> inputs, int snapshots) {
    Settings settings = new Settings(Settings.Mode.BOTH, 2000L, 5, 1, 0.95, 100_000, 0, snapshots);
    Rules rules = Rules.load(Source.of("test", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
    return PageView.of(rules.run(inputs, settings, Monitor.NONE));
  }

  private static PageView view(String text) {
    return view(text, List.of(Map.of()), 0);
  }

  private static List<PageChart.Point> points(PageChart chart, int view, int trace) {
    return chart.views().get(view).traces().get(trace).points();
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 1000})
  void cumulativeViewsOfOneDieCountItsFaces(int sides) {
    PageChart chart = view("show distribution of d" + sides).parts().get(0).charts().get(0);
    assertThat(chart.views())
        .extracting(PageChart.View::name)
        .containsExactly("exactly", "at least", "at most");
    assertThat(points(chart, 1, 0)).hasSizeGreaterThan(5);
    for (PageChart.Point point : points(chart, 1, 0)) {
      double faces = sides + 1 - Integer.parseInt(point.name());
      assertThat(point.exact()).isCloseTo(faces / sides, within(1e-9));
      assertThat(point.simulated()).isCloseTo(faces / sides, within(0.05));
    }
    for (PageChart.Point point : points(chart, 2, 0)) {
      assertThat(point.exact()).isCloseTo(Double.parseDouble(point.name()) / sides, within(1e-9));
    }
  }

  @Test
  void overlaidDistributionsShareTheirOutcomes() {
    List<PageView.Part> parts =
        view("show distribution of d4; show distribution of d2 + 4").parts();
    PageChart chart = parts.get(parts.size() - 1).charts().get(0);
    assertThat(points(chart, 1, 0))
        .extracting(PageChart.Point::exact)
        .containsExactly(1.0, 0.75, 0.5, 0.25, 0.0, 0.0);
    assertThat(points(chart, 1, 1))
        .extracting(PageChart.Point::exact)
        .containsExactly(1.0, 1.0, 1.0, 1.0, 1.0, 0.5);
  }

  @Test
  void anApproximateFigureIsMarkedAndExplained() {
    PageView view = view("show distribution of d6!");
    assertThat(points(view.parts().get(0).charts().get(0), 0, 0).get(0).text())
        .contains("exact ≈16.67%");
    assertThat(view.notes()).anyMatch(note -> note.startsWith("≈ marks"));
  }

  @Test
  void aSweepIsALineWithItsPeak() {
    PageView view =
        view(
            "input n = 7; show chance of 2d6 = n",
            List.of(Map.of("n", 6L), Map.of("n", 7L), Map.of("n", 9L)),
            0);
    List<PageChart.Point> points = points(view.parts().get(0).charts().get(0), 0, 0);
    assertThat(points).extracting(PageChart.Point::x).containsExactly(6.0, 7.0, 9.0);
    assertThat(points)
        .extracting(PageChart.Point::exact)
        .containsExactly(5 / 36.0, 6 / 36.0, 4 / 36.0);
    assertThat(points).extracting(PageChart.Point::peak).containsExactly(false, true, false);
  }

  @Test
  void framesGoFromAFewTrialsToTheFinalFigures() {
    PageView view = view("show distribution of 2d6", List.of(Map.of()), 20);
    PageView.Frame first = view.frames().get(0);
    PageView.Frame last = view.frames().get(view.frames().size() - 1);
    assertThat(first.caption()).isEqualTo("After 10 trials");
    assertThat(points(first.charts().get(0), 0, 0))
        .hasSize(11)
        .allSatisfy(point -> assertThat(point.simulated()).isIn(0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6));
    assertThat(last.caption()).isEqualTo("After 2,000 trials");
    assertThat(points(last.charts().get(0), 0, 0))
        .isEqualTo(points(view("show distribution of 2d6").parts().get(0).charts().get(0), 0, 0));
  }
}
