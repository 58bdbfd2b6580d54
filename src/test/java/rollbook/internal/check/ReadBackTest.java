package rollbook.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class ReadBackTest {
  private static List<String> said(String text, Map<String, Long> inputs) {
    Rules rules =
        Rules.load(Source.of("test.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
    return rules.readBack(inputs).stream()
        .map(sentence -> "  ".repeat(sentence.depth()) + sentence.text())
        .toList();
  }

  @Test
  void saysTheRulesWithAStudentsNumbers() {
    assertThat(
            said(
                "input health = 2\n"
                    + "each 6 deals 1\n"
                    + "pairs of 5 deal 4; three 1s cancel\n"
                    + "win if damage >= health",
                Map.of("dice", 8L, "health", 3L)))
        .containsExactly(
            "The input health is 3.",
            "The input dice is 8.",
            "Start with damage at 0.",
            "Roll eight 6-sided dice.",
            "For each die that shows 6, add 1 to damage.",
            "For each separate pair of equal dice that show 5, add 4 to damage.",
            "If at least three dice show 1, this roll deals nothing.",
            "These rules add up, and one die may count for several of them.",
            "If damage is at least 3, the trial is won, and ends there.",
            "A trial that ends any other way is lost.");
  }

  @Test
  void saysNothingOfAnEndingThatCannotBeReached() {
    assertThat(said("repeat\nwin if d2 = 1\nlose if d2 = 1\nend", Map.of()))
        .hasSize(3)
        .first()
        .isEqualTo("Do this again and again:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          roll 4d6kh3                           | Roll four 6-sided dice, keeping the highest three.
          x = 10 - d20 with advantage           | Let x be the higher of two rolls of (10 - one 20-sided die).
          p = true; x = p or p and not p        | Let x be whether p is true or (p is true and (it is not so that p is true)).
          roll 3d6; x = two 1s or 2s            | Let x be whether at least two dice show 1 or 2.
          roll 3d6; sum = 1; x = sum + total    | Let x be sum + the total of the roll.
          roll 3d6; reroll 1s until none        | Reroll the dice that show 1, again and again until none is left.
          flip 4 coins; each head costs 2       | For each coin that shows heads, subtract 2 from payout.
          """)
  void spellsOutTheReading(String text, String last) {
    assertThat(said(text, Map.of())).last().isEqualTo(last);
  }
}
