package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @ParameterizedTest
  @EnumSource
  void everyCommandHasHelpWithAnExample(Commands command) {
    Session help = Session.of(command.word(), "--help");
    assertThat(help.code()).isZero();
    assertThat(help.out())
        .containsPattern("Examples?:\n  rollbook " + command.word())
        .doesNotContain("%%");
    assertThat(Session.of("help", command.word())).isEqualTo(help);
    assertThat(Session.of().out()).contains("  " + command.word() + " ");
    assertThat(Completion.script()).contains("_picocli_rollbook_" + command.word());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "rnu koffing|Did you mean `run`?",
        "koffing|`rollbook run koffing`",
        "3d6|`rollbook odds 3d6`",
        "run|Say what to run",
        "run kofing|Did you mean `koffing`?",
        "run 3d6|`rollbook odds 3d6`",
        "run koffing --trails 5|Did you mean `--trials`?",
        "run koffing -seed 5|Did you mean `--seed`?",
        "run koffing —exact|Did you mean `--exact`?",
        "run koffing --health 5|`health=8`",
        "run koffing --trials|needs a value",
        "run koffing --seed 1 --seed 2|twice",
        "run koffing --trials 0|from 1 up",
        "run koffing --trials 1.000|from 1 up",
        "run koffing --trials 1e99|limit",
        "run koffing --seed x|whole number",
        "run koffing --confidence 100%|under 100%",
        "run koffing --precision 0|above 0",
        "run koffing --format jsn|Did you mean `json`?",
        "run koffing --chart odds.gif|.svg or .png",
        "run koffing --exact --simulate|give neither",
        "run koffing helth=3|Did you mean `health`?",
        "run koffing dice=0..5|from 1 to",
        "run koffing dice=2 DICE=3|twice",
        "run koffing dice 3|NAME=VALUE",
        "run - --ask|standard input",
        "odds 2d6 + 3|'2d6 + 3'",
        "roll koffing dice=1..2|one trial",
        "list all|no use for `all`",
        "new mine --from kofing|Did you mean `koffing`?"
      })
  void wrongUsageIsExplained(String line, String advice) {
    Session session = Session.of(line.split(" "));
    assertThat(session.err()).startsWith("error: ").contains(advice);
    assertThat(session.out()).isEmpty();
    assertThat(session.code()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2000", "2e3", "0.2E4", "2_000", "2,000"})
  void trialsHaveSeveralForms(String trials) {
    assertThat(Session.of("odds", "d2", "--trials", trials).out()).contains("2,000 trials");
  }

  @ParameterizedTest
  @ValueSource(strings = {"99.9%", "0.999", "99.9", "99,9 %"})
  void confidenceHasSeveralForms(String confidence) {
    assertThat(Session.of("odds", "d2", "--confidence", confidence).out())
        .contains("99.9% interval");
  }

  @Test
  void anExpressionMayStartWithAMinus() {
    assertThat(Session.of("odds", "-1d2", "--exact").lines())
        .anyMatch(line -> line.startsWith("-2 50.00%"));
  }

  @Test
  void colourIsOnlyForATerminalThatWantsIt() {
    Map<String, String> wanted = Map.of("TERM", "xterm");
    assertThat(Session.on(Terminal.Screens.of("out,err", wanted), "", "odds", "d2").out())
        .contains("\033[");
    assertThat(Session.on(Terminal.Screens.of(",err", wanted), "", "odds", "d2").out())
        .doesNotContain("\033");
    Terminal.Screens declined =
        Terminal.Screens.of("out,err", Map.of("TERM", "xterm", "NO_COLOR", "1"));
    assertThat(Session.on(declined, "", "odds", "d2").out()).doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource({"Broken pipe, 0, ''", "No space left on device, 2, cannot be written"})
  void aClosedPipeIsQuietButAFullDiskIsNot(String cause, int code, String said) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(cause);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), failing, err, Terminal.Screens.NONE);
    assertThat(Main.run(List.of("odds", "d6", "--format", "json"), terminal)).isEqualTo(code);
    assertThat(err.toString(StandardCharsets.UTF_8)).contains(said);
    assertThat(err.size() == 0).isEqualTo(code == 0);
  }

  @Test
  void errorsOfTheJvmBecomeWords() {
    for (Error error :
        List.of(new OutOfMemoryError(), new StackOverflowError(), new AssertionError())) {
      InputStream failing =
          new InputStream() {
            @Override
            public int read() {
              throw error;
            }
          };
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      Terminal terminal =
          new Terminal(failing, OutputStream.nullOutputStream(), err, Terminal.Screens.NONE);
      assertThat(Main.run(List.of("run", "-"), terminal)).isEqualTo(3);
      assertThat(err.toString(StandardCharsets.UTF_8))
          .startsWith("error: ")
          .doesNotContain("Error", "\tat ");
    }
  }

  @Test
  void theProgressBarGivesTheTimeLeft() {
    assertThat(ProgressLine.text(0.25, Duration.ofSeconds(10)))
        .startsWith("██████░")
        .contains("25%  30 s left");
  }
}
