package rollbook.internal.simulate.value;

import java.util.List;
import org.apache.commons.numbers.core.ArithmeticUtils;
import rollbook.internal.core.Ratio;

/**
 * Holds a fraction in a long. A small one is its numerator in the high half and one less than its
 * denominator in the low half, not always in lowest terms; so 0 is 0. A large one is a {@link
 * Ratio} in a list of cells: the high half is its index, and the low half is negative.
 */
public final class Fractions {
  private static final long LARGE = 1L << 31;

  private Fractions() {}

  public static boolean isSmall(long fraction) {
    return (int) fraction >= 0;
  }

  public static long top(long small) {
    return small >> 32;
  }

  public static long bottom(long small) {
    return (int) small + 1L;
  }

  /** Whether the parts make a small fraction; sums of two products of such parts fit a long. */
  public static boolean fit(long top, long bottom) {
    return top == (int) top && bottom > 0 && bottom < Integer.MAX_VALUE;
  }

  public static long small(long top, long bottom) {
    return top << 32 | (bottom - 1);
  }

  public static long large(int cell) {
    return (long) cell << 32 | LARGE;
  }

  /** A small fraction in lowest terms, so that equal ones are the same long. */
  public static long reduced(long small) {
    int common = ArithmeticUtils.gcd((int) top(small), (int) bottom(small));
    return small((int) top(small) / common, (int) bottom(small) / common);
  }

  /** Uses the cell if the fraction is large. */
  public static long of(Ratio ratio, List<Ratio> cells, int cell) {
    if (ratio.fitsLongs() && fit(ratio.numerator(), ratio.denominator())) {
      return small(ratio.numerator(), ratio.denominator());
    }
    cells.set(cell, ratio);
    return large(cell);
  }

  public static Ratio toRatio(long fraction, List<Ratio> cells) {
    if (!isSmall(fraction)) {
      return cells.get((int) (fraction >>> 32));
    }
    long lowest = reduced(fraction);
    return new Ratio(top(lowest), bottom(lowest));
  }
}
