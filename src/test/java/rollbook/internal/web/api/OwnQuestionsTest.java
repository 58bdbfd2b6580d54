package rollbook.internal.web.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import rollbook.internal.core.DeepStack;
import rollbook.internal.engine.Recipes;

/** The homework that the page proposes for a file, from that file's own questions. */
class OwnQuestionsTest {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  @TestFactory
  Stream<DynamicTest> everyRecipesQuestionsCanBeSet() {
    return Recipes.all().stream()
        .map(
            recipe ->
                DynamicTest.dynamicTest(
                    recipe.name(),
                    () -> {
                      String rules = recipe.source().text();
                      JsonNode questions = ask("check", Map.of("rules", rules)).get("questions");
                      assertThat(questions).isNotEmpty();
                      JsonNode sheets = sheets(rules, questions);
                      assertThat(sheets.has("files")).as(sheets.toString()).isTrue();
                    }));
  }

  @Test
  void aSentenceIsAskedAsItWasTyped() throws IOException {
    String rules =
        "Roll a die. Find the chance of a 6. What is the expected score? show mean of sum";
    assertThat(ask("check", Map.of("rules", rules)).get("questions").findValuesAsText("ask"))
        .containsExactly(
            "Find the chance of a 6.", "What is the expected score?", "What is the mean of sum?");
  }

  @Test
  void aSheetKeepsTheTeachersSentences() throws IOException {
    String rules =
        "input n = 4\nA bag has n red and 5 blue beads. Take 2 at random.\nFind P(both are red).";
    JsonNode sheets = sheets(rules, ask("check", Map.of("rules", rules)).get("questions"));
    assertThat(new String(sheets.at("/files/0/bytes").binaryValue(), StandardCharsets.UTF_8))
        .contains("A bag has 4 red and 5 blue beads.", "Take 2 at random.")
        .doesNotContain("deck");
  }

  @Test
  void theKeyOfASentenceIsItsAnswer() throws IOException {
    List<String> refused = new ArrayList<>();
    for (String row : Files.readAllLines(Path.of("src/test/resources/sentences.txt"))) {
      String[] cells = row.replace("\\n", "\n").split(" \\| ", 2);
      if (!cells[0].equals("refused")) {
        JsonNode first = ask("check", Map.of("rules", cells[1])).path("questions").path(0);
        key(sheets(cells[1], List.of(first)))
            .ifPresentOrElse(
                key ->
                    assertThat(key.replaceAll(".*,([^,]*),[^,]*", "$1"))
                        .as(row)
                        .isEqualTo(cells[0]),
                () -> refused.add(row));
      }
    }
    // A question that holds its own roll, or has a premise above it, cannot be lifted out.
    assertThat(refused)
        .allMatch(row -> row.matches("\\S+ \\| What[^.]*|.*(are told|tossed, at least).*"));
  }

  private static Optional<String> key(JsonNode sheets) throws IOException {
    for (JsonNode file : sheets.path("files")) {
      if (file.get("name").asText().endsWith("key.csv")) {
        String csv = new String(file.get("bytes").binaryValue(), StandardCharsets.UTF_8);
        return csv.lines().skip(1).map(line -> line.replace("'", "")).findFirst();
      }
    }
    return Optional.empty();
  }

  private static JsonNode sheets(String rules, Object questions) throws IOException {
    Map<String, ?> plan =
        Map.of("rules", "mine.dice", "seed", "1", "students", "1", "questions", questions);
    return ask("sheets", Map.of("rules", rules, "name", "mine", "plan", plan));
  }

  private static JsonNode ask(String route, Map<String, ?> fields) throws IOException {
    byte[] request = MAPPER.writeValueAsBytes(fields);
    Job job =
        new Job(Quota.OWN_COMPUTER) {
          @Override
          protected void send(Reply interim) {}
        };
    return MAPPER.readTree(DeepStack.call(() -> Route.named(route).answer(request, job)).body());
  }
}
