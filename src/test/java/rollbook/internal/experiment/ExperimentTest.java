package rollbook.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Shipped;
import rollbook.internal.report.Played;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

class ExperimentTest {
  @TempDir private Path folder;

  @BeforeEach
  void writeRules() throws IOException {
    Files.writeString(
        folder.resolve("game.dice"),
        """
        input Dés = 2 from 1 to 20
        input goal = 1
        roll dés d6
        each 6 scores 1
        x = 1
        x = 1
        win if score >= goal
        show chance of win
        """);
  }

  private Experiment load(String yaml, Rules.Reach reach) throws IOException {
    Path file = Files.writeString(folder.resolve("test.yaml"), yaml.replace("|", "\n"));
    return Experiment.load(Source.read(file, Limits.STANDARD), reach, Limits.STANDARD);
  }

  private Experiment load(String rest) throws IOException {
    return load("rules: game.dice|" + rest, Rules.Reach.FILES);
  }

  private static Results run(Experiment experiment, List<Map<String, Long>> overrides) {
    return experiment.run(overrides, Settings.standard(Settings.Mode.EXACT, 1), Monitor.NONE);
  }

  private static List<String> chances(Results results) {
    return results.runs().stream()
        .map(
            run ->
                run.variant()
                    + " "
                    + run.inputs().values()
                    + " "
                    + ((Answer.Figure) run.answers().get(0)).exact().fraction())
        .toList();
  }

  private static Results shipped(String name) {
    return run(
        Experiment.load(Shipped.find(name).orElseThrow(), Rules.Reach.FILES, Limits.STANDARD),
        List.of());
  }

  @Test
  void runsCasesThenTheSweepForTheOriginalAndEachVariant() throws IOException {
    Experiment experiment =
        load(
            "Trials: 1e3|SEED: 010|cases:|- {DÉS: 2, goal: 2}|sweep: {dés: 1..2}|"
                + "variants:|  no:|    add: each 5 scores 1");
    assertThat(experiment.trials()).isEqualTo(1000);
    assertThat(experiment.seed()).isEqualTo(10);
    assertThat(chances(run(experiment, List.of(Map.of()))))
        .containsExactly(
            "null [2, 2] 1/36",
            "null [1, 1] 1/6",
            "null [2, 1] 11/36",
            "no [2, 2] 1/9",
            "no [1, 1] 1/3",
            "no [2, 1] 5/9");
  }

