package rollbook.internal.simulate.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How often each row of numbers occurred: a hash table with no object for an entry. */
final class RowCounts {
  private static final long SCATTER = 0x9e3779b97f4a7c15L;

  private final int width;

  /** For each place its count, which is 0 if it is free, and then its numbers. */
  private long[] cells;

  private int bits = 6;
  private int size;

  RowCounts(int width) {
    this.width = width;
    this.cells = new long[(width + 1) << bits];
  }

  int size() {
    return size;
  }

  /** Counts the first rows of the columns. */
  void add(long[][] columns, int rows) {
    long[] key = new long[width];
    Cluster cluster = width == 1 ? Cluster.of(columns[0], rows) : null;
    if (cluster != null) {
      for (int i = 0; i < cluster.counts.length; i++) {
        if (cluster.counts[i] > 0) {
          key[0] = cluster.lowest + i;
          add(key, 0, cluster.counts[i]);
        }
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < width; i++) {
        key[i] = columns[i][row];
      }
      add(key, 0, 1);
    }
  }

  void merge(RowCounts other) {
    // Entries come in the order of their places, and would crowd one end of a smaller table.
    while (bits < other.bits) {
      grow();
    }
    addAll(other.cells);
  }

  private void addAll(long[] others) {
    for (int at = 0; at < others.length; at += width + 1) {
      if (others[at] != 0) {
        add(others, at + 1, others[at]);
      }
    }
  }

  private void add(long[] key, int from, long times) {
    long hash = 0;
    for (int i = 0; i < width; i++) {
      hash = (Long.rotateLeft(hash, 29) + key[from + i]) * SCATTER;
    }
    int at = (width + 1) * (int) (hash >>> -bits);
    while (cells[at] != 0 && !holds(at, key, from)) {
      at += width + 1;
      at = at == cells.length ? 0 : at;
    }
    if (cells[at] == 0) {
      System.arraycopy(key, from, cells, at + 1, width);
      size++;
    }
    cells[at] += times;
    // A small table stays sparse, since a second probe costs more than the room does.
    if (size << (bits < 12 ? 2 : 1) > 1 << bits) {
      grow();
    }
  }

  private boolean holds(int at, long[] key, int from) {
    for (int i = 0; i < width; i++) {
      if (cells[at + 1 + i] != key[from + i]) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    long[] old = cells;
    bits++;
    cells = new long[(width + 1) << bits];
    size = 0;
    addAll(old);
  }

  /** Each row that occurred, in no order: its count, then its numbers. */
  List<long[]> rows() {
    List<long[]> rows = new ArrayList<>(size);
    for (int at = 0; at < cells.length; at += width + 1) {
      if (cells[at] != 0) {
        rows.add(Arrays.copyOfRange(cells, at, at + width + 1));
      }
    }
    return rows;
  }
}
