package rollbook.internal.exact.pool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Ratio;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.RowIndex;

/** Numbers the pools and fractions that states hold, so that a state is a row of longs. */
public final class ValueInterner {
  private final Budget budget;
  private final List<Multiset> pools = new ArrayList<>();
  private final Map<Multiset, Integer> poolNumbers = new HashMap<>();
  private final RowIndex ratios = new RowIndex(2);
  private final long[] key = new long[2];
  private long bytes;

  /** The empty pool and the fraction zero are both number 0, as a slot starts. */
  public ValueInterner(Budget budget) {
    this.budget = budget;
    number(Multiset.EMPTY);
    number(Ratio.ZERO);
  }

  public Multiset pool(long number) {
    return pools.get((int) number);
  }

  public Ratio ratio(long number) {
    return new Ratio(ratios.get((int) number, 0), ratios.get((int) number, 1));
  }

  public long number(Multiset pool) {
    budget.spend(8L + pool.faces());
    Integer known = poolNumbers.putIfAbsent(pool, pools.size());
    if (known != null) {
      return known;
    }
    pools.add(pool);
    budget.spend(20);
    bytes += 112 + 16L * pool.faces();
    budget.hold(112 + 16L * pool.faces());
    return pools.size() - 1L;
  }

  public long number(Ratio ratio) {
    key[0] = ratio.numerator();
    key[1] = ratio.denominator();
    int before = ratios.size();
    int number = ratios.add(key);
    budget.spend(12);
    if (number == before) {
      budget.hold(ratios.rowBytes());
    }
    return number;
  }

  /** The memory that its pools take. */
  long bytes() {
    return bytes;
  }
}
