package rollbook.internal.simulate;

/**
 * Draws entries of a table in bulk, without bias. Each half of a random word gives two draws, by
 * the batched method of Brackett-Rozinsky and Lemire: it is multiplied by the table's length twice,
 * and is rejected if what is then left over is among the few values that would favour some pair.
 */
final class TableDraws {
  /** With this many entries, fewer than one half in 64 is rejected. */
  static final int LARGEST_TABLE = 1 << 13;

  private static final long HALF = 0xffffffffL;

  private final Generator generator;
  private int[] halves = {};

  TableDraws(Generator generator) {
    this.generator = generator;
  }

  /**
   * Adds one random entry, or with {@code twice} two, to each of the first sums, whose number is a
   * multiple of four.
   */
  void add(long[] table, boolean twice, long[] sums, int length) {
    int needed = twice ? length : length / 2;
    if (halves.length < needed) {
      halves = new int[needed];
    }
    generator.fill(halves, needed);
    long reject = (HALF + 1) % ((long) table.length * table.length);
    int at = 0;
    while (true) {
      // The loops are left at a rejection, since one that also redrew would be half as fast.
      at =
          twice
              ? addPairs(table, reject, sums, at, needed)
              : addSingly(table, reject, sums, at, needed);
      if (at == needed) {
        return;
      }
      halves[at] = (int) generator.next();
    }
  }

  private int addPairs(long[] table, long reject, long[] sums, int from, int to) {
    for (int at = from; at < to; at++) {
      long first = (halves[at] & HALF) * table.length;
      long second = (first & HALF) * table.length;
      if ((second & HALF) < reject) {
        return at;
      }
      sums[at] += table[(int) (first >>> Integer.SIZE)] + table[(int) (second >>> Integer.SIZE)];
    }
    return to;
  }

  private int addSingly(long[] table, long reject, long[] sums, int from, int to) {
    for (int at = from; at < to; at++) {
      long first = (halves[at] & HALF) * table.length;
      long second = (first & HALF) * table.length;
      if ((second & HALF) < reject) {
        return at;
      }
      sums[2 * at] += table[(int) (first >>> Integer.SIZE)];
      sums[2 * at + 1] += table[(int) (second >>> Integer.SIZE)];
    }
    return to;
  }
}
