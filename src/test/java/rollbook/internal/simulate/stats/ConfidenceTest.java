package rollbook.internal.simulate.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.apache.commons.statistics.interval.BinomialConfidenceInterval;
import org.apache.commons.statistics.interval.Interval;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.answer.Estimate;

/** Critical values and intervals against tables, a library and plain repetition. */
class ConfidenceTest {
  @ParameterizedTest
  @CsvSource({"81, 263", "470, 1000", "0, 20", "29, 29"})
  void aShareHasWilsonsInterval(int count, int trials) {
    Estimate share = new Confidence(0.95).share(count, trials);
    Interval library = BinomialConfidenceInterval.WILSON_SCORE.fromErrorRate(trials, count, 0.05);
    assertThat(share.low()).isCloseTo(library.getLowerBound(), within(1e-7));
    assertThat(share.high()).isCloseTo(library.getUpperBound(), within(1e-7));
  }

  @ParameterizedTest
  @CsvSource({"9, 2.262", "120, 1.980", "1000, 1.962"})
  void studentsValuesAreThoseOfTheTables(long degrees, double value) {
    assertThat(new Confidence(0.95).student(degrees)).isCloseTo(value, within(5e-4));
  }

  /**
   * An ordinary interval, looked at as often, shows that this much looking does break a promise.
   */
  @ParameterizedTest
  @CsvSource({"0.125, 0.125", "0.6, 0.1", "0.002, 0.01"})
  void theSequenceHoldsHoweverOftenItIsLookedAt(double up, double down) {
    Random random = new Random(1);
    double mean = up - down;
    double deviation = Math.sqrt(up + down - mean * mean);
    int repeats = 400;
    int missed = 0;
    int missedByOrdinary = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
      long ups = 0;
      long downs = 0;
      boolean miss = false;
      boolean ordinaryMiss = false;
      for (int draws = 1, look = 1; draws <= 10_000; draws++) {
        double draw = random.nextDouble();
        ups += draw < up ? 1 : 0;
        downs += draw > 1 - down ? 1 : 0;
        if (draws == look) {
          look += 1 + look / 8;
          ConfidenceSequence sequence = new ConfidenceSequence(ups, downs, draws, 0.05);
          miss |= sequence.exceeds(mean) || sequence.mirrored().exceeds(-mean);
          ordinaryMiss |=
              Math.abs((double) (ups - downs) - mean * draws) > 1.96 * deviation * Math.sqrt(draws);
        }
      }
      missed += miss ? 1 : 0;
      missedByOrdinary += ordinaryMiss ? 1 : 0;
    }
    assertThat(missed).isLessThanOrEqualTo(repeats / 20);
    assertThat(missedByOrdinary).isGreaterThan(repeats / 5);
  }
}
