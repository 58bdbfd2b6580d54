package rollbook.internal.exact.base;

import java.util.Arrays;

/** Numbers rows of longs, all of one width, in the order in which they are first seen. */
public final class RowIndex {
  private static final int FIRST_ROWS = 4;

  private final int width;
  private long[] cells;
  private int[] buckets = new int[4 * FIRST_ROWS];
  private int size;

  public RowIndex(int width) {
    this.width = width;
    this.cells = new long[FIRST_ROWS * width];
  }

  public int size() {
    return size;
  }

  public int width() {
    return width;
  }

  /** What a row takes, with the room that growing leaves unused. */
  public long rowBytes() {
    return 20L * width + 24;
  }

  public long get(int row, int column) {
    return cells[row * width + column];
  }

  public void copy(int row, long[] into) {
    System.arraycopy(cells, row * width, into, 0, width);
  }

  /** The number of the row that the key starts with; a new row gets the next number. */
  public int add(long[] key) {
    int mask = buckets.length - 1;
    int at = hash(key, 0) & mask;
    for (int entry = buckets[at]; entry != 0; entry = buckets[at]) {
      if (matches(entry - 1, key)) {
        return entry - 1;
      }
      at = (at + 1) & mask;
    }
    if ((size + 1) * width > cells.length) {
      cells = Arrays.copyOf(cells, (size + size / 2 + FIRST_ROWS) * width);
    }
    System.arraycopy(key, 0, cells, size * width, width);
    buckets[at] = ++size;
    if (2 * size > buckets.length) {
      spread();
    }
    return size - 1;
  }

  private boolean matches(int row, long[] key) {
    int start = row * width;
    for (int column = 0; column < width; column++) {
      if (cells[start + column] != key[column]) {
        return false;
      }
    }
    return true;
  }

  private int hash(long[] values, int start) {
    long hash = 0;
    for (int column = 0; column < width; column++) {
      hash = (hash + values[start + column]) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> 32);
  }

  private void spread() {
    buckets = new int[2 * buckets.length];
    int mask = buckets.length - 1;
    for (int row = 0; row < size; row++) {
      int at = hash(cells, row * width) & mask;
      while (buckets[at] != 0) {
        at = (at + 1) & mask;
      }
      buckets[at] = row + 1;
    }
  }
}
