package rollbook.internal.report.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Grid;
import rollbook.internal.report.model.TreeDiagram;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;

class RenderersTest {
  private static final String HOSTILE = "=<b>*x*</b>";

  private static final Grid GRID =
      new Grid(
          "first",
          List.of("1", "2"),
          "second",
          List.of("1", "2"),
          List.of(
              List.of(Cell.of("2"), Cell.of("3").marked(true)),
              List.of(Cell.of("3").marked(true), Cell.of("4"))));

  private static final TreeDiagram TREE =
      new TreeDiagram(
          List.of(),
          List.of(
              new TreeDiagram.Branch("6", "1/6", List.of(), "1/6", true),
              new TreeDiagram.Branch(
                  "not 6",
                  "5/6",
                  List.of(
                      new TreeDiagram.Branch("heads", "1/2", List.of(), "5/12", true),
                      new TreeDiagram.Branch("tails", "1/2", List.of(), "5/12", false)),
                  "",
                  false)));

  private static Document of(Block... blocks) {
    return new Document("", "", List.of(blocks));
  }

  private static String html(Document document) {
    return HtmlRenderer.page(document, (chart, titled) -> "");
  }

  @Test
  void everyFormatShowsWhichCellsOfAGridAreMarked() {
    assertThat(TextRenderer.render(GRID, Ink.PLAIN))
        .isEqualTo(
            """
                     second
            first      1   2
                1      2  [3]
                2     [3]  4
            """);
    assertThat(MarkdownRenderer.render(of(GRID))).contains("| 1 | 2 | **3** |\n| 2 | **3** | 4 |");
    assertThat(Jsoup.parse(html(of(GRID))).select("td mark").eachText()).containsExactly("3", "3");
    assertThat(CsvRenderer.render(of(GRID)))
        .isEqualTo("first,second = 1,second = 2,marked\n1,2,3,2\n2,3,4,1\n");
  }

  @Test
  void aTreeIsDrawnInTextAndInSvg() {
    assertThat(TextRenderer.render(TREE, Ink.PLAIN))
        .isEqualTo(
            """
            ├─ 1/6 ─ 6                1/6  ◀
            └─ 5/6 ─ not 6
                     ├─ 1/2 ─ heads   5/12  ◀
                     └─ 1/2 ─ tails   5/12
            """);
    assertThat(Jsoup.parse(html(of(TREE))).select("svg text[font-weight]").eachText())
        .containsExactly("1/6", "5/12");
  }

  @Test
  void blanksKeepTheirHeadsAndLoseTheirAnswers() {
    assertThat(Jsoup.parse(HtmlRenderer.fragment(GRID.blank())).text())
        .isEqualTo("second first 1 2 1 2");
    assertThat(HtmlRenderer.fragment(TREE.blank()))
        .contains("not 6", "heads")
        .doesNotContain("1/6", "5/12", "<rect");
  }

  @Test
  void aWarningTravelsWithItsFigureAndIsSaidOnce() {
    List<String> doubt = List.of("It is in doubt.");
    Document document =
        of(
            new DataTable.Builder()
                .column("name", Holds.WORDS)
                .column("chance", Holds.FIGURES)
                .row(List.of(Cell.of("a"), Cell.of("25%", 0.25).warned(doubt)))
                .row(List.of(Cell.of("b"), Cell.of("50%", 0.5)))
                .row(List.of(Cell.of("c"), Cell.of("75%", 0.75).warned(doubt)))
                .build());
    for (String text :
        List.of(
            TextRenderer.render(document, Ink.PLAIN),
            MarkdownRenderer.render(document),
            html(document))) {
      assertThat(text)
          .contains("25% ⚠", "75% ⚠")
          .doesNotContain("50% ⚠")
          .containsOnlyOnce("⚠ It is in doubt.");
    }
    assertThat(CsvRenderer.render(document).lines())
        .containsExactly(
            "name,chance,warning", "a,0.25,It is in doubt.", "b,0.5,", "c,0.75,It is in doubt.");
  }

  @Test
  void usersWordsStayWords() {
    Document document =
        new Document(
            HOSTILE,
            HOSTILE,
            List.of(
                new Block.Section(
                    HOSTILE,
                    List.of(
                        Block.text(HOSTILE + "\033"),
                        new Block.Listing("```\n" + HOSTILE),
                        new DataTable.Builder()
                            .column(HOSTILE, Holds.WORDS)
                            .row(HOSTILE)
                            .row("-3")
                            .build()))));
    assertThat(Jsoup.parse(html(document)).select("b")).isEmpty();
    assertThat(TextRenderer.render(document, Ink.PLAIN)).doesNotContain("\033");
    assertThat(MarkdownRenderer.render(document))
        .contains("| =\\<b>\\*x\\*\\</b> |", "````\n```\n");
    assertThat(CsvRenderer.render(document).lines())
        .contains("-3", "'" + HOSTILE)
        .noneMatch(line -> line.startsWith("="));
  }
}
