package rollbook.internal.simulate.value;

/** Comparisons that give 0 or 1 without a branch, since dice make branches unpredictable. */
public final class Branchless {
  private Branchless() {}

  public static long less(long left, long right) {
    long difference = left - right;
    return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
  }

  public static long more(long one, long other) {
    return less(other, one);
  }

  public static long differ(long left, long right) {
    long bits = left ^ right;
    return (bits | -bits) >>> 63;
  }

  public static long min(long left, long right) {
    return select(less(left, right), left, right);
  }

  public static long max(long left, long right) {
    return select(less(left, right), right, left);
  }

  /** The condition is 0 or 1. */
  public static long select(long condition, long then, long otherwise) {
    return otherwise ^ ((then ^ otherwise) & -condition);
  }
}
