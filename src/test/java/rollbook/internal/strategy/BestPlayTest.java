package rollbook.internal.strategy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Story;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Shipped;
import rollbook.internal.report.export.CsvReport;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.report.layout.ResultsLayout;
import rollbook.internal.report.layout.View;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

class BestPlayTest {
  private static Rules load(String text, Limits limits) {
    return Rules.load(Source.of("game.dice", text), Rules.Reach.SHIPPED_GAMES, limits);
  }

  private static Results solve(String text) {
    return load(text, Limits.STANDARD)
        .run(List.of(Map.of()), Settings.standard(Settings.Mode.EXACT, 0), Monitor.NONE);
  }

  private static Exact exact(Results results, int answer) {
    return ((Answer.Figure) results.runs().get(0).answers().get(answer)).exact();
  }

  private static String shown(Results results) {
    return TextRenderer.render(ResultsLayout.of(results, View.EXACTLY), Ink.PLAIN)
        .replaceAll("\\s+", " ");
  }

  private static String shipped(String game) {
    return Shipped.find(game).orElseThrow().text();
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("rollbook.seeds", 150));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void equalsASearchOfAllStrategies(long seed) {
    TableGame game = new TableGame(seed);
    Results results = solve(game.text());
    assertThat(exact(results, 0).value())
        .as(game.text())
        .isCloseTo(game.bruteForce(), within(1e-9));
    assertThat(exact(results, 0).fraction())
        .as(game.text())
        .isNotNull()
        .isEqualTo(exact(results, 1).fraction());
  }

  /** Neller and Presser, "Optimal Play of the Dice Game Pig", have 0.5306. */
  @Test
  void pigToAHundredIsWithinItsErrorBound() {
    Results results = solve(shipped("pig-best").replace("goal = 40", "goal = 100"));
    assertThat(exact(results, 0).error()).isBetween(Double.MIN_VALUE, 1e-11);
    assertThat(exact(results, 0).value()).isCloseTo(0.530592725274, within(1e-12));
    assertThat(shown(results)).contains("Choose hold when points is as in the cell", " 0 21+ ");
  }

  @Test
  void aThresholdIsFoundAndATieIsNoted() {
    String turn =
        """
        points = 0
        repeat
          choose move from "hold", "roll"
          break if move = "hold" or points > 40
          r = d6
          points = if r = 1 then 0 otherwise points + r
        until r = 1
        aim for the highest mean of points
        show mean of points
        show chance of points = 0
        show best choices
        """;
    Results results = solve(turn);
    assertThat(shown(results)).contains("By points: roll at 19 or less; hold at 20 or more.");
    assertThat(results.runs().get(0).notes())
        .anyMatch(note -> note.endsWith("depends on: points."))
        .anyMatch(note -> note.startsWith("chance of points = 0: Some options are equally good"))
        .noneMatch(note -> note.startsWith("mean of points"));
  }

  @Test
  void aStrategyGoesByTheNamesOfTheGameAndNotByTheBoundsOfItsOptions() {
    Results results =
        solve(
            """
            money = 7
            while money > 0 and money < 10
              choose bet from 1 to min(money, 10 - money)
              if d10 <= 4 then add bet to money otherwise subtract bet from money
            end
            win if money = 10
            aim for the highest chance of win
            show best choices
            """);
    assertThat(results.runs().get(0).notes()).anyMatch(note -> note.endsWith("depends on: money."));
  }

  @Test
  void aGridEndsWhereItsLinesAreAllAlike() {
    Results results =
        solve(
            """
            x = d20; y = d4; z = d6
            choose move from "go", "stop"
            due = x <= 2 and z > y
            win if move is "stop" and due
            win if move is "go" and not due
            aim for the highest chance of win
            show best choices
            """);
    assertThat(shown(results).replaceAll("\\s+", " "))
        .contains("1 2+ 3+ 4+ 5+ 2 2+ 3+ 4+ 5+ With x at 3 or more, every cell is \"never\".");
  }

  @Test
  void theWholeTableIsInJsonAndCsv() {
    Results results =
        solve(
            "car = d3\n"
                + "other = d6\n"
                + "choose door from 1 to 3\n"
                + "aim for the highest mean of other * (door = car)\n"
                + "show best choices");
    assertThat(JsonReport.render(results).replaceAll("\\s", ""))
        .contains(
            "\"columns\":[\"car\"],\"rows\":[{\"when\":[1],\"choose\":1},{\"when\":[2],\"choose\":2},{\"when\":[3],\"choose\":3}]");
    assertThat(CsvReport.of(results)).contains("best choices,choices,2,2,", "door (line 3); car");
  }

  @Test
  void aRollTellsWhatEachOptionIsWorthWithWhatIsEarnedSoFar() {
    Rules rules =
        load(
            "add d6 to total\n"
                + "choose n from 1 to 2\n"
                + "add n d4 to total\n"
                + "aim for the highest mean of total",
            Limits.STANDARD);
    assertThat(rules.roll(Map.of(), List.of("4", "1", "1")).steps())
        .contains(new Story.Told(2, "  2 gives 9"), new Story.Told(2, "  1 gives 6.5"));
  }

  @Test
  void tooManyStatesAreBlamedOnTheirNames() {
    Rules rules = load(shipped("pig-best"), Limits.STANDARD.withWork(1_000_000, 1_000_000));
    assertThatThrownBy(
            () ->
                rules.run(
                    List.of(Map.of()), Settings.standard(Settings.Mode.SIMULATE, 0), Monitor.NONE))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("too many states", "`points`", "`theirs`");
  }
}
