package rollbook.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import rollbook.internal.core.DeepStack;
import rollbook.internal.engine.Shipped;
import rollbook.internal.web.api.Job;
import rollbook.internal.web.api.Quota;
import rollbook.internal.web.api.Reply;
import rollbook.internal.web.api.Route;

/**
 * Holds rollbook.html to the JVM: the same request must get the same answer from both. Other tests
 * hold the JVM's to the truth.
 */
class BrowserConformanceIT {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final Path CASES =
      Path.of(System.getProperty("cases", "src/test/resources/conformance"));

  /** A known gap: the JVM answers this case, and Chromium's worker runs out of stack on it. */
  private static final String TOO_DEEP = "shut the box, always with two dice";

  private static Browser browser;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    browser = Boolean.getBoolean("firefox") ? Browser.firefox(folder) : Browser.chromium(folder);
    browser.driver.get(Browser.PAGE.toUri().toString());
    browser.awaitResults("Three dice");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> everyCaseHasTheSameFractionsAndErrors() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(CASES)) {
      for (Path file : files.filter(one -> one.toString().endsWith(".cases")).sorted().toList()) {
        Stream.of(Files.readString(file).split("(?m)^#--- "))
            .skip(1)
            .map(each -> each.split("\n", 2))
            .forEach(
                parts ->
                    tests.add(
                        DynamicTest.dynamicTest(parts[0], () -> sameCase(parts[0], parts[1]))));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests.stream();
  }

  private static void sameCase(String name, String text) throws IOException {
    String rules = text.replaceAll(" *#(=>|!) .*", "");
    same("check", Map.of("rules", rules));
    Map<String, String> exact = Map.of("rules", rules, "mode", "exact");
    boolean refused =
        name.equals(TOO_DEEP)
            && browser.ask("run", MAPPER.writeValueAsString(exact)).contains("nested more deeply");
    if (!refused) {
      same("run", exact);
    }
  }

  @TestFactory
  Stream<DynamicTest> everyShippedGameIsShownAndRolledAlike() {
    return Shipped.games().stream()
        .map(
            game ->
                DynamicTest.dynamicTest(
                    game,
                    () -> {
                      String rules = Shipped.find(game).orElseThrow().text();
                      same("show", Map.of("rules", rules, "seed", "7"));
                      same("roll", Map.of("rules", rules, "seed", "7"));
                    }));
  }

  @Test
  void spreadsheetsAreReadAlike() throws IOException {
    String tally = "Résultat,Fréquence\n1,14\n2,23\n3,18\n4,21\n5,17\n6,27\n";
    for (String encoding : List.of("UTF-8", "UTF-16", "windows-1252")) {
      sameFit("rolls.csv", tally.getBytes(encoding));
    }
    sameFit("rolls.xlsx", workbook());
  }

  private static void sameFit(String name, byte[] bytes) throws IOException {
    Map<String, Object> data = Map.of("name", name, "bytes", bytes);
    JsonNode answer = same("fit", Map.of("rules", "show distribution of d6", "data", data));
    assertThat(answer.has("view")).as(answer.toString()).isTrue();
  }

  private static byte[] workbook() throws IOException {
    String office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    String type = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    String rows = "";
    for (int face = 1; face <= 6; face++) {
      rows +=
          "<row r='%1$d'><c r='A%1$d'><v>%1$d</v></c><c r='B%1$d'><v>2%1$d</v></c></row>"
              .formatted(face);
    }
    Map<String, String> parts =
        Map.of(
            "[Content_Types].xml",
            "<Types><Override PartName='/xl/workbook.xml' ContentType='"
                + type
                + "sheet.main+xml'/>"
                + "<Override PartName='/xl/styles.xml' ContentType='"
                + type
                + "styles+xml'/></Types>",
            "xl/styles.xml",
            "<styleSheet/>",
            "xl/workbook.xml",
            "<workbook xmlns:r='"
                + office
                + "'><sheets><sheet name='A' sheetId='1' r:id='a'/></sheets></workbook>",
            "xl/_rels/workbook.xml.rels",
            "<Relationships><Relationship Id='a' Target='a.xml' Type='"
                + office
                + "/worksheet'/></Relationships>",
            "xl/a.xml",
            "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void thePageStartsAlike() throws IOException {
    same("start", Map.of());
  }

  @TestFactory
  Stream<DynamicTest> rulesAtOrPastALimitAreAnsweredAlike() {
    return Stream.of(
            "show mean of " + "(".repeat(40) + "d6" + ")".repeat(40),
            "show mean of " + "(".repeat(50_000) + "d6" + ")".repeat(50_000),
            "show mean of " + "-".repeat(50_000) + "d6",
            "show mean of d6" + " + 1".repeat(150),
            "x = d2\n"
                + "if x > 0\n".repeat(190)
                + "add 1 to x\n"
                + "end\n".repeat(190)
                + "show mean of x",
            "if 1 > 0\n".repeat(20_000) + "end\n".repeat(20_000),
            "x = d2\n" + "add 1 to x\n".repeat(5_000) + "show mean of x",
            "define f(n) = if n = 0 then d2 else f(n - 1)\nshow mean of f(150)",
            "define f(n) = f(n + 1)\nshow mean of f(1)",
            "# " + "long ".repeat(100_000) + "\nshow mean of d6 as \"" + "x".repeat(50_000) + "\"",
            "#".repeat((1 << 20) + 1),
            "roll 1000001d6; show mean of sum",
            "show mean of 9223372036854775807 + d2")
        .map(
            rules ->
                DynamicTest.dynamicTest(
                    rules.substring(0, Math.min(30, rules.length())) + ", " + rules.length(),
                    () -> same("show", Map.of("rules", "trials 100\n" + rules, "seed", "1"))));
  }

  @Test
  void whatTheBrowsersStackCannotHoldIsRefusedAndTheNextIsAnswered() throws IOException {
    String request =
        MAPPER.writeValueAsString(Map.of("rules", "show mean of d6" + " + 1".repeat(50_000)));
    assertThat(browser.ask("show", request)).contains("\"code\":\"limit\"");
    same("run", Map.of("rules", "show mean of d6", "mode", "exact"));
  }

  @Test
  void theFileIsSmallAndRequestsNothing() throws IOException {
    assertThat(Files.size(Browser.PAGE)).isLessThan(6_000_000);
    assertThat(browser.script("return performance.getEntriesByType('resource').length"))
        .isEqualTo("0");
    assertThat(browser.script("return document.querySelector('meta[http-equiv]').content"))
        .startsWith("default-src 'none';")
        .doesNotContain("connect-src", "http", "*");
    assertThat(browser.log()).isEmpty();
  }

  private static JsonNode same(String route, Map<String, ?> fields) throws IOException {
    byte[] request = MAPPER.writeValueAsBytes(fields);
    Job job =
        new Job(Quota.OWN_COMPUTER) {
          @Override
          protected void send(Reply interim) {}
        };
    Reply expected = DeepStack.call(() -> Route.named(route).answer(request, job));
    JsonNode found = MAPPER.readTree(browser.ask(route, MAPPER.writeValueAsString(fields)));
    assertSame(route, found, MAPPER.readTree(expected.body()));
    return found;
  }

  private static JsonNode cells(JsonNode csv) {
    return MAPPER.valueToTree(
        Stream.of(csv.asText().split("[,\n]", -1))
            .map(
                cell ->
                    cell.matches("-?\\d{1,9}(\\.\\d+)?([eE]-?\\d+)?")
                        ? (Object) Double.valueOf(cell)
                        : cell)
            .toList());
  }

  /** Only a decimal may differ, in its last digits: logarithms and the like are the platform's. */
  private static void assertSame(String path, JsonNode found, JsonNode expected) {
    if (expected.isDouble() && found.isNumber()) {
      assertThat(Math.abs(found.asDouble() - expected.asDouble()))
          .as(path)
          .isLessThanOrEqualTo(1e-11 * Math.abs(expected.asDouble()));
    } else if (path.endsWith("/csv")) {
      assertSame(path + " as cells", cells(found), cells(expected));
    } else if (expected.isArray() && found.isArray() && found.size() == expected.size()) {
      for (int at = 0; at < found.size(); at++) {
        assertSame(path + "/" + at, found.get(at), expected.get(at));
      }
    } else if (expected.isObject() && found.isObject() && found.size() == expected.size()) {
      for (Map.Entry<String, JsonNode> field : expected.properties()) {
        assertSame(path + "/" + field.getKey(), found.path(field.getKey()), field.getValue());
      }
    } else {
      assertThat(found.toString()).as(path).isEqualTo(expected.toString());
    }
  }
}
