package rollbook.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import rollbook.Game;
import rollbook.internal.parse.generated.RollbookLexer;
import rollbook.internal.parse.generated.RollbookParser;
import rollbook.internal.parse.generated.RollbookParser.BlockLineContext;
import rollbook.internal.parse.token.Keywords;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Wording;

/** What must hold of the grammar, whatever is added to it. */
class GrammarTest {
  /** Each has its answer by plain counting, and K for a name. */
  private static final Map<String, String> USES_OF_A_NAME =
      Map.of(
          "K = 2; roll 3d6; show mean of K + sum of the roll", "25/2",
          "K rolls 2d6; show mean of K", "7",
          "K rolls d6; show mean of K", "7/2",
          "die K = 2, 4, 6; roll d20; zz = 2 K; show mean of zz", "8",
          "define K(zz) = zz + 1; show mean of K(d6)", "9/2",
          "define zz(K); give K - 1; end; show mean of zz(3)", "2",
          "K = 3; roll 3d6; show mean of two of K", "2/27",
          "K = 3; show mean of d6 is K", "1/6",
          "for K from 1 to 3; add K to zz; end; show mean of zz", "6",
          "K = 2; show mean of d6 between -1 and K", "1/3");

  private static String mean(String rules) {
    return Game.parse(rules + " as \"it\"").exact().figure("it").fraction().orElseThrow();
  }

  static Stream<String> softKeywords() {
    return Stream.concat(
        Stream.of("sixes"),
        Arrays.stream(Keywords.starting(RollbookParser.RULE_softKeyword).toArray())
            .mapToObj(Keywords::spelling)
            .filter(Objects::nonNull));
  }

  @ParameterizedTest
  @MethodSource("softKeywords")
  void everySoftKeywordCanBeAName(String word) {
    USES_OF_A_NAME.forEach(
        (use, answer) -> {
          String rules = use.replace("K", word);
          assertThat(mean(rules)).as(rules).isEqualTo(answer);
        });
  }

  @Test
  void theReservedWordsAreThoseOfTheManual() throws IOException {
    String quoted =
        Files.readAllLines(Path.of("docs/language.md")).stream()
            .dropWhile(line -> !line.startsWith("> all and any"))
            .takeWhile(line -> line.startsWith("> "))
            .map(line -> line.substring(2))
            .collect(Collectors.joining(" "));
    assertThat(
            IntStream.rangeClosed(1, RollbookLexer.VOCABULARY.getMaxTokenType())
                .filter(Keywords::isReserved)
                .mapToObj(Keywords::spelling))
        .as("a new keyword must be listed in Names.g4")
        .containsExactlyInAnyOrder(quoted.split(" "));
  }

  @Test
  void everyLabelledAlternativeHasABuilder() throws IOException, ClassNotFoundException {
    Set<String> built = new HashSet<>();
    try (Stream<Path> files = Files.list(Path.of("src/main/java/rollbook/internal/parse/tree"))) {
      for (Path file : files.filter(found -> found.toString().endsWith("Builder.java")).toList()) {
        String name = file.getFileName().toString().replace(".java", "");
        for (Method method :
            Class.forName("rollbook.internal.parse.tree." + name).getDeclaredMethods()) {
          built.add(method.getName());
        }
      }
    }
    assertThat(
            Arrays.stream(RollbookParser.class.getClasses())
                .filter(type -> Modifier.isStatic(type.getModifiers()))
                .filter(type -> type.getSuperclass().getEnclosingClass() == RollbookParser.class)
                .filter(type -> type.getSuperclass() != BlockLineContext.class)
                .map(type -> "visit" + type.getSimpleName().replaceFirst("Context$", "")))
        .hasSizeGreaterThan(50)
        .isSubsetOf(built);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t = 2; q = 3d6; show mean of sum of (t) or less in q                 | 3/2
          n = 3; show mean of 2d6 is (n + 1) or (2 * n)                        | 2/9
          m = 1; n = 2; show mean of d6 is (m) or (n) or 6                     | 1/2
          m = 1; n = 2; roll d6; each (m) or (n) deals 6; show mean of damage  | 2
          define f(m, n) = count of (m) or (n) in 3d6; show mean of f(1, 2)    | 1
          n = 1; roll d6; show mean of any 6 or (sum < 3)                      | 1/2
          n = 1; roll d6; show mean of any 6 or (n + 1) > sum                  | 1/3
          hit = d2 > 1; roll d6; show mean of any 6 or (hit)                   | 7/12
          roll 2d6; show mean of two 6s or two or more 1s                      | 1/18
          n = 6; roll d6; show mean of sum is (n) or 1s >= 1                   | 1/3
          odd = d2 > 1; roll d6; show mean of any 6 or odd                     | 7/12
          roll 2d6; sixes = count of sixes; show mean of two sixes             | 1/36
          roll d6; even = sum is even; show mean of d4 is even                 | 1/2
          roll d6; odd = count of odds; show mean of d3 is odd                 | 2/3
          rolls = 3; define f(rolls); give rolls - 1; end; show mean of f(3)   | 2
          define score(x) = x; show mean(highest(score(2)) of 2d6)             | 7
          """)
  void wordsThatCouldBeReadTwoWays(String rules, String answer) {
    assertThat(mean(rules)).isEqualTo(answer);
  }

  @Test
  void aStatementTooIntricateToSearchIsReadAlike() {
    String nested = "sum of (".repeat(30) + "(two 1s or two 6s)" + ")".repeat(30);
    Script script =
        RuleParser.parse(Source.of("test", "each 6 deals " + nested + " + 2 zz"), Limits.STANDARD);
    Statement.Rule rule = (Statement.Rule) script.statements().get(0);
    assertThat(rule.tally().text()).isEqualTo("zz");
    assertThat(Wording.of(rule.amount()))
        .contains("at least two 1s or at least two 6s")
        .endsWith("+ 2");
  }

  @Test
  void aDieFromAUsedFileHidesAFace(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("dice.dice"), "die Even = 2, 4, 6");
    Files.writeString(folder.resolve("lib.dice"), "use \"dice.dice\"\ndefine bonus = 2 Even");
    Path main =
        Files.writeString(
            folder.resolve("main.dice"), "use \"lib.dice\"\nshow mean of bonus + 3 Even as \"it\"");
    assertThat(Game.load(main).exact().figure("it").fraction()).contains("20");
  }

  @Test
  void completionHasTheGrammarsPhrases() {
    assertThat(Vocabulary.phrases())
        .contains("at least", "largest set", "of a kind", "chance of", "or more", "rounded down")
        .doesNotContain("least at", "or or");
  }
}
