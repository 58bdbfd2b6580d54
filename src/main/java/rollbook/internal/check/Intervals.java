package rollbook.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rollbook.internal.core.Words;

/** A set of whole numbers, as stretches that ascend and do not touch. */
record Intervals(List<Stretch> stretches) {
  static final Intervals NONE = new Intervals(List.of());
  static final Intervals ALL = of(Words.LEAST_NUMBER, Long.MAX_VALUE);

  /** Both ends are included. */
  record Stretch(long low, long high) {}

  static Intervals of(long low, long high) {
    return new Intervals(low > high ? List.of() : List.of(new Stretch(low, high)));
  }

  static Intervals union(List<Intervals> sets) {
    TreeMap<Long, Long> highs = new TreeMap<>();
    for (Intervals set : sets) {
      for (Stretch stretch : set.stretches) {
        highs.put(
            stretch.low, Math.max(stretch.high, highs.getOrDefault(stretch.low, stretch.high)));
      }
    }
    List<Stretch> merged = new ArrayList<>();
    for (Map.Entry<Long, Long> entry : highs.entrySet()) {
      Stretch last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last != null && entry.getKey() - 1 <= last.high) {
        merged.set(merged.size() - 1, new Stretch(last.low, Math.max(last.high, entry.getValue())));
      } else {
        merged.add(new Stretch(entry.getKey(), entry.getValue()));
      }
    }
    return new Intervals(merged);
  }

  boolean isEmpty() {
    return stretches.isEmpty();
  }

  boolean meets(long low, long high) {
    for (Stretch stretch : stretches) {
      if (Math.max(low, stretch.low) <= Math.min(high, stretch.high)) {
        return true;
      }
    }
    return false;
  }

  Intervals without(long low, long high) {
    List<Intervals> rest = new ArrayList<>();
    for (Stretch stretch : stretches) {
      rest.add(low > stretch.low ? of(stretch.low, Math.min(stretch.high, low - 1)) : NONE);
      rest.add(high < stretch.high ? of(Math.max(stretch.low, high + 1), stretch.high) : NONE);
    }
    return low > high ? this : union(rest);
  }

  /** What these numbers become when those outside the bounds count as the nearer bound. */
  Intervals clamped(long least, long most) {
    List<Intervals> moved = new ArrayList<>();
    for (Stretch stretch : stretches) {
      moved.add(
          of(
              Math.min(Math.max(stretch.low, least), most),
              Math.min(Math.max(stretch.high, least), most)));
    }
    return union(moved);
  }

  /** What sums of one or more of these numbers may be. */
  Intervals summed() {
    return isEmpty() || stretches.get(0).low < 0 ? ALL : of(stretches.get(0).low, Long.MAX_VALUE);
  }
}
