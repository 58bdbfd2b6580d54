package rollbook.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import rollbook.internal.answer.Results;
import rollbook.internal.report.chart.Charts;
import rollbook.internal.report.export.HtmlRenderer;
import rollbook.internal.report.layout.View;

class HandoutTest {
  private static final String MARKUP = "<img src=x> & {{title}}";

  private static Document page(String rules, String... sweeps) {
    Results results = Played.both(rules, sweeps);
    String command = "rollbook run '" + MARKUP + "' --seed 42";
    return Jsoup.parse(
        HtmlRenderer.page(
            Reports.handout(
                results,
                Provenance.of(results, List.of(Played.load(rules)), List.of(), command),
                View.EXACTLY),
            new Charts.Inline()));
  }

  @Test
  void aHandoutHasNeitherTestsNorTemplates() {
    Document page =
        page(
            """
            input n = 1 # dice
            roll n d6; say "{times win} wins"; win if any 6s
            show chance of win
            say "{trials} trials" # for the class

            # One face in six.
            expect chance of win to be 1 / 6
            example rolling 6 gives win
            """,
            "n=2");
    assertThat(page.select("pre").get(1).wholeText())
        .isEqualTo("input n = 1 # dice\nroll n d6; win if any 6s\nshow chance of win");
    assertThat(page.text())
        .contains("The input n is 2.", "30.56%")
        .doesNotContain("Test that", "{times", "{trials", "1 / 6");
  }

  @Test
  void hasTheRulesTablesChartsAndCommand() {
    String rules = "roll 2d6\nshow chance of sum = 7\nshow distribution of sum\nsay \"Done\"";
    Document page = page(rules);
    assertThat(page.select("pre").get(1).wholeText())
        .isEqualTo(rules.replace("\nsay \"Done\"", ""));
    assertThat(page.select("tr:contains(chance of sum = 7) td").eachText())
        .contains("16.67%", "1/6");
    assertThat(page.select("table").get(1).select("tbody tr")).hasSize(11);
    assertThat(page.select("svg text").eachText())
        .contains("estimate so far", "exact: 16.67%", "exact: 7");
    assertThat(page.select("p").eachText()).contains("Done");
    assertThat(page.select("pre").get(0).text()).endsWith("--seed 42");
    assertThat(page.select("[id]").eachAttr("id")).isNotEmpty().doesNotHaveDuplicates();
  }

  @Test
  void aSweepIsOneTableWithItsPeakRowSetOff() {
    Document page = page("input n = 2; roll 2d6; show chance of sum = n", "n=2..12");
    assertThat(page.select("table")).hasSize(1);
    assertThat(page.select("tr:has(mark) td:first-child").eachText()).containsExactly("7");
    assertThat(page.select("svg text").eachText())
        .contains("highest (16.67%) at n = 7", "estimate so far");
  }

  @Test
  void usersWordsStayTextAndNothingIsFetched() {
    Document page =
        page("game \"%1$s\"\nw = \"%1$s\"\nshow table of w as \"%1$s\"".formatted(MARKUP));
    assertThat(page.select("img, script, link, [src], [href]")).isEmpty();
    for (String place : List.of("title", "h1", "h3", "td", "svg text")) {
      assertThat(page.select(place).eachText()).as(place).contains(MARKUP);
    }
  }
}
