package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCommandsTest {
  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void theStarterRunsAndPassesItsTestsAndIsNeverOverwritten() {
    String name = folder.resolve("my \"game\"").toString();
    assertThat(Session.of("new", name).code()).isZero();
    assertThat(Session.of("run", name).out()).contains("5/12");
    assertThat(Session.of("test", name)).isEqualTo(new Session(0, name + ".dice: 2 passed\n", ""));
    assertThat(Session.of("new", name, "--from", "koffing").err()).contains("already exists");
  }

  @Test
  void listsAndCopiesShippedGames() {
    assertThat(Session.of("list").out()).containsPattern("(?m)^koffing +\\w");
    Session.of("new", folder.resolve("mine.dice").toString(), "--from", "Koffing");
    assertThat(folder.resolve("mine.dice")).hasSameTextualContentAs(Path.of("rules/koffing.dice"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "expect chance of x = 1 to be 1/6|0|",
        "expect chance of x = 1 to be 16.67% within 0.01%|0|",
        "expect chance of x = 1 to be 16.67%|1|within",
        "expect mean of x to be 3 within 0.4|1|7/2",
        "expect standard deviation of x to be 1.7078 within 0.0001|0|",
        "expect median of x to be 3|0|",
        "expect standard deviation of x to be 1.7078251276599|1|cannot be decided",
        "expect chance of d6! > 1000 to be 0|1|, not 0",
        "example rolling 4 gives x = 4|0|",
        "example rolling 4 gives x = 5|1|x = 4",
        "example rolling 4, 4 gives x = 4|1|error",
        "expect mean of 1 / (x - 1) to be 1|3|divides by zero",
        "expect chance of y to be 1|2|error"
      })
  void testGivesAnExitCodeAndTheCause(String line, int code, @Nullable String said)
      throws IOException {
    Session session = Session.of("test", file("game.dice", "x = d6\n" + line));
    assertThat(session.code()).isEqualTo(code);
    if (said == null) {
      assertThat(session.out()).endsWith("1 passed\n");
    } else {
      assertThat(session.err()).contains("game.dice:2:", said);
    }
  }

  @Test
  void testGoesThroughAFolderPastABrokenFile() throws IOException {
    file("a.dice", "roll (");
    Files.createDirectory(folder.resolve("more"));
    file("more/b.dice", "expect mean of d6 to be 3.5");
    Session session = Session.of("test", folder.toString());
    assertThat(session.code()).isEqualTo(2);
    assertThat(session.out())
        .contains("b.dice: 1 passed", "2 files: 1 passed; 1 file cannot be tested");
  }

  @Test
  void checkSaysBackOneFileAndFaultsAnother() throws IOException {
    Session session =
        Session.of(
            "check",
            file("bad.dice", "show mean of nothing"),
            file("good.dice", "roll 6d6; each 6 deals 1; three 1s cancel"));
    assertThat(session.code()).isEqualTo(2);
    assertThat(session.err()).contains("bad.dice:1:14: error:");
    assertThat(session.out()).contains("at least three dice show 1");
  }

  @Test
  void rollTellsForcedDice() {
    Session session = Session.of("roll", "koffing", "health=9", "--dice", "5,5 5, 5,5,6");
    assertThat(session.out()).contains("5, 5, 5, 5, 5, 6", "damage = 9", "win");
    assertThat(Session.of("roll", "2d6", "+", "3", "--dice", "1,2").out().strip()).endsWith("6");
    assertThat(Session.of("roll", "2d6", "--dice", "1,7").code()).isNotZero();
  }

  @Test
  void aRollRepeatsFromItsPrintedSeed() {
    Session first = Session.of("roll", "20d20");
    Matcher seed = Pattern.compile("seed (\\d+)").matcher(first.out());
    assertThat(seed.find()).isTrue();
    assertThat(Session.of("roll", "20d20", "--seed", seed.group(1))).isEqualTo(first);
  }
}
