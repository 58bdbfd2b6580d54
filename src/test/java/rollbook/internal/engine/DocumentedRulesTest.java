package rollbook.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Results;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Every block that the manual marks as {@code dice} is a whole rule file that works. */
class DocumentedRulesTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```dice *\\R(.*?)^ *```");

  @TestFactory
  List<DynamicTest> runsWithoutWarningAndPassesItsOwnTests() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (String folder : List.of(".", "docs")) {
      try (Stream<Path> files = Files.list(Path.of(folder))) {
        files.filter(page -> page.toString().endsWith(".md")).sorted().forEach(pages::add);
      }
    }
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      Matcher block = BLOCK.matcher(text);
      while (block.find()) {
        String place = page + ":" + text.substring(0, block.start(1)).lines().count();
        Source source = Source.of(place, block.group(1));
        tests.add(dynamicTest(place, () -> check(source)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void check(Source source) {
    Rules rules = Rules.load(source, Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
    List<Diagnostic> warnings = new ArrayList<>(rules.book().warnings());
    Settings settings = new Settings(Settings.Mode.BOTH, 2000L, 1, 1, 0.95, 20_000, 0, 0);
    Results results = rules.run(List.of(Map.of()), settings, Monitor.NONE, warnings);
    assertThat(warnings).isEmpty();
    assertThat(results.runs().get(0).answers()).noneMatch(Answer.Unanswered.class::isInstance);
    assertThat(rules.test()).allSatisfy(claim -> assertThat(claim.failure()).isNull());
  }
}
