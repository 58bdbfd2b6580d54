package rollbook.internal.simulate.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
  private static final double UNLIKELY = 1e-4;

  private static Generator started(long seed, int series, long block) {
    Generator generator = new Generator();
    generator.start(seed, series, block);
    return generator;
  }

  private static void assertUniform(long[] counts) {
    assertThat(ChiSquareTest.withDefaults().test(counts).getPValue())
        .isBetween(UNLIKELY, 1 - UNLIKELY);
  }

  @Test
  void wordsAreThoseOfTheLibrary() {
    Generator generator = started(42, 0, 7);
    XoShiRo256PlusPlus library = new XoShiRo256PlusPlus(generator.state());
    for (int i = 0; i < 1000; i++) {
      assertThat(generator.next()).isEqualTo(library.nextLong());
    }
  }

  /** A table of 5793 entries is among those for which most words are rejected. */
  @ParameterizedTest
  @ValueSource(ints = {6, 5793, 7776, 8192})
  void batchedDrawsAreTheDigitsOfOneUnbiasedDrawFromEachHalfOfTheLibrarysWords(int bound) {
    Generator generator = started(1, 0, 0);
    XoShiRo256PlusPlus library = new XoShiRo256PlusPlus(generator.state());
    long[] drawn = new long[20_000 + Generator.SLACK];
    generator.fill(new DrawTable(LongStream.range(0, bound).toArray()), drawn, 0, 20_000);
    long pairs = (long) bound * bound;
    long range = 1L << 32;
    List<Long> expected = new ArrayList<>();
    while (expected.size() < 20_000) {
      long word = library.nextLong();
      long[] products = {(word & (range - 1)) * pairs, (word >>> 32) * pairs};
      for (long product : products) {
        if (Arrays.stream(products).allMatch(each -> each % range >= range % pairs)) {
          expected.add(product / range / bound);
          expected.add(product / range % bound);
        }
      }
    }
    assertThat(Arrays.stream(drawn).limit(20_000).boxed().toList())
        .isEqualTo(expected.subList(0, 20_000));
    assertThat(generator.next()).isEqualTo(library.nextLong());
  }

  @ParameterizedTest
  @CsvSource({"6, 1", "6, 2", "6, 3", "6, 7", "20, 1", "20, 2"})
  void neighbouringDrawsAreIndependent(int sides, int distance) {
    long[] dice = new long[1 << 20];
    started(3, 0, 0)
        .fill(new DrawTable(LongStream.range(0, sides).toArray()), dice, 0, dice.length - 4);
    long[] triples = new long[sides * sides * sides];
    for (int start = 0; start + 3 * distance <= dice.length; start += 3 * distance) {
      for (int at = start; at < start + distance; at++) {
        triples[
            (int) ((dice[at] * sides + dice[at + distance]) * sides + dice[at + 2 * distance])]++;
      }
    }
    assertUniform(triples);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 40})
  void aWeightedChoiceKeepsItsProportions(int shift) {
    double[] weights = {3, 1, 4, 1, 5, 9, 2};
    WeightedChoice choice =
        new WeightedChoice(
            Arrays.stream(weights).mapToObj(w -> BigInteger.valueOf((long) w << shift)).toList());
    Generator generator = started(6, 0, 0);
    long[] counts = new long[weights.length];
    for (int i = 0; i < 50_000; i++) {
      counts[choice.pick(generator)]++;
    }
    assertThat(ChiSquareTest.withDefaults().test(weights, counts).getPValue())
        .isGreaterThan(UNLIKELY);
  }

  /** Without rejection, such a bound would make each third value twice as likely as the others. */
  @Test
  void aBoundNearTheWordSizeIsDrawnWithoutBias() {
    Generator generator = started(5, 0, 0);
    BigInteger huge = BigInteger.valueOf(3).shiftLeft(100);
    long[] residues = new long[3];
    long[] thirds = new long[3];
    for (int i = 0; i < 30_000; i++) {
      residues[generator.below(3 << 29) % 3]++;
      thirds[generator.below(huge).shiftRight(100).intValueExact()]++;
    }
    assertUniform(residues);
    assertUniform(thirds);
  }

  @Test
  void neighbouringSeedsSeriesAndBlocksGiveUnrelatedFirstDice() {
    long[] counts = new long[8 * 8 * 8];
    for (int n = 0; n < 40_000; n += 2) {
      int first = started(n, 0, 0).below(8);
      int neighbour = started(n + 1, 0, 0).below(8);
      counts[(first * 8 + neighbour) * 8 + started(n, n % 4 / 2, 1 - n % 4 / 2).below(8)]++;
    }
    assertUniform(counts);
  }
}
