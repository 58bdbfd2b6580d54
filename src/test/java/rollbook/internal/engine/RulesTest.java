package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

class RulesTest {
  private static final String HEAVY =
      "input n = 40\nshow distribution of n d20kh10\nshow times d2 = 1";

  @TempDir Path folder;

  private static Limits withWork(long work) {
    return Limits.STANDARD.withWork(work, work);
  }

  private static Rules rules(String text, Limits limits) {
    return Rules.load(Source.of("game.dice", text), Rules.Reach.FILES, limits);
  }

  private static Settings settings(Settings.Mode mode) {
    return new Settings(mode, 100L, 1, 1, 0.95, 1000, 0, 0);
  }

  @Test
  void overTheQuickBudgetItSimulatesAndSaysWhy() {
    Run run =
        rules(HEAVY, withWork(100))
            .run(List.of(Map.of()), settings(Settings.Mode.BOTH), Monitor.NONE)
            .runs()
            .get(0);
    assertThat(((Answer.Table) run.answers().get(0)).rows())
        .isNotEmpty()
        .allMatch(row -> row.exact() == null && row.simulated() != null);
    assertThat(run.notes()).singleElement().asString().contains("No exact answer", "--exact");
  }

  @Test
  void overTheFullBudgetItRefusesAtTheQuestion() {
    Refusal refusal =
        catchThrowableOfType(
            Refusal.class,
            () ->
                rules(HEAVY, withWork(100))
                    .run(List.of(Map.of()), settings(Settings.Mode.EXACT), Monitor.NONE));
    assertThat(refusal.whileRunning()).isTrue();
    assertThat(refusal.code()).isEqualTo(Rules.OVER_BUDGET);
    assertThat(refusal.diagnostics().get(0).span().line()).isEqualTo(2);
  }

  @Test
  void anExpectOverTheBudgetDoesNotPass() {
    assertThat(rules("expect median of 40d20kh10 to be 100 within 1000", withWork(100)).test())
        .singleElement()
        .matches(claim -> claim.failure().code().equals("undecided"));
  }

  @Test
  void aCancelledSweepGivesTheRunsSoFar() {
    AtomicBoolean stop = new AtomicBoolean();
    Monitor halfway =
        new Monitor() {
          @Override
          public boolean cancelled() {
            return stop.get();
          }

          @Override
          public void progress(long done, long total) {
            stop.set(stop.get() || 2 * done >= total);
          }
        };
    List<Map<String, Long>> inputs =
        Sweep.combinations(Map.of("n", List.of(1L, 2L, 3L, 4L)), Limits.STANDARD);
    Results results =
        rules("input n = 1\nshow mean of n d6", Limits.STANDARD)
            .run(inputs, settings(Settings.Mode.BOTH), halfway);
    assertThat(results.runs())
        .extracting(run -> run.inputs().get("n").whole())
        .containsExactly(1L, 2L);
  }

  @Test
  void rulesHeldToShippedGamesCannotReadAFile() throws IOException {
    Path secret = Files.writeString(folder.resolve("mine.dice"), "die Mine = 1, 2");
    Source rules = Source.of("page", "use \"" + secret + "\"\nshow mean of Mine");
    assertThat(Rules.load(rules, Rules.Reach.FILES, Limits.STANDARD).sources()).hasSize(2);
    assertThatThrownBy(() -> Rules.load(rules, Rules.Reach.SHIPPED_GAMES, Limits.STANDARD))
        .hasMessageContaining("only the shipped games");
    assertThat(Shipped.find("../rules/koffing.dice")).isEmpty();
  }

  @Test
  void aCycleIsSeenThroughAnotherSpellingOfAPath() throws IOException {
    Files.createDirectory(folder.resolve("parts"));
    Files.writeString(folder.resolve("parts/b.dice"), "use \"../parts/../a.dice\"");
    Path first = Files.writeString(folder.resolve("a.dice"), "use \"parts/b.dice\"\nroll d6");
    Refusal refusal =
        catchThrowableOfType(
            Refusal.class,
            () ->
                Rules.load(
                    Source.read(first, Limits.STANDARD), Rules.Reach.FILES, Limits.STANDARD));
    assertThat(refusal.diagnostics().get(0).span().source().name()).endsWith("b.dice");
  }

  @Test
  void facesLeftOverHaveACodeOfTheirOwn() {
    Rules rules = rules("roll 2d6", Limits.STANDARD);
    assertThat(List.of(List.of("1", "2", "3"), List.of("1"), List.of("1", "7")))
        .map(faces -> catchThrowableOfType(Refusal.class, () -> rules.roll(Map.of(), faces)).code())
        .containsExactly(Rules.UNUSED_FACES, "forced-dice", "forced-dice");
  }

  @Test
  void anUnmetConditionIsDoubtedOnlyIfItIsNotProvedPossible() {
    String rare = "roll 12d6; show mean of highest given sum = 72";
    Settings both = settings(Settings.Mode.BOTH);
    Run proved =
        rules(rare, Limits.STANDARD).run(List.of(Map.of()), both, Monitor.NONE).runs().get(0);
    Answer.Figure mean = (Answer.Figure) proved.answers().get(0);
    assertThat(mean.exact().value()).isEqualTo(6);
    assertThat(mean.caveat()).isEqualTo("No simulated trial met the condition after `given`.");
    assertThat(proved.notes()).isEmpty();

    Run unknown = rules(rare, withWork(1)).run(List.of(Map.of()), both, Monitor.NONE).runs().get(0);
    assertThat(unknown.notes()).anyMatch(note -> note.endsWith("may be rare or impossible."));
  }
}
