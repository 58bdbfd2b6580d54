package rollbook.internal.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/** What the random rules cannot show: large pools, endless games, faults and the budget. */
class SolverTest {
  private static final String WAIT = "repeat\n add 1 to rolls\nuntil d6 = 6\n";
  private static final String PETERSBURG = "pot = 2\nwhile d2 = 1\n pot = pot * 2\nend\n";

  private static Fraction power(long top, long bottom, int exponent) {
    return Fraction.of(
        BigInteger.valueOf(top).pow(exponent), BigInteger.valueOf(bottom).pow(exponent));
  }

  private static Diagnostic fault(String text) {
    return catchThrowableOfType(Refusal.class, () -> Solved.result(text)).diagnostics().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "show chance of d1000000000 <= 250 | 1/4000000",
        "show mean of 1000000d6 | 3500000",
        "show variance of 1000000d6 | 8750000/3",
        "show mean of d6! | 21/5",
        "show mean of 2 * d6! + 3 | 57/5",
        "hp = 20; repeat 3 times; subtract d6 from hp; end; show chance of hp <= 20 | 1",
        "deck C = 1 to 13 weight 4; repeat; draw 1 from C; add 1 to n; until sum = 1; show mean of"
            + " n | 53/5",
        "deck C = 1 to 52; repeat; draw 1 from C; add 1 to n; until highest > 48; show mean of n |"
            + " 53/5",
        "show chance of d6! >= 19 | 1/216",
        "deck Cards = 1 to 13 weight 4; draw 5 from Cards; show chance of full house | 6/4165",
        "deck Cards = 1 to 52; repeat; draw 1 from Cards; add 1 to n; until any 1 to 4; show mean"
            + " of n | 53/5"
      })
  void knownFractions(String text, String fraction) {
    assertThat(Solved.exact(text).fraction()).hasToString(fraction);
  }

  @Test
  void aLongExplosionIsNotImpossible() {
    assertThat(Solved.exact("roll d10000!>=2; show chance of size > 20000").value())
        .isCloseTo(Math.pow(0.9999, 20_000), within(1e-11));
    assertThat(Solved.exact("show chance of d2! > 20012").fraction())
        .isEqualTo(power(1, 2, 10_006));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "show chance of d6! > 600000012",
        "roll d2; explode 2s up to 20000000 times; show chance of size > 15000000",
        "repeat; add 1 to n; until d6 = 6; show chance of n > 20000000",
        "define wait; repeat; add 1 to n; until d6 = 6; give n; end; die W = wait; show chance of 2"
            + " W > 90000000"
      })
  void whatIsTooRareToFollowIsNotCalledImpossible(String text) {
    Answer.Figure chance = Solved.figure(text);
    assertThat(chance.exact().fraction()).isNull();
    assertThat(chance.exact().unresolved()).isPositive();
    assertThat(chance.caveat()).contains("a rarer one may");
  }

  /** The true chance is 98%. */
  @Test
  void aWaitPastTheLimitOnPassesIsNotCalledImpossible() {
    String text = "repeat; add 1 to n; until d1000000000 = 1; show chance of n > 20000000";
    assertThat(Solved.result(text).answers().get(0)).isInstanceOf(Answer.Unanswered.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "flip 3 coins; show ways to two heads | heads, heads, heads: 1; heads, heads, tails: 3",
        "die D = 2, 4, 6; roll 2 D; show ways to sum = 8 | 2, 6: 2; 4, 4: 1",
        "die D = 1, 2, 5 to 6; roll 3 D; show ways to sum = 9 | 1, 2, 6: 6; 2, 2, 5: 3",
        "die D = -1 weight 2, 7 weight 2; roll 2 D; show ways to any 7 | -1, 7: 2; 7, 7: 1"
      })
  void waysListsTheFacesOfAnyFairDie(String text, String listed) {
    Answer.Ways ways = (Answer.Ways) Solved.result(text).answers().get(0);
    assertThat(
            ways.listed().stream()
                .map(each -> new Outcome.Joint(each.faces()).text() + ": " + each.orderings()))
        .containsExactly(listed.split("; "));
    assertThat(ways.combinations()).isEqualTo(2);
    assertThat(ways.orderings())
        .isEqualTo(ways.listed().get(0).orderings().add(ways.listed().get(1).orderings()));
  }

  @Test
  void aCounterThatIsOnlyComparedKeepsItsFraction() {
    assertThat(Solved.exact(WAIT + "show chance of rolls > 200").fraction())
        .isEqualTo(power(5, 6, 200));
  }

  @Test
  void aRareConditionIsResolvedToo() {
    String text = WAIT + "show distribution of rolls given rolls > 400";
    Answer.Table table = (Answer.Table) Solved.result(text).answers().get(0);
    Exact first = table.rows().get(0).exact();
    assertThat(first.approximate()).isTrue();
    assertThat(first.unresolved()).isPositive().isLessThan(1e-12);
    assertThat(first.value()).isCloseTo(1.0 / 6, within(1e-12));
    assertThat(table.mean().exact().value()).isCloseTo(406, within(1e-8));
  }

  @Test
  void aHugeRareValueIsInTheMean() {
    String text =
        WAIT + "show mean of (if rolls > 200 then 1000000000000000000 otherwise rolls mod 1)";
    assertThat(Solved.exact(text).value())
        .isCloseTo(1e18 * power(5, 6, 200).toDouble(), within(1e-7));
  }

  @Test
  void aMeanThatDoesNotExistHasNoNumber() {
    Answer.Figure mean = Solved.figure(PETERSBURG + "show mean of pot");
    assertThat(mean.exact()).isNull();
    assertThat(mean.caveat()).contains("does not settle");
    assertThat(Solved.exact(PETERSBURG + "show chance of pot > 100").value())
        .isCloseTo(1.0 / 64, within(1e-15));
  }

  @Test
  void aFaultComesWithItsChanceThoughNothingReadsIt() {
    assertThat(fault("x = 6 / (d4 - 1); y = d6; show mean of y").message()).contains("zero", "1/4");
    assertThat(fault("x = 1 / (100d6 - 100); show mean of d6").message()).contains("1.53e-78");
  }

  @Test
  void aLoopThatCanOvershootMayNeverEnd() {
    Diagnostic fault =
        fault("x = 0\nrepeat until x = 2\n add d2 to x\nend\nshow distribution of x");
    assertThat(fault.code()).isEqualTo("endless-loop");
    assertThat(fault.span().line()).isEqualTo(2);
    assertThat(fault.message()).contains("1/4");
  }

  @Test
  void aConditionThatCannotHappenIsRefused() {
    assertThat(fault(WAIT + "show distribution of rolls given rolls = 0").code())
        .isEqualTo("impossible-given");
  }

  @Test
  void aQuestionOverBudgetLeavesTheOthers() {
    Solver.Result result =
        Solved.result(
            "a = 2d1000000000; b = d6; show median of a; show mean of b; show times b = 1");
    assertThat(result.overBudget()).isNotNull();
    assertThat(result.answers().get(0)).isInstanceOf(Answer.Unanswered.class);
    assertThat(((Answer.Figure) result.answers().get(1)).exact().fraction()).hasToString("7/2");
    assertThat(result.answers().get(2)).isInstanceOf(Answer.Unanswered.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a = d6; b = 2d1000000000; show median of a + b | 2d1000000000",
        "a = d6; b = 9000d9000; c = d4; show distribution of a * largest set of b + c | 9000d9000",
        "a = d6; x = d5000; y = d4000; show distribution of x * y + a | d5000",
        "repeat; add d3 - 2 to x; add d3 - 2 to y; until x * y > 9000; show mean of x | repeat"
      })
  void whatIsTooLargeIsPointedAt(String text, String culprit) {
    assertThat(Solved.result(text).culprit().start()).isEqualTo(text.indexOf(culprit));
  }

  /** The 1s are drawn first, and the other faces only where they do not cancel. */
  @Test
  void aLargeRollIsMadeInStages() {
    Program program =
        Solved.program(
            "roll 300d6; each 6 deals 1; pairs of 5 deal 4; three 1s cancel; show mean of damage");
    assertThat(new Solver(Limits.STANDARD).solve(program, 9_000_000, Monitor.NONE).answers())
        .isEqualTo(Solved.result(program).answers());
  }

  @Test
  void aCancelledMonitorStopsIt() {
    Monitor stopped =
        new Monitor() {
          @Override
          public boolean cancelled() {
            return true;
          }
        };
    Program program = Solved.program("show distribution of 10d6");
    assertThat(new Solver(Limits.STANDARD).solve(program, Long.MAX_VALUE / 4, stopped).overBudget())
        .contains("stopped");
  }

  @Test
  void earlierRunsDoNotChangeWhatFits() {
    Program program =
        Solved.program("roll 20d10; show distribution of largest set, longest straight");
    Solver used = new Solver(Limits.STANDARD);
    assertThat(used.solve(program, Limits.STANDARD.fullWork(), Monitor.NONE).overBudget()).isNull();
    for (long work = 10_000; work < 20_000_000; work *= 4) {
      assertThat(used.solve(program, work, Monitor.NONE))
          .isEqualTo(new Solver(Limits.STANDARD).solve(program, work, Monitor.NONE));
    }
  }

  @Test
  void waysListsGalileosCombinations() {
    Answer.Ways ways =
        (Answer.Ways) Solved.result("roll 3d6; show ways to sum = 9").answers().get(0);
    assertThat(
            ways.listed().stream()
                .map(each -> new Outcome.Joint(each.faces()).text() + ": " + each.orderings()))
        .containsExactly(
            "1, 2, 6: 6", "1, 3, 5: 6", "1, 4, 4: 3", "2, 2, 5: 3", "2, 3, 4: 6", "3, 3, 3: 1");
  }

  /** A walk on a large cycle of states goes to floating point; from k of n it lasts k (n - k). */
  @Test
  void aLongFairWalk() {
    String text =
        "x = 3000\n"
            + "while x > 0 and x < 10000\n"
            + " add 2 * d2 - 3 to x\n"
            + " add 1 to n\n"
            + "end\n"
            + "show mean of n";
    assertThat(Solved.exact(text).value()).isCloseTo(3000.0 * 7000, within(0.01));
  }

  @Test
  void aSumOfTenThousandTerms() {
    assertThat(Solved.exact("show mean of d2" + " + d2".repeat(9999)).value()).isEqualTo(15_000);
  }

  @Test
  void twoPlayerPig() {
    String text =
        """
        define turn(banked)
          repeat until points >= 20 or banked + points >= 100
            roll d6
            give 0 if any 1
            add sum to points
          end
          give points
        end
        repeat
          add turn(mine) to mine
          win if mine >= 100
          add turn(yours) to yours
          lose if yours >= 100
        end
        show chance of win
        """;
    assertThat(Solved.exact(text).value()).isCloseTo(0.5346983262, within(1e-10));
  }
}
