package rollbook.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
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
                parts -> tests.add(DynamicTest.dynamicTest(parts[0], () -> sameCase(parts[1]))));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests.stream();
  }

  private static void sameCase(String text) throws IOException {
    String rules = text.replaceAll(" *#(=>|!) .*", "");
    same("check", Map.of("rules", rules));
    same("run", Map.of("rules", rules, "mode", "exact"));
  }

  @TestFactory
  Stream<DynamicTest> everySentenceIsReadAlike() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/sentences.txt")).stream()
        .map(row -> row.split(" \\| ", 2)[1].replace("\\n", "\n"))
        .map(text -> DynamicTest.dynamicTest(text, () -> sameCase(text)));
  }

  @TestFactory
  Stream<DynamicTest> sweepsAndWorkingAreLaidOutAlike() {
    Map<String, Map<String, String>> sweeps =
        Map.of(
            "show chance of n d6 >= t; show chance of n d8 >= t", Map.of("n", "1..4", "t", "3..6"),
            "show distribution of n d4; show mean of n d4 + t", Map.of("n", "1..3"),
            "roll n d6; win if sum > t; lose if sum < t; show table of outcome",
                Map.of("n", "1..3"),
            "roll n d6; show chance of any 6 and d6 > 0", Map.of("n", "1..3"),
            "a = d4; b = d4; show sample space of a + b where a > b", Map.of(),
            "roll 2 d4; show tree of any 4; show working for mean of count of 4s", Map.of(),
            "roll 2 d4; show working for chance of sum = 8 given any 4", Map.of());
    return sweeps.entrySet().stream()
        .map(
            sweep ->
                DynamicTest.dynamicTest(
                    sweep.getKey(),
                    () -> {
                      String rules = "input n = 2; input t = 4; " + sweep.getKey();
                      Map<String, ?> request =
                          Map.of("rules", rules, "inputs", sweep.getValue(), "seed", "7");
                      assertThat(same("show", request).has("view")).isTrue();
                    }));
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

  @TestFactory
  Stream<DynamicTest> everyShippedPlanIsCarriedOutAlike() {
    return Shipped.yamlFiles().stream()
        .filter(name -> !name.contains("marking"))
        .map(name -> DynamicTest.dynamicTest(name, () -> samePlan(name)));
  }

  private static void samePlan(String name) throws IOException {
    String yaml = Shipped.find(name).orElseThrow().text();
    JsonNode plan = same("read", Map.of("yaml", yaml, "name", name)).get("plan");
    String game = plan.get("rules").asText().replace(".dice", "");
    String rules = Shipped.find(game).orElseThrow().text();
    Map<String, Object> request =
        new HashMap<>(Map.of("rules", rules, "name", game, "plan", plan, "seed", "7"));
    if (!plan.has("students")) {
      assertThat(same("show", request).has("view")).isTrue();
      return;
    }
    assertThat(same("sheets", request).has("view")).isTrue();
    String answers = "Name,Q1,Q2,Q3,Q4\n1,0.47,5/14,A,2.5\n2,47%,1 in 3,B,\n9,,0.1,C,1";
    request.put(
        "answers", Map.of("name", "a.csv", "bytes", answers.getBytes(StandardCharsets.UTF_8)));
    same("marks", request);
  }

  @TestFactory
  Stream<DynamicTest> everyFixIsMadeAlike() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String around = "...";
    for (String row : Files.readAllLines(Path.of("src/test/resources/fixes.txt"))) {
      if (row.startsWith("@")) {
        around = row.substring(1);
      } else if (!row.startsWith("# ") && row.contains(" ==> ")) {
        String rules =
            around
                .replace("...", row.split(" ==> ", 2)[0])
                .replace("\\n", "\n")
                .replace("\\t", "\t");
        tests.add(DynamicTest.dynamicTest(row, () -> same("mend", Map.of("rules", rules))));
      }
    }
    return tests.stream();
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

  /** The two platforms' archives hold the same files, under headers that differ. */
  private static Map<String, String> unzipped(JsonNode base64) {
    Map<String, String> files = new HashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(base64.binaryValue()))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        files.put(entry.getName(), new String(zip.readAllBytes(), StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  /** Only a decimal may differ, in its last digits: logarithms and the like are the platform's. */
  private static void assertSame(String path, JsonNode found, JsonNode expected) {
    if (expected.isDouble() && found.isNumber()) {
      assertThat(Math.abs(found.asDouble() - expected.asDouble()))
          .as(path)
          .isLessThanOrEqualTo(1e-11 * Math.abs(expected.asDouble()));
    } else if (path.endsWith("/csv")) {
      assertSame(path + " as cells", cells(found), cells(expected));
    } else if (expected.path("name").asText().endsWith(".zip")) {
      assertThat(unzipped(found.path("bytes")))
          .isNotEmpty()
          .isEqualTo(unzipped(expected.get("bytes")));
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
