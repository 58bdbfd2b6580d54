package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.List;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Weight;

/** The mean and the mean square of a total over like dice, in closed form. */
final class PoolMoments {
  private PoolMoments() {}

  /**
   * Both moments, for dice that explode without limit or not at all.
   *
   * @param added what a first die adds if it stops and if it goes on; then likewise an extra die
   */
  static Weight[] of(List<FaceDistribution> added, long count, Arithmetic arithmetic) {
    BigInteger stops = added.get(0).weight();
    BigInteger goes = added.get(1).weight();
    BigInteger[] stopping = powerSums(added.get(2));
    BigInteger[] going = powerSums(added.get(3));
    // The moments of an extra die with those after it, over the powers of the bottom.
    BigInteger bottom = stops;
    BigInteger first = stopping[0].add(going[0]);
    BigInteger second =
        stopping[1].add(going[1]).multiply(stops).add(going[0].multiply(first).shiftLeft(1));
    if (goes.signum() > 0) {
      stopping = powerSums(added.get(0));
      going = powerSums(added.get(1));
      BigInteger own =
          stopping[1].add(going[1]).multiply(stops).add(going[0].multiply(first).shiftLeft(1));
      second = own.multiply(stops).add(goes.multiply(second)).multiply(stops.add(goes));
      first = stopping[0].add(going[0]).multiply(stops).add(goes.multiply(first));
      bottom = stops.multiply(stops.add(goes));
    }
    BigInteger dice = BigInteger.valueOf(count);
    BigInteger square = second.add(first.pow(2).multiply(dice.subtract(BigInteger.ONE)));
    return new Weight[] {
      arithmetic.of(first.multiply(dice), bottom),
      arithmetic.of(square.multiply(dice), bottom.pow(2))
    };
  }

  /** The weighted sums of the faces and of their squares. */
  private static BigInteger[] powerSums(FaceDistribution kind) {
    BigInteger first = BigInteger.ZERO;
    BigInteger second = BigInteger.ZERO;
    for (FaceDistribution.Run run : kind.runs()) {
      BigInteger length = BigInteger.valueOf(run.length());
      BigInteger ends = BigInteger.valueOf(run.low()).add(BigInteger.valueOf(run.high()));
      BigInteger spread = length.pow(2).subtract(BigInteger.ONE);
      BigInteger squares = ends.pow(2).multiply(BigInteger.valueOf(3)).add(spread).multiply(length);
      first = first.add(ends.multiply(length).shiftRight(1).multiply(run.each()));
      second = second.add(squares.divide(BigInteger.valueOf(12)).multiply(run.each()));
    }
    return new BigInteger[] {first, second};
  }
}
