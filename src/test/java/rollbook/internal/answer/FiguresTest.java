package rollbook.internal.answer;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresTest {
  @ParameterizedTest
  @CsvSource({
    "11021, 23328, 47.24%",
    "240295, 3359232, 7.153%",
    "231, 800, 28.875%",
    "1, 2, 50%",
    "1, 216, 0.463%",
    "1, 46656, 0.00214%",
    "0, 1, 0%",
    "1, 1, 100%",
    "999999, 1000000, 99.9999%",
    "999999999999, 1000000000000, >99.999999%",
    "1, 1728000000000000000, 5.8e-19"
  })
  void exactChances(long top, long bottom, String text) {
    assertThat(Figures.percent(Exact.of(Fraction.of(top, bottom)))).isEqualTo(text);
  }

  @Test
  void chancesPastTheRangeOfADoubleAreNeitherNoneNorAll() {
    BigInteger rolls = BigInteger.valueOf(6).pow(1000);
    // 1000 log10(6) = 778.15, and 10^0.8487 = 7.06.
    assertThat(Figures.percent(Exact.of(Fraction.of(BigInteger.ONE, rolls)))).isEqualTo("7.1e-779");
    assertThat(Figures.percent(Exact.of(Fraction.of(rolls.subtract(BigInteger.ONE), rolls)), 2))
        .isEqualTo(">99.999999%");
  }

  @ParameterizedTest
  @CsvSource({
    "5, 10, 50%, 23% to 77%",
    "470, 1000, 47.0%, 43.9% to 50.1%",
    "47243, 100000, 47.24%, 46.93% to 47.56%",
    "0, 1000, 0%, 0.0% to 0.4%",
    "99999, 100000, 99.999%, 99.994% to 100.000%"
  })
  void simulatedChancesHaveTheDigitsOfTheirTrials(
      long count, long trials, String text, String interval) {
    Estimate estimate = Estimate.share(count, trials, 0.95);
    assertThat(Figures.percent(estimate)).isEqualTo(text);
    assertThat(Figures.percentInterval(estimate)).isEqualTo(interval);
  }

  @Test
  void aRareEventKeepsADigitInAColumnWithFewDecimals() {
    assertThat(Figures.percent(Estimate.share(1, 100_000, 0.95), 1)).isEqualTo("0.001%");
  }

  @ParameterizedTest
  @CsvSource({
    "7, 1, 7",
    "7, 2, 3.5",
    "-557, 165, -3.3758",
    "6999999, 1000000, 7.0000",
    "1, 4000000, 2.5e-7"
  })
  void exactNumbers(long top, long bottom, String text) {
    assertThat(Figures.number(Exact.of(Fraction.of(top, bottom)))).isEqualTo(text);
  }

  @Test
  void simulatedNumbers() {
    Estimate mean = new Estimate(3.50412, 3.39817, 3.61007, 0, 1000);
    assertThat(Figures.number(mean)).isEqualTo("3.50");
    assertThat(Figures.numberInterval(mean)).isEqualTo("3.39 to 3.62");
    Estimate lone = new Estimate(4, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 1);
    assertThat(Figures.numberInterval(lone)).isEqualTo("-∞ to ∞");
  }

  @Test
  void approximateFiguresAreMarked() {
    assertThat(Figures.percent(Exact.approximately(0.5346983262, 0))).isEqualTo("≈53.47%");
    assertThat(Figures.number(Exact.approximately(4.19999999999, 1e-13))).isEqualTo("≈4.2");
  }

  @Test
  void onlyShortFractionsAreShown() {
    assertThat(Figures.shortFraction(Exact.of(Fraction.of(22042, 46656)))).contains("11021/23328");
    assertThat(Figures.shortFraction(Exact.of(Fraction.of(123456789, 9876543211L)))).isEmpty();
    assertThat(Figures.shortFraction(Exact.of(Fraction.of(12, 2)))).isEmpty();
  }
}
