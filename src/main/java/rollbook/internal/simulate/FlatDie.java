package rollbook.internal.simulate;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;

/** Writes a die out as equally likely faces, as a 36-sided die can stand for {@code d6ro1}. */
final class FlatDie {
  private static final BigInteger MOST = BigInteger.valueOf(TableDraws.LARGEST_TABLE);

  private FlatDie() {}

  /** None if it depends on a slot, is computed, explodes, or would need too many faces. */
  static long[] faces(Die die) {
    Map<Long, BigInteger> weights = weights(die);
    if (weights.isEmpty()) {
      return new long[0];
    }
    BigInteger common = weights.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
    if (total(weights).divide(common).compareTo(MOST) > 0) {
      return new long[0];
    }
    LongStream.Builder faces = LongStream.builder();
    weights.forEach(
        (face, weight) -> {
          for (int copies = weight.divide(common).intValueExact(); copies > 0; copies--) {
            faces.add(face);
          }
        });
    return faces.build().toArray();
  }

  private static BigInteger total(Map<Long, BigInteger> weights) {
    return weights.values().stream().reduce(BigInteger.ZERO, BigInteger::add);
  }

  /** Each face that it can show, with its weight; none if they are not known. */
  private static Map<Long, BigInteger> weights(Die die) {
    Map<Long, BigInteger> weights = new TreeMap<>();
    if (die instanceof Die.Numbered numbered
        && numbered.sides() instanceof Expr.Const sides
        && sides.value() <= TableDraws.LARGEST_TABLE) {
      for (long i = 0; i < sides.value(); i++) {
        weights.put(numbered.lowest() + i, BigInteger.ONE);
      }
    } else if (die instanceof Die.Clamped clamped) {
      weights(clamped.die())
          .forEach(
              (face, weight) ->
                  weights.merge(
                      Math.min(Math.max(face, clamped.least()), clamped.most()),
                      weight,
                      BigInteger::add));
    } else if (die instanceof Die.Rerolled rerolled && FaceSet.isConstant(rerolled.faces())) {
      return rerolled(weights(rerolled.die()), new FaceSet(rerolled.faces()), rerolled.once());
    } else if (die instanceof Die.Custom custom) {
      return custom(custom);
    }
    return weights;
  }

  private static Map<Long, BigInteger> rerolled(
      Map<Long, BigInteger> first, FaceSet again, boolean once) {
    Map<Long, BigInteger> standing = new TreeMap<>(first);
    standing.keySet().removeIf(again::has);
    if (!once) {
      return standing;
    }
    BigInteger all = total(first);
    BigInteger second = all.subtract(total(standing));
    first.replaceAll((face, weight) -> weight.multiply(again.has(face) ? second : second.add(all)));
    return first;
  }

  private static Map<Long, BigInteger> custom(Die.Custom die) {
    List<Map<Long, BigInteger>> sides = new ArrayList<>();
    BigInteger multiple = BigInteger.ONE;
    long listed = 0;
    for (Die.Side side : die.sides()) {
      Map<Long, BigInteger> faces = weights(side.die());
      listed += faces.size();
      if (faces.isEmpty() || listed > TableDraws.LARGEST_TABLE) {
        return new TreeMap<>();
      }
      sides.add(faces);
      multiple = multiple.multiply(total(faces).divide(multiple.gcd(total(faces))));
    }
    Map<Long, BigInteger> weights = new TreeMap<>();
    for (int i = 0; i < sides.size(); i++) {
      BigInteger scale = die.sides().get(i).weight().multiply(multiple.divide(total(sides.get(i))));
      sides
          .get(i)
          .forEach((face, weight) -> weights.merge(face, weight.multiply(scale), BigInteger::add));
    }
    return weights;
  }
}
