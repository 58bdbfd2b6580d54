package rollbook.internal.exact.pool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Ratio;
import rollbook.internal.exact.base.Budget;

/** Numbers the pools and fractions that states hold, so that a state is a row of longs. */
public final class ValueInterner {
  private final Budget budget;
  private final List<Multiset> pools = new ArrayList<>();
  private final Map<Multiset, Integer> poolNumbers = new HashMap<>();
  private final List<Ratio> ratios = new ArrayList<>();
  private final Map<Ratio, Integer> ratioNumbers = new HashMap<>();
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
    return ratios.get((int) number);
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
    budget.spend(16);
    Integer known = ratioNumbers.putIfAbsent(ratio, ratios.size());
    if (known != null) {
      return known;
    }
    ratios.add(ratio);
    budget.hold(96 + (ratio.fitsLongs() ? 0 : 144 + ratio.bits() / 8));
    return ratios.size() - 1L;
  }

  /** The memory that its pools take. */
  long bytes() {
    return bytes;
  }
}
