package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import rollbook.internal.core.Faces;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.WeightTable;

/**
 * The odds of one die's faces, as whole weights.
 *
 * @param runs ascending, and apart
 * @param whole the weight of certainty; what the faces lack of it is lost
 * @param loss how the lost part ends: unresolved, or in a fault
 */
public record FaceDistribution(List<Run> runs, BigInteger whole, long loss) {
  private static final int RUN_STEPS = 20;
  private static final int RUN_BYTES = 200;

  /** Neighbouring faces that each have the same weight. */
  public record Run(long low, long high, BigInteger each) {
    long length() {
      return high - low + 1;
    }

    BigInteger weight() {
      return low == high ? each : each.multiply(BigInteger.valueOf(length()));
    }
  }

  static FaceDistribution uniform(long low, long sides) {
    Run run = new Run(low, low + sides - 1, BigInteger.ONE);
    return new FaceDistribution(List.of(run), BigInteger.valueOf(sides), WeightTable.UNRESOLVED);
  }

  /** Known dice, or a deck, with each face's copies as its weight. */
  public static FaceDistribution of(Multiset dice, Budget budget) {
    List<Run> runs = new ArrayList<>();
    for (int at = 0; at < dice.faces(); at++) {
      runs.add(new Run(dice.face(at), dice.face(at), BigInteger.valueOf(dice.count(at))));
    }
    return of(runs, BigInteger.valueOf(dice.size()), WeightTable.UNRESOLVED, budget);
  }

  /** From runs in any order, whose weights add where they overlap. */
  public static FaceDistribution of(List<Run> pieces, BigInteger whole, long loss, Budget budget) {
    budget.foresee((double) RUN_STEPS * pieces.size(), (double) RUN_BYTES * pieces.size());
    budget.spend((long) RUN_STEPS * pieces.size());
    TreeMap<Long, BigInteger> changes = new TreeMap<>();
    for (Run piece : pieces) {
      changes.put(piece.low, changes.getOrDefault(piece.low, BigInteger.ZERO).add(piece.each));
      if (piece.high < Long.MAX_VALUE) {
        long end = piece.high + 1;
        changes.put(end, changes.getOrDefault(end, BigInteger.ZERO).subtract(piece.each));
      }
    }
    List<Run> runs = new ArrayList<>();
    BigInteger each = BigInteger.ZERO;
    long start = 0;
    for (Map.Entry<Long, BigInteger> change : changes.entrySet()) {
      if (change.getValue().signum() != 0) {
        if (each.signum() != 0) {
          runs.add(new Run(start, change.getKey() - 1, each));
        }
        start = change.getKey();
        each = each.add(change.getValue());
      }
    }
    if (each.signum() != 0) {
      runs.add(new Run(start, Long.MAX_VALUE, each));
    }
    return new FaceDistribution(runs, whole, loss);
  }

  /** The weight of all its faces. */
  BigInteger weight() {
    BigInteger total = BigInteger.ZERO;
    for (Run run : runs) {
      total = total.add(run.weight());
    }
    return total;
  }

  /** The number of different faces. */
  public long faces() {
    long faces = 0;
    for (Run run : runs) {
      faces += run.length();
    }
    return faces;
  }

  /** The face at a place, counted from 0 at the lowest. */
  public long face(long place) {
    int run = 0;
    long left = place;
    for (; left >= runs.get(run).length(); run++) {
      left -= runs.get(run).length();
    }
    return runs.get(run).low + left;
  }

  /** The same odds in the smallest weights. */
  FaceDistribution reduced(Budget budget) {
    BigInteger common = whole;
    for (int at = 0; at < runs.size() && common.bitLength() > 1; at++) {
      common = budget.gcd(common, runs.get(at).each);
    }
    if (common.bitLength() <= 1) {
      return this;
    }
    List<Run> smaller = new ArrayList<>();
    for (Run run : runs) {
      smaller.add(new Run(run.low, run.high, run.each.divide(common)));
    }
    return new FaceDistribution(smaller, whole.divide(common), loss);
  }

  List<Run> scaled(BigInteger factor) {
    List<Run> scaled = new ArrayList<>();
    for (Run run : runs) {
      scaled.add(new Run(run.low, run.high, run.each.multiply(factor)));
    }
    return scaled;
  }

  FaceDistribution shifted(long by) {
    List<Run> shifted = new ArrayList<>();
    for (Run run : runs) {
      shifted.add(new Run(Math.addExact(run.low, by), Math.addExact(run.high, by), run.each));
    }
    return new FaceDistribution(shifted, whole, loss);
  }

  /** Just the given faces; the others count as lost. */
  FaceDistribution only(Faces faces, long[] frame, Budget budget) {
    TreeSet<Long> starts = new TreeSet<>();
    addStarts(faces, frame, starts);
    List<Run> kept = new ArrayList<>();
    for (Run run : runs) {
      long low = run.low;
      if (faces.evens() != faces.odds()) {
        budget.foresee((double) RUN_STEPS * run.length(), (double) RUN_BYTES * run.length());
      }
      long high;
      do {
        Long next = starts.higher(low);
        high = next == null ? run.high : Math.min(run.high, next - 1);
        high = faces.evens() == faces.odds() ? high : low;
        budget.spend(RUN_STEPS);
        if (faces.copies(low, frame) > 0) {
          kept.add(new Run(low, high, run.each));
        }
        low = high + 1;
      } while (high < run.high);
    }
    return new FaceDistribution(kept, whole, loss);
  }

  /** Adds each face that the set may treat otherwise than the face below it, parity aside. */
  static void addStarts(Faces faces, long[] frame, Set<Long> starts) {
    for (Faces.Range range : faces.ranges()) {
      starts.add(range.low().valueIn(frame));
      starts.add(range.high().valueIn(frame) + 1);
    }
    for (long word : faces.words().keySet()) {
      starts.add(word);
      starts.add(word + 1);
    }
  }
}
