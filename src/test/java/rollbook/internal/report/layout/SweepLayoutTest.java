package rollbook.internal.report.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Played;
import rollbook.internal.report.export.CsvRenderer;
import rollbook.internal.report.model.Chart;

class SweepLayoutTest {
  private static Worded exactly(Fraction fraction) {
    return new Worded(Answer.Kind.CHANCE, Exact.of(fraction), null, 0, true);
  }

  private static Worded roughly(double value) {
    return new Worded(Answer.Kind.CHANCE, Exact.approximately(value, 1e-3), null, 0, true);
  }

  private static List<Worded> seen(long... counts) {
    return LongStream.of(counts)
        .mapToObj(
            count ->
                new Worded(Answer.Kind.CHANCE, null, Estimate.share(count, 1000, 0.95), 1, true))
        .toList();
  }

  @Test
  void aSimulatedPeakIsClaimedOnlyWhenItsIntervalIsClear() {
    assertThat(Rank.of(seen(300, 500, 490))).containsExactly(Rank.NONE, Rank.LEADING, Rank.CLOSE);
    assertThat(Rank.of(seen(300, 500, 400))).containsExactly(Rank.NONE, Rank.HIGHEST, Rank.NONE);
    assertThat(Rank.of(seen(300, 500, 500))).containsExactly(Rank.NONE, Rank.LEADING, Rank.LEADING);
    assertThat(Rank.of(List.of(exactly(Fraction.of(1, 2)), seen(490).get(0))))
        .containsExactly(Rank.LEADING, Rank.CLOSE);
    assertThat(Rank.of(List.of(roughly(0.5), roughly(0.5001))))
        .containsExactly(Rank.CLOSE, Rank.LEADING);
  }

  @Test
  void fractionsTooCloseForADoubleAreToldApart() {
    BigInteger huge = BigInteger.TEN.pow(400);
    assertThat(
            Rank.of(
                List.of(
                    exactly(Fraction.of(BigInteger.ONE, huge)),
                    exactly(Fraction.of(BigInteger.TWO, huge)))))
        .containsExactly(Rank.NONE, Rank.HIGHEST);
  }

  @Test
  void exactTiesAreMarkedAsTies() {
    assertThat(
            Played.lines(Played.exact("input n = 3; roll 3d6; show chance of sum = n", "n=9..12")))
        .contains(
            "chance of sum = n",
            "9 11.57%",
            "10 12.50% ◀ tied for highest",
            "11 12.50% ◀ tied for highest",
            "chance of sum = n: highest at n = 10 and 11");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum = n", "sum >= n", "sum <= min(n, 4)"})
  void aSeriesThatIsLevelOrOnlyRisesOrFallsHasNoPeak(String condition) {
    for (Settings.Mode mode : Settings.Mode.values()) {
      assertThat(
              Played.lines(
                  Played.of(mode, "input n = 1; roll d6; show chance of " + condition, "n=1..6")))
          .hasSizeGreaterThan(6)
          .noneMatch(line -> line.contains("highest"));
    }
  }

  @Test
  void questionsOfOneKindShareAChartAndEachRowNamesItsHighest() {
    Results results =
        Played.exact(
            "input armour = 0; axe = max(0, d12 - armour); maul = max(0, 2d6 - armour)\n"
                + "show mean of axe; show mean of maul; show chance of axe = 0",
            "armour=0,4,8");
    // Past 8 armour, a d12 leaves (1 + 2 + 3 + 4) / 12, and 2d6 leaves (4 + 6 + 6 + 4) / 36.
    assertThat(Played.lines(results)).contains("0 6.5 7 0% maul", "8 0.83333 0.55556 66.67% axe");
    List<Chart> charts = Played.charts(results);
    assertThat(charts)
        .extracting(Chart::title)
        .containsExactly("means compared", "chance of axe = 0");
    assertThat(charts.get(0).traces()).extracting(Chart.Trace::name).containsExactly("axe", "maul");
  }

  @Test
  void chartsThatWouldBeCrowdedShareOneScale() {
    List<Chart> charts =
        Played.charts(
            Played.exact(
                "input a = 1; input b = 1; show mean of a * b; show mean of a + b",
                "a=1..6",
                "b=1..5"));
    assertThat(charts)
        .hasSize(5)
        .allMatch(chart -> chart.scale().most() == 30 && chart.traces().size() == 2);
  }

  @Test
  void twoSweptInputsGiveAGridWithTheFirstDown() {
    String rules =
        "input target = 1; input dice = 1; input k = 0; roll dice d6; show chance of sum = target +"
            + " k";
    assertThat(Played.lines(Played.exact(rules, "dice=1,2", "target=6..8")))
        .containsSequence("target", "dice 6 7 8", "1 16.67% 0% 0%", "2 13.89% [16.67%] 13.89%")
        .contains(
            "k = 0; computed, not simulated",
            "chance of sum = target + k (dice = 2): highest at target = 7");
    assertThat(Played.lines(Played.both(rules, "target=6..8", "dice=1,2")))
        .filteredOn("target 1 2"::equals)
        .hasSize(2);
  }

  @Test
  void aSweptDistributionHasAColumnForEachRun() {
    Results results = Played.exact("input n = 1; x = n d2; show distribution of x", "n=1,2");
    assertThat(Played.lines(results))
        .contains("n = 1 n = 2", "2 50.00% 50.00% 25.00% 100%", "mean 1.5 3");
    assertThat(CsvRenderer.render(Played.document(results)).lines())
        .contains(
            "x,n = 1: exact,n = 1: at least,n = 2: exact,n = 2: at least",
            "3,,,0.5,0.75",
            "mean,1.5,,3,");
    assertThat(Played.lines(ResultsLayout.of(results, View.AT_MOST)))
        .contains("1 50.00% 0%", "3 100% 75.00%");
  }

  @Test
  void aFewWordsGetAColumnEachAndAJointTableKeepsItsRows() {
    assertThat(
            Played.lines(
                Played.exact(
                    "input n = 1; x = n d6; win if x > 6; show distribution of outcome; show"
                        + " distribution of x, outcome",
                    "n=1,2")))
        .contains("chance of lose chance of win", "2 41.67% 58.33% win", "6 lose 16.67% 13.89%");
  }

  @Test
  void aVariantsQuestionsAreMatchedByNameAndNotByPlace() {
    Run original = Played.exact("x = d6; show mean of x; show chance of x = 1").runs().get(0);
    Run variant = Played.exact("x = d4; show chance of x = 1").runs().get(0).asVariant("small");
    assertThat(
            CsvRenderer.render(Played.document(new Results("test", List.of(original, variant))))
                .lines())
        .contains("variant,mean of x: exact,chance of x = 1: exact", "small,,0.25");
  }
}
