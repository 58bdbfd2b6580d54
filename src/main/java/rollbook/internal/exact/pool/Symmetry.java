package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;

/**
 * Classes of faces that nothing in a program tells apart. Pools that differ only by swapping the
 * faces of a class have the same future, so one canonical form stands for them all.
 */
public final class Symmetry {
  private static final long[] NO_VARIABLES = {};
  private static final int MOST_CLASSES = 12;

  /** Where odd and even faces differ, each is looked at; there may be this many. */
  private static final int MOST_FACES = 2000;

  /** Each has constant ranges, ascending, with two faces or more in all. */
  private final List<Faces> classes;

  private Symmetry(List<Faces> classes) {
    this.classes = classes;
  }

  /**
   * The symmetry that some dice have, if any.
   *
   * @param sought the constant sets of faces that the program asks about
   * @param ordered whether only neighbours may be in one class
   */
  public static @Nullable Symmetry of(
      List<FaceDistribution> dice, List<Faces> sought, boolean ordered, Budget budget) {
    TreeSet<Long> starts = new TreeSet<>();
    boolean parity = false;
    for (Faces faces : sought) {
      FaceDistribution.addStarts(faces, NO_VARIABLES, starts);
      parity |= faces.evens() != faces.odds();
    }
    for (FaceDistribution die : dice) {
      for (FaceDistribution.Run run : die.runs()) {
        if (run.high() == Long.MAX_VALUE || (parity && die.faces() > MOST_FACES)) {
          return null;
        }
        for (long face = run.low(); face <= (parity ? run.high() : run.low()); face++) {
          starts.add(face);
        }
        starts.add(run.high() + 1);
      }
    }
    budget.spend(5L * starts.size() * (4 + dice.size() + sought.size()));
    Map<String, List<Faces.Range>> marked = new LinkedHashMap<>();
    int[] runs = new int[dice.size()];
    String last = "";
    int changes = 0;
    for (long low : starts) {
      BigInteger[] weights = FaceBand.weightsAt(low, dice, runs);
      StringBuilder mark = new StringBuilder(Arrays.toString(weights));
      for (Faces faces : sought) {
        mark.append(faces.copies(low, NO_VARIABLES)).append(' ');
      }
      changes += ordered && !last.contentEquals(mark) ? 1 : 0;
      last = mark.toString();
      if (weights.length > 0) {
        Expr.Const high = new Expr.Const(Objects.requireNonNull(starts.higher(low)) - 1);
        marked
            .computeIfAbsent(last + changes, key -> new ArrayList<>())
            .add(new Faces.Range(new Expr.Const(low), high));
      }
    }
    List<Faces> classes = new ArrayList<>();
    for (List<Faces.Range> ranges : marked.values()) {
      Faces faces = new Faces(ranges, false, false, Map.of(), false);
      if (bounds(faces).low() < bounds(faces).high() && classes.size() < MOST_CLASSES) {
        classes.add(faces);
      }
    }
    return classes.isEmpty() ? null : new Symmetry(classes);
  }

  /** From the lowest face of a class to its highest. */
  public static Interval bounds(Faces faces) {
    List<Faces.Range> ranges = faces.ranges();
    return new Interval(
        ranges.get(0).low().valueIn(NO_VARIABLES),
        ranges.get(ranges.size() - 1).high().valueIn(NO_VARIABLES));
  }

  public Interval bounds() {
    Interval all = Interval.EMPTY;
    for (Faces faces : classes) {
      all = all.join(bounds(faces));
    }
    return all;
  }

  /**
   * A probe that lists a canonical form of what another lists, and so never tells like faces apart.
   */
  public Probe canonical(Probe list) {
    List<Faces.Range> classed = new ArrayList<>();
    List<Sieve> parts = new ArrayList<>();
    for (Faces faces : classes) {
      List<Sieve> part = new ArrayList<>(list.sieves());
      part.add(Sieve.only(faces));
      part.add(Sieve.of(Sieve.Op.SET_SIZES));
      part.add(new Sieve(Sieve.Op.SPREAD, faces, End.HIGHEST, new Expr.Const(0), List.of(), 0, 0));
      parts.add(Sieve.of(Sieve.Op.JOIN, part));
      classed.addAll(faces.ranges());
    }
    parts.add(0, Sieve.only(new Faces(classed, false, false, Map.of(), true)));
    return Probe.LIST.with(parts).after(list.sieves());
  }

  /** The first faces of a class. */
  private static long[] first(Faces faces, int count) {
    long[] first = new long[count];
    int found = 0;
    for (Faces.Range range : faces.ranges()) {
      for (long face = range.low().valueIn(NO_VARIABLES);
          found < count && face <= range.high().valueIn(NO_VARIABLES);
          face++) {
        first[found++] = face;
      }
    }
    return first;
  }

  static Multiset spread(Multiset sizes, Faces faces) {
    long[] first = first(faces, (int) sizes.size());
    long[] pairs = new long[2 * first.length];
    for (int set = sizes.faces() - 1, at = 0; set >= 0; set--) {
      for (long copy = 0; copy < sizes.count(set); copy++, at++) {
        pairs[2 * at] = first[at];
        pairs[2 * at + 1] = sizes.face(set);
      }
    }
    return Multiset.ofPairs(pairs);
  }

  /** Brings some pools, and variables that hold one face, to their joint canonical form. */
  public void relabel(
      List<Expr.Load> variables, long[] frame, ValueInterner values, Budget budget) {
    TreeMap<Long, long[]> counts = new TreeMap<>();
    for (int at = 0; at < variables.size(); at++) {
      long held = variables.get(at).valueIn(frame);
      Multiset dice =
          variables.get(at).type() == Type.POOL ? values.pool(held) : Multiset.of(held, 1);
      budget.spend(8L + 10L * dice.faces());
      for (int face = 0; face < dice.faces(); face++) {
        counts.computeIfAbsent(dice.face(face), key -> new long[variables.size()])[at] =
            dice.count(face);
      }
    }
    for (Faces faces : classes) {
      List<long[]> members = new ArrayList<>();
      for (Faces.Range range : faces.ranges()) {
        Map<Long, long[]> inside =
            counts.subMap(
                range.low().valueIn(NO_VARIABLES), true, range.high().valueIn(NO_VARIABLES), true);
        members.addAll(inside.values());
        inside.clear();
      }
      members.sort(Symmetry::largestFirst);
      long[] first = first(faces, members.size());
      for (int at = 0; at < first.length; at++) {
        counts.put(first[at], members.get(at));
      }
    }
    for (int at = 0; at < variables.size(); at++) {
      long[] pairs = new long[2 * counts.size()];
      int next = 0;
      for (Map.Entry<Long, long[]> face : counts.entrySet()) {
        pairs[next++] = face.getKey();
        pairs[next++] = face.getValue()[at];
      }
      Multiset dice = Multiset.ofPairs(pairs);
      frame[variables.get(at).slot()] =
          variables.get(at).type() == Type.POOL ? values.number(dice) : dice.face(0);
    }
  }

  private static int largestFirst(long[] left, long[] right) {
    int at = 0;
    while (at < left.length - 1 && left[at] == right[at]) {
      at++;
    }
    return Long.compare(right[at], left[at]);
  }

  @Override
  public String toString() {
    Signature signature = new Signature();
    for (Faces faces : classes) {
      signature.add(faces);
    }
    return signature.toString();
  }
}
