package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Words;

/** A set of whole numbers, as intervals that ascend and do not touch. */
public record NumberSet(List<Interval> intervals) {
  static final Interval EVERY_FACE = new Interval(Words.LEAST_NUMBER, Long.MAX_VALUE);
  static final NumberSet NONE = new NumberSet(List.of());
  static final NumberSet ALL = new NumberSet(List.of(EVERY_FACE));

  static NumberSet of(long low, long high) {
    return union(Stream.of(new Interval(low, high)));
  }

  static NumberSet union(Stream<Interval> parts) {
    List<Interval> merged = new ArrayList<>();
    for (Interval next :
        parts
            .filter(part -> !part.isEmpty())
            .sorted(Comparator.comparingLong(Interval::low))
            .toList()) {
      int last = merged.size() - 1;
      if (last >= 0 && next.low() - 1 <= merged.get(last).high()) {
        merged.set(last, merged.get(last).join(next));
      } else {
        merged.add(next);
      }
    }
    return new NumberSet(merged);
  }

  NumberSet or(NumberSet other) {
    return union(Stream.concat(intervals.stream(), other.intervals.stream()));
  }

  public boolean isEmpty() {
    return intervals.isEmpty();
  }

  boolean meets(Interval other) {
    return intervals.stream().anyMatch(interval -> !interval.meet(other).isEmpty());
  }

  NumberSet without(Interval gone) {
    Interval below = new Interval(Long.MIN_VALUE, Interval.sum(gone.low(), -1));
    Interval above =
        gone.high() == Long.MAX_VALUE
            ? Interval.EMPTY
            : new Interval(gone.high() + 1, Long.MAX_VALUE);
    return union(intervals.stream().flatMap(part -> Stream.of(part.meet(below), part.meet(above))));
  }

  /** What these numbers become when those outside the bounds count as the nearer bound. */
  NumberSet clamped(long least, long most) {
    return union(
        intervals.stream()
            .map(
                part ->
                    part.apply(BinaryOp.MAX, Interval.of(least))
                        .apply(BinaryOp.MIN, Interval.of(most))));
  }

  /** These numbers, and each of them less one. */
  NumberSet orOneLess() {
    return union(intervals.stream().map(part -> new Interval(part.low() - 1, part.high())));
  }

  /** What sums of one or more of these numbers may be. */
  NumberSet summed() {
    return isEmpty() || intervals.get(0).low() < 0
        ? ALL
        : of(intervals.get(0).low(), Long.MAX_VALUE);
  }
}
