package rollbook.internal.simulate.random;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** Picks an index exactly in proportion to positive weights of any size. */
public final class WeightedChoice {
  private final BigInteger[] ends;

  /** The same as {@link #ends} where they fit; else empty. */
  private final int[] smallEnds;

  public WeightedChoice(List<BigInteger> weights) {
    ends = new BigInteger[weights.size()];
    BigInteger total = BigInteger.ZERO;
    for (int i = 0; i < ends.length; i++) {
      total = total.add(weights.get(i));
      ends[i] = total;
    }
    smallEnds = new int[total.bitLength() < Integer.SIZE ? ends.length : 0];
    Arrays.setAll(smallEnds, i -> ends[i].intValue());
  }

  public int pick(Generator random) {
    if (smallEnds.length == 0) {
      int found = Arrays.binarySearch(ends, random.below(ends[ends.length - 1]));
      return found >= 0 ? found + 1 : -found - 1;
    }
    int drawn = random.below(smallEnds[smallEnds.length - 1]);
    // A binary search whose steps do not branch on the draw.
    int passed = 0;
    for (int left = smallEnds.length; left > 1; left -= left / 2) {
      passed += (left / 2) & ~((drawn - smallEnds[passed + left / 2 - 1]) >> 31);
    }
    return passed;
  }
}
