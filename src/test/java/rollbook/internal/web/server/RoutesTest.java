package rollbook.internal.web.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.source.Source;
import rollbook.internal.web.api.Quota;
import rollbook.internal.web.api.Rejection;

class RoutesTest {
  private static Playground playground;
  private static Client client;

  @BeforeAll
  static void start() {
    playground =
        Playground.start(Playground.LOOPBACK, 0, Source.of("private/mine.dice", "roll d4"));
    client = new Client(playground.addresses().get(0));
  }

  @AfterAll
  static void stop() {
    playground.close();
  }

  private static String answer(String line, String headers) throws IOException {
    try (Socket socket = client.raw(line, headers, "{\"rules\": \"roll d6\"}")) {
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void thePageOpensWithTheServedFileButNotItsFolder() {
    Client.Response start = client.get("/api/start");
    assertThat(start.at("/file/name")).isEqualTo("mine");
    assertThat(start.at("/file/rules")).isEqualTo("roll d4");
    assertThat(start.body()).doesNotContain("private/").contains("\"koffing\"", "\"full house\"");
  }

  @Test
  void aMistakeComesWithItsPlaceAndFix() {
    Client.Response check = client.post("check", Map.of("rules", "roll 3d6\nwin if smu > 3"));
    assertThat(check.at("/sound")).isEqualTo("false");
    assertThat(check.json().at("/problems/0/place"))
        .hasToString("{\"start\":16,\"end\":19,\"line\":2,\"column\":8}");
    assertThat(check.at("/problems/0/fixes/0")).contains("`sum`");
  }

  @Test
  void theLinesThatAVariantMayChangeAreWholeSentences() {
    String rules = "A bag has 3 red and 5 blue beads. Take 2 at random. Find P(both are red).";
    Client.Response check = client.post("check", Map.of("rules", rules));
    assertThat(check.json().get("statements").findValuesAsText("text"))
        .containsExactly("A bag has 3 red and 5 blue beads", "Take 2 at random");
  }

  @ParameterizedTest
  @CsvSource({
    "input n = 6 from 1 to 1000, 1..30",
    "input n = 11 from 3 to 18, 3..18",
    "input n = 0, 0..20",
    "input n = 500, 1..1500:38",
    "input n = -50 from -1000 to -1, -150..-1:4",
  })
  void aSliderKeepsNearTheStandardValueAndItsSweepRuns(String input, String sweep) {
    String rules = input + "; trials 10; show mean of d6 + n";
    assertThat(client.post("check", Map.of("rules", rules)).at("/inputs/0/sweep")).isEqualTo(sweep);
    assertThat(client.post("run", Map.of("rules", rules, "inputs", Map.of("n", sweep))).status())
        .isEqualTo(200);
  }

  @Test
  void useReachesShippedGamesAndNoFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("own.dice"), "define secret = 42");
    for (String route : List.of("check", "run", "roll")) {
      Client.Response refused =
          client.post(route, Map.of("rules", "use \"" + file + "\"; show mean of secret"));
      assertThat(refused.at("/problems/0/message")).contains("only the shipped games");
    }
    assertThat(client.post("run", Map.of("rules", "use \"sicherman.dice\"; roll d6")).status())
        .isEqualTo(200);
  }

