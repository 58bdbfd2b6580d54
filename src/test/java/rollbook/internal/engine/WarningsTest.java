package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Edit;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Text that runs, but is probably not what was meant. In these rules a bar parts the lines. */
class WarningsTest {
  private static Rules load(String text) {
    return Rules.load(
        Source.of("case.dice", text.replace(" | ", "\n")),
        Rules.Reach.SHIPPED_GAMES,
        Limits.STANDARD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
                  roll 6d6 | each 6 deals 1 | win if damage 2 or more ~ name-as-count ~ `damage is 2 or more`
                  roll 2d6 | win if total 2 or more ~ name-as-count ~ `total is 2 or more`
                  roll 5d6 | win if three of a kind and a pair ~ idle-part ~ `full house`
                  roll 2d6 | show chance of sum > 7 and sum > 4 ~ idle-part ~ `or`
                  roll 3d6 | keep highest | show chance of two 6s ~ never-true ~ one die
                  roll 2d6 | win if sum = 7 or sum = 13 ~ never-true ~ Check its numbers
                  roll 2d6 | each 6 deals 1 | three 1s cancel ~ never-true ~ up to 2 dice
                  roll 2d6 | show chance of sum > 9 given lowest = 1 ~ never-true ~ Check its numbers
                  roll 2d6 | win if sum > 3 or sum < 9 ~ always-true ~ Check its numbers
                  roll 5d6 as mine | win if mine == [1, 2, 3, 4, 5] ~ compared-sums ~ without mine
                  roll 2d6 | win if sum = [2, 3, 7] ~ compared-sums ~ `sum is 2, 3 or 7`
                  roll 4d6kh3 | roll 3d6 ~ unread-roll ~ `sum`
          show chance of 2d6 = 7 given 2d6 > 5 ~ new-die ~ on a line above
          roll d20 | x = 2 if sum = 20 | x = 1 if sum >= 10 ~ replaced ~ narrower
          roll 2d6 | win if not sum = 7 or sum = 11 ~ idle-part ~ brackets
          input need = 3 | roll 5d6 | win if three of a kind and a pair and sum > need ~ idle-part ~ `full house`
          for i from 1 to 3 | roll d6 | x = sum | end ~ last-pass ~ `add`
          repeat 3 times | t = 0 | add d6 to t | end ~ last-pass ~ above the loop
              deck Bag = 1, 2, 3 | draw 1 from Bag | draw 1 from Bag | win if any 1 ~ unread-roll ~ `draw 2`
              win if 2d6 = 7 or 2d6 = 11 ~ rolled-twice ~ `x = 2d6`
              win if d20 >= 5 and d20 <= 10 ~ rolled-twice ~ `x = d20`
              win if 2d6 is 7 or 11 | lose if 2d6 is 2, 3 or 12 ~ rolled-twice ~ `x = 2d6`
              if d20 = 20 | x = 2 | otherwise if d20 >= 10 | x = 1 | end ~ rolled-twice ~ `x = d20`
              repeat 4 times | roll d6 | end | win if any 6 ~ last-pass ~ roll them together
              roll d6 | repeat 4 times | add sum to t | end | show mean of t ~ never-rolled ~ inside
                  flip 3 coins | show chance of two heads ~ at-least ~ `exactly two heads`
                  roll 2d6 | show chance of sum > 7 given one die is 6 ~ new-die ~ `any 6`
                  die Coin = "heads" weight 3, "tails" | flip 2 coins | win if all heads ~ ordinary-dice ~ `2 Coin`
                  die Loaded = 1 to 5, 6 weight 2 | roll 2 dice | win if sum = 7 ~ ordinary-dice ~ `2 Loaded`
          """)
  void warnsAndGivesTheOtherWording(String text, String code, String advice) {
    assertThat(load(text).warnings())
        .singleElement()
        .satisfies(
            warning -> {
              assertThat(warning.code()).isEqualTo(code);
              assertThat(String.join(" ", warning.fixes())).contains(advice);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "flip 2 coins | show chance of two heads",
        "flip 2 coins | show chance of one head and one tail",
        "flip 3 coins | show chance of at least two heads",
        "roll 2d6 | win if sum >= 2 and sum <= 5",
        "roll 2d6 | win if sum > 7 | lose if sum <= 7",
        "roll 10d6 | win if all 6s",
        "roll d20 | x = 1 if sum >= 10 | x = 2 if sum = 20",
        "roll 2d6 | show chance of sum > 7 given sum > d12",
        "roll d6 | repeat 3 times | roll [highest, d6] | end",
        "win if d6 >= 3 and d6 >= 4",
        "win if d6 = 6 or d6 = 6",
        "lose if d6 < 3 | lose if d6 < 4",
        "n = d6 | repeat n times | add 2 to t | end",
        "roll 2d6 | repeat 2 times | reroll 1s once | end",
        "roll 2d6 as a | roll 2d6 as b | tie if a = b",
        "input need = 2 | roll 4d6 | win if need 5 or more",
        "input hard = 0 | roll 2d6 | add 1 to x if hard = 1 and sum > 7 | show mean of x",
        "roll 6d6 | each 3+ scores 1 | roll score d6 | each 4+ deals 1 | show mean of damage",
        "roll 5d6 | win if three of a kind or a pair"
      })
  void saysNothingOfSoundRules(String text) {
    assertThat(load(text).warnings()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Settings.Mode.class)
  void aWarningTravelsWithItsFigureInEveryMode(Settings.Mode mode) {
    List<Diagnostic> warnings = new ArrayList<>();
    Run run =
        load("trials 100 | roll 2d6 | show chance of sum = 7 | show chance of sum = 13")
            .run(List.of(Map.of()), Settings.standard(mode, 1), Monitor.NONE, warnings)
            .runs()
            .get(0);
    assertThat(warnings).hasSize(1);
    assertThat(run.warningsOf(0)).isEmpty();
    assertThat(run.warningsOf(1))
        .singleElement()
        .asString()
        .startsWith("Line 4: `sum = 13` is never true.");
  }

  @Test
  void wordingIsNotBlamedForWhatAnInputRulesOut() {
    List<Diagnostic> warnings = new ArrayList<>();
    load("input dice = 6 | roll dice d6 | each 6 deals 1 | three 1s cancel")
        .run(
            List.of(Map.of("dice", 2L)),
            Settings.standard(Settings.Mode.EXACT, 1),
            Monitor.NONE,
            warnings);
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          flip 3 coins | show chance of two heads ~ 3/8
          roll 6d6 | each 6 deals 1; pairs of 5 deal 4; three 1s cancel | show chance of damage 2 or more ~ 11021/23328
          roll 5d6 as mine | show chance of mine == [1, 2, 3, 4, 5] ~ 5/324
          roll 2d6 | show chance of sum != [2, 3, 7] ~ 3/4
          die Coin = "heads" weight 3, "tails" | flip 2 coins | show chance of all heads ~ 9/16
          """)
  void theOtherWordingGivesTheOtherNumber(String text, String meant) {
    Rules rules = load(text);
    Source source = rules.sources().get(0);
    Rules mended =
        load(
            source
                .edited(
                    source.name(),
                    Edit.apply(source, rules.warnings().get(0).remedies().get(0).edits()))
                .text());
    assertThat(mended.warnings()).isEmpty();
    Run run =
        mended
            .run(List.of(Map.of()), Settings.standard(Settings.Mode.EXACT, 0), Monitor.NONE)
            .runs()
            .get(0);
    assertThat(((Answer.Figure) run.answers().get(0)).exact().fraction()).hasToString(meant);
  }
}
