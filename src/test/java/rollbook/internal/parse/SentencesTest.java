package rollbook.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import rollbook.Answers;
import rollbook.Game;
import rollbook.RulesException;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Each row of {@code sentences.txt} is a model-written problem, after its answer or "refused". */
class SentencesTest {
  @TestFactory
  Stream<DynamicTest> eachProblemGetsItsAnswerOrIsRefused() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/sentences.txt")).stream()
        .map(row -> DynamicTest.dynamicTest(row, () -> check(row.split(" \\| ", 2))));
  }

  private static void check(String[] row) {
    String text = row[1].replace("\\n", "\n");
    if (row[0].equals("refused")) {
      assertThatThrownBy(() -> Game.parse(text).exact()).isInstanceOf(RulesException.class);
      return;
    }
    Game game = Game.parse(text);
    Answers answers = game.exact();
    assertThat(answers.figure(answers.labels().get(0)).fraction()).contains(row[0]);
    assertThat(
            Rules.load(Source.of("test", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD)
                .book()
                .readBack(Map.of()))
        .isNotEmpty();
  }
}
