package rollbook.internal.simulate.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.commons.statistics.inference.ChiSquareTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Interval;
import rollbook.internal.simulate.random.Generator;

class DeckStateTest {
  /** Two hands are dealt from a deck in its first order; every pair of hands must be as likely. */
  @ParameterizedTest
  @CsvSource({"6, 2, 3, 60", "12, 9, 1, 660", "64, 1, 1, 4032", "10, 8, 2, 45"})
  void everyDealIsAsLikely(int size, int first, int second, int deals) {
    List<Deck.Cards> cards = LongStream.range(0, size).mapToObj(f -> new Deck.Cards(f, 1)).toList();
    DeckState deck = new DeckState(new Deck("Pack", cards));
    Packing bits =
        Objects.requireNonNull(
            Histogram.ofDistinct(new Extent(new Interval(0, size - 1), 0, size)));
    long[] codes = LongStream.range(0, size).map(bits::code).toArray();
    Generator random = new Generator();
    random.start(size, 0, 0);
    Map<List<Long>, Long> seen = new HashMap<>();
    for (int deal = 0; deal < 30 * deals; deal++) {
      deck.restore();
      long hand = deck.deal(first, random, bits, codes);
      seen.merge(List.of(hand, deck.deal(second, random, bits, codes)), 1L, Long::sum);
    }
    assertThat(seen.keySet()).hasSize(deals).allMatch(hands -> (hands.get(0) & hands.get(1)) == 0);
    long[] counts = seen.values().stream().mapToLong(Long::longValue).toArray();
    assertThat(ChiSquareTest.withDefaults().test(counts).getPValue()).isBetween(1e-4, 1 - 1e-4);
  }
}
