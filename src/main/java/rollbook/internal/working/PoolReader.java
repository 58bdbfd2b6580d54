package rollbook.internal.working;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Reading;
import rollbook.internal.source.Span;

/** Reads a pool whose faces are listed in rising order. */
record PoolReader(List<Long> pool, PathInterpreter frame, Span span)
    implements Reading.Visitor<Long> {
  static long sum(List<Long> faces, Span span) {
    return faces.stream().reduce(0L, (total, face) -> BinaryOp.ADD.apply(total, face, span));
  }

  /** How many dice show each face, by rising face. */
  static Map<Long, Long> sets(List<Long> pool) {
    return pool.stream()
        .collect(Collectors.groupingBy(face -> face, TreeMap::new, Collectors.counting()));
  }

  @Override
  public Long visitCount(Reading.Count count) {
    return pool.stream().mapToLong(face -> frame.copies(count.faces(), face)).sum();
  }

  @Override
  public Long visitSum(Reading.Sum sum) {
    return sum(pool.stream().filter(face -> frame.shows(sum.faces(), face)).toList(), span);
  }

  @Override
  public Long visitRank(Reading.Rank rank) {
    return rank.place() > pool.size()
        ? 0L
        : pool.get(rank.end() == End.LOWEST ? rank.place() - 1 : pool.size() - rank.place());
  }

  @Override
  public Long visitGroups(Reading.Groups groups) {
    long size = frame.whole(groups.size());
    if (size < 1) {
      throw Fault.emptyGroup(span, size);
    }
    return sets(pool).entrySet().stream()
        .filter(set -> frame.shows(groups.faces(), set.getKey()))
        .mapToLong(set -> set.getValue() / size)
        .sum();
  }

  @Override
  public Long visitShape(Reading.Shape shape) {
    Map<Long, Long> sets = sets(pool);
    long largest = sets.values().stream().reduce(0L, Math::max);
    return switch (shape) {
      case LARGEST_SET -> largest;
      case MOST_COMMON ->
          sets.entrySet().stream()
              .filter(set -> set.getValue() == largest)
              .map(Map.Entry::getKey)
              .reduce((lower, higher) -> higher)
              .orElse(0L);
      case FULL_HOUSE -> sets.containsValue(3L) && sets.containsValue(2L) ? 1L : 0L;
      case LONGEST_STRAIGHT -> {
        long longest = 0;
        long run = 0;
        for (long face : sets.keySet()) {
          run = sets.containsKey(face - 1) ? run + 1 : 1;
          longest = Math.max(longest, run);
        }
        yield longest;
      }
    };
  }
}
