package rollbook.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

class RewriterTest {
  private static List<Statement> parse(String text) {
    return RuleParser.parse(Source.of("test", text), Limits.STANDARD).statements();
  }

  @Test
  void aPlainCopyOfEachShippedGameIsEqual() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("rules"))) {
      List<Path> games = files.filter(file -> file.toString().endsWith(".dice")).toList();
      assertThat(games).isNotEmpty();
      for (Path game : games) {
        List<Statement> tree = parse(Files.readString(game));
        assertThat(new Rewriter().block(tree)).isEqualTo(tree);
      }
    }
  }

  @Test
  void aPartIsReplacedWhereverItStands() {
    Rewriter doubling =
        new Rewriter() {
          @Override
          public Expression expression(Expression node) {
            return node instanceof Expression.Literal number
                ? Expression.Literal.of(2 * number.value().longValue(), node.span())
                : super.expression(node);
          }
        };
    Statement loop = parse("repeat 2 times\nadd count of 1 to 3 in 2d4 to x if x < 5\nend").get(0);
    assertThat(Wording.of(doubling.statement(loop)))
        .isEqualTo("repeat 4 times\n  add count of 2 to 6 in 4d8 to x if x < 10\nend");
  }

  @Test
  void aWalkListsWhatIsReadAndStaysOutOfBlocks() {
    Statement loop = parse("for i from a1 to b1 + 1\nx = y\nend").get(0);
    assertThat(Walk.expressions(loop)).map(Wording::of).containsExactly("a1", "b1 + 1", "b1", "1");
  }
}
