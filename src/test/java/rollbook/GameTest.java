package rollbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameTest {
  @Test
  void givesAnExactAnswerForChosenInputs() {
    Game game = Game.shipped("koffing").with("Dice", 8).with("health", 3);
    Figure win = game.exact().figure("chance of win");
    assertThat(win.fraction()).contains("32099/69984");
    assertThat(win.isExact()).isTrue();
    assertThat(game.inputs()).containsExactly(Map.entry("dice", 8L), Map.entry("health", 3L));
  }

  @Test
  void simulatesTheSameForOneSeed() {
    Game game = Game.parse("show chance of d6 = 6");
    Figure first = game.simulate(60_000, 7).figure("chance of d6 = 6");
    assertThat(1.0 / 6).isBetween(first.low() - 0.003, first.high() + 0.003);
    assertThat(first.fraction()).isEmpty();
    assertThat(first.isExact()).isFalse();
    assertThat(game.simulate(60_000, 7).figure("chance of d6 = 6").value())
        .isEqualTo(first.value());
  }

  @Test
  void readsTablesVerdictsAndSayings(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("two.dice"),
            "roll 2d2\n"
                + "show distribution of sum\n"
                + "compare sum = 2 versus sum = 3\n"
                + "say \"{mean of sum}\"");
    Answers answers = Game.load(file).exact();
    assertThat(answers.labels()).containsExactly("distribution of sum", "sum = 2 versus sum = 3");
    assertThat(answers.distribution("distribution of sum").toString())
        .isEqualTo("{2=1/4, 3=1/2, 4=1/4}");
    assertThat(answers.verdict("sum = 2 versus sum = 3")).isEqualTo(Verdict.LESS);
    assertThat(answers.said()).containsExactly("3");
  }

  @Test
  void saysWhyThereIsNoSuchAnswer() {
    Answers answers = Game.parse("roll d6; show distribution of sum; show times any 6").exact();
    assertThatThrownBy(() -> answers.figure("mean of sum"))
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContaining("[distribution of sum, ");
    assertThatThrownBy(() -> answers.figure("distribution of sum"))
        .hasMessageContaining("is not one number");
    assertThatThrownBy(() -> answers.figure("times any 6")).hasMessageContaining("has no answer");
  }

  @Test
  void reportsEveryErrorWithItsPlace() {
    RulesException refused =
        catchThrowableOfType(
            RulesException.class, () -> Game.parse("roll 6d6\neach 6 deel 1\nwin if helth > 2"));
    assertThat(refused.problems())
        .extracting(problem -> problem.line() + ":" + problem.column())
        .containsExactly("2:8", "3:8");
    assertThat(refused.problems().get(0).fixes())
        .containsExactly("Did you mean `deal`? Write `each 6 deal 1`.");
  }

  @Test
  void refusesAnInputOutOfRangeAndAFailingTrial() {
    assertThatThrownBy(() -> Game.shipped("koffing").with("dice", 0))
        .isInstanceOf(RulesException.class);
    assertThatThrownBy(() -> Game.parse("x = 1 / (d2 - 1)").exact())
        .isInstanceOf(RulesException.class)
        .hasMessageContaining("zero");
  }

  @Test
  void passesOnWarnings() {
    assertThat(Game.parse("roll d20; show chance of d20 > 3").warnings())
        .singleElement()
        .extracting(Problem::line)
        .isEqualTo(1);
  }
}
