package rollbook.internal.web.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.web.api.Quota;

/** The work here would take days, so a test ends only if that work is really stopped. */
@Timeout(120)
class BudgetsTest {
  static final String ENDLESS = "trials 1000000000000000; show chance of 3d6 > 10";
  private static final Duration SOON = Duration.ofMillis(300);
  private static final Duration NEVER = Duration.ofDays(1);
  private static final Map<String, Object> HEAVY = Map.of("rules", ENDLESS, "format", "page");
  private static final Map<String, Object> LIGHT =
      Map.of("rules", "trials 10; show chance of d4 = 1");

  private static Playground with(Budgets budgets) {
    return Playground.start(Playground.LOOPBACK, 0, null, budgets);
  }

  private static Client clientOf(Playground playground) {
    return new Client(playground.addresses().get(0));
  }

  private static void awaitRunning(Playground playground, int count) throws InterruptedException {
    while (playground.running() != count) {
      Thread.sleep(10);
    }
  }

  @Test
  void outOfTimeThePageGetsMarkedFiguresAndNoFileIsMade() throws InterruptedException {
    try (Playground playground = with(new Budgets(SOON, SOON, NEVER, 1, 1))) {
      Client client = clientOf(playground);
      Client.Response page = client.post("show", HEAVY);
      assertThat(page.at("/partial")).startsWith("Partial");
      Map<String, Object> sweep =
          Map.of(
              "rules", "input n = 1;" + ENDLESS, "inputs", Map.of("n", "1..9"), "format", "page");
      assertThat(client.post("show", sweep).at("/partial")).endsWith("from 1 of 9 runs.");
      Client.Response csv = client.post("run", Map.of("rules", ENDLESS, "format", "csv"));
      assertThat(csv.at("/problems/0/message")).contains("limit of time");
      String longTrial = "repeat 900000 times\n" + "add 100000d6 to x\n".repeat(100) + "end";
      assertThat(client.post("roll", Map.of("rules", longTrial)).at("/problems/0/message"))
          .contains("limit of time");
      awaitRunning(playground, 0);
    }
  }

  @Test
  void closingTheConnectionStopsTheWork() throws IOException, InterruptedException {
    try (Playground playground = with(new Budgets(NEVER, NEVER, NEVER, 1, 1))) {
      Client client = clientOf(playground);
      Socket heavy = client.raw("POST /api/run", "Host: OWN", "{\"rules\": \"" + ENDLESS + "\"}");
      awaitRunning(playground, 1);
      heavy.close();
      assertThat(client.post("run", LIGHT).at("/runs/0/answers/0/exact/fraction")).isEqualTo("1/4");
    }
  }

  @Test
  void heavyWorkGivesWayToWhoeverWaits() throws InterruptedException {
    try (Playground playground = with(new Budgets(NEVER, SOON, NEVER, 1, 1))) {
      Client client = clientOf(playground);
      CompletableFuture<Client.Response> heavy = client.postLater("show", HEAVY);
      awaitRunning(playground, 1);
      assertThat(client.post("run", LIGHT).status()).isEqualTo(200);
      assertThat(heavy.join().at("/partial")).startsWith("Partial");
    }
  }

  @Test
  void withEverySeatTakenRunsAreToldBusyAndChecksGoOn() throws IOException, InterruptedException {
    try (Playground playground = with(new Budgets(NEVER, NEVER, SOON, 1, 3))) {
      Client client = clientOf(playground);
      Socket heavy = client.raw("POST /api/run", "Host: OWN", "{\"rules\": \"" + ENDLESS + "\"}");
      awaitRunning(playground, 1);
      for (var later : Stream.generate(() -> client.postLater("run", LIGHT)).limit(30).toList()) {
        assertThat(later.join().status()).isEqualTo(503);
        assertThat(later.join().at("/problems/0/code")).isEqualTo("busy");
      }
      assertThat(client.post("check", LIGHT).at("/sound")).isEqualTo("true");
      heavy.close();
    }
  }

  @Test
  void fractionsOfManyMegabytesAreNotWrittenOut() {
    Exact tiny = Exact.of(Fraction.of(BigInteger.ONE, BigInteger.ONE.shiftLeft(100_000)));
    Answer.Row row = new Answer.Row(new Outcome.Numeric(1, 1), tiny, null);
    Answer table = new Answer.Table("x", List.of("x"), Collections.nCopies(300, row), null, null);
    Results results =
        new Results(
            "", List.of(new Run(Map.of(), null, null, List.of(table), List.of(), List.of())));
    assertThatThrownBy(() -> Quota.SHARED.writable(results)).hasMessageContaining("too long");
  }
}
