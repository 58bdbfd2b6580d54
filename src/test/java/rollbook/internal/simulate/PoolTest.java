package rollbook.internal.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** Listed and packed pools against what each reading means, worked out plainly. */
class PoolTest {
  private static final Span SPAN = new Span(Source.of("pool", "pool"), 0, 4);
  private static final FaceSet ANY = new FaceSet(Faces.ALL);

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
    Histogram histogram = Histogram.of(new Bounds(lowest, lowest + sides - 1, most));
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
        sets.containsValue(3L) && sets.containsValue(2L) ? 1L : 0L);
  }

  private static List<Long> listed(List<Long> faces, int number) {
    Supplier<Pool> pool =
        () -> {
          Pool fresh = new Pool();
          faces.forEach(fresh::add);
          return fresh;
        };
    Pool reused = pool.get();
    return List.of(
        pool.get().sum(ANY, SPAN),
        pool.get().rank(true, number),
        pool.get().rank(false, number),
        new Pool().keep(pool.get(), number, true, false, SPAN).sum(ANY, SPAN),
        new Pool().keep(pool.get(), number, false, true, SPAN).sum(ANY, SPAN),
        new Pool().without(pool.get(), new Pool().distinct(pool.get())).sum(ANY, SPAN),
        reused.groups(ANY, number, SPAN),
        reused.shape(Reading.Shape.LARGEST_SET),
        reused.shape(Reading.Shape.MOST_COMMON),
        reused.shape(Reading.Shape.LONGEST_STRAIGHT),
        reused.shape(Reading.Shape.FULL_HOUSE));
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
        histogram.fullHouse(pool));
  }
}
