package rollbook.internal.exact;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The odds that have been found, by the text of their plan. Those of earlier runs are kept with
 * what they cost, and cost that again, so a run's answers do not depend on the runs before it.
 */
final class OddsCache {
  /**
   * Solved odds.
   *
   * @param need the least budget with which they are found; more than the cost where it foresaw
   *     more
   */
  record Entry(Odds odds, long cost, long need) {}

  private final long maxBytes;
  private final Map<String, Entry> entries = new HashMap<>();
  private long bytes;

  OddsCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  @Nullable Entry get(String plan) {
    return entries.get(plan);
  }

  void put(String plan, Entry entry) {
    long more = entry.odds.bytes() + 2L * plan.length() + 500;
    if (more > maxBytes) {
      return;
    }
    if (bytes + more > maxBytes) {
      entries.clear();
      bytes = 0;
    }
    entries.put(plan, entry);
    bytes += more;
  }
}
