package rollbook.internal.classroom.mistakes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.classroom.Classes;
import rollbook.internal.classroom.mistakes.MistakeSurvey.Finding;
import rollbook.internal.engine.Shipped;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Script;

class MutantsTest {
  private static List<Mutants.Mutant> of(String rules) {
    return Mutants.of(
        Classes.rules(rules.replace(" / ", "\n")).script(), List.of(), Limits.STANDARD);
  }

  private static MistakeSurvey survey(String rules) {
    return MistakeSurvey.of(Classes.rules(rules), Map.of(), 1000L, Limits.STANDARD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          roll 2d6 / win if (sum + 1) * 2 >= 9        | > 9                     | win if (sum + 1) * 2 > 9
          roll 4d6kh3                                 | keeps all the dice      | roll 4d6
          roll 3d6 / reroll 1s once                   | keeps rerolling         | reroll 1s until none
          roll 3d6 / explode 6s                       | explode only once       | explode 6s up to 1 times
          roll 5d10 / each 8 or more scores 1         | leaves 8 out            | each 9 or more scores 1
          roll 6d6 / pairs of 5 deal 4                | as half a pair          | each 5 deals 4 / 2
          roll 6d6 / at least two 5s deal 4           | for every such set      | each pair of 5s deals 4
          flip 4 coins / win if two heads             | exactly two heads       | exactly two heads
          x = d20 / win if x > 5 and x < 9            | rolls x again           | d20 > 5 and x < 9
          define hit = d8 + 2 / x = hit               | forgets the “+ 2”       | give d8
          repeat 3 times / if d6 > 4 / add 1 to n / end / end | >= 4            | if d6 >= 4
          repeat 3 times / add d6 to n / end          | one time too few        | repeat 2 times
          x = d6 / if x = 1 / win / otherwise if x > 4 / tie / end | x >= 4 | otherwise if x >= 4
          deck Bag = 1 to 9 / draw 2 from Bag         | puts back each one      | with replacement
          die L = 1 to 5, 6 weight 2 / roll L         | equally likely          | die l = 1 to 5, 6
          roll 2d6 / show chance of sum > 8 given any 6 | divides by all        | any 6 and sum > 8
          """)
  void aMisreadingIsOneChangeThatStillChecks(String rules, String does, String changed) {
    Source source =
        of(rules).stream()
            .filter(one -> one.does().contains(does))
            .findFirst()
            .orElseThrow()
            .source();
    assertThat(source.text()).contains(changed);
    assertThat(Classes.rules(source.text()).script().mistakes()).isEmpty();
  }

  @Test
  void everyMisreadingOfEveryShippedGameParses() {
    int count = 0;
    for (String game : Shipped.games()) {
      Script script = RuleParser.parse(Shipped.find(game).orElseThrow(), Limits.STANDARD);
      for (Mutants.Mutant one : Mutants.of(script, List.of(), Limits.STANDARD)) {
        assertThat(RuleParser.read(one.source(), Limits.STANDARD).mistakes())
            .as(game + ": " + one.named())
            .isEmpty();
        count++;
      }
    }
    assertThat(count).isGreaterThan(200);
  }

  @Test
  void aLongSumGivesOnlySoMany() {
    assertThat(of("x = d6" + " + d6".repeat(150))).hasSize(Mutants.MOST + 1);
  }

  @Test
  void aMisreadingThatNeverEndsIsSkippedAndSaidToBe() {
    MistakeSurvey survey = survey("repeat\nadd 1 to n\nuntil d6 >= 6\nshow mean of n");
    assertThat(
            TextRenderer.render(new MistakeReport(survey, String::valueOf).document(), Ink.PLAIN))
        .contains("Not tried\n")
        .contains("as “d6 > 6” (line 3): the game then may never end");
  }

  @Test
  void aRollMayUseFewerDiceThanTheMistake() {
    Finding again =
        survey("x = d20\nlow = x < 11\nshow chance of low\nshow mean of x").findings.stream()
            .filter(finding -> finding.mistake().named().startsWith("rolls x again"))
            .findFirst()
            .orElseThrow();
    Counterexample roll = Objects.requireNonNull(again.roll());
    List<Boolean> low =
        roll.mistakenFaces().stream().map(face -> Integer.parseInt(face) < 11).toList();
    assertThat(roll.faces()).isEqualTo(roll.mistakenFaces().subList(0, 1));
    assertThat(roll.right()).isEqualTo(Map.of("low", "" + low.get(0)));
    assertThat(roll.mistaken()).isEqualTo(Map.of("low", "" + low.get(1)));
  }

  @Test
  void aFileThatAsksNothingIsJudgedByItsOutcomes() {
    assertThat(
            TextRenderer.render(
                new MistakeReport(survey("roll 2d6\nwin if sum >= 7"), String::valueOf).document(),
                Ink.PLAIN))
        .contains("chance of win: 58.33%")
        .contains("as “sum > 7” (line 2): chance of win is 41.67%");
  }
}
