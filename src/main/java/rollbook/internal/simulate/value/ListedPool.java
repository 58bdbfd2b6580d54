package rollbook.internal.simulate.value;

import java.util.Arrays;
import rollbook.internal.core.Fault;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.source.Span;

/**
 * The faces of a pool, in an array that is used again. An operation replaces this pool's faces with
 * its result; it may sort its operands, which are other pools.
 */
public final class ListedPool {
  private static final int[] NO_TALLY = {};
  private static final int FEW = 16;
  private static final int MOST_TALLIED = 1 << 12;

  private long[] faces = new long[8];
  private int size;
  private boolean sorted;

  /** Room to count faces in, from {@link #base}: older counts are below it, and stand for none. */
  private int[] tally = NO_TALLY;

  private int base;

  public int size() {
    return size;
  }

  public long get(int index) {
    return faces[index];
  }

  public ListedPool clear() {
    size = 0;
    return this;
  }

  private void reserve(int room) {
    if (room > faces.length) {
      faces = Arrays.copyOf(faces, Math.max(room, 2 * faces.length));
    }
  }

  public void add(long face) {
    reserve(size + 1);
    faces[size++] = face;
    sorted = false;
  }

  private void addAll(long[] more, int from, int count) {
    reserve(size + count);
    System.arraycopy(more, from, faces, size, count);
    size += count;
    sorted = false;
  }

  public void addAll(ListedPool other) {
    addAll(other.faces, 0, other.size);
  }

  public void roll(DrawTable die, int count, Generator random) {
    reserve(count + Generator.SLACK);
    random.fill(die, faces, 0, count);
    size = count;
    sorted = false;
  }

  /** The other pool may be this one. */
  public void copy(ListedPool other) {
    if (other != this) {
      clear().addAll(other);
      sorted = other.sorted;
    }
  }

  public void lowerEach(Span span) {
    for (int i = 0; i < size; i++) {
      faces[i] = plus(faces[i], -1, span);
    }
  }

  public void clamp(long least, long most) {
    for (int i = 0; i < size; i++) {
      faces[i] = Math.min(Math.max(faces[i], least), most);
    }
  }

  /** Becomes the places in a pool of the dice that show the faces. */
  public void placesOf(ListedPool pool, FaceLookup wanted) {
    reserve(pool.size);
    size = 0;
    for (int i = 0; i < pool.size; i++) {
      faces[size] = i;
      size += wanted.has(pool.faces[i]);
    }
  }

  /** Of these places, keeps those whose fresh die shows the faces. */
  public void retainPlaces(ListedPool fresh, FaceLookup wanted) {
    size = 0;
    for (int i = 0; i < fresh.size; i++) {
      faces[size] = faces[i];
      size += wanted.has(fresh.faces[i]);
    }
  }

  /** Puts fresh dice in the places, or with {@code sum} adds them to the dice there. */
  public void update(ListedPool places, ListedPool fresh, boolean sum, Span span) {
    for (int i = 0; i < places.size; i++) {
      int place = (int) places.faces[i];
      faces[place] = sum ? plus(faces[place], fresh.faces[i], span) : fresh.faces[i];
    }
    sorted = false;
  }

  private static long plus(long left, long right, Span span) {
    long sum = left + right;
    if (((left ^ sum) & (right ^ sum)) < 0) {
      throw Fault.overflow(span);
    }
    return sum;
  }

  public void filter(ListedPool pool, FaceLookup wanted) {
    reserve(pool.size);
    int kept = 0;
    for (int i = 0; i < pool.size; i++) {
      faces[kept] = pool.faces[i];
      kept += wanted.has(pool.faces[i]);
    }
    size = kept;
    sorted = pool.sorted;
  }

  /** The count is not negative. */
  public void keep(ListedPool pool, long count, boolean highest, boolean drop) {
    int picked = (int) Math.min(count, pool.size);
    int kept = drop ? pool.size - picked : picked;
    clear();
    if (kept == 1) {
      add(pool.rank(highest != drop, 1));
    } else {
      pool.sort();
      addAll(pool.faces, highest != drop ? pool.size - kept : 0, kept);
    }
    sorted = true;
  }

  public void distinct(ListedPool pool) {
    pool.sort();
    clear();
    for (int i = 0; i < pool.size; i = pool.endOfSet(i)) {
      add(pool.faces[i]);
    }
    sorted = true;
  }

  public void singles(ListedPool pool, boolean drop) {
    pool.sort();
    clear();
    for (int start = 0, end; start < pool.size; start = end) {
      end = pool.endOfSet(start);
      addAll(pool.faces, start, (end - start == 1) == drop ? 0 : end - start);
    }
    sorted = true;
  }

  public void setSizes(ListedPool pool) {
    pool.sort();
    clear();
    for (int start = 0; start < pool.size; start = pool.endOfSet(start)) {
      add((long) pool.endOfSet(start) - start);
    }
  }

  /** Pairs two pools off from the highest, and counts this one's wins, or else the ties. */
  public long pairOff(ListedPool other, boolean wins) {
    sort();
    other.sort();
    long pairs = 0;
    for (int place = 1; place <= Math.min(size, other.size); place++) {
      long ours = faces[size - place];
      long theirs = other.faces[other.size - place];
      pairs += wins ? Branchless.less(theirs, ours) : 1 - Branchless.differ(ours, theirs);
    }
    return pairs;
  }

  public long packed(Packing packing) {
    long pool = 0;
    for (int i = 0; i < size; i++) {
      pool = packing.join(pool, packing.code(faces[i]));
    }
    return pool;
  }

