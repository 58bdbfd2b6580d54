package rollbook.internal.core;

import java.util.List;
import java.util.Map;

/**
 * A set of faces.
 *
 * @param words for a word face, how many of the wanted words are on it
 * @param negated whether the set is every other face instead, each counted once
 */
public record Faces(
    List<Range> ranges, boolean evens, boolean odds, Map<Long, Integer> words, boolean negated) {
  public static final Faces ALL = new Faces(List.of(), false, false, Map.of(), true);

  /** Both ends included; empty when they are the wrong way round. */
  public record Range(Expr.Atom low, Expr.Atom high) {}

  public static Faces between(Expr.Atom low, Expr.Atom high) {
    return new Faces(List.of(new Range(low, high)), false, false, Map.of(), false);
  }

  public Faces negate() {
    return new Faces(ranges, evens, odds, words, !negated);
  }

  /** How many times a die with this face counts: 0 if it is not in the set. */
  public int copies(long face, long[] slots) {
    int copies = listed(face, slots);
    if (negated) {
      return copies == 0 ? 1 : 0;
    }
    return copies;
  }

  private int listed(long face, long[] slots) {
    if (Words.isWord(face)) {
      Integer copies = words.get(face);
      if (copies != null) {
        return copies;
      }
    } else if ((face & 1) == 0 ? evens : odds) {
      return 1;
    }
    for (Range range : ranges) {
      if (range.low().valueIn(slots) <= face && face <= range.high().valueIn(slots)) {
        return 1;
      }
    }
    return 0;
  }
}
