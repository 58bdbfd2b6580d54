package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixCommandTest {
  @Test
  void mendsAFileAndKeepsEachCopy(@TempDir Path folder) throws IOException {
    String faulty = "x = 0 # mine\r\nx += d6\r\nshow mean of x\r\n";
    Path file = Files.writeString(folder.resolve("game.dice"), faulty);
    Files.writeString(folder.resolve("game.dice.bak"), "older");
    Session fixed = Session.of("fix", file.toString());
    assertThat(fixed.code()).isZero();
    assertThat(fixed.lines()).contains("- x += d6", "+ add d6 to x");
    assertThat(Files.readString(file)).isEqualTo(faulty.replace("x += d6", "add d6 to x"));
    assertThat(Files.readString(folder.resolve("game.dice.bak"))).isEqualTo("older");
    assertThat(Files.readString(folder.resolve("game.dice.bak2"))).isEqualTo(faulty);

    assertThat(Session.of("fix", file.toString()).out()).isEqualTo("Nothing needs fixing.\n");
    assertThat(folder.resolve("game.dice.bak3")).doesNotExist();
  }

  @Test
  void printsTheMendedRulesEvenIfErrorsRemain() {
    Session fixed = Session.typing("rol 4d6\nreroll 1s\n", "fix", "-");
    assertThat(fixed.out()).isEqualTo("roll 4d6\nreroll 1s\n");
    assertThat(fixed.err()).contains("`reroll 1s once`", "`reroll 1s until none`");
    assertThat(fixed.code()).isEqualTo(Command.REFUSED);
  }

  @Test
  void leavesAShippedGameAlone() {
    assertThat(Session.of("fix", "koffing").err()).contains("of your own");
  }
}
