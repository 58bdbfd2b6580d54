package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs bin/rollbook in a checkout whose Maven and Java only say how they were called. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Path checkout;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.resolve("my checkout");
    script(checkout.resolve("bin/rollbook"), Files.readString(Path.of("bin/rollbook")));
    Files.writeString(checkout.resolve("pom.xml"), "");
    script(
        folder.resolve("tools/bin/mvn"),
        "#!/bin/sh\n"
            + "[ ! -f broken ] || exit 1\n"
            + "echo build >>builds; sleep 0.2; : >target/rollbook.jar\n");
    script(folder.resolve("tools/bin/java"), "#!/bin/sh\nprintf '[%s]' \"$@\"\n");
    Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/bin/rollbook"));
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private Process start() throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(folder.resolve("link").toString(), "odds", "2 * d6", "*");
    command.environment().put("JAVA_HOME", folder.resolve("tools").toString());
    command.environment().put("PATH", folder.resolve("tools/bin") + ":" + System.getenv("PATH"));
    return command.directory(folder.toFile()).start();
  }

  private static Session finish(Process process) throws IOException, InterruptedException {
    assertThat(process.waitFor(60, TimeUnit.SECONDS)).isTrue();
    return new Session(
        process.exitValue(),
        new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8),
        new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
  }

  @Test
  void twoAtOnceBuildOnceAndPassTheirArgumentsOn() throws Exception {
    for (Process process : List.of(start(), start())) {
      assertThat(finish(process).out())
          .endsWith(
              "my checkout/target/launch/rollbook.jar][rollbook.internal.cli.Main][odds][2 *"
                  + " d6][*]");
    }
    assertThat(checkout.resolve("builds")).hasContent("build");
  }

  @Test
  void buildsAgainOnlyWhenASourceIsNewer() throws Exception {
    assertThat(finish(start()).err()).contains("Building");
    assertThat(finish(start()).err()).isEmpty();
    Files.setLastModifiedTime(
        checkout.resolve("pom.xml"), FileTime.from(Instant.now().plusSeconds(5)));
    assertThat(finish(start()).err()).contains("Building");
  }

  @Test
  void aFailedBuildRunsNothingAndADeadOnesLockIsBroken() throws Exception {
    Path broken = Files.writeString(checkout.resolve("broken"), "");
    Process failed = start();
    assertThat(finish(failed)).matches(session -> session.code() == 2 && session.out().isEmpty());
    Files.delete(broken);
    Files.createSymbolicLink(
        checkout.resolve("target/launch.lock"), Path.of(Long.toString(failed.pid())));
    assertThat(finish(start()).code()).isZero();
  }
}
