package rollbook.internal.simulate.random;

/** Every way that some dice can fall, all equally likely, with what each way comes to. */
public final class DrawTable {
  /** With this many entries, fewer than one word in 32 is rejected. */
  public static final int LARGEST = 1 << 13;

  /** Never changed. */
  public final long[] entries;

  /** The remainders of half a word that would bias a pair of draws are those below this. */
  final long rejected;

  public DrawTable(long[] entries) {
    this.entries = entries;
    this.rejected = (1L << Integer.SIZE) % ((long) entries.length * entries.length);
  }

  public long draw(Generator random) {
    return entries[random.below(entries.length)];
  }
}
