package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.Game;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Results;
import rollbook.internal.check.Sentence;
import rollbook.internal.core.Monitor;
import rollbook.internal.report.export.CsvReport;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Inputs that are decimals, percentages and dice. */
class InputKindsTest {
  private static final String TEXT =
      """
      input weapon = 2d6
      input crits = 10% from 0% to 50%
      input rate = 1.0
      input hits = 1
      damage = hits * rate * (weapon + (if d100 <= 100 * crits then weapon otherwise 0))
      show mean of damage
      say "{weapon} at {crits}, or {crits as 0.00}"
      example weapon = d4, crits = 50% rolling 3, 50, 4 gives damage = 7
      """;
  private static final Rules RULES = load(TEXT);

  private static Rules load(String text) {
    return Rules.load(Source.of("case.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  private static Results run(String name, String values) {
    return RULES.run(
        Sweep.combinations(
            Map.of(name, Sweep.values(name, values, Limits.STANDARD)), Limits.STANDARD),
        Settings.standard(Settings.Mode.EXACT, 0),
        Monitor.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          weapon | d12,2d6,1d8 + 2,[d4,d6],5 | 143/20 77/10 143/20 33/5 11/2
          crits  | 0..50%:25%                | 7 35/4 21/2
          crits  | 0.2,20%,1/4               | 42/5 35/4
          rate   | 0.8..1                    | 154/25 693/100 77/10
          hits   | 2.0                       | 77/5
          """)
  void eachValueIsRun(String name, String values, String means) {
    assertThat(run(name, values).runs())
        .extracting(run -> ((Answer.Figure) run.answers().get(0)).exact().fraction().toString())
        .containsExactly(means.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          crits  | 15        | has no `%`
          crits  | 60%       | from 0% to 50%
          crits  | 5..25%    | only some
          crits  | d6        | takes numbers
          hits   | 1.5       | takes whole numbers
          hits   | 2d6       | takes whole numbers
          weapon | sword     | neither a number nor dice
          weapon | hits d6   | neither a number nor dice
          rate   | 0..1:0.000001 | limit
          """)
  void aValueOfTheWrongKindIsRefused(String name, String values, String words) {
    assertThatThrownBy(() -> run(name, values))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.diagnostics().get(0).message()).contains(words));
  }

  @Test
  void valuesAreWrittenAsTypedForPeopleAndAsNumbersForPrograms() {
    Results results = run("weapon", "d8+1");
    assertThat(results.runs().get(0).said()).containsExactly("d8+1 at 10%, or 0.10");
    assertThat(JsonReport.render(results).replaceAll("\\s", ""))
        .contains("\"inputs\":{\"weapon\":\"d8+1\",\"crits\":0.1,\"rate\":1,\"hits\":1}");
    assertThat(CsvReport.of(results)).contains("d8+1,0.1,1,1,");
    assertThat(RULES.readBack(Map.of()))
        .extracting(Sentence::text)
        .contains("The input weapon is 2d6 unless it is set; it is rolled anew at each use.");
  }

  @Test
  void diceKeepTheirFaces() {
    Rules rules = load("input pool = 2d6\nroll pool\nreroll 1s once\nshow chance of any 1");
    Results results =
        rules.run(
            List.of(Map.of("pool", InputValue.of("2d4"))),
            Settings.standard(Settings.Mode.EXACT, 0),
            Monitor.NONE);
    assertThat(((Answer.Figure) results.runs().get(0).answers().get(0)).exact().fraction())
        .hasToString("31/256");
  }

  @Test
  void anExampleSetsThem() {
    assertThat(RULES.test())
        .singleElement()
        .satisfies(claim -> assertThat(claim.failure()).isNull());
  }

  @Test
  void theJavaApiSetsThem() {
    Game game = Game.parse(TEXT).with("Weapon", "d12").with("crits", "50%");
    assertThat(game.input("weapon")).isEqualTo("d12");
    assertThat(game.inputs()).containsOnlyKeys("rate", "hits");
    assertThat(game.exact().figure("mean of damage").value()).isEqualTo(9.75);
  }
}
