package rollbook.internal.strategy.graph;

import java.util.Arrays;

/** A list that grows by chunks, so that tens of millions of numbers are never copied. */
final class LongList {
  private static final int SHIFT = 12;
  private static final int MASK = (1 << SHIFT) - 1;

  private long[][] chunks = new long[4][];
  private int size;

  int size() {
    return size;
  }

  long get(int at) {
    return chunks[at >>> SHIFT][at & MASK];
  }

  void set(int at, long value) {
    chunks[at >>> SHIFT][at & MASK] = value;
  }

  void add(long value) {
    if ((size & MASK) == 0) {
      if (size >>> SHIFT == chunks.length) {
        chunks = Arrays.copyOf(chunks, 2 * chunks.length);
      }
      chunks[size >>> SHIFT] = new long[MASK + 1];
    }
    set(size++, value);
  }

  /** Adds two ints as one. */
  void add(int high, int low) {
    add((long) high << 32 | low);
  }

  int high(int at) {
    return (int) (get(at) >>> 32);
  }

  int low(int at) {
    return (int) get(at);
  }
}
