package rollbook.internal.exact.base;

import java.util.Arrays;

/** Rows of values, each with a weight. Equal rows are one. */
public final class WeightTable {
  /**
   * In a table of results the first column says how a row ended: 0 or more for a way out, this for
   * the part that was cut off, and less for a fault.
   */
  public static final long UNRESOLVED = -1;

  private static final int WEIGHT_BYTES = 96;

  private final RowIndex rows;
  private final Budget budget;
  private Weight[] weights = new Weight[4];
  private long bytes;

  public WeightTable(int width, Budget budget) {
    this.rows = new RowIndex(width);
    this.budget = budget;
  }

  public int size() {
    return rows.size();
  }

  public int width() {
    return rows.width();
  }

  public long get(int row, int column) {
    return rows.get(row, column);
  }

  public void copy(int row, long[] into) {
    rows.copy(row, into);
  }

  public Weight weight(int row) {
    return weights[row];
  }

  public void add(long[] key, Weight weight) {
    int before = rows.size();
    int row = rows.add(key);
    // A table that outgrows the processor's caches is slower to reach into.
    budget.spend(before < 1 << 15 ? 3 : 12);
    if (row < before) {
      weights[row] = weights[row].plus(weight);
      return;
    }
    if (row == weights.length) {
      weights = Arrays.copyOf(weights, 2 * row);
    }
    weights[row] = weight;
    long words = weight.words();
    long more = rows.rowBytes() + (words == 0 ? 32 : WEIGHT_BYTES + 8 * words);
    bytes += more;
    budget.hold(more);
  }

  /** Adds to the row of results that ended in a fault, or was cut off. */
  public void lose(long ending, Weight weight) {
    long[] key = new long[width()];
    key[0] = ending;
    add(key, weight);
  }

  public long bytes() {
    return bytes;
  }

  /** Gives its memory back to the budget; it must not be used again. */
  public void discard() {
    budget.release(bytes);
    bytes = 0;
  }
}
