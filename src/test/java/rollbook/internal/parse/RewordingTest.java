package rollbook.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import rollbook.internal.engine.Claim;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Rules as people guess them, and whether the advice leads to what they meant. */
class RewordingTest {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  private static Rules load(String text) {
    return Rules.load(Source.of("test.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  private static List<Diagnostic> errors(String text) {
    try {
      load(text);
      return List.of();
    } catch (Refusal refusal) {
      return refusal.diagnostics().stream().filter(Diagnostic::isError).toList();
    }
  }

  private static List<String> code(String sentence) {
    return CODE.matcher(sentence).results().map((MatchResult found) -> found.group(1)).toList();
  }

  /** The text with the wording that a fix ends in, in place of what the error underlines. */
  private static String following(String text, Diagnostic error, String fix) {
    List<String> code = code(fix);
    return text.substring(0, error.span().start())
        + code.get(code.size() - 1)
        + text.substring(error.span().end());
  }

  /**
   * A row of {@code guessed-statements.txt} is a statement and each of its fixes, parted by {@code
   * " ==> "}. A row that starts with {@code @} gives the rules around the statements below it, at
   * {@code ...}.
   */
  @TestFactory
  List<DynamicTest> eachGuessGetsItsWordingAndThatWorks() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String around = "...";
    for (String row : Files.readAllLines(RESOURCES.resolve("guessed-statements.txt"))) {
      if (row.startsWith("@")) {
        around = row.substring(1).replace("\\n", "\n");
      } else if (!row.isEmpty()) {
        List<String> cells = Arrays.asList(row.split(" ==> ", -1));
        String text = around.replace("...", cells.get(0));
        tests.add(dynamicTest(cells.get(0), () -> check(text, cells.subList(1, cells.size()))));
      }
    }
    return tests;
  }

  private static void check(String text, List<String> fixes) {
    List<Diagnostic> errors = errors(text);
    assertThat(errors).hasSize(1);
    assertThat(errors.get(0).fixes()).isEqualTo(fixes);
    for (String fix : fixes) {
      assertThat(errors(following(text, errors.get(0), fix))).as(fix).isEmpty();
    }
  }

  /** The {@code expect} lines are by plain counting, and hold what each writer meant. */
  @TestFactory
  Stream<DynamicTest> followingTheFirstAdviceGivesTheGameThatWasMeant() throws IOException {
    return Stream.of(Files.readString(RESOURCES.resolve("guessed-games.txt")).split("---\n", -1))
        .map(game -> dynamicTest(game.lines().findFirst().orElseThrow(), () -> follow(game)));
  }

  private static void follow(String guessed) {
    String text = guessed;
    assertThat(errors(text)).isNotEmpty();
    for (int step = 0; step < guessed.lines().count() && !errors(text).isEmpty(); step++) {
      Diagnostic first = errors(text).get(0);
      text = following(text, first, first.fixes().get(0));
    }
    assertThat(errors(text)).as(text).isEmpty();
    assertThat(load(text).test())
        .as(text)
        .isNotEmpty()
        .extracting(Claim::failure)
        .containsOnlyNulls();
  }

  @Test
  void anExpressionForOddsIsReworded() {
    assertThatThrownBy(() -> Rules.odds(List.of(Source.of("<1>", "2d6 plus 3")), Limits.STANDARD))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal ->
                assertThat(refusal.diagnostics().get(0).fixes())
                    .containsExactly("Write `2d6 + 3`."));
  }

  @Test
  void everyMistakeOfALongFileIsStillReported() {
    List<Diagnostic> errors = errors("roll 2d6\n" + "win if sum is over 3\n".repeat(120));
    assertThat(errors).hasSize(120);
    assertThat(errors.get(0).fixes()).containsExactly("Write `win if sum is more than 3`.");
    assertThat(errors.get(errors.size() - 1).fixes().get(0)).startsWith("A condition compares");
  }

  @Test
  void theModelsShownForWhatCannotBeGuessedWork() {
    for (String nonsense :
        List.of("blah blah blah", "win if x y z w", "x = 1 2 3 4", "each 6 x y", "show x y z w")) {
      Diagnostic error = errors("roll 3d6\n" + nonsense).get(0);
      assertThat(error.fixes()).hasSize(1);
      String before = nonsense.startsWith("win") ? "win if " : "";
      assertThat(code(error.fixes().get(0)))
          .filteredOn(model -> model.contains(" "))
          .hasSizeGreaterThan(2)
          .allSatisfy(
              model ->
                  assertThat(
                          errors(
                              "roll 3d6\ndamage = 0\nhits = 0\nwin if any 1\neach 6 deals 1\n"
                                  + before
                                  + model))
                      .isEmpty());
    }
  }
}
