package rollbook.internal.web.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.Input;
import rollbook.internal.source.InputValue;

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
    InputValue.Kind kind = input.standard().kind();
    if (kind == InputValue.Kind.DICE) {
      return JsonValues.object(
          "name",
          input.name(),
          "prompt",
          Objects.requireNonNullElse(input.prompt(), ""),
          "standard",
          input.standard().text());
    }
    if (kind != InputValue.Kind.WHOLE) {
      return ofShare(input, kind == InputValue.Kind.PERCENTAGE);
    }
    BigInteger standard = BigInteger.valueOf(input.standard().whole());
    BigInteger least = end(input.least(), Long.MIN_VALUE, RoundingMode.CEILING);
    BigInteger most = end(input.most(), Long.MAX_VALUE, RoundingMode.FLOOR);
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
    return JsonValues.object(
        "name", input.name(),
        "prompt", Objects.requireNonNullElse(input.prompt(), ""),
        "standard", standard.toString(),
        "low", low.toString(),
        "high", high.toString(),
        "sweep", low + ".." + high + (single ? "" : ":" + step));
  }

  private static BigInteger end(@Nullable InputValue end, long open, RoundingMode inward) {
    return end == null
        ? BigInteger.valueOf(open)
        : digits(end, 0).setScale(0, inward).toBigInteger();
  }

  private static BigDecimal digits(InputValue value, int shift) {
    return Objects.requireNonNull(value.decimal()).movePointRight(shift);
  }

  /**
   * With no range, a share runs from 0 to 1 and a larger number to twice itself, in steps of a
   * power of ten.
   */
  private static Object ofShare(Input input, boolean percent) {
    int shift = percent ? 2 : 0;
    String unit = percent ? "%" : "";
    BigDecimal standard = digits(input.standard(), shift);
    BigDecimal one = BigDecimal.ONE.movePointRight(shift);
    BigDecimal reach =
        standard.abs().compareTo(one) <= 0 ? one : standard.abs().add(standard.abs());
    BigDecimal low =
        input.least() != null
            ? digits(input.least(), shift)
            : standard.signum() < 0 ? reach.negate() : BigDecimal.ZERO;
    BigDecimal high = input.most() != null ? digits(input.most(), shift) : reach;
    BigDecimal width = high.subtract(low).stripTrailingZeros();
    int places =
        (width.unscaledValue().equals(BigInteger.ONE) ? 3 : 2) - width.precision() + width.scale();
    BigDecimal step = BigDecimal.ONE.scaleByPowerOfTen(-places);
    String from = plain(low.setScale(places, RoundingMode.CEILING));
    String to = plain(high.setScale(places, RoundingMode.FLOOR));
    BigDecimal stride =
        width.compareTo(step.multiply(new BigDecimal(SWEEP_STEPS))) > 0
            ? step.multiply(BigDecimal.valueOf(5))
            : step;
    return JsonValues.object(
        "name",
        input.name(),
        "prompt",
        Objects.requireNonNullElse(input.prompt(), ""),
        "standard",
        input.standard().text(),
        "low",
        from,
        "high",
        to,
        "step",
        plain(step),
        "unit",
        unit,
        "sweep",
        from + unit + ".." + to + unit + ":" + plain(stride) + unit);
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
