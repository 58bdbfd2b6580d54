package rollbook;

import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;

/** One number, computed or simulated. */
public final class Figure {
  private final double value;
  private final double low;
  private final double high;
  private final @Nullable Fraction fraction;
  private final boolean exact;
  private final @Nullable String caveat;

  private Figure(
      double value, double low, double high, @Nullable Exact computed, @Nullable String caveat) {
    this.value = value;
    this.low = low;
    this.high = high;
    this.fraction = computed == null ? null : computed.fraction();
    this.exact = computed != null && !computed.approximate();
    this.caveat = caveat;
  }

  static Figure of(
      @Nullable Exact computed, @Nullable Estimate simulated, @Nullable String caveat) {
    if (computed != null) {
      return new Figure(computed.value(), computed.value(), computed.value(), computed, caveat);
    } else if (simulated == null) {
      throw new NoSuchElementException(caveat);
    }
    return new Figure(simulated.value(), simulated.low(), simulated.high(), null, caveat);
  }

  /** The nearest double; a chance is from 0 to 1. */
  public double value() {
    return value;
  }

  /** In lowest terms, as "11021/23328" or "6"; empty if simulated, approximate or irrational. */
  public Optional<String> fraction() {
    return Optional.ofNullable(fraction).map(Fraction::toString);
  }

  /** False if it was simulated, or computed with floating point or a cut-off. */
  public boolean isExact() {
    return exact;
  }

  /** The lower end of a simulated figure's confidence interval; a computed figure's value. */
  public double low() {
    return low;
  }

  /** The upper end of a simulated figure's confidence interval; a computed figure's value. */
  public double high() {
    return high;
  }

  /** A reason to doubt the figure, such as that a few trials dominate a mean. */
  public Optional<String> caveat() {
    return Optional.ofNullable(caveat);
  }

  @Override
  public String toString() {
    return fraction().orElse(Double.toString(value));
  }
}
