package rollbook.internal.web.api;

import java.math.BigInteger;
import java.util.Objects;
import rollbook.internal.check.Input;

/**
 * An input's controls. Its numbers are text, since JavaScript's own would round the largest. A wide
 * range is cut down to the part around the standard value, and the sweep button fills that in.
 */
final class Slider {
  private static final BigInteger WHOLE_RANGE = BigInteger.valueOf(100);
  private static final BigInteger LEAST_REACH = BigInteger.valueOf(20);
  private static final BigInteger SWEEP_STEPS = BigInteger.valueOf(40);

  private Slider() {}

  static Object of(Input input) {
    BigInteger standard = BigInteger.valueOf(input.standard());
    BigInteger least =
        BigInteger.valueOf(Objects.requireNonNullElse(input.least(), Long.MIN_VALUE));
    BigInteger most = BigInteger.valueOf(Objects.requireNonNullElse(input.most(), Long.MAX_VALUE));
    BigInteger low = least;
    BigInteger high = most;
    if (most.subtract(least).compareTo(WHOLE_RANGE) > 0) {
      BigInteger reach = standard.abs().shiftLeft(1).max(LEAST_REACH);
      // With no range, the input may well count dice or sides, which cannot go below 1.
      BigInteger floor =
          input.least() == null && standard.signum() >= 0 ? standard.min(BigInteger.ONE) : least;
      low = floor.max(standard.subtract(reach));
      high =
          most.min(
              standard
                  .add(reach)
                  .add(BigInteger.valueOf(9))
                  .divide(BigInteger.TEN)
                  .multiply(BigInteger.TEN));
    }
    BigInteger step = high.subtract(low).divide(SWEEP_STEPS).add(BigInteger.ONE);
    boolean single = high.subtract(low).compareTo(WHOLE_RANGE) <= 0;
    return JsonTree.object(
        "name", input.name(),
        "prompt", Objects.requireNonNullElse(input.prompt(), ""),
        "standard", standard.toString(),
        "low", low.toString(),
        "high", high.toString(),
        "sweep", low + ".." + high + (single ? "" : ":" + step));
  }
}
