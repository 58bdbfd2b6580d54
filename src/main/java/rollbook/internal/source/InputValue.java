package rollbook.internal.source;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What an input is set to: a number, or dice. Two numbers are equal if their values are.
 *
 * @param text as it is shown, and as the command line takes it: 8, 0.25, 1/3, 10%, 2d6
 * @param number null for dice
 */
public record InputValue(String text, @Nullable BigFraction number)
    implements Comparable<InputValue> {
  private static final Pattern NUMBER =
      Pattern.compile("([-+]?(?:\\d+\\.?\\d*|\\.\\d+))\\s*(?:(%)|/\\s*(0*[1-9]\\d*))?");

  /** How a value is written. That of an input's standard value says what else it takes. */
  public enum Kind {
    WHOLE,
    DECIMAL,
    PERCENTAGE,
    DICE
  }

  public static InputValue of(long whole) {
    return new InputValue(Long.toString(whole), BigFraction.of(whole));
  }

  /** The value that some text stands for; what is no number is taken as dice, unchecked. */
  public static InputValue of(String text) {
    Matcher parts = NUMBER.matcher(text.strip());
    if (!parts.matches()) {
      return new InputValue(text.strip(), null);
    }
    BigDecimal digits = new BigDecimal(parts.group(1));
    BigFraction number = BigFraction.of(digits.unscaledValue(), BigInteger.TEN.pow(digits.scale()));
    if (parts.group(2) != null) {
      return new InputValue(digits.stripTrailingZeros().toPlainString() + "%", number.divide(100));
    } else if (parts.group(3) != null) {
      return new InputValue(
          digits.toPlainString() + "/" + parts.group(3),
          number.divide(new BigInteger(parts.group(3))));
    }
    return new InputValue(digits.toPlainString(), number);
  }

  /** Values that are each one of these or a whole number. */
  public static Map<String, InputValue> all(Map<String, ?> values) {
    Map<String, InputValue> all = new LinkedHashMap<>();
    values.forEach(
        (name, value) ->
            all.put(name, value instanceof InputValue own ? own : of(value.toString())));
    return all;
  }

  public Kind kind() {
    return number == null
        ? Kind.DICE
        : text.endsWith("%")
            ? Kind.PERCENTAGE
            : text.contains(".") || text.contains("/") ? Kind.DECIMAL : Kind.WHOLE;
  }

  public boolean isWhole() {
    return number != null && number.getDenominator().equals(BigInteger.ONE);
  }

  /** Whether each part of the number fits what a trial can hold. */
  public boolean fits() {
    return number == null
        || Math.max(number.getNumerator().bitLength(), number.getDenominator().bitLength())
            < Long.SIZE;
  }

  /** The value of a whole number. */
  public long whole() {
    if (number == null || !isWhole()) {
      throw new IllegalStateException(text + " is not whole");
    }
    return number.getNumerator().longValueExact();
  }

  /** A number in plain digits, to 18 of them; null for dice. */
  public @Nullable BigDecimal decimal() {
    if (number == null) {
      return null;
    }
    BigDecimal top = new BigDecimal(number.getNumerator());
    return isWhole()
        ? top
        : top.divide(new BigDecimal(number.getDenominator()), new MathContext(18));
  }

  /** Whether it lies from one end to the other; without a range, anything does. */
  public boolean isWithin(@Nullable InputValue least, @Nullable InputValue most) {
    return least == null || most == null || (compareTo(least) >= 0 && compareTo(most) <= 0);
  }

  /** Numbers rise, and dice follow them. */
  @Override
  public int compareTo(InputValue other) {
    if (number != null && other.number != null) {
      return number.subtract(other.number).signum();
    }
    return number != null ? -1 : other.number != null ? 1 : text.compareTo(other.text);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InputValue that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return number == null ? text.hashCode() : number.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
