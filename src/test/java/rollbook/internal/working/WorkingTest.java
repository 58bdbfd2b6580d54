package rollbook.internal.working;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.report.Played;
import rollbook.internal.report.chart.Charts;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.source.Refusal;

class WorkingTest {
  private static final String BAG =
      "deck Bag = \"red\" weight 3, \"blue\" weight 5\ndraw 2 from Bag\n";

  private static List<String> lines(String rules) {
    return Played.lines(Played.exact(rules));
  }

  @Test
  void twoDiceGiveAGridWithTheirCellsMarked() {
    assertThat(lines("red = d6; blue = d6; show sample space of red + blue where red + blue = 7"))
        .containsSequence("blue", "red 1 2 3 4 5 6", "1 2 3 4 5 6 [7]", "2 3 4 5 6 [7] 8")
        .contains("Marked: 6 of 36 equally likely outcomes.", "P(red + blue = 7) = 6/36 = 1/6");
  }

  @Test
  void unequalCellsShowTheirChancesAndACardIsNotDrawnTwice() {
    assertThat(lines(BAG + "show sample space of count of \"red\""))
        .contains("red 2 (6/56) 1 (15/56)", "blue 1 (15/56) 0 (20/56)");
    assertThat(
            lines("deck Cards = 1 to 3; draw 2 from Cards; show sample space of sum where sum = 4"))
        .contains("1 – 3 [4]")
        .anyMatch(line -> line.contains("2 of 6 equally likely"));
    assertThat(lines("die Odd1 = 1, 2, 2; roll 2 Odd1; show sample space of sum"))
        .contains("There are 9 equally likely outcomes.");
  }

  @Test
  void threeCoinsGiveAList() {
    assertThat(lines("flip 3 coins; show sample space of count of heads where count of heads = 2"))
        .contains(
            "1st coin 2nd coin 3rd coin count of heads",
            "heads tails heads 2 ◀",
            "tails tails heads 1")
        .anyMatch(line -> line.contains("3 of 8"));
  }

  @Test
  void facesThatNothingTellsApartShareABranch() {
    assertThat(lines("roll 2d6; show tree of any 6s"))
        .containsSequence(
            "├─ 1/6 ─ 6",
            "│ ├─ 1/6 ─ 6 1/6 × 1/6 = 1/36 ◀",
            "│ └─ 5/6 ─ not 6 1/6 × 5/6 = 5/36 ◀",
            "└─ 5/6 ─ not 6")
        .contains("Marked: 3 of 4 leaves.", "P(any 6) = 1/36 + 5/36 + 5/36 = 11/36");
    assertThat(lines("a = d6; b = d6; unread = d4; show tree of a > 2 and b is even"))
        .contains(
            "a, then b", "├─ 2/6 ─ 1 or 2", "└─ 4/6 ─ 3 to 6", "└─ 3/6 ─ even 4/6 × 3/6 = 12/36 ◀");
  }

  @Test
  void aBareTreeShowsHowTheTrialEnds() {
    assertThat(lines("win if d6 = 6; win if d4 = 4; show tree"))
        .contains("├─ 1/6 ─ 6 1/6, win", "└─ 3/4 ─ not 4 5/6 × 3/4 = 15/24, lose");
    assertThat(lines(BAG + "show tree")).filteredOn(line -> line.contains("×")).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "~chance of largest set = 2 | = 3/8 × 2/7 + 5/8 × 4/7 = 26/56 = 13/28",
        "~chance of any \"red\" | = 1 − 5/8 × 4/7 = 1 − 20/56 = 36/56 = 9/14",
        "~chance of all \"red\" given any \"red\" | = 6/56 ÷ 36/56 = 6/36 = 1/6",
        "~mean of count of \"red\" | = 0 × 20/56 + 1 × 30/56 + 2 × 6/56 = 42/56 = 3/4",
        "roll 4d6; show working for chance of any 6s | = 1 − (5/6)⁴ = 1 − 625/1296 = 671/1296",
        "flip 5 coins; show working for chance of count of heads = 2 | = 10 × (1/2)⁵ = 10/32 ="
            + " 5/16",
        "roll 2d6; show working for chance of sum = 7 | = 6 × 1/6 × 1/6 = 6/36 = 1/6",
        "roll 2d6; show working for chance of sum = 13 | = 0, as it never happens",
        "show working for mean of d3 - 2 | = (-1) × 1/3 + 0 × 1/3 + 1 × 1/3 = 0/3 = 0"
      })
  void workingIsWhatAPupilWouldWrite(String rules, String ending) {
    assertThat(lines(rules.replace("~", BAG + "show working for ")))
        .last()
        .asString()
        .endsWith(ending);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "roll 5d2; show sample space of sum | at most 4 dice",
        "roll 4d6; show sample space of sum | 1,296 outcomes",
        "roll 3d6; show tree | 216 leaves",
        "roll 20d6; show tree of any 6s | 200,000 ways",
        "roll d2!; show working for mean of sum | 16 dice",
        "roll d5000; show working for chance of sum = 1 | 1,000 faces",
        "roll d6; show working for median of sum | a chance, a mean",
        "x = 1; show tree | no tree"
      })
  void whatIsTooLargeIsRefused(String rules, String reason) {
    assertThatThrownBy(() -> lines(rules)).isInstanceOf(Refusal.class).hasMessageContaining(reason);
  }

  @Test
  void jsonHasTheResultInLowestTerms() {
    assertThat(JsonReport.render(Played.both(BAG + "show tree of all \"red\"")))
        .contains("\"kind\": \"tree\"", "\"fraction\": \"3/28\"");
  }

  @Test
  void theNewWordsAreStillNames() {
    assertThat(lines("tree = d2; space = 1; working = tree + space; show mean of working"))
        .contains("mean of working 2.5 5/2");
  }

  @Test
  void aFileOfChartsHoldsTheGridAndTheTreeToo() {
    String svg =
        new String(
            Charts.svg(
                Played.document(
                    Played.exact(
                        "roll 2d4; show chance of sum = 5; show sample space of sum; show tree of"
                            + " any 4s"))),
            StandardCharsets.UTF_8);
    assertThat(svg).contains(">chance of sum = 5<", ">sample space of sum<", ">not 4<");
  }

  @Test
  void anEventsBranchesAreNamedAfterIt() {
    assertThat(
            lines(
                """
                rain with probability 0.3
                if rain
                  late with probability 0.4
                otherwise
                  late with probability 0.0001
                end
                show tree of late
                """))
        .containsSequence(
            "rain, then late",
            "├─ 3/10 ─ rain",
            "│ ├─ 2/5 ─ late 3/10 × 2/5 = 6/50 ◀",
            "│ └─ 3/5 ─ not late 3/10 × 3/5 = 9/50",
            "└─ 7/10 ─ not rain",
            "├─ 1/10000 ──── late 7/10 × 1/10000 = 7/100000 ◀");
  }

  @Test
  void cardsAreNamedByWhatTheyShare() {
    assertThat(
            lines(
                "draw a card from a standard pack\n"
                    + "show working for chance of the card is a king or a heart"))
        .anyMatch(line -> line.endsWith("= P(hearts or king)"))
        .contains("= 16/52 = 4/13");
  }

  @Test
  void aRollThatOnlyATreeReadsGetsNoWarning() {
    assertThat(Played.load("flip 2 coins; show tree").warnings()).isEmpty();
  }
}
