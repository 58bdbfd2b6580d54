package rollbook.internal.engine;

import java.math.MathContext;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.check.Lowered;
import rollbook.internal.source.Diagnostic;

/** Holds an exact answer to what an {@code expect} line says of it. */
final class Expectations {

  private static final int SHOWN_DIGITS = 12;
  private static final int LONGEST_FRACTION = 100;

  private Expectations() {}

  /** Null if the line holds; one that cannot be decided does not. */
  static @Nullable Diagnostic failure(Lowered.Expectation expected, Answer answer) {
    if (answer instanceof Answer.Unanswered unanswered) {
      return undecided(expected, unanswered.reason(), "Try it on a smaller game.");
    }
    Answer.Figure figure = (Answer.Figure) answer;
    Exact exact = figure.exact();
    if (exact == null) {
      String why = Objects.requireNonNullElse(figure.caveat(), "It has no value.");
      return undecided(expected, why, "Expect a chance or a median instead.");
    }
    Fraction known = exact.fraction();
    BigFraction value =
        known == null
            ? BigFraction.from(exact.value())
            : BigFraction.of(known.numerator(), known.denominator());
    BigFraction doubt = BigFraction.from(exact.doubt(figure.kind()));
    BigFraction within = Objects.requireNonNullElse(expected.within(), BigFraction.ZERO);
    BigFraction gap = value.subtract(expected.value()).abs();
    if (gap.add(doubt).subtract(within).signum() <= 0) {
      return null;
    }
    String found = "The " + figure.label() + " is " + describe(exact, value);
    if (gap.subtract(doubt).subtract(within).signum() <= 0) {
      return undecided(
          expected,
          found + ", which is not known exactly.",
          (expected.within() == null ? "Say how close is enough" : "Allow more room")
              + ", as in `within 0.000001`.");
    }
    return Diagnostic.error(
        "expect",
        expected.span(),
        found
            + (expected.within() == null ? ", not " : ", too far from ")
            + text(expected.value())
            + ".",
        expected.within() == null && gap.doubleValue() < 0.005 * Math.abs(exact.value())
            ? "If your figure is rounded, say how close is enough with `within`."
            : "Either the rules or this line must be wrong.");
  }

  private static Diagnostic undecided(Lowered.Expectation expected, String why, String fix) {
    String reason = why.endsWith(".") ? why : why + ".";
    return Diagnostic.error(
        "undecided",
        expected.span(),
        "This cannot be decided: " + Character.toLowerCase(reason.charAt(0)) + reason.substring(1),
        fix);
  }

  private static String describe(Exact exact, BigFraction value) {
    return exact.fraction() == null ? "about " + decimal(value) : text(value);
  }

  private static String text(BigFraction value) {
    Fraction fraction = Fraction.of(value.getNumerator(), value.getDenominator());
    if (fraction.isWhole()) {
      return fraction.toString();
    }
    return fraction.toString().length() > LONGEST_FRACTION
        ? "about " + decimal(value)
        : fraction + " (" + decimal(value) + ")";
  }

  private static String decimal(BigFraction value) {
    return Fraction.of(value.getNumerator(), value.getDenominator())
        .toDecimal(new MathContext(SHOWN_DIGITS))
        .stripTrailingZeros()
        .toString()
        .toLowerCase(Locale.ROOT);
  }
}
