package rollbook.internal.strategy.graph;

import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Reading;
import rollbook.internal.source.Span;

/** Reads one number from a pool whose faces are known. */
final class SortedPoolReader implements Reading.Visitor<Long> {
  private final SortedPool pool;
  private final long[] frame;
  private final Span span;

  SortedPoolReader(SortedPool pool, long[] frame, Span span) {
    this.pool = pool;
    this.frame = frame;
    this.span = span;
  }

  @Override
  public Long visitCount(Reading.Count count) {
    return pool.faces().map(face -> count.faces().copies(face, frame)).sum();
  }

  @Override
  public Long visitSum(Reading.Sum sum) {
    return pool.faces()
        .filter(face -> sum.faces().copies(face, frame) > 0)
        .reduce(0, (total, face) -> BinaryOp.ADD.apply(total, face, span));
  }

  @Override
  public Long visitRank(Reading.Rank rank) {
    long place = rank.place();
    return place < 1 || place > pool.size()
        ? 0
        : pool.face((int) (rank.end() == End.LOWEST ? place - 1 : pool.size() - place));
  }

  @Override
  public Long visitGroups(Reading.Groups groups) {
    long size = groups.size().valueIn(frame);
    if (size < 1) {
      throw Fault.emptyGroup(span, size);
    }
    return pool.distinct()
        .faces()
        .filter(face -> groups.faces().copies(face, frame) > 0)
        .map(face -> pool.count(face) / size)
        .sum();
  }

  @Override
  public Long visitShape(Reading.Shape shape) {
    SortedPool faces = pool.distinct();
    SortedPool sizes = pool.setSizes();
    long largest = sizes.faces().max().orElse(0);
    return switch (shape) {
      case LARGEST_SET -> largest;
      case MOST_COMMON -> faces.faces().filter(face -> pool.count(face) == largest).max().orElse(0);
      case FULL_HOUSE -> sizes.count(3) > 0 && sizes.count(2) > 0 ? 1L : 0L;
      case LONGEST_STRAIGHT -> longestStraight(faces);
    };
  }

  private static long longestStraight(SortedPool faces) {
    long longest = 0;
    long run = 0;
    for (int at = 0; at < faces.size(); at++) {
      run = at > 0 && faces.face(at - 1) == faces.face(at) - 1 ? run + 1 : 1;
      longest = Math.max(longest, run);
    }
    return longest;
  }
}
