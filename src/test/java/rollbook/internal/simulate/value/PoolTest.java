package rollbook.internal.simulate.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Interval;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Listed and packed pools against what each reading means, worked out plainly. */
class PoolTest {
  private static final Span SPAN = new Span(Source.of("pool", "pool"), 0, 4);
  private static final FaceLookup ANY = FaceLookup.of(Faces.ALL);

  @ParameterizedTest
  @CsvSource({
    "1, 6, 7",
    "1, 6, 300",
    "-1, 3, 9",
    "1, 20, 3",
    "1, 16, 7",
    "60, 10, 31",
    "1, 365, 40",
    "-9, 100000, 20"
  })
  void readingsAreWhatTheyMean(long lowest, int sides, int most) {
    Random random = new Random(sides);
    Histogram histogram =
        Histogram.of(new Extent(new Interval(lowest, lowest + sides - 1), 0, most));
    assertThat(histogram == null).isEqualTo(sides > 21);
    for (int repeat = 0; repeat < 300; repeat++) {
      List<Long> faces =
          random.longs(random.nextInt(most + 1), lowest, lowest + sides).boxed().toList();
      List<Long> sorted = faces.stream().sorted().toList();
      int number = random.nextInt(1, 5);
      List<Long> expected = expected(sorted, number);
      assertThat(listed(faces, number)).as("%s, %d", faces, number).isEqualTo(expected);
      if (histogram != null) {
        long pool = faces.stream().mapToLong(histogram::code).sum();
        assertThat(packed(histogram, pool, number)).as("%s, %d", faces, number).isEqualTo(expected);
      }
    }
  }

  private static long sum(Collection<Long> faces) {
    return faces.stream().mapToLong(Long::longValue).sum();
  }

  private static List<Long> expected(List<Long> sorted, int number) {
    Map<Long, Long> sets =
        sorted.stream().collect(Collectors.groupingBy(face -> face, Collectors.counting()));
    long largest = sets.values().stream().max(Long::compare).orElse(0L);
    int size = sorted.size();
    int kept = Math.min(number, size);
    // The pool is paired off against its own distinct faces.
    List<Long> distinct = sorted.stream().distinct().toList();
    List<Integer> order =
        IntStream.rangeClosed(1, distinct.size())
            .mapToObj(i -> sorted.get(size - i).compareTo(distinct.get(distinct.size() - i)))
            .toList();
    return List.of(
        sum(sorted),
        number > size ? 0 : sorted.get(size - number),
        number > size ? 0 : sorted.get(number - 1),
        sum(sorted.subList(size - kept, size)),
        sum(sorted.subList(kept, size)),
        sum(sorted) - sum(sets.keySet()),
        sets.values().stream().mapToLong(set -> set / number).sum(),
        largest,
        sorted.stream().filter(face -> sets.get(face) == largest).max(Long::compare).orElse(0L),
        sorted.stream()
            .mapToLong(
                face -> LongStream.iterate(face, sets::containsKey, next -> next + 1).count())
            .max()
            .orElse(0),
        sets.containsValue(3L) && sets.containsValue(2L) ? 1L : 0L,
        sum(sorted.stream().filter(face -> sets.get(face) == 1).toList()),
        sum(sorted.stream().filter(face -> sets.get(face) > 1).toList()),
        order.stream().filter(sign -> sign > 0).count(),
        order.stream().filter(sign -> sign < 0).count(),
        order.stream().filter(sign -> sign == 0).count());
  }

  private static List<Long> listed(List<Long> faces, int number) {
    Supplier<ListedPool> pool =
        () -> {
          ListedPool fresh = new ListedPool();
          faces.forEach(fresh::add);
          return fresh;
        };
    ListedPool reused = pool.get();
    ListedPool made = new ListedPool();
    ListedPool distinct = new ListedPool();
    distinct.distinct(pool.get());
    Function<Runnable, Long> sumAfter =
        making -> {
          making.run();
          return made.sum(ANY, SPAN);
        };
    return List.of(
        pool.get().sum(ANY, SPAN),
        pool.get().rank(true, number),
        pool.get().rank(false, number),
        sumAfter.apply(() -> made.keep(pool.get(), number, true, false)),
        sumAfter.apply(() -> made.keep(pool.get(), number, false, true)),
        sumAfter.apply(() -> made.without(pool.get(), distinct)),
        reused.groups(ANY, number),
        reused.largestSet(),
        reused.mostCommon(),
        reused.longestStraight(),
        reused.fullHouse(),
        sumAfter.apply(() -> made.singles(pool.get(), false)),
        sumAfter.apply(() -> made.singles(pool.get(), true)),
        pool.get().pairOff(distinct, true),
        distinct.pairOff(pool.get(), true),
        pool.get().pairOff(distinct, false));
  }

  private static List<Long> packed(Histogram histogram, long pool, int number) {
    return List.of(
        histogram.sum(pool),
        histogram.rank(pool, true, number),
        histogram.rank(pool, false, number),
        histogram.sum(histogram.keep(pool, number, true, false)),
        histogram.sum(histogram.keep(pool, number, false, true)),
        histogram.sum(histogram.without(pool, histogram.distinct(pool))),
        histogram.groups(pool, number),
        histogram.largestSet(pool),
        histogram.mostCommon(pool),
        histogram.longestStraight(pool),
        histogram.fullHouse(pool),
        histogram.sum(histogram.singles(pool, false)),
        histogram.sum(histogram.singles(pool, true)),
        histogram.pairOff(pool, histogram.distinct(pool), true),
        histogram.pairOff(histogram.distinct(pool), pool, true),
        histogram.pairOff(pool, histogram.distinct(pool), false));
  }
}