  @Test
  void aPlanReachesOnlyTheFilesSentWithIt(@TempDir Path folder) throws IOException {
    String own = Files.writeString(folder.resolve("own.dice"), "roll d6").toString();
    List<?> questions = List.of(Map.of("ask", "How likely?", "answer", "chance of d6 = 1"));
    Map<String, Map<String, ?>> plans =
        Map.of(
            "show", Map.of("rules", own),
            "sheets",
                Map.of("rules", "a.dice", "seed", "1", "students", own, "questions", questions));
    plans.forEach(
        (route, plan) ->
            assertThat(
                    client
                        .post(route, Map.of("rules", "roll d4", "name", "a", "plan", plan))
                        .at("/problems/0/message"))
                .contains("There is no file " + own));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "roll d6",
        "[]",
        "{\"rules\": 6}",
        "{\"rules\": \"roll d6\", \"seed\": \"x\"}",
        "{\"rules\": \"roll d6\", \"mode\": \"fast\"}",
        "{\"rules\": \"roll d6\", \"inputs\": 3}",
        "{\"rules\": \"roll d6\", \"trails\": 3}"
      })
  void aMalformedRequestIsToldWhy(String body) {
    Client.Response response = client.post("run", body);
    assertThat(response.status()).isEqualTo(400);
    assertThat(response.at("/problems/0/message")).startsWith("This request cannot be read: ");
  }

  static Stream<Map<String, Object>> pastALimit() {
    return Stream.of(
        Map.of("rules", "#".repeat(Quota.SHARED.limits().fileBytes() + 1)),
        Map.of("rules", "#".repeat(Playground.REQUEST_BYTES)),
        Map.of("rules", "input n = 1; show mean of n", "inputs", Map.of("n", "1..201")),
        Map.of("rules", "show mean of d6\n".repeat(51)),
        Map.of("rules", "show distribution of d1000000", "mode", "simulate"),
        Map.of(
            "rules",
            "input n = 1; show distribution of d1000 + n",
            "inputs",
            Map.of("n", "1..200")),
        Map.of("rules", "roll 100001d6"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("pastALimit")
  void aLimitIsNamed(Map<String, Object> request) {
    Client.Response response = client.post("run", request);
    assertThat(response.status()).isIn(413, 422);
    assertThat(response.at("/problems/0/message")).contains("limit of");
  }

  @Test
  void aReportNamesTheCommandThatRepeatsIt() {
    Map<String, Object> request =
        Map.of(
            "rules",
            "input n = 1; show chance of d6 > n",
            "inputs",
            Map.of("N", "2, 3"),
            "seed",
            9,
            "format",
            "html");
    assertThat(Jsoup.parse(client.post("run", request).body()).text())
        .contains("rollbook run rules.dice n=2,3 --seed 9", "66.67%");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/page/Assets.class",
        "/page/..%2Freport%2Freport.html",
        "/page/none.js",
        "/pom.xml"
      })
  void onlyThePagesFilesAreServed(String path) {
    assertThat(client.get(path).status()).isIn(400, 404);
  }

  @ParameterizedTest
  @CsvSource({
    "GET /, Host: OWN, 200",
    "GET /, Host: localhost:9, 200",
    "GET /, Host: rules.example, 403",
    "GET /api/start, Host: 127.0.0.1.rules.example, 403",
    "POST /api/run, Host: OWN|Origin: http://OWN, 200",
    "POST /api/run, Host: OWN|Origin: null, 403",
    "POST /api/run, Host: OWN|Origin: http://127.0.0.1:1, 403",
    "POST /api/check, Host: OWN|Origin: http://rules.example, 403",
    "POST /api/roll, Host: rules.example|Origin: http://rules.example, 403"
  })
  void aForeignHostOrOriginIsRefused(String line, String headers, int status) throws IOException {
    assertThat(answer(line, headers.replace("|", "\r\n")))
        .startsWith("HTTP/1.1 " + status)
        .contains("Content-Security-Policy: default-src 'none'; script-src 'self';");
  }

  @Test
  void onANetworkTheHostIsTheAddressReachedOrTheNameGiven() throws IOException {
    InetAddress reached = InetAddress.getByName("192.0.2.7");
    Guard guard = new Guard("teacher.example");
    assertThatCode(
            () -> {
              guard.admit("192.0.2.7:7776", "http://192.0.2.7:7776", reached);
              guard.admit("Teacher.example:7776", null, reached);
              guard.admit("[::1]:7776", null, InetAddress.getByName("::1"));
            })
        .doesNotThrowAnyException();
    for (String host :
        List.of("192.0.2.8:7776", "localhost:7776", "other.example", "[::1]", "[:]")) {
      assertThatThrownBy(() -> guard.admit(host, null, reached)).isInstanceOf(Rejection.class);
    }
  }
}
