package rollbook.internal.exact.pool;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.core.Faces;

/** Dice whose faces are known: each face that shows, ascending, with how many show it. */
public final class Multiset {
  public static final Multiset EMPTY = new Multiset(new long[0]);

  /** A face, its count, the next face, and so on. */
  private final long[] pairs;

  private Multiset(long[] pairs) {
    this.pairs = pairs;
  }

  public static Multiset of(long face, long count) {
    return count == 0 ? EMPTY : new Multiset(new long[] {face, count});
  }

  /** From ascending faces, each followed by its count, which may be 0. Keeps the array. */
  public static Multiset ofPairs(long[] pairs) {
    int size = 0;
    for (int at = 0; at < pairs.length; at += 2) {
      if (pairs[at + 1] > 0) {
        pairs[size++] = pairs[at];
        pairs[size++] = pairs[at + 1];
      }
    }
    return new Multiset(size == pairs.length ? pairs : Arrays.copyOf(pairs, size));
  }

  /** The number of different faces. */
  public int faces() {
    return pairs.length / 2;
  }

  public long face(int index) {
    return pairs[2 * index];
  }

  public long count(int index) {
    return pairs[2 * index + 1];
  }

  public long size() {
    long size = 0;
    for (int at = 1; at < pairs.length; at += 2) {
      size += pairs[at];
    }
    return size;
  }

  public static Multiset sum(List<Multiset> parts) {
    Multiset sum = EMPTY;
    for (int at = 0; at < parts.size(); at++) {
      sum = sum.plus(parts.get(at));
    }
    return sum;
  }

  public Multiset plus(Multiset other) {
    return pairs.length == 0 ? other : combine(other, 1);
  }

  private Multiset combine(Multiset other, int sign) {
    long[] both = new long[pairs.length + other.pairs.length];
    int mine = 0;
    int theirs = 0;
    for (int at = 0; mine < faces() || theirs < other.faces(); at += 2) {
      int order =
          mine == faces()
              ? 1
              : theirs == other.faces() ? -1 : Long.compare(face(mine), other.face(theirs));
      both[at] = order <= 0 ? face(mine) : other.face(theirs);
      both[at + 1] =
          (order <= 0 ? count(mine++) : 0) + (order >= 0 ? other.count(theirs++) : 0) * sign;
    }
    return ofPairs(both);
  }

  Multiset minus(Multiset other) {
    return combine(other, -1);
  }

  Multiset keep(End end, long count, boolean drop) {
    long[] kept = pairs.clone();
    long wanted = count;
    for (int step = 0; step < faces(); step++) {
      int at = 2 * (end == End.LOWEST ? step : faces() - 1 - step) + 1;
      long taken = Math.min(wanted, kept[at]);
      wanted -= taken;
      kept[at] = drop ? kept[at] - taken : taken;
    }
    return ofPairs(kept);
  }

  Multiset only(Faces faces, long[] frame) {
    long[] kept = pairs.clone();
    for (int at = 0; at < kept.length; at += 2) {
      kept[at + 1] = faces.copies(kept[at], frame) == 0 ? 0 : kept[at + 1];
    }
    return ofPairs(kept);
  }

  Multiset thinned(Sieve sieve) {
    long[] kept = pairs.clone();
    for (int at = 1; at < kept.length; at += 2) {
      kept[at] = sieve.thin(kept[at]);
    }
    return ofPairs(kept);
  }

  Multiset setSizes() {
    Multiset sizes = EMPTY;
    for (int at = 0; at < faces(); at++) {
      sizes = sizes.plus(of(count(at), 1));
    }
    return sizes;
  }

  long pairOff(Multiset other, Sieve counted) {
    long found = 0;
    long lead = 0;
    for (int mine = faces() - 1, theirs = other.faces() - 1; mine >= 0 || theirs >= 0; ) {
      int order = mine < 0 ? -1 : theirs < 0 ? 1 : Long.compare(face(mine), other.face(theirs));
      long own = order >= 0 ? count(mine--) : 0;
      long others = order <= 0 ? other.count(theirs--) : 0;
      found += counted.pairs(lead, own, others);
      lead += own - others;
    }
    return found;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Multiset that && Arrays.equals(pairs, that.pairs);
  }

  @Override
  public int hashCode() {
    long hash = 0;
    for (long value : pairs) {
      hash = (hash + value) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return (int) hash;
  }

  @Override
  public String toString() {
    return Arrays.toString(pairs);
  }
}
