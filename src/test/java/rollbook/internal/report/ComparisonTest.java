package rollbook.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static rollbook.internal.report.Comparison.Mark.CLOSE;
import static rollbook.internal.report.Comparison.Mark.HIGHEST;
import static rollbook.internal.report.Comparison.Mark.LEADING;
import static rollbook.internal.report.Comparison.Mark.NONE;
import static rollbook.internal.report.Comparison.Mark.TIED;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;

class ComparisonTest {
  private static List<Comparison.Mark> marks(Results results) {
    return Comparison.of(results).rows().stream().map(row -> row.cells().get(0).mark()).toList();
  }

  /** A sweep of one chance, from an exact value or an estimate for each run. */
  private static Results sweep(Object... figures) {
    List<Run> runs = new ArrayList<>();
    for (Object figure : figures) {
      Answer answer =
          new Answer.Figure(
              Answer.Kind.CHANCE,
              "chance",
              figure instanceof Exact exact ? exact : null,
              figure instanceof Estimate seen ? seen : null,
              null);
      runs.add(
          new Run(
              Map.of("n", (long) runs.size()), null, null, List.of(answer), List.of(), List.of()));
    }
    return new Results("test", runs);
  }

  private static Estimate seen(long count) {
    return Estimate.share(count, 1000, 0.95);
  }

  @Test
  void exactTiesAreMarkedAsTies() {
    Results results = Played.both("input n = 3; roll 3d6; show chance of sum = n", "n=9..12");
    assertThat(marks(results)).containsExactly(NONE, TIED, TIED, NONE);
    Comparison table = Comparison.of(results);
    assertThat(table.peak(0, table.series().get(0))).contains("highest at n = 10 and 11");
    assertThat(table.columns().get(0).label()).isEqualTo("chance of sum = n");
  }

  @Test
  void aLevelSeriesHasNoPeakHoweverTheDiceFell() {
    assertThat(marks(Played.both("input n = 1; roll d6; show chance of sum = n", "n=1..6")))
        .containsOnly(NONE);
  }

  @Test
  void fractionsTooCloseForADoubleAreToldApart() {
    BigInteger huge = BigInteger.TEN.pow(400);
    assertThat(
            marks(
                sweep(
                    Exact.of(Fraction.of(BigInteger.ONE, huge)),
                    Exact.of(Fraction.of(BigInteger.TWO, huge)))))
        .containsExactly(NONE, HIGHEST);
  }

  @Test
  void aSimulatedPeakIsClaimedOnlyWhenItsIntervalIsClear() {
    assertThat(marks(sweep(seen(300), seen(500), seen(490)))).containsExactly(NONE, LEADING, CLOSE);
    assertThat(marks(sweep(seen(300), seen(500), seen(400)))).containsExactly(NONE, HIGHEST, NONE);
    assertThat(marks(sweep(seen(300), seen(500), seen(500))))
        .containsExactly(NONE, LEADING, LEADING);
    assertThat(marks(sweep(Exact.of(Fraction.of(1, 2)), seen(490))))
        .containsExactly(LEADING, CLOSE);
    assertThat(marks(sweep(Exact.approximately(0.5, 1e-3), Exact.approximately(0.5001, 1e-3))))
        .containsExactly(CLOSE, LEADING);
  }

  @Test
  void seriesRunAlongTheInputWithMostValues() {
    Comparison table =
        Comparison.of(
            Played.exact(
                "input n = 1; input t = 1; input k = 0; roll n d6; show chance of sum = t + k",
                "n=2,4",
                "t=2..20"));
    assertThat(table.inputs()).containsExactly("n", "t");
    assertThat(table.fixed()).isEqualTo(Map.of("k", 0L));
    assertThat(table.series().stream().map(one -> one.name() + " " + table.peak(0, one).get()))
        .containsExactly("n = 2 highest at t = 7", "n = 4 highest at t = 14");
  }

  @Test
  void tablesGiveTheirMeanOrTheChanceOfEachWord() {
    Comparison table =
        Comparison.of(
            Played.exact(
                "input n = 1; x = n d6; win if x > 6; show distribution of x\n"
                    + "show distribution of outcome; show distribution of x, outcome",
                "n=1,2"));
    assertThat(table.columns().stream().map(Comparison.Column::label))
        .containsExactly("mean of x", "chance of lose", "chance of win");
    assertThat(table.omitted()).hasSize(1);
    assertThat(
            table.rows().stream()
                .flatMap(row -> row.cells().stream())
                .map(cell -> cell.figure().exact().fraction().toString()))
        .containsExactly("7/2", "1", "0", "7", "5/12", "7/12");
  }

  @Test
  void tablesMakeRoomForTheQuestionsThatHaveOneNumber() {
    Comparison table =
        Comparison.of(
            Played.exact(
                "input n = 1; x = n d6; show table of x; show table of -x; show chance of x > 3;"
                    + " show mode of x",
                "n=1,2"));
    assertThat(table.columns().stream().map(Comparison.Column::label))
        .containsExactly("chance of x > 3", "mode of x");
    assertThat(table.omitted()).hasSize(2);
  }

  @Test
  void aVariantsQuestionsAreMatchedByNameAndNotByPlace() {
    Run original = Played.exact("x = d6; show mean of x; show chance of x = 1").runs().get(0);
    Run variant = Played.exact("x = d4; show chance of x = 1").runs().get(0).asVariant("small");
    List<Comparison.Cell> cells =
        Comparison.of(new Results("test", List.of(original, variant))).rows().get(1).cells();
    assertThat(cells.get(0).figure()).isNull();
    assertThat(cells.get(1).figure().exact().fraction()).isEqualTo(Fraction.of(1, 4));
  }
}
