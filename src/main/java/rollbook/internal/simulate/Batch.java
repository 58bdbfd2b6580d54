package rollbook.internal.simulate;

/** Packed pools of a fixed number of dice, rolled many at a time before they are needed. */
final class Batch {
  /** How many pools {@link #next} rolls ahead. */
  static final int AHEAD = 512;

  private final TableDraws draws;
  private final Handfuls handfuls;
  private final int dice;
  private final long[] pools;
  private int left;

  Batch(TableDraws draws, Handfuls handfuls, int dice, int room) {
    this.draws = draws;
    this.handfuls = handfuls;
    this.dice = dice;
    this.pools = new long[inFours(room)];
  }

  private static int inFours(int count) {
    return (count + 3) & -4;
  }

  long[] pools() {
    return pools;
  }

  /** Rolls the first of {@link #pools} anew. */
  void roll(int count) {
    handfuls.roll(draws, dice, pools, inFours(count));
  }

  /** Drops the pools that were rolled ahead. */
  void forget() {
    left = 0;
  }

  long next() {
    if (left == 0) {
      refill();
    }
    return pools[--left];
  }

  /** Lists the next pools as faces, which they are when each is one die that is its own code. */
  void addTo(Pool pool, long count) {
    for (int wanted = (int) count; wanted > 0; ) {
      if (left == 0) {
        refill();
      }
      int taken = Math.min(wanted, left);
      left -= taken;
      wanted -= taken;
      pool.addAll(pools, left, taken);
    }
  }

  private void refill() {
    roll(pools.length);
    left = pools.length;
  }
}