  public void without(ListedPool pool, ListedPool other) {
    pool.sort();
    other.sort();
    reserve(pool.size);
    int kept = 0;
    int at = 0;
    for (int next = 0; at < pool.size && next < other.size; ) {
      int stays = (int) Branchless.less(pool.faces[at], other.faces[next]);
      int waits = (int) Branchless.less(other.faces[next], pool.faces[at]);
      faces[kept] = pool.faces[at];
      kept += stays;
      at += 1 - waits;
      next += 1 - stays;
    }
    size = kept;
    addAll(pool.faces, at, pool.size - at);
    sorted = true;
  }

  public long count(FaceLookup wanted) {
    long count = 0;
    for (int i = 0; i < size; i++) {
      count += wanted.copies(faces[i]);
    }
    return count;
  }

  public long sum(FaceLookup wanted, Span span) {
    long sum = 0;
    for (int i = 0; i < size; i++) {
      sum = plus(sum, faces[i] * wanted.has(faces[i]), span);
    }
    return sum;
  }

  public long rank(boolean highest, long place) {
    if (place < 1 || place > size) {
      return 0;
    } else if (place == 1 && !sorted) {
      long best = faces[0];
      for (int i = 1; i < size; i++) {
        best = highest ? Branchless.max(best, faces[i]) : Branchless.min(best, faces[i]);
      }
      return best;
    }
    sort();
    return faces[highest ? size - (int) place : (int) place - 1];
  }

  /** The size of a group is positive. */
  public long groups(FaceLookup wanted, long groupSize) {
    long groups = 0;
    if (groupSize <= size && startTally()) {
      int[] seen = tally;
      int none = base;
      int lastBeforeFull = none + (int) groupSize - 1;
      for (int i = 0; i < size; i++) {
        int count = Math.max(seen[(int) faces[i]], none) + 1;
        int full = (lastBeforeFull - count) >> 31;
        seen[(int) faces[i]] = count & ~full;
        groups += wanted.has(faces[i]) & full;
      }
      return groups;
    }
    sort();
    for (int start = 0; start < size; start = endOfSet(start)) {
      groups += (endOfSet(start) - start) / groupSize * wanted.has(faces[start]);
    }
    return groups;
  }

  /** Whether each face is a place in {@link #tally}, which is quicker to fill than a sort is. */
  private boolean startTally() {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits |= faces[i];
    }
    if (bits < 0 || bits >= MOST_TALLIED || size >= MOST_TALLIED) {
      return false;
    }
    base += MOST_TALLIED;
    if (tally.length <= bits || base > 1 << 30) {
      tally = new int[Math.max(tally.length, (int) bits + 1)];
      base = 0;
    }
    return true;
  }

  public long largestSet() {
    if (!startTally()) {
      int start = commonest();
      return (long) endOfSet(start) - start;
    }
    int[] seen = tally;
    int none = base;
    int most = none;
    for (int i = 0; i < size; i++) {
      int count = Math.max(seen[(int) faces[i]], none) + 1;
      seen[(int) faces[i]] = count;
      most = Math.max(most, count);
    }
    return (long) most - none;
  }

  public long mostCommon() {
    int start = commonest();
    return size == 0 ? 0 : faces[start];
  }

  /** Sorts, and gives where the last of the largest sets starts. */
  private int commonest() {
    sort();
    int best = 0;
    int largest = 0;
    for (int start = 0, end; start < size; start = end) {
      end = endOfSet(start);
      best = end - start >= largest ? start : best;
      largest = Math.max(largest, end - start);
    }
    return best;
  }

  public long longestStraight() {
    sort();
    int straight = Math.min(size, 1);
    int longest = straight;
    for (int i = 1; i < size; i++) {
      int rises = (int) Branchless.differ(faces[i], faces[i - 1]);
      int gap = rises & (int) Branchless.differ(faces[i] - 1, faces[i - 1]);
      straight = (straight & (gap - 1)) + rises;
      longest = Math.max(longest, straight);
    }
    return longest;
  }

  public long fullHouse() {
    sort();
    int sizes = 0;
    for (int start = 0; start < size; start = endOfSet(start)) {
      sizes |= 1 << Math.min(endOfSet(start) - start, 4);
    }
    return sizes >> 2 & sizes >> 3 & 1;
  }

  private int endOfSet(int start) {
    int end = start;
    while (end < size && faces[end] == faces[start]) {
      end++;
    }
    return end;
  }

  public void sort() {
    if (sorted) {
      return;
    }
    long signs = 0;
    for (int i = 0; i < size; i++) {
      signs |= (faces[i] ^ faces[0]) | (size > FEW ? -1 : 0);
    }
    if (signs >= 0) {
      sortByNetwork();
    } else if (!sortByCounting()) {
      Arrays.sort(faces, 0, size);
    }
    sorted = true;
  }

  /** An insertion sort without branches, for faces of one sign, whose differences fit. */
  private void sortByNetwork() {
    long[] list = faces;
    for (int i = 1; i < size; i++) {
      long moving = list[i];
      for (int at = 0; at < i; at++) {
        long over = (moving - list[at]) & ((moving - list[at]) >> 63);
        list[at] += over;
        moving -= over;
      }
      list[i] = moving;
    }
  }

  private boolean sortByCounting() {
    long least = rank(false, 1);
    long range = rank(true, 1) - least;
    if (range < 0 || range >= 2L * size + 32) {
      return false;
    }
    int[] starts = new int[(int) range + 2];
    for (int i = 0; i < size; i++) {
      starts[(int) (faces[i] - least) + 1]++;
    }
    for (int face = 0; face <= range; face++) {
      starts[face + 1] += starts[face];
      Arrays.fill(faces, starts[face], starts[face + 1], least + face);
    }
    return true;
  }
}
