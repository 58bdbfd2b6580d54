package rollbook.internal.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

class DiagnosticsTest {
  private static String at(String text, String marked) {
    Source source = Source.of("game.dice", text);
    int start = source.text().indexOf(marked);
    Span span = new Span(source, start, start + marked.length());
    return Diagnostics.render(Diagnostic.error("test", span, "Wrong.", "Mend it."), Ink.PLAIN);
  }

  @Test
  void showsThePlaceTheLineAndTheFix() {
    assertThat(at("roll 2d6\r\nwin if dammage\r\n", "dammage"))
        .isEqualTo(
            """
            game.dice:2:8: error: Wrong.
              2 | win if dammage
                |        ^^^^^^^
              Mend it.
            """);
  }

  @Test
  void theUnderlineAllowsForTabsWideLettersAndAccents() {
    assertThat(at("\t攻撃 = e\u0301 + 防御", "防御").lines())
        .containsSequence("  1 |     攻撃 = e\u0301 + 防御", "    | " + " ".repeat(15) + "^^^^");
  }

  @Test
  void aLongLineIsCutAroundThePlace() {
    List<String> lines =
        at("1 + ".repeat(5000) + "oops" + " + 1".repeat(5000), "oops").lines().toList();
    assertThat(lines.get(1)).hasSizeLessThan(140).startsWith("  1 | …").endsWith("…");
    assertThat(lines.get(2).indexOf("^^^^")).isEqualTo(lines.get(1).indexOf("oops"));
  }

  @Test
  void controlCharactersCannotReachTheTerminal() {
    assertThat(at("x = \033[2J\u202e\u009b y", "y")).doesNotContain("\033", "\u202e", "\u009b");
  }

  @Test
  void theEndOfTheTextCanBeMarked() {
    Source source = Source.of("game.dice", "x =");
    assertThat(
            Diagnostics.render(
                Diagnostic.warning("test", new Span(source, 3, 3), "Odd."), Ink.PLAIN))
        .isEqualTo("game.dice:1:4: warning: Odd.\n  1 | x =\n    |    ^\n");
  }
}
