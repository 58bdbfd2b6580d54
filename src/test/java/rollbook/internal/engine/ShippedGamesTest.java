package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Results;
import rollbook.internal.check.Input;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;

/** The games in {@code rules/}. Their {@code expect} lines say where each value comes from. */
class ShippedGamesTest {
  static List<String> games() {
    return Shipped.games();
  }

  private static Rules load(String game) {
    return Rules.load(Shipped.find(game).orElseThrow(), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  private static Settings briefly(Settings.Mode mode) {
    return new Settings(mode, 500L, 1, 1, 0.95, 20_000, 0, 0);
  }

  @Test
  void theFoundingProblemsAreAmongThem() {
    assertThat(games()).contains("koffing", "advantage", "galileo").hasSizeGreaterThan(20);
  }

  @ParameterizedTest
  @MethodSource("games")
  void passesItsOwnTests(String game) {
    List<Claim> claims = load(game).test();
    assertThat(claims).anyMatch(claim -> claim.span().text().startsWith("expect"));
    assertThat(claims).extracting(Claim::failure).containsOnlyNulls();
  }

  @ParameterizedTest
  @MethodSource("games")
  void runsWithoutWarning(String game) {
    Rules rules = load(game);
    List<Diagnostic> warnings = new ArrayList<>(rules.book().warnings());
    assertAnswered(
        rules.run(List.of(Map.of()), briefly(Settings.Mode.BOTH), Monitor.NONE, warnings));
    assertThat(warnings).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("games")
  void runsAtBothEndsOfEveryInput(String game) {
    Rules rules = load(game);
    List<Map<String, Object>> ends = new ArrayList<>();
    for (Input input : rules.book().inputs()) {
      assertThat(input.prompt()).as(input.name()).isNotBlank();
      ends.add(Map.of(input.name(), input.least()));
      ends.add(Map.of(input.name(), input.most()));
    }
    assertThat(ends).isNotEmpty();
    assertAnswered(rules.run(ends, briefly(Settings.Mode.SIMULATE), Monitor.NONE));
  }

  private static void assertAnswered(Results results) {
    assertThat(results.runs())
        .isNotEmpty()
        .allSatisfy(
            run ->
                assertThat(run.answers())
                    .isNotEmpty()
                    .noneMatch(Answer.Unanswered.class::isInstance));
  }
}
