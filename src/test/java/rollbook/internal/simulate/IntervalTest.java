package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.engine.Settings;
import rollbook.internal.source.Limits;

/** That intervals hold the true figure as often as they say, and that figures keep their digits. */
class IntervalTest {
  private static final String WAIT = "repeat; add 1 to x; until d6 = 6; show ";
  private static final String PETERSBURG = "x = 2; while d2 = 1; x = x * 2; end; show ";

  /**
   * Of 600 runs 570 should cover, give or take 5; an interval may also be wider than it need be.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "show chance of d6 = 6 | 300 | 0.16666666666666666 | 586",
        "show mean of d6 | 10 | 3.5 | 600",
        "show mean of d6 / 3 | 300 | 1.1666666666666667 | 586",
        "show mean of 36 * (d37 = 1) | 500 | 0.972972972972973 | 600",
        WAIT + "mean of x | 100 | 6 | 600",
        "show variance of d6 | 300 | 2.9166666666666665 | 588",
        "show variance of d2 | 300 | 0.25 | 600",
        WAIT + "variance of x | 500 | 30 | 600",
        "show standard deviation of 3d6 | 100 | 2.958039891549808 | 588",
        "show median of d1000 | 300 | 500 | 588",
        "show percentile 99 of d1000 | 300 | 990 | 600",
        "show mode of 2d20 | 500 | 21 | 600"
      })
  void intervalsCoverTheTruth(String text, long trials, double truth, long most) {
    List<Answer.Figure> runs = runs(text, trials, 600);
    assertThat(runs.stream().map(Games::estimate))
        .allMatch(each -> each.low() <= each.value() && each.value() <= each.high());
    assertThat(covering(runs, truth)).isBetween(558L, most);
  }

  /**
   * The wait for a six has the raw moments 6, 66, 1086, 23826, ...; what follows a first miss is
   * the same wait again. The runs that a caveat warns of are left out, and enough must remain.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "standard deviation of x * x | 1000 | 139.53494185 | 200",
        "variance of x * x | 4000 | 19470 | 350",
        "mean of x * x | 1000 | 66 | 380",
        "mean of x * x | 100 | 66 | 150",
        "mean of x * x * x | 1000 | 1086 | 150",
        "standard deviation of x | 100 | 5.47722558 | 120",
        "standard deviation of x given 3d6 >= 16 | 1000 | 5.47722558 | 0",
        "standard deviation of x given 3d6 >= 16 | 4000 | 5.47722558 | 250",
        "mean of 0 - x * x | 300 | -66 | 300"
      })
  void anIntervalWithoutACaveatCoversASkewedFigure(
      String question, long trials, double truth, int fewest) {
    List<Answer.Figure> plain =
        runs(WAIT + question, trials, 400).stream().filter(run -> run.caveat() == null).toList();
    assertThat(plain).hasSizeGreaterThanOrEqualTo(fewest);
    assertThat((double) covering(plain, truth)).isGreaterThanOrEqualTo(0.93 * plain.size());
  }

  @Test
  void aSkewedMeanThatExistsIsNotDoubted() {
    assertThat(runs(WAIT + "mean of x * x", 1000, 200))
        .noneMatch(run -> String.valueOf(run.caveat()).contains("may not exist"));
  }

  @Test
  void aMeanThatTheExactSideHasFoundIsNeverDoubted() {
    String text = "trials 1000; x = 2; while x < 2^30 and d2 = 1; x = x * 2; end; show mean of x";
    assertThat(Games.figure(text, 1000, 1).caveat()).contains("may not exist");
    Settings both = Settings.standard(Settings.Mode.BOTH, 1);
    Answer.Figure figure =
        (Answer.Figure)
            Games.rules(text)
                .run(List.of(Map.of()), both, Monitor.NONE)
                .runs()
                .get(0)
                .answers()
                .get(0);
    assertThat(Objects.requireNonNull(figure.exact()).value()).isEqualTo(31);
    assertThat(figure.caveat()).contains("not settled").doesNotContain("exist");
  }

  private static List<Answer.Figure> runs(String text, long trials, int seeds) {
    Program program = Games.program(text);
    return DeepStack.call(
        () ->
            IntStream.range(0, seeds)
                .mapToObj(seed -> Games.options(trials, seed, 1))
                .map(options -> Simulator.run(program, options, Limits.STANDARD, Monitor.NONE))
                .map(result -> (Answer.Figure) result.answers().get(0))
                .toList());
  }

  private static long covering(List<Answer.Figure> runs, double truth) {
    return runs.stream()
        .map(Games::estimate)
        .filter(estimate -> estimate.low() <= truth && truth <= estimate.high())
        .count();
  }

  @Test
  void figuresAreThoseOfTheTrials() {
    Simulator.Result result =
        Games.run(
            """
            x = 3d6 * d4
            show first 10000 of x
            show mean of x; show variance of x; show percentile 25 of x; show mode of x
            show distribution of x
            """,
            Games.options(10_000, 9, 2));
    double[] sorted =
        ((Answer.Samples) result.answers().get(0))
            .samples().stream()
                .mapToDouble(x -> ((Outcome.Numeric) x).toDouble())
                .sorted()
                .toArray();
    double mean = Arrays.stream(sorted).sum() / 10_000;
    double variance = Arrays.stream(sorted).map(x -> (x - mean) * (x - mean)).sum() / 9_999;
    Map<Double, Long> counts =
        Arrays.stream(sorted)
            .boxed()
            .collect(Collectors.groupingBy(x -> x, TreeMap::new, Collectors.counting()));
    List<Answer> answers = result.answers();
    assertThat(Games.estimate(answers.get(1)).value()).isEqualTo(mean);
    assertThat(Games.estimate(answers.get(2)).value()).isCloseTo(variance, within(1e-9));
    assertThat(Games.estimate(answers.get(3)).value()).isEqualTo(sorted[2499]);
    assertThat(Games.estimate(answers.get(4)).value())
        .isEqualTo(Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey());
    Answer.Table table = (Answer.Table) answers.get(5);
    assertThat(table.rows().stream().map(row -> Objects.requireNonNull(row.simulated()).count()))
        .containsExactlyElementsOf(counts.values());
    assertThat(Games.estimate(Objects.requireNonNull(table.mean())).value()).isEqualTo(mean);
    assertThat(Games.estimate(Objects.requireNonNull(table.deviation())).value())
        .isCloseTo(Math.sqrt(variance), within(1e-9));
  }

  @Test
  void mergedBlocksGiveTheMomentsOfAllTheirTrials() {
    List<Answer> answers =
        Games.run(
                "x = d6! * d4 / 2; show distribution of x; show mean of x; show standard deviation"
                    + " of x",
                Games.options(100_000, 9, 2))
            .answers();
    Answer.Table table = (Answer.Table) answers.get(0);
    List<Answer> ofTable = Arrays.asList(table.mean(), table.deviation());
    for (int i = 0; i < 2; i++) {
      Estimate merged = Games.estimate(answers.get(i + 1));
      Estimate counted = Games.estimate(ofTable.get(i));
      assertThat(new double[] {merged.value(), merged.low(), merged.high()})
          .containsExactly(
              new double[] {counted.value(), counted.low(), counted.high()}, within(1e-9));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "show variance of 9000000000000000000 + d6, 2.9166667",
    "show variance of 1000000000000000000 + d6 / 2, 0.7291667",
    "show mean of 9000000000000000000 + d6, 9e18",
    "show standard deviation of 9000000000000000000 * (2 * d2 - 3), 9e18"
  })
  void hugeValuesLoseNothing(String text, double truth) {
    Estimate estimate = Games.estimate(Games.figure(text, 40_000, 1));
    assertThat(estimate.value()).isCloseTo(truth, within(truth / 50));
    assertThat(estimate.low()).isLessThan(estimate.high());
  }

  @Test
  void oneTrialBoundsNothing() {
    for (String question : List.of("mean", "median", "mode", "variance")) {
      assertThat(Games.estimate(Games.figure("show " + question + " of d6", 1, 1)).high())
          .isInfinite();
    }
  }

  @Test
  void aModeAmongValuesThatHardlyRepeatIsUnbounded() {
    Answer.Figure figure = Games.figure("show mode of d1000000000", 20_000, 1);
    Estimate mode = Games.estimate(figure);
    assertThat(figure.caveat()).contains("stand out");
    assertThat(mode.low()).isInfinite();
    assertThat(mode.high()).isInfinite();
  }

  @Test
  void aValueThatNeverVariedIsExactAndSaysSo() {
    Answer.Figure third = Games.figure("x = d6; show mean of x / (3 * x)", 40_000, 1);
    assertThat(Games.estimate(third)).isEqualTo(new Estimate(1.0 / 3, 1.0 / 3, 1.0 / 3, 0, 40_000));
    assertThat(third.caveat()).contains("same value");
  }

  @ParameterizedTest
  @ValueSource(longs = {1000, 30_000})
  void aMeanThatDoesNotExistIsNotGivenAsSettled(long trials) {
    for (int seed = 0; seed < 12; seed++) {
      Answer.Figure mean = Games.figure(PETERSBURG + "mean of x", trials, seed);
      assertThat(mean.caveat()).as("seed %d", seed).contains("may not exist");
      assertThat(Games.estimate(mean).high()).isInfinite();
    }
    Answer.Table table =
        (Answer.Table)
            Games.run(PETERSBURG + "distribution of x", Games.options(trials, 1, 1))
                .answers()
                .get(0);
    assertThat(Objects.requireNonNull(table.mean()).caveat()).contains("may not exist");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        WAIT + "mean of x",
        "show mean of 36 * (d37 = 1)",
        "show mean of d6!",
        "show mean of d1000"
      })
  void anOrdinaryMeanHasNoCaveat(String text) {
    for (int seed = 0; seed < 12; seed++) {
      assertThat(Games.figure(text, 1000, seed).caveat()).as("seed %d", seed).isNull();
    }
  }
}
