package rollbook.internal.strategy.graph;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A pool's faces in ascending order. It never changes. */
public final class SortedPool implements Comparable<SortedPool> {
  static final SortedPool EMPTY = new SortedPool(new long[0]);

  private final long[] faces;

  private SortedPool(long[] faces) {
    this.faces = faces;
  }

  /** Takes the array over. */
  static SortedPool of(long... faces) {
    Arrays.sort(faces);
    return new SortedPool(faces);
  }

  public int size() {
    return faces.length;
  }

  /** The face at a place from the lowest, counted from 0. */
  public long face(int place) {
    return faces[place];
  }

  public LongStream faces() {
    return Arrays.stream(faces);
  }

  public int count(long face) {
    int count = 0;
    for (long own : faces) {
      count += own == face ? 1 : 0;
    }
    return count;
  }

  SortedPool plus(SortedPool other) {
    long[] both = Arrays.copyOf(faces, size() + other.size());
    System.arraycopy(other.faces, 0, both, size(), other.size());
    return of(both);
  }

  SortedPool plus(long face, int copies) {
    long[] more = Arrays.copyOf(faces, size() + copies);
    Arrays.fill(more, size(), more.length, face);
    return of(more);
  }

  /** The dice whose places pass the test, which is put to each in order. */
  SortedPool where(IntPredicate place) {
    long[] kept = new long[size()];
    int count = 0;
    for (int at = 0; at < size(); at++) {
      if (place.test(at)) {
        kept[count++] = faces[at];
      }
    }
    return new SortedPool(Arrays.copyOf(kept, count));
  }

  SortedPool distinct() {
    return where(at -> at == 0 || faces[at - 1] != faces[at]);
  }

  SortedPool setSizes() {
    return of(distinct().faces().map(this::count).toArray());
  }

  SortedPool without(SortedPool other) {
    return where(
        at -> {
          int equal = other.count(faces[at]);
          return at >= equal && faces[at - equal] == faces[at];
        });
  }

  /** The fewest dice come first, and then the lowest. */
  @Override
  public int compareTo(SortedPool other) {
    return size() != other.size() ? size() - other.size() : Arrays.compare(faces, other.faces);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortedPool pool && Arrays.equals(faces, pool.faces);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(faces);
  }
}
