package rollbook.internal.exact.pool;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;

/**
 * Something that is read from a pool: its dice go through some sieves, and then give a number or
 * are listed. Probes that read the same have the same text.
 */
public final class Probe {
  /** What is read from the dice that come through. */
  public enum Fold {
    COUNT,
    SUM,
    GROUPS,
    LARGEST_SET,
    LONGEST_STRAIGHT,
    MOST_COMMON,
    FULL_HOUSE,
    /** The dice themselves, as a pool. */
    LIST
  }

  private static final Expr.Atom ONE = new Expr.Const(1);

  public static final Probe LIST = of(Fold.LIST);
  public static final Probe SUM = of(Fold.SUM);

  private final List<Sieve> sieves;
  private final Fold fold;
  private final Faces faces;
  private final Expr.Atom size;
  private final List<Expr.Atom> atoms = new ArrayList<>();
  private final String text;

  /**
   * Makes a probe.
   *
   * @param faces those that a count, a sum or groups look at
   * @param size of each group
   */
  public Probe(List<Sieve> sieves, Fold fold, Faces faces, Expr.Atom size) {
    this.sieves = sieves;
    this.fold = fold;
    this.faces = faces;
    this.size = size;
    this.text = new Signature(atoms).add(sieves).add(fold.name()).add(faces).add(size).toString();
  }

  public static Probe of(Fold fold) {
    return of(fold, Faces.ALL);
  }

  public static Probe of(Fold fold, Faces faces) {
    return new Probe(List.of(), fold, faces, ONE);
  }

  /** This probe, of the dice that come through other sieves first. */
  public Probe after(List<Sieve> first) {
    if (first.isEmpty()) {
      return this;
    }
    List<Sieve> all = new ArrayList<>(first);
    all.addAll(sieves);
    return new Probe(all, fold, faces, size);
  }

  /** The same fold, after other sieves. */
  public Probe with(List<Sieve> others) {
    return new Probe(others, fold, faces, size);
  }

  public List<Sieve> sieves() {
    return sieves;
  }

  public Fold fold() {
    return fold;
  }

  public Faces faces() {
    return faces;
  }

  public Expr.Atom size() {
    return size;
  }

  /** The variables that it reads. */
  public List<Expr.Atom> atoms() {
    return atoms;
  }

  /** Whether the fold looks at every die that comes through the sieves. */
  public boolean takesEveryFace() {
    return faces.negated()
        && faces.ranges().isEmpty()
        && faces.words().isEmpty()
        && !faces.evens()
        && !faces.odds();
  }

  boolean isWholeSum() {
    return fold == Fold.SUM && sieves.isEmpty() && takesEveryFace();
  }

  public boolean isWholeList() {
    return fold == Fold.LIST && sieves.isEmpty();
  }

  /** Whether its value is a total of what each die gives alone. */
  public boolean isAdditive() {
    for (Sieve sieve : sieves) {
      if (sieve.op() != Sieve.Op.ONLY) {
        return false;
      }
    }
    return fold == Fold.COUNT || fold == Fold.SUM;
  }

  /** How many times an additive probe counts a die, or its face. */
  public int copies(long face, long[] frame) {
    for (Sieve sieve : sieves) {
      if (sieve.faces().copies(face, frame) == 0) {
        return 0;
      }
    }
    int copies = faces.copies(face, frame);
    return fold == Fold.COUNT ? copies : Math.min(1, copies);
  }

  /**
   * Reads the known dice of some origins; throws {@link ArithmeticException} if a sum overflows.
   */
  public long read(List<Multiset> origins, long[] frame, ValueInterner values) {
    return fold(through(sieves, origins, frame, values), frame, values);
  }

  private static Multiset through(
      List<Sieve> sieves, List<Multiset> origins, long[] frame, ValueInterner values) {
    Multiset dice = Multiset.sum(origins);
    for (Sieve sieve : sieves) {
      Multiset second =
          sieve.op() == Sieve.Op.VARIABLE
              ? values.pool(sieve.count().valueIn(frame))
              : sieve.other().isEmpty()
                  ? Multiset.sum(origins.subList(sieve.from(), sieve.to()))
                  : through(sieve.other(), origins, frame, values);
      dice = sieve.apply(dice, second, frame);
    }
    return dice;
  }

  /** Reads the dice that have come through the sieves. */
  long fold(Multiset left, long[] frame, ValueInterner values) {
    if (fold == Fold.LIST) {
      return values.number(left);
    }
    long[] state = new long[2];
    for (int at = left.faces() - 1; at >= 0; at--) {
      long face = left.face(at);
      boolean adjacent = at + 1 < left.faces() && left.face(at + 1) - 1 == face;
      feed(state, 0, face, left.count(at), faces.copies(face, frame), adjacent, frame);
    }
    return state[0];
  }

  /**
   * Takes in the dice that show one face; faces come in order, from either end. The state is the
   * value so far and one number of working.
   */
  void feed(
      long[] state, int at, long face, long count, int copies, boolean adjacent, long[] frame) {
    switch (fold) {
      case COUNT -> state[at] += count * copies;
      case SUM ->
          state[at] = Math.addExact(state[at], copies == 0 ? 0 : Math.multiplyExact(count, face));
      case GROUPS -> state[at] += copies == 0 ? 0 : count / Math.max(1, size.valueIn(frame));
      case LARGEST_SET -> state[at] = Math.max(state[at], count);
      case LONGEST_STRAIGHT -> {
        state[at + 1] = count == 0 ? 0 : adjacent ? state[at + 1] + 1 : 1;
        state[at] = Math.max(state[at], state[at + 1]);
      }
      case MOST_COMMON -> {
        if (count > state[at + 1] || (count > 0 && count == state[at + 1] && face > state[at])) {
          state[at] = face;
          state[at + 1] = count;
        }
      }
      case FULL_HOUSE -> {
        state[at + 1] |= count == 3 ? 1 : count == 2 ? 2 : 0;
        state[at] = state[at + 1] == 3 ? 1 : 0;
      }
      case LIST -> throw new IllegalStateException("a list is no number");
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
