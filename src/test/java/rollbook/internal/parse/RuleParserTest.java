package rollbook.internal.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import rollbook.internal.core.DeepStack;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Wording;

class RuleParserTest {
  private static Script parse(String text) {
    return DeepStack.call(() -> RuleParser.parse(Source.of("test", text), Limits.STANDARD));
  }

  private static String worded(String text) {
    return parse(text).statements().stream().map(Wording::of).collect(Collectors.joining("; "));
  }

  private static String lines(String text) {
    return parse(text).statements().stream().map(Wording::of).collect(Collectors.joining("\n"));
  }

  /** The operators of a tree, with every operand in brackets. */
  private static String tree(Expression e) {
    if (e instanceof Expression.Binary binary) {
      return "("
          + tree(binary.left())
          + " "
          + binary.operator().symbol()
          + " "
          + tree(binary.right())
          + ")";
    } else if (e instanceof Expression.Unary unary) {
      return "(" + unary.kind() + " " + tree(unary.operand()) + ")";
    } else if (e instanceof Expression.Advantage twice) {
      return "(ADVANTAGE " + tree(twice.value()) + ")";
    }
    return Wording.of(e);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 - 2 - 3 * 4                | ((1 - 2) - (3 * 4))
          -d2^2                        | (NEGATIVE (d2 ^ 2))
          -2d6                         | (NEGATIVE 2d6)
          hp - 1                       | (hp - 1)
          p or q and not r > 1         | (p or (q and (NOT (r > 1))))
          p + q / 2 rounded down       | (p + (ROUNDED_DOWN (q / 2)))
          d20 + 5 with advantage + 1   | ((ADVANTAGE (d20 + 5)) + 1)
          highest of 2d20 + 5          | (highest of 2d20 + 5)
          count of 6s in n d6 - 1      | (count of 6s in n d6 - 1)
          two 1s or 2s                 | at least two 1s or 2s
          two 1s or two 2s             | (at least two 1s or at least two 2s)
          any 6 or 2 dice > 7          | (any 6 or (2 dice > 7))
          any 6 or 2 of target         | (any 6 or at least two (target))
          count of 5+ + 1              | (count of 5 or more + 1)
          count of 5 + 1               | (count of 5s + 1)
          sum is 2, 3 or 12 or hit     | (sum is 2, 3 or 12 or hit)
          max(count of 1, 2)           | max(count of 1s, 2)
          n (p)                        | at least n (p)
          n(p)                         | n(p)
          3d(n)ro1!kh2                 | 3d(n)ro1!kh2
          """)
  void buildsTheTree(String written, String expected) {
    assertThat(tree(((Statement.Assign) parse("x = " + written).statements().get(0)).value()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          three 1s cancel              | Three or more ONES cancel.
          three 1s cancel              | at least 3 1’s cancels
          pairs of 5 deal 4            | Every pair of 5's deals 4 damage
          each 6 deals 1               | sixes deal one
          roll 3d6 as attack           | the Attack rolls 3 D6
          roll 3d6 as attack           | attack = roll 3d6
          roll d100                    | roll = 1d%
          win if x >= 2                | if the x is at least two then win
          x = 3 - d4 * 2 / 1           | x = 3 − d4 × 2 ÷ 1
          x = d6!>=5                   | x = d6!≥5
          show mean of x as "it's"     | show the average x as “it’s”
          drop lowest                  | drop the lowest 1
          """)
  void wordsSynonymsAlike(String plain, String other) {
    assertThat(worded(other)).isEqualTo(worded(plain));
  }

  @Test
  void readsEveryKindOfLineEndAndSpace() {
    assertThat(worded("\uFEFFx\u00A0=\u202F1 +\r\n2\ry = (3\n+ 4). z = 5; Cafe\u0301 = 6 # note\n"))
        .isEqualTo("x = 1 + 2; y = 3 + 4; z = 5; caf\u00E9 = 6");
  }

  @Test
  void wordingParsesBackToItself() throws IOException {
    for (String file : List.of("core", "games", "phrases", "typing")) {
      String wording =
          lines(Files.readString(Path.of("src/test/resources/conformance", file + ".cases")));
      assertThat(lines(wording)).isEqualTo(wording);
    }
  }

  @Test
  void placesAreCountedInCodePoints() {
    Refusal refusal =
        catchThrowableOfType(Refusal.class, () -> parse("# \uD83C\uDFB2\nsay \"\uD83C\uDFB2\" $"));
    Span span = refusal.diagnostics().get(0).span();
    assertThat(span.line() + ":" + span.column() + " " + span.text()).isEqualTo("2:9 $");
  }

  static Stream<Function<Integer, String>> nestings() {
    return Stream.of(
        n -> "x = " + "(".repeat(n) + "1" + ")".repeat(n),
        n -> "x = " + "[".repeat(n) + "1" + "]".repeat(n),
        n -> "x = " + "highest 1 of ".repeat(n) + "d6",
        n -> "x = " + "not ".repeat(n) + "true",
        n -> "x = " + "-".repeat(n) + "1",
        n -> "x = " + "if true then 1 otherwise ".repeat(n) + "1",
        n -> "if true\n".repeat(n) + "x = 1\n" + "end\n".repeat(n),
        n -> "repeat\n".repeat(n) + "break\n" + "end\n".repeat(n));
  }

  @ParameterizedTest
  @MethodSource("nestings")
  void nestsUpToTheLimit(Function<Integer, String> nested) {
    assertThat(parse(nested.apply(200)).statements()).hasSize(1);
    for (int depth : new int[] {201, 5000}) {
      assertThat(
              catchThrowableOfType(Refusal.class, () -> parse(nested.apply(depth))).diagnostics())
          .singleElement()
          .extracting(Diagnostic::message)
          .asString()
          .contains("limit of 200");
    }
  }

  @Test
  void flatTextIsNoNesting() {
    assertThat(parse("x = 1" + " + 1".repeat(10_000)).statements()).hasSize(1);
    assertThat(parse("if x = 0\n" + "otherwise if x = 1\n".repeat(1000) + "end").statements())
        .hasSize(1);
  }
}
