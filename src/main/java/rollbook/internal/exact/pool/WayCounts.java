package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.Arrays;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.RowIndex;

/** Rows of values, each with its whole number of ways. Equal rows are one. */
final class WayCounts {
  private final RowIndex rows;
  private final Budget budget;
  private BigInteger[] ways = new BigInteger[8];
  private long bytes;

  WayCounts(int width, Budget budget) {
    this.rows = new RowIndex(width);
    this.budget = budget;
  }

  int size() {
    return rows.size();
  }

  long get(int row, int column) {
    return rows.get(row, column);
  }

  void copy(int row, long[] into) {
    rows.copy(row, into);
  }

  BigInteger ways(int row) {
    return ways[row];
  }

  void add(long[] key, BigInteger more) {
    int before = rows.size();
    int row = rows.add(key);
    budget.spend(before < 1 << 15 ? 4 : 14);
    if (row < before) {
      ways[row] = budget.add(ways[row], more);
      return;
    }
    if (row == ways.length) {
      ways = Arrays.copyOf(ways, 2 * row);
    }
    ways[row] = more;
    long held = rows.rowBytes() + 80 + 8 * Budget.words(more);
    bytes += held;
    budget.hold(held);
  }

  long bytes() {
    return bytes;
  }

  /** Gives its memory back to the budget. */
  void discard() {
    budget.release(bytes);
    bytes = 0;
  }
}
