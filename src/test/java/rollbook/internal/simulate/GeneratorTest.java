package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
    long[] drawn = new long[20_000];
    new TableDraws(generator).add(LongStream.range(0, bound).toArray(), false, drawn, drawn.length);
    long pairs = (long) bound * bound;
    long range = 1L << 32;
    List<Long> expected = new ArrayList<>();
    for (long word : library.longs(drawn.length / 4).toArray()) {
      for (long half : new long[] {word & (range - 1), word >>> 32}) {
        long product = half * pairs;
        while (product % range < range % pairs) {
          product = (library.nextLong() & (range - 1)) * pairs;
        }
        expected.add(product / range / bound);
        expected.add(product / range % bound);
      }
    }
    assertThat(Arrays.stream(drawn).boxed().toList()).isEqualTo(expected);
    assertThat(generator.next()).isEqualTo(library.nextLong());
  }

  @ParameterizedTest
  @CsvSource({"6, 1", "6, 2", "6, 3", "6, 7", "20, 1", "20, 2"})
  void neighbouringDrawsAreIndependent(int sides, int distance) {
    long[] dice = new long[1 << 20];
    new Handfuls(LongStream.range(0, sides).toArray())
        .roll(new TableDraws(started(3, 0, 0)), 1, dice, dice.length);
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
  @ValueSource(ints = {2, 5, 6, 10, 11, 17})
  void thePoolsOfABatchFitTheMultinomialDistribution(int dice) {
    // The 1s count in the low five bits and the 6s above them.
    long[] pools = new long[1 << 19];
    new Handfuls(new long[] {1, 0, 0, 0, 0, 32})
        .roll(new TableDraws(started(4, 0, 0)), dice, pools, pools.length);
    double[] chances = new double[32 * 33];
    chances[0] = 1;
    for (int die = 0; die < dice; die++) {
      for (int at = chances.length - 1; at >= 0; at--) {
        chances[at] =
            (4 * chances[at] + (at > 0 ? chances[at - 1] : 0) + (at > 31 ? chances[at - 32] : 0))
                / 6;
      }
    }
    int[] common = IntStream.range(0, chances.length).filter(at -> chances[at] > 1e-4).toArray();
    long[] counts = new long[chances.length];
    Arrays.stream(pools).forEach(pool -> counts[(int) pool]++);
    double fit =
        ChiSquareTest.withDefaults()
            .test(
                Arrays.stream(common).mapToDouble(at -> chances[at]).toArray(),
                Arrays.stream(common).mapToLong(at -> counts[at]).toArray())
            .getPValue();
    assertThat(fit).isBetween(UNLIKELY, 1 - UNLIKELY);
  }

  /** Without rejection, such a bound would make each third value twice as likely as the others. */
  @Test
  void aBoundNearTheWordSizeIsDrawnWithoutBias() {
    Generator generator = started(5, 0, 0);
    BigInteger huge = BigInteger.valueOf(3).shiftLeft(100);
    long[] residues = new long[3];
    long[] thirds = new long[3];
    for (int i = 0; i < 30_000; i++) {
      residues[(int) (generator.below(3L << 61) % 3)]++;
      thirds[generator.below(huge).shiftRight(100).intValueExact()]++;
    }
    assertUniform(residues);
    assertUniform(thirds);
  }

  @Test
  void neighbouringSeedsSeriesAndBlocksGiveUnrelatedFirstDice() {
    long[] counts = new long[8 * 8 * 8];
    for (int n = 0; n < 40_000; n += 2) {
      long first = started(n, 0, 0).below(8);
      long neighbour = started(n + 1, 0, 0).below(8);
      counts[(int) ((first * 8 + neighbour) * 8 + started(n, n % 4 / 2, 1 - n % 4 / 2).below(8))]++;
    }
    assertUniform(counts);
  }
}
