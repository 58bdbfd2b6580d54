package rollbook.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

class YamlTest {
  private static Yaml read(String text) {
    return Yaml.read(Source.of("test.yaml", text), Limits.STANDARD);
  }

  private static Yaml value(String text) {
    return read(text).fields("a", "b").require("a", "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"no", "010", "3:1", "null", "~", "1e3", "0x1F", "2001-01-01", ".inf"})
  void aValueIsTheTextThatWasTyped(String typed) {
    assertThat(value("a: " + typed).text()).isEqualTo(typed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"010|10", "1,000|1000", "1_000_000|1000000", "−3|-3", "+7|7"})
  void numbersAreInBaseTen(String typed, long number) {
    assertThat(value("a: " + typed).whole()).isEqualTo(number);
  }

  @ParameterizedTest
  @ValueSource(strings = {"3:1", "no", "0x10", "1.5", "1,5", "1.000", "99999999999999999999"})
  void nothingElseBecomesANumber(String typed) {
    assertThatThrownBy(() -> value("a: " + typed).whole()).isInstanceOf(Refusal.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a:\n  - \"Zoë: x, #1\"\n  - y\n",
        "\uFEFFA:\r\n  - 'Zoë: x, #1'\r\n\r\n  - y\r\n",
        "a:\r\t- “Zoë: x, #1”\r\t-\ty\r",
        "“a”:\n\u00A0\u00A0– ‘Zoë: x, #1’  # remark\n\u00A0\u00A0– “y”",
        "---\nb: &same y\na: [\"Zoë: x, #1\", *same]\n---\n",
        "a: [\"Zoë: x, #1\", “y”]"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String text) {
    assertThat(value(text).items().stream().map(Yaml::text)).containsExactly("Zoë: x, #1", "y");
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of("# nothing\n", "1:1", "empty"),
        Arguments.of("a:\n  - {b: 1\n }{b: 2}\n", "3:3", "brackets"),
        Arguments.of("a: 1\nb: 2\nA: 3", "3:1", "already given, on line 1"),
        Arguments.of("a: [\"🎲🎲\", !!str x]", "1:11", "tags are not allowed"),
        Arguments.of("a: !!java.io.File [x]", "1:4", "tags are not allowed"),
        Arguments.of("a: &x [*x]", "1:8", "there is none"),
        Arguments.of("a: 1\n---\na: 2", "3:1", "second document"),
        Arguments.of("a:\n  - 1\n\t- 2", "3:1", "tab"),
        Arguments.of("a: 1\nb:2\n", "2:1", "colon and then a space"),
        Arguments.of("a:1\nb: 2\n", "1:1", "colon and then a space"),
        Arguments.of("My title\n\na: 1\n", "1:1", "neither `key: value`"),
        Arguments.of("a: 1\n  b: 2", "2:4", "indented further"),
        Arguments.of("a: x: y", "1:5", "second colon"),
        Arguments.of("a:\n    - 1\n  - 2", "3:3", "does not line up"),
        Arguments.of("a: [1, 2\nb: 3", "1:4", "`[` on this line is not closed"),
        Arguments.of("a: \"open\nb: 3", "1:4", "never closed"),
        Arguments.of("a: \"C:\\games\"", "1:8", "backslash"),
        Arguments.of("a: @home", "1:4", "cannot start with `@`"),
        Arguments.of("a: x\u0007", "1:5", "invisible"),
        Arguments.of("a: [1,000]", "1:7", "comma"),
        Arguments.of("a: [“Lee, Ann”]", "1:5", "curly quote"),
        Arguments.of("```yaml\na: 1\n```", "1:1", "backticks"),
        Arguments.of("- a", "1:1", "not a list"),
        Arguments.of("b: 1", "1:1", "no `a`"),
        Arguments.of("a: " + "[".repeat(5000), "1:203", "limit of 200"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeHasItsPlaceAndCause(String text, String place, String cause) {
    Diagnostic error =
        catchThrowableOfType(Refusal.class, () -> value(text).items().forEach(Yaml::text))
            .diagnostics()
            .get(0);
    assertThat(error.message()).contains(cause);
    assertThat(error.span().line() + ":" + error.span().column()).isEqualTo(place);
  }

  @Test
  void everyUnknownKeyIsReportedWithTheNearest() {
    Refusal refusal =
        catchThrowableOfType(
            Refusal.class, () -> read("trails: 1\ncolour: 2").fields("trials", "seed"));
    assertThat(refusal.diagnostics().stream().flatMap(error -> error.fixes().stream()))
        .containsExactly("Did you mean `trials`?", "The keys here are trials, seed.");
  }

  @Test
  void aliasesCannotMultiplyAFile() {
    StringBuilder lists = new StringBuilder("k0: &k0 [x, x]\n");
    for (int level = 1; level < 70; level++) {
      lists.append("k%d: &k%d [*k%d, *k%d]\n".formatted(level, level, level - 1, level - 1));
    }
    String texts = "a: &a " + "x".repeat(10_000) + "\nb: [" + "*a, ".repeat(1000) + "]";
    for (String text : List.of(lists.toString(), texts)) {
      assertThatThrownBy(() -> read(text)).hasMessageContaining("aliases written out");
    }
  }

  @Test
  void noJumbleOfPunctuationGetsAnythingButARefusal() {
    String[] pieces =
        "a|b|: |:|- |\n|\n  |[|]|{|}|,|\"|'|“|”|&x |*x|!|? |>|#|---|%|\t|🎲|\\".split("\\|");
    Random random = new Random(1);
    int refused = 0;
    for (int attempt = 0; attempt < 5000; attempt++) {
      StringBuilder text = new StringBuilder();
      random.ints(1 + random.nextInt(9), 0, pieces.length).forEach(at -> text.append(pieces[at]));
      try {
        value(text.toString()).items().forEach(Yaml::text);
      } catch (Refusal refusal) {
        assertThat(refusal.diagnostics().get(0).span().text()).isSubstringOf(text);
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 4999);
  }
}
