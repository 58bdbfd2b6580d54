package rollbook.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextOutputTest {
  @Test
  void aTableHasAtLeastBarsAndItsSummary() {
    assertThat(Session.of("odds", "2d2", "--exact").out())
        .isEqualTo(
            """
            Odds of 2d2
            computed, not simulated

            distribution of 2d2
              2d2   exact       at least
                2  25.00%  1/4   100%     ██████████
                3  50.00%  2/4    75.00%  ████████████████████
                4  25.00%  1/4    25.00%  ██████████

                                    exact
              mean                3
              standard deviation  0.70711
            """);
  }

  @Test
  void numbersThatCannotOccurAreGaps() {
    assertThat(Session.of("odds", "2 * d3", "--exact").lines()).contains("3 0%", "5 0%");
  }

  @Test
  void thinTailsAreFoldedInTextOnly() {
    // Of the 6^10 rolls, 19,338 total 17 or less, and 43,098 total 18 or less: over 0.05%.
    assertThat(Session.of("odds", "10d6", "--exact").lines())
        .anyMatch(line -> line.startsWith("17 or less 0.032% 100%"))
        .anyMatch(line -> line.startsWith("53 or more 0.032% 0.032%"));
    assertThat(
            Session.of("odds", "10d6", "--exact", "--format", "json")
                .json()
                .at("/runs/0/answers/0/rows"))
        .hasSize(51);
  }

  @Test
  void aLongFlatTableIsShownInRanges() {
    assertThat(Session.of("odds", "d10000", "--exact").lines())
        .hasSizeLessThan(70)
        .anyMatch(line -> line.startsWith("1 to 200 2.00% 100%"))
        .anyMatch(line -> line.startsWith("9801 to 10000 2.00% 2.00%"));
  }

  @Test
  void anEndlessTableIsMarkedWithWhatIsUnresolved() {
    assertThat(Session.of("odds", "d6!", "--exact").out())
        .contains("≈16.67%")
        .containsPattern("up to [\\d.]+e-1\\d of the probability is unresolved");
  }

  @Test
  void expressionsShareTheirRows() {
    assertThat(Session.of("odds", "d2", "d4", "--exact").lines())
        .anyMatch(line -> line.matches("2 50.00% 50.00% █+ 25.00% 75.00% █+"))
        .anyMatch(line -> line.matches("4 25.00% 25.00% █+"));
  }

  @Test
  void eachSeriesOfASweepStandsTogether() {
    Session session =
        Session.of(
            "run",
            "-e",
            "input a = 1; input b = 1; input c = 1; show mean of a * b",
            "a=1..3",
            "b=1,10",
            "c=1,2",
            "--exact");
    assertThat(session.lines().stream().map(line -> line.replaceAll(" [█-▏].*", "")))
        .containsSequence(
            "1 1 2 1", "2 1 2 2", "3 1 2 3", "", "1 10 1 10", "2 10 1 20", "3 10 1 30");
  }

  @Test
  void aVerdictNamesItsTrialsConfidenceAndTolerance() {
    Session session =
        Session.of(
            "run", "-e", "roll 3d6; compare sum = 10 versus sum = 11 within 1/216", "--seed", "1");
    assertThat(String.join(" ", session.lines()))
        .containsPattern(
            "equally likely, to within 1/216, or 0.463% \\(95% confidence, after [\\d,]+ trials\\)")
        .contains("Exact: sum = 10 and sum = 11 are equally likely.");
  }

  @Test
  void aVerdictThatRanOutOfTrialsIsNotEqual() {
    Session session =
        Session.of(
            "run",
            "-e",
            "roll 3d6; compare sum = 10 versus sum = 11",
            "--seed",
            "1",
            "--simulate",
            "--max-trials",
            "1000");
    assertThat(session.out())
        .contains("undecided after 1,000 trials")
        .doesNotContain("equally likely");
  }

  @Test
  void oddsTakesInputsAndGivesAWideCsvInAnyView() {
    assertThat(
            Session.of("odds", "n d2", "n=1..2", "--exact", "--wide", "--view", "at-least").lines())
        .contains("n d2 at least,n = 1: exact,n = 2: exact", "2,0.5,1", "3,0,0.75", "mean,1.5,3");
    assertThat(
            Session.of("odds", "d6=3", "d6", "--exact", "--format", "json")
                .json()
                .at("/runs/0/answers"))
        .hasSize(2);
  }

  @Test
  void fitTakesATallyThatIsTypedIn() {
    Session session = Session.of("fit", "d6", "1:5", "2:8", "3:9", "4:8", "5:10", "6:20");
    assertThat(session.lines())
        .contains("Luck is unlikely to explain the difference")
        .anyMatch(line -> line.startsWith("6 20 10.0 +10.0"));
    assertThat(Session.of("fit", "d4", "20", "18", "22", "19").err())
        .contains("If these are counts", "1:20 2:18");
  }
}
