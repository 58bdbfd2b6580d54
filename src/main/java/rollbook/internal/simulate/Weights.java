package rollbook.internal.simulate;

import java.math.BigInteger;
import java.util.Arrays;
import rollbook.internal.core.Die;

/** Picks a side of a custom die, exactly in proportion to weights of any size. */
final class Weights {
  private final BigInteger[] ends;

  /** The same as {@link #ends} where they fit; else empty. */
  private final long[] smallEnds;

  Weights(Die.Custom die) {
    ends = new BigInteger[die.sides().size()];
    BigInteger total = BigInteger.ZERO;
    for (int i = 0; i < ends.length; i++) {
      total = total.add(die.sides().get(i).weight());
      ends[i] = total;
    }
    smallEnds = new long[total.bitLength() < Long.SIZE ? ends.length : 0];
    for (int i = 0; i < smallEnds.length; i++) {
      smallEnds[i] = ends[i].longValueExact();
    }
  }

  int pick(Generator generator) {
    int last = ends.length - 1;
    int found =
        smallEnds.length > 0
            ? Arrays.binarySearch(smallEnds, generator.below(smallEnds[last]))
            : Arrays.binarySearch(ends, generator.below(ends[last]));
    return found >= 0 ? found + 1 : -found - 1;
  }
}
