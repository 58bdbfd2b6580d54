package rollbook.internal.report.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Results;
import rollbook.internal.report.Played;

class MarkdownRendererTest {
  @Test
  void setsFiguresAndDistributionsAsTables() {
    assertThat(markdown(Played.exact("x = d4; show chance of x > 1; show table of x")))
        .contains("| chance of x > 1 | 75% | 3/4 |\n")
        .contains("## distribution of x\n\n| x | exact | fraction | at least |")
        .contains("| 2 | 25.00% | 1/4 | 75.00% |");
  }

  @Test
  void aSweepIsOneTableWithItsPeak() {
    String text = markdown(Played.both("input n = 2; roll 2d6; show chance of sum = n", "n=2..12"));
    List<String> table = text.lines().filter(line -> line.startsWith("|")).toList();
    assertThat(table).hasSize(2 + 11);
    assertThat(table.stream().map(line -> line.split("\\|", -1).length).distinct()).hasSize(1);
    assertThat(table.stream().filter(line -> line.contains("highest")))
        .singleElement()
        .asString()
        .startsWith("| 7 |");
  }

  @Test
  void usersWordsAreNotMarkup() {
    String text =
        markdown(
            Played.exact(
                """
                game "<b>*A*</b> #"
                show chance of d2 = 1 as "a|b [c](d) &amp; `e`"
                say "1. one"
                say "- two"
                say ">three"
                say "    ---"
                """));
    assertThat(text)
        .startsWith("# \\<b>\\*A\\*\\</b> \\#\n")
        .contains("| a\\|b \\[c\\](d) \\&amp; \\`e\\` |")
        .contains("\n1\\. one\n", "\n\\- two\n", "\n\\>three\n", "\n\\---\n");
  }

  private static String markdown(Results results) {
    return MarkdownRenderer.render(Played.document(results));
  }
}
