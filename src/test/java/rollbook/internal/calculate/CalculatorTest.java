package rollbook.internal.calculate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class CalculatorTest {
  private static final int RUNS = 1000;

  private static Rules load(String text) {
    return Rules.load(Source.of("game.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  private static Answer.Figure figure(Rules rules, Settings settings) {
    return (Answer.Figure)
        rules.run(List.of(Map.of()), settings, Monitor.NONE).runs().get(0).answers().get(0);
  }

  private static Answer.Figure exactly(String text) {
    return figure(load(text), Settings.standard(Settings.Mode.EXACT, 0));
  }

  /** A 95% interval must hold about that often: much more often would mean that it is too wide. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (chance of x > 3) - (chance of x < 3)        | 0.1666666667 | 0.985
          (chance of x > 2) - (chance of x > 3)        | 0.1666666667 | 0.985
          (mean of x + y) / (mean of x)                | 2            | 0.985
          (mean of x * x) - (mean of x) ^ 2            | 2.9166666667 | 0.985
          (mean of y + x given x > 2) - (mean of y)    | 4.5          | 0.985
          1 / sqrt(mean of x ^ 2)                      | 0.2567762955 | 0.985
          abs((chance of x = 1) - (chance of x = 2))   | 0            | 0.985
          (variance of x) + (mean of x)                | 6.4166666667 | 1
          """)
  void theIntervalHoldsTheTrueValue(String formula, double truth, double most) {
    Rules rules = load("x = d6\ny = d6\nshow " + formula);
    int held = 0;
    for (long seed = 0; seed < RUNS; seed++) {
      Estimate seen =
          figure(rules, new Settings(Settings.Mode.SIMULATE, 1000L, seed, 1, 0.95, 1000, 0, 0))
              .simulated();
      held += seen.low() <= truth && truth <= seen.high() ? 1 : 0;
    }
    assertThat((double) held / RUNS).isBetween(0.925, most);
  }

  @Test
  void roundingAnApproximateAnswerAtAWholeNumberHasACaveat() {
    String wait = "repeat; add 1 to n; until d6 = 6\n";
    assertThat(exactly(wait + "show ceil(mean of n * n)").caveat()).contains("out by as much as 1");
    assertThat(exactly(wait + "show 2 * (mean of n * n)").caveat()).isNull();
  }

  @Test
  void aSearchGivesItsNeighboursAndNamesTies() {
    Answer.Figure found =
        exactly(
            "input n = 1 from 1 to 12\nshow n with the highest chance of exactly one 6 in n d6");
    assertThat(found.exact().value()).isEqualTo(5);
    assertThat(found.caveat())
        .contains("n = 4, it is 38.58%", "n = 6, it is 40.19%", "It ties with 6.");
  }

  @Test
  void aSearchSaysWhenNothingFits() {
    Answer.Figure found =
        exactly("input n = 1 from 1 to 3\nshow least n where (mean of n d6) > 11");
    assertThat(found.exact()).isNull();
    assertThat(found.caveat()).contains("No value from 1 to 3 fits", "n = 3, it is 10.5");
  }

  @Test
  void anInputIsNotBothSearchedAndSwept() {
    Rules rules = load("input n = 1 from 1 to 3\nshow least n where (mean of n d6) > 5");
    assertThatThrownBy(
            () ->
                rules.run(
                    List.of(Map.of("n", 1L), Map.of("n", 2L)),
                    Settings.standard(Settings.Mode.EXACT, 0),
                    Monitor.NONE))
        .hasMessageContaining("cannot also be swept");
  }

  @Test
  void sayAndExpectTakeCalculationsAndSearches() {
    Rules rules =
        load(
            """
            input n = 1 from 1 to 9
            say "{36 * (chance of 2d6 = 7)} in 36; {least n where (mean of n d6) > 10} dice"
            expect 36 * (chance of 2d6 = 7) to be 6
            expect least n where (mean of n d6) > 10 to be 4
            """);
    assertThat(
            rules
                .run(List.of(Map.of()), Settings.standard(Settings.Mode.EXACT, 0), Monitor.NONE)
                .runs()
                .get(0)
                .said())
        .containsExactly("6 in 36; 3 dice");
    assertThat(rules.test())
        .extracting(claim -> claim.failure() == null)
        .containsExactly(true, false);
  }
}
