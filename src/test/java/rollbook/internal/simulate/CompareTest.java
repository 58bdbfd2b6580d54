package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;

/** That a comparison finds the verdict, and errs no more often than it promises. */
class CompareTest {
  private static Answer.Evidence evidence(
      Program program, long seed, double confidence, long most) {
    Simulator.Options options = new Simulator.Options(1, seed, 1, confidence, most, 0, 0);
    Answer answer = Simulator.run(program, options, Limits.STANDARD, Monitor.NONE).answers().get(0);
    return Objects.requireNonNull(((Answer.Comparison) answer).simulated());
  }

  @ParameterizedTest
  @CsvSource({
    "3, 9, 10, LESS, 2e5",
    "3, 10, 9, MORE, 2e5",
    "3, 10, 11, EQUAL, 1e6",
    "10, 34, 35, LESS, 1e7"
  })
  void galileoGetsHisAnswer(int dice, int a, int b, Answer.Verdict verdict, double mostTrials) {
    String text =
        "roll " + dice + "d6; compare sum = " + a + " versus sum = " + b + " within 1 / 6^" + dice;
    Answer.Evidence evidence = evidence(Games.program(text), 1, 0.99, 200_000_000);
    assertThat(evidence.verdict()).isEqualTo(verdict);
    assertThat((double) evidence.trials()).isLessThan(mostTrials);
    Estimate difference = evidence.difference();
    switch (verdict) {
      case LESS -> assertThat(difference.high()).isNegative();
      case MORE -> assertThat(difference.low()).isPositive();
      default -> assertThat(Math.max(-difference.low(), difference.high())).isLessThan(1.0 / 216);
    }
  }

  @Test
  void runningOutOfTrialsIsUndecidedAndNeverEqual() {
    Program program = Games.program("roll 3d6; compare sum = 10 versus sum = 11 within 0.00001");
    Answer.Evidence evidence = evidence(program, 1, 0.95, 50_000);
    assertThat(evidence.verdict()).isEqualTo(Answer.Verdict.UNDECIDED);
    assertThat(evidence.trials()).isEqualTo(50_000);
  }

  /** Both are worst cases: no difference at all, and one just too large to be called equal. */
  @ParameterizedTest
  @CsvSource({"x <= 30, x > 70, EQUAL", "x <= 32, x > 70, MORE"})
  void verdictsErrNoMoreThanPromised(String first, String second, Answer.Verdict truth) {
    Program program =
        Games.program("x = d100; compare " + first + " versus " + second + " within 2%");
    long wrong =
        LongStream.range(0, 60)
            .filter(seed -> evidence(program, seed, 0.9, 1_000_000).verdict() != truth)
            .count();
    assertThat(wrong).isLessThanOrEqualTo(6);
  }
}
