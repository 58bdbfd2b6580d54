package rollbook.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import rollbook.Game;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/**
 * Each row of {@code messages.txt} is a faulty file, the line of its one diagnostic, and words that
 * it offers.
 */
class MessagesTest {
  private static List<Diagnostic> diagnostics(String text) {
    try {
      return Rules.load(Source.of("test.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD)
          .book()
          .warnings();
    } catch (Refusal refusal) {
      return refusal.diagnostics();
    }
  }

  @TestFactory
  Stream<DynamicTest> eachMistakeGetsOneMessageWithItsFix() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/messages.txt")).stream()
        .map(
            row ->
                DynamicTest.dynamicTest(
                    row,
                    () -> {
                      String[] cells = row.split(" +\\| ");
                      List<Diagnostic> found = diagnostics(cells[0].replace("\\n", "\n"));
                      assertThat(found).hasSize(1);
                      Diagnostic only = found.get(0);
                      assertThat((only.isError() ? "error " : "warning ") + only.span().line())
                          .isEqualTo(cells[1]);
                      assertThat(only.message() + " " + String.join(" ", only.fixes()))
                          .contains(Arrays.copyOfRange(cells, 2, cells.length));
                    }));
  }

  @Test
  void oneRunReportsMistakesOfEveryKindInOrder() {
    String text =
        "rol 3d6\nx = 4d6k3\nif x > \n  $\nend\nwin if damge > helth\ninput n = 0 from 1 to 2\n";
    assertThat(diagnostics(text))
        .extracting(found -> found.span().line() + " " + found.code())
        .containsExactly(
            "1 misspelt",
            "2 ambiguous-dice",
            "4 stray",
            "6 unknown-name",
            "6 unknown-name",
            "7 input-range");
  }

  @Test
  void aTallyIsSuggestedEvenIfItsRuleCannotBeRead() {
    assertThat(diagnostics("each 6 deel 1\nwin if damge > 1").get(1).fixes())
        .containsExactly("Did you mean `damage`?");
  }

  @Test
  void usedFilesResolveBesideTheFileAndNameTheirOwnErrors(@TempDir Path folder) throws IOException {
    Path lib = Files.createDirectory(folder.resolve("lib"));
    Path main =
        Files.writeString(
            folder.resolve("main.dice"),
            "use \"lib/a.dice\"\nuse \"lib/b.dice\"\nshow mean of twice(Big)");
    Files.writeString(
        lib.resolve("a.dice"),
        "use \"b.dice\"\ninput factor = 2\ndefine twice(x) = factor * x\nroll d6");
    Files.writeString(lib.resolve("b.dice"), "die Big = 10, 20");
    assertThat(Game.load(main).exact().figure("mean of twice(Big)").fraction()).contains("30");

    Files.writeString(lib.resolve("b.dice"), "\ndie Big = 10, twenty0");
    assertThatThrownBy(() -> Game.load(main))
        .hasMessageContaining("b.dice:2:15: Nothing is called `twenty0`");

    Files.writeString(lib.resolve("b.dice"), "use \"../main.dice\"");
    assertThatThrownBy(() -> Game.load(main))
        .hasMessageContaining("b.dice:1:1: These files use one another in a cycle");
  }
}