  @Test
  void theCommandLineOverridesCasesAndSweep() throws IOException {
    Experiment experiment = load("cases: [{dés: 3, goal: 3}]|sweep: {dés: [1, 2], goal: 1..3}");
    assertThat(chances(run(experiment, List.of(Map.of("GOAL", 2L)))))
        .containsExactly("null [3, 2] 2/27", "null [1, 2] 0", "null [2, 2] 1/36");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "cases: [{gaol: 1}]; gaol; Did you mean `goal`",
        "cases: [{dés: 21}]; 21; from 1 to 20",
        "cases: [{goal: no}]; no; neither a number",
        "cases: [{goal: 3:1}]; 3:1; neither a number",
        "cases: [{goal:3}]; goal:3; colon and then a space",
        "cases: [{goal: 1..3}]; {goal: 1..3}; under `sweep`",
        "sweep: {goal: }; goal; no value",
        "sweep: {goal: 1..10000, dés: 1..20}; {goal: 1..10000, dés: 1..20}; limit of 100,000",
        "trials: 0; 0; at least one",
        "variants: {Original: {add: x = 2}}; Original; another name",
        "variants:|  idle:; idle; changes nothing",
        "variants: {v: {remove: each 5 scores 1}}; each 5 scores 1; mean `each 6 scores 1`",
        "variants: {v: {remove: x = 1}}; x = 1; on line 5 and on line 6",
        "variants: {v: {add: [y = scoer]}}; scoer; In the variant `v`",
        "variants: {v: {replace: {each 6 scores 1: }}}; ; Nothing is given",
        "students: 3; students; worksheet"
      })
  void aMistakeIsShownInTheYamlFile(String yaml, @Nullable String place, String words) {
    Diagnostic error = catchThrowableOfType(Refusal.class, () -> load(yaml)).diagnostics().get(0);
    assertThat(error.message() + error.fixes()).contains(words);
    assertThat(error.span().source().name()).endsWith("test.yaml");
    assertThat(error.span().text()).isEqualTo(Objects.toString(place, ""));
  }

  @Test
  void aRuleThatAVariantBreaksIsShownInTheRuleFile() {
    Diagnostic error =
        catchThrowableOfType(Refusal.class, () -> load("variants: {v: {remove: 6s score 1}}"))
            .diagnostics()
            .get(0);
    assertThat(error.message()).startsWith("In the variant `v`");
    assertThat(error.span().source().name()).endsWith("game.dice");
    assertThat(error.span().line()).isEqualTo(7);
  }

  @Test
  void aTrialThatFailsInAnAddedRuleIsShownInTheYamlFile() throws IOException {
    Experiment experiment =
        load("variants:|  v:|    replace:|      6s score 1: score = 6 mod (lowest - 1)");
    Refusal refusal = catchThrowableOfType(Refusal.class, () -> run(experiment, List.of()));
    assertThat(refusal.whileRunning()).isTrue();
    assertThat(refusal.diagnostics().get(0).span().source().name()).endsWith("test.yaml");
    assertThat(refusal.diagnostics().get(0).span().line()).isEqualTo(5);
  }

  @Test
  void rulesAreAFileBesideTheYamlOrElseAShippedGame() throws IOException {
    assertThat(load("rules: Koffing", Rules.Reach.FILES).rules().title()).contains("Pikachu");
    Files.writeString(folder.resolve("koffing.dice"), "game \"Mine\"\nroll d6");
    assertThat(load("rules: koffing", Rules.Reach.FILES).rules().title()).isEqualTo("Mine");
    assertThatThrownBy(() -> load("rules: game.dice", Rules.Reach.SHIPPED_GAMES))
        .hasMessageContaining("no shipped game");
  }

  @Test
  void koffingPeaksAtTenElevenAndThirteenDice() {
    Results results = shipped("koffing.yaml");
    assertThat(results.runs()).hasSize(3 * (3 + 90));
    assertThat(Played.lines(results))
        .contains(
            "chance of win (original, health = 2): highest at dice = 10",
            "chance of win (original, health = 3): highest at dice = 11",
            "chance of win (original, health = 5): highest at dice = 13");
  }

  @Test
  void advantageHitsAsTheSquaresOfOneDieSay() {
    List<Run> runs = shipped("advantage.yaml").runs();
    assertThat(runs).hasSize(48);
    for (Run run : runs) {
      long hits = 21 - run.inputs().get("armor").whole();
      long ways =
          Map.of(
                  "original",
                  400 - (20 - hits) * (20 - hits),
                  "plain",
                  20 * hits,
                  "disadvantage",
                  hits * hits)
              .get(run.variantName());
      assertThat(
              run.answers().stream()
                  .filter(answer -> answer.label().startsWith("chance"))
                  .findFirst()
                  .orElseThrow()
                  .computed()
                  .get(0)
                  .fraction())
          .isEqualTo(Fraction.of(ways, 400));
    }
  }

  @Test
  void galileoGetsHisVerdicts() {
    assertThat(
            shipped("galileo.yaml").runs().stream()
                .flatMap(run -> run.answers().stream())
                .filter(Answer.Comparison.class::isInstance)
                .map(answer -> ((Answer.Comparison) answer).exact().verdict()))
        .containsExactly(Answer.Verdict.LESS, Answer.Verdict.EQUAL, Answer.Verdict.LESS);
  }

  private List<String> shown(String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("shown.yaml"), yaml);
    Experiment experiment =
        Experiment.load(Source.read(file, Limits.STANDARD), Rules.Reach.FILES, Limits.STANDARD);
    return Played.lines(
        experiment.run(List.of(), Settings.standard(Settings.Mode.EXACT, 1), Monitor.NONE));
  }

  @Test
  void differentFilesAreComparedByTheirQuestions() throws IOException {
    Files.writeString(folder.resolve("one.dice"), "input n = 1; win if d6 > n; show chance of win");
    Files.writeString(
        folder.resolve("two.dice"),
        "input n = 1; input k = 2; win if k d2 > n; show chance of win");
    assertThat(shown("rules: [one.dice, two]\nsweep: {n: 2..3}"))
        .contains("one 2 66.67%", "two 2 75.00%", "two 3 25.00%");
    assertThat(shown("rules: one\nvariants:\n  pair: {rules: two.dice}"))
        .contains("pair:", "original 83.33%", "pair 100%")
        .anyMatch(line -> line.contains("2-sided"));
    assertThatThrownBy(() -> shown("rules: [two, one]\nsweep: {k: 1..2}"))
        .hasMessageContaining("`one`: These rules have no input called `k`");
  }

  @Test
  void variantsAreExplainedAndCasesStandApart() throws IOException {
    Files.writeString(
        folder.resolve("one.dice"), "input n = 1; roll d6; win if sum > n; show chance of win");
    assertThat(
            shown(
                "rules: one\n"
                    + "cases: [{n: 3}]\n"
                    + "sweep: {n: 2..4}\n"
                    + "variants:\n"
                    + "  big: {replace: {roll d6: roll d8}}"))
        .containsSubsequence(
            "big:",
            "Leaves out: Roll one 6-sided die.",
            "Has: Roll one 8-sided die.",
            "The cases, with n = 3",
            "big 62.50%",
            "The sweep",
            "original 2 66.67%",
            "original 3 50.00%",
            "big 4 50.00%");
  }

  @Test
  void aVariantMayChangeTheSentencesOfAGame() throws IOException {
    Files.writeString(
        folder.resolve("bag.dice"),
        """
        A bag contains 3 red counters and 5 blue counters.
        Take a counter. Put it back. Take another.
        Find the probability that all are red.
        """);
    assertThat(
            shown(
                """
                rules: bag
                variants:
                  even:
                    replace:
                      A bag contains 3 red counters and 5 blue counters.: A bag has 4 red and 4 blue
                  kept: {remove: [put it back]}
                  more: {add: [Put it back. Take another.]}
                  three:
                    replace: {Take a counter. Put it back. Take another.: Take 3 counters.}
                """))
        .contains("original 14.06%", "even 25.00%", "kept 10.71%", "more 5.27%", "three 1.79%");
  }
}
