package rollbook.internal.simulate;

import java.util.Arrays;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Reading;
import rollbook.internal.source.Span;

/**
 * The faces of a pool, in an array that can be used again. An operation replaces this pool's faces
 * with its result and returns this pool; it may sort its operands, which are other pools.
 */
final class Pool {
  private static final int[] NO_TALLY = {};
  private static final int FEW = 12;
  private static final int MOST_TALLIED = 1 << 12;

  private long[] faces = new long[8];
  private int size;
  private boolean sorted;

  /** Room to count faces in; all zeros between operations. */
  private int[] tally = NO_TALLY;

  int size() {
    return size;
  }

  long get(int index) {
    return faces[index];
  }

  void set(int index, long face) {
    faces[index] = face;
    sorted = false;
  }

  Pool clear() {
    size = 0;
    return this;
  }

  private void reserve(int room) {
    if (room > faces.length) {
      faces = Arrays.copyOf(faces, Math.max(room, 2 * faces.length));
    }
  }

  void add(long face) {
    reserve(size + 1);
    faces[size++] = face;
    sorted = false;
  }

  void addAll(long[] more, int from, int count) {
    reserve(size + count);
    System.arraycopy(more, from, faces, size, count);
    size += count;
    sorted = false;
  }

  void addAll(Pool other) {
    addAll(other.faces, 0, other.size);
  }

  Pool copy(Pool other) {
    if (other != this) {
      clear().addAll(other);
      sorted = other.sorted;
    }
    return this;
  }

  Pool filter(Pool pool, FaceSet wanted) {
    reserve(pool.size);
    int kept = 0;
    for (int i = 0; i < pool.size; i++) {
      faces[kept] = pool.faces[i];
      kept += Math.min(wanted.copies(pool.faces[i]), 1);
    }
    size = kept;
    sorted = pool.sorted;
    return this;
  }

  /** Gives back a number of dice to keep or drop, unless that is a fault. */
  static long checkKept(long count, Span span) {
    if (count < 0) {
      throw Fault.negativeCount(span, count);
    }
    return count;
  }

  /** Gives back the size of a group, unless that is a fault. */
  static long checkGroup(long size, Span span) {
    if (size < 1) {
      throw Fault.emptyGroup(span, size);
    }
    return size;
  }

  Pool keep(Pool pool, long count, boolean highest, boolean drop, Span span) {
    int picked = (int) Math.min(checkKept(count, span), pool.size);
    int kept = drop ? pool.size - picked : picked;
    clear();
    if (kept == 1) {
      add(pool.rank(highest != drop, 1));
    } else {
      pool.sort();
      addAll(pool.faces, highest != drop ? pool.size - kept : 0, kept);
    }
    sorted = true;
    return this;
  }

  Pool distinct(Pool pool) {
    pool.sort();
    clear();
    for (int i = 0; i < pool.size; i = pool.endOfSet(i)) {
      add(pool.faces[i]);
    }
    sorted = true;
    return this;
  }

  Pool without(Pool pool, Pool other) {
    pool.sort();
    other.sort();
    clear();
    int next = 0;
    for (int i = 0; i < pool.size; i++) {
      while (next < other.size && other.faces[next] < pool.faces[i]) {
        next++;
      }
      if (next < other.size && other.faces[next] == pool.faces[i]) {
        next++;
      } else {
        add(pool.faces[i]);
      }
    }
    sorted = true;
    return this;
  }

  long count(FaceSet wanted) {
    long count = 0;
    for (int i = 0; i < size; i++) {
      count += wanted.copies(faces[i]);
    }
    return count;
  }

  long sum(FaceSet wanted, Span span) {
    long sum = 0;
    for (int i = 0; i < size; i++) {
      sum = Arithmetic.add(sum, faces[i] * Math.min(wanted.copies(faces[i]), 1), span);
    }
    return sum;
  }

  long rank(boolean highest, int place) {
    if (place < 1 || place > size) {
      return 0;
    }
    if (place == 1 && !sorted) {
      long best = faces[0];
      for (int i = 1; i < size; i++) {
        best = highest ? Arithmetic.max(best, faces[i]) : Arithmetic.min(best, faces[i]);
      }
      return best;
    }
    sort();
    return faces[highest ? size - place : place - 1];
  }

  long groups(FaceSet wanted, long groupSize, Span span) {
    checkGroup(groupSize, span);
    long groups = 0;
    if (canTally()) {
      for (int i = 0; i < size; i++) {
        long seen = tally[(int) faces[i]] + 1L;
        long partial = Arithmetic.less(seen, groupSize);
        tally[(int) faces[i]] = (int) (seen * partial);
        groups += (1 - partial) * Math.min(wanted.copies(faces[i]), 1);
      }
      clearTally();
      return groups;
    }
    sort();
    for (int start = 0; start < size; ) {
      int end = endOfSet(start);
      if (end - start >= groupSize && wanted.has(faces[start])) {
        groups += (end - start) / groupSize;
      }
      start = end;
    }
    return groups;
  }

  /** Whether each face is a place in {@link #tally}, which is quicker to fill than a sort is. */
  private boolean canTally() {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits |= faces[i];
    }
    if (bits < 0 || bits >= Math.min(MOST_TALLIED, 64L * size)) {
      return false;
    }
    if (tally.length <= bits) {
      tally = new int[(int) bits + 1];
    }
    return true;
  }

  private void clearTally() {
    for (int i = 0; i < size; i++) {
      tally[(int) faces[i]] = 0;
    }
  }

  long shape(Reading.Shape shape) {
    if (shape == Reading.Shape.LARGEST_SET && canTally()) {
      int most = 0;
      for (int i = 0; i < size; i++) {
        most = Math.max(most, ++tally[(int) faces[i]]);
      }
      clearTally();
      return most;
    }
    sort();
    int largest = 0;
    long commonest = 0;
    int straight = 0;
    int longest = 0;
    boolean three = false;
    boolean two = false;
    for (int start = 0; start < size; ) {
      int end = endOfSet(start);
      if (end - start >= largest) {
        largest = end - start;
        commonest = faces[start];
      }
      straight = start > 0 && faces[start - 1] == faces[start] - 1 ? straight + 1 : 1;
      longest = Math.max(longest, straight);
      three |= end - start == 3;
      two |= end - start == 2;
      start = end;
    }
    return switch (shape) {
      case LARGEST_SET -> largest;
      case LONGEST_STRAIGHT -> longest;
      case MOST_COMMON -> commonest;
      case FULL_HOUSE -> three && two ? 1 : 0;
    };
  }

  private int endOfSet(int start) {
    int end = start + 1;
    while (end < size && faces[end] == faces[start]) {
      end++;
    }
    return end;
  }

  void sort() {
    if (sorted) {
      return;
    }
    long least = rank(false, 1);
    long range = rank(true, 1) - least;
    if (size > FEW && range >= 0 && range < 2L * size + 32) {
      sortByCounting(least, (int) range + 1);
    } else {
      Arrays.sort(faces, 0, size);
    }
    sorted = true;
  }

  private void sortByCounting(long least, int range) {
    if (tally.length < range) {
      tally = new int[range];
    }
    for (int i = 0; i < size; i++) {
      tally[(int) (faces[i] - least)]++;
    }
    int at = 0;
    for (int face = 0; face < range; face++) {
      for (int end = at + tally[face]; at < end; at++) {
        faces[at] = least + face;
      }
      tally[face] = 0;
    }
  }
}
