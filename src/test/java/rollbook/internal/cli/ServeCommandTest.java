package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.engine.Shipped;
import rollbook.internal.web.server.Client;
import rollbook.internal.web.server.Playground;

@Timeout(180)
class ServeCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"json", "csv"})
  void aRunGivesWhatTheCommandLineGives(String format) {
    String rules = Shipped.find("advantage").orElseThrow().text();
    try (Playground playground = Playground.start(Playground.LOOPBACK, 0, null)) {
      Map<String, Object> request =
          Map.of(
              "rules", rules, "inputs", Map.of("armor", "13..14"), "seed", "42", "format", format);
      assertThat(new Client(playground.addresses().get(0)).post("run", request).body())
          .contains("0.5775")
          .isEqualTo(
              Session.of("run", "advantage", "armor=13..14", "--seed", "42", "--format", format)
                  .out());
    }
  }

  @Test
  void aBusyPortIsNamed() {
    try (Playground first = Playground.start(Playground.LOOPBACK, 0, null)) {
      String port = first.addresses().get(0).replaceAll(".*:|/", "");
      Session second = Session.of("serve", "--port", port);
      assertThat(second.code()).isEqualTo(2);
      assertThat(second.err()).contains("Port " + port + " is in use", "--port ");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--port=70000, from 0 to 65535",
    "--port=http, from 0 to 65535",
    "koffing.yaml, opens .dice files",
    "kofing, Did you mean `koffing`?"
  })
  void wrongUsageIsRefused(String argument, String message) {
    Session session = Session.of("serve", argument);
    assertThat(session.code()).isEqualTo(2);
    assertThat(session.err()).contains(message);
  }

  @Test
  void aClassOfThirtyIsServedWithinHalfAGigabyte(@TempDir Path folder) throws IOException {
    Path errors = folder.resolve("errors");
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--host=127.0.0.1",
                "--port=0")
            .redirectError(errors.toFile())
            .start();
    try (BufferedReader out = server.inputReader(StandardCharsets.UTF_8)) {
      Client client = new Client(out.readLine().replace("The playground is at ", ""));
      List<CompletableFuture<Client.Response>> pupils = new ArrayList<>();
      for (int sides = 2; sides < 32; sides++) {
        pupils.add(
            client.postLater(
                "run", Map.of("rules", "trials 1000; show chance of d" + sides + " = 1")));
      }
      int answered = 0;
      for (int at = 0; at < pupils.size(); at++) {
        Client.Response response = pupils.get(at).join();
        if (response.status() == 200) {
          assertThat(response.at("/runs/0/answers/0/exact/fraction")).isEqualTo("1/" + (at + 2));
          answered++;
        } else {
          assertThat(response.at("/problems/0/message")).containsAnyOf("busy", "limit of time");
        }
      }
      assertThat(answered).isPositive();
      assertThat(Files.readString(errors))
          .contains("warning: Anyone who can reach")
          .doesNotContain("Exception");
    } finally {
      server.destroyForcibly();
    }
  }
}
