package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
  private static final String KOFFING =
      """
      input dice = 6 from 1 to 1000 asks "How many dice?"
      input health = 2
      roll dice d6
      each 6 deals 1; pairs of 5 deal 4; three 1s cancel
      win if damage >= health
      trials 1000
      show chance of win
      say "Won {times win} of {trials} ( {chance of win as 0.0 %})"
      say "With {dice} dice: {chance of win as fraction}"
      """;

  @TempDir Path folder;

  private static Session run(String rules, String... more) {
    return Session.of(
        Stream.concat(Stream.of("run", "-e", rules), Stream.of(more)).toArray(String[]::new));
  }

  @Test
  void putsBothSidesInJson() {
    JsonNode run = run(KOFFING, "--seed", "42", "--format", "json").json().at("/runs/0");
    assertThat(run.at("/inputs").toString()).isEqualTo("{\"dice\":6,\"health\":2}");
    assertThat(run.at("/seed").textValue()).isEqualTo("42");
    assertThat(run.at("/answers")).hasSize(1);
    assertThat(run.at("/answers/0/exact/fraction").textValue()).isEqualTo("11021/23328");
    long won = run.at("/answers/0/simulated/count").longValue();
    assertThat(won).isBetween(420L, 525L);
    assertThat(run.at("/said/0").textValue())
        .isEqualTo("Won " + won + " of 1000 ( " + won / 10 + "." + won % 10 + " %)");
  }

  @Test
  void exactAloneLeavesOutWhatNeedsTrials() {
    JsonNode run = run(KOFFING, "--exact", "--format", "json").json().at("/runs/0");
    assertThat(run.has("seed") || run.at("/answers/0").has("simulated")).isFalse();
    assertThat(run.at("/said").toString()).isEqualTo("[\"With 6 dice: 11021/23328\"]");
  }

  @Test
  void sayRoundsHalfUpFromTheFraction() {
    // As a double, 231/800 lies just under 0.28875.
    assertThat(
            run("x = d800; say \"{chance of x <= 231 as 0.00%} {mean of x as 0}\"", "--exact")
                .lines())
        .contains("28.88% 401");
  }

  @Test
  void anOpenIntervalIsStillJson() {
    JsonNode mean =
        run("show mean of d6", "--trials", "1", "--format", "json").json().at("/runs/0/answers/0");
    assertThat(mean.at("/simulated/high").isNull()).isTrue();
  }

  @Test
  void everyRowHasBothSides() {
    JsonNode rows =
        run("show table of 3d6", "--trials", "5", "--format", "json")
            .json()
            .at("/runs/0/answers/0/rows");
    assertThat(rows)
        .hasSize(16)
        .allMatch(row -> row.has("exact") && row.at("/simulated/high").doubleValue() > 0);
  }

  @Test
  void aSweepMarksItsPeakAndEachRunRepeatsAlone() {
    assertThat(run(KOFFING, "dice=1..30").lines())
        .filteredOn(line -> line.contains("◀"))
        .singleElement()
        .matches(line -> line.startsWith("10 "));
    JsonNode inSweep = run(KOFFING, "DICE=7..9", "--format", "json").json().at("/runs/1");
    String seed = inSweep.at("/seed").textValue();
    assertThat(run(KOFFING, "dice=8", "--seed", seed, "--format", "json").json().at("/runs/0"))
        .isEqualTo(inSweep);
  }

  @Test
  void theSameSeedGivesTheSameBytesInAnyLocaleOnAnyThreads() {
    String rules = KOFFING + "show distribution of damage; show MEAN of damage";
    Session plain = run(rules, "--seed", "7", "--trials", "2e5", "--threads", "1");
    assertThat(plain.code()).isZero();
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(run(rules, "--seed", "7", "--trials", "2e5", "--threads", "3")).isEqualTo(plain);
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void asksAgainUntilAnAnswerWillDo() {
    Session session = Session.typing("many\n0\n 8\r\n\n", "run", "-e", KOFFING, "--ask");
    assertThat(session.err())
        .contains("How many dice?", "neither a number", "from 1 to 1000", "What is health?");
    assertThat(session.out()).contains("dice = 8, health = 2");
  }

  @Test
  void theEndOfInputAtAPromptIsRefused() {
    Session session = Session.typing("8\n", "run", "-e", KOFFING, "--ask");
    assertThat(session.code()).isEqualTo(2);
    assertThat(session.err()).contains("ended before `health`");
  }

  @Test
  void readsStandardInput() {
    assertThat(Session.typing("\uFEFFshow chance of d4 = 1\r\n", "run", "-").out()).contains("1/4");
  }

  @Test
  void aRareFaultIsReportedWithItsRun() {
    Session session = run("input n = 5\nshow mean of 1 / (10d6 - n)", "n=9,10", "--trials", "10");
    assertThat(session.code()).isEqualTo(3);
    assertThat(session.err()).startsWith("<rules>:2:").contains("divides by zero", "n = 10");
  }

  @Test
  void aMeanThatDoesNotExistHasNoNumber() {
    String petersburg = "pot = 2\nwhile d2 = 1\n pot = pot * 2\nend\nshow mean of pot";
    JsonNode mean =
        run(petersburg, "--format", "json", "--trials", "100").json().at("/runs/0/answers/0");
    assertThat(mean.has("caveat")).isTrue();
    assertThat(mean.has("simulated") || mean.has("exact")).isFalse();
  }

  @Test
  void waysAreCountedInEveryMode() {
    assertThat(run("roll 3d6; show ways to sum = 9", "--simulate").lines())
        .contains("1, 2, 6 6", "3, 3, 3 1", "6 combinations, 25 of 216 orderings (11.57%)");
    assertThat(run("roll 10d6; show ways to sum = 34").out())
        .contains("141 combinations", "… and 129 more");
  }

  @Test
  void warnsOfAnOutcomeOnlyIfNoRunAllowsIt() {
    String rules = "input target = 7\nwin if d6 >= target";
    assertThat(run(rules).err()).startsWith("<rules>:2:1: warning:").contains("never happen");
    assertThat(run(rules, "target=7,6").err()).isEmpty();
  }

  @Test
  void saysWhatItAssumed() {
    assertThat(run("pairs of 5 deal 4").out()).contains("dice = 6", "roll dice d6");
  }

  @Test
  void useIsRelativeToTheFileAndUsedFilesAreSafe() throws IOException {
    Path used =
        Files.writeString(
            Files.createDirectory(folder.resolve("parts")).resolve("dice.html"),
            "die Odd = 1, 3, 8");
    Path game =
        Files.writeString(folder.resolve("game.dice"), "use \"parts/dice.html\"\nshow mean of Odd");
    assertThat(Session.of("run", game.toString(), "--exact").lines()).contains("mean of Odd 4");
    assertThat(Session.of("run", game.toString(), "--report", used.toString()).err())
        .contains("would destroy");
    assertThat(used).hasContent("die Odd = 1, 3, 8");
  }

  @Test
  void writesAChartAndAReportThatNamesItsCommand() {
    Path chart = folder.resolve("odds.SVG");
    Path report = folder.resolve("odds.html");
    Session session =
        Session.of(
            "run",
            "koffing",
            "dice=8",
            "--seed",
            "5",
            "--chart",
            chart.toString(),
            "--report",
            report.toString());
    assertThat(session.code()).isZero();
    assertThat(chart).content().contains("<svg");
    assertThat(report).content().contains("rollbook run koffing dice", "--seed 5");
  }

  @Test
  void theCommandLineOverridesAnExperiment() throws IOException {
    Files.writeString(folder.resolve("k.dice"), KOFFING);
    String yaml =
        Files.writeString(
                folder.resolve("k.yaml"),
                "rules: k.dice\ntrials: 50\nseed: 3\nsweep: {dice: 4..5}\n")
            .toString();
    JsonNode runs =
        Session.of("run", yaml, "health=3", "--trials", "70", "--format", "json")
            .json()
            .at("/runs");
    assertThat(runs).hasSize(2);
    assertThat(runs.at("/1/inputs").toString()).isEqualTo("{\"dice\":5,\"health\":3}");
    assertThat(runs.at("/1/trials").intValue()).isEqualTo(70);
    assertThat(runs.at("/1/seed").textValue()).isEqualTo("3");
  }
}
