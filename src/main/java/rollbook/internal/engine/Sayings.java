package rollbook.internal.engine;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Run;
import rollbook.internal.check.Lowered;

/** Fills in a file's {@code say} lines: from the simulation, or from exact figures without one. */
final class Sayings {
  private static final MathContext FRACTION_DIGITS = new MathContext(400, RoundingMode.DOWN);
  private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_UP);

  private Sayings() {}

  /**
   * The lines that can be said.
   *
   * @param notes takes a note for a line that is left out because one of its figures does not exist
   */
  static List<String> say(
      List<Lowered.Saying> sayings,
      List<Answer> answers,
      Run.@Nullable Sampling sampling,
      List<String> notes) {
    List<String> said = new ArrayList<>();
    for (Lowered.Saying saying : sayings) {
      StringBuilder line = new StringBuilder();
      boolean whole = true;
      for (Lowered.Part part : saying.parts()) {
        String text = text(part, answers, sampling, notes);
        whole &= text != null;
        line.append(text);
      }
      if (whole) {
        said.add(line.toString());
      }
    }
    return said;
  }

  private static @Nullable String text(
      Lowered.Part part,
      List<Answer> answers,
      Run.@Nullable Sampling sampling,
      List<String> notes) {
    if (part instanceof Lowered.Text text) {
      return text.text();
    }
    if (part instanceof Lowered.Given given) {
      BigFraction number = given.value().number();
      return number == null
          ? given.value().text()
          : written(
              Exact.of(Fraction.of(number.getNumerator(), number.getDenominator())),
              given.pattern(),
              given.value().text());
    }
    if (part instanceof Lowered.Trials trials) {
      return sampling == null ? null : whole(sampling.trials(), trials.pattern());
    }
    Lowered.Asked asked = (Lowered.Asked) part;
    if (!(answers.get(asked.question()) instanceof Answer.Figure figure)) {
      return null;
    }
    Estimate estimate = figure.simulated();
    if (estimate != null && Double.isFinite(estimate.value())) {
      return figure.kind() == Answer.Kind.TIMES
          ? whole(estimate.count(), asked.pattern())
          : written(
              seen(figure.kind(), estimate),
              asked.pattern(),
              Figures.simulated(figure.kind(), estimate));
    }
    Exact exact = figure.exact();
    if (sampling == null && exact != null && Double.isFinite(exact.value())) {
      return written(exact, asked.pattern(), Figures.exact(figure.kind(), exact));
    }
    String why = figure.caveat() == null ? "" : " " + figure.caveat();
    notes.add("A `say` line is left out, as it has no figure for " + figure.label() + "." + why);
    return null;
  }

  /** What the trials gave, as a fraction if it is a whole total over their number. */
  private static Exact seen(Answer.Kind kind, Estimate estimate) {
    if (kind == Answer.Kind.CHANCE) {
      return Exact.of(Fraction.of(estimate.count(), estimate.trials()));
    }
    long parts = kind == Answer.Kind.MEAN ? estimate.trials() : 1;
    long total = Math.round(estimate.value() * parts);
    return Math.abs(estimate.value() * parts) < 1e12 && (double) total / parts == estimate.value()
        ? Exact.of(Fraction.of(total, parts))
        : Exact.irrational(estimate.value());
  }

  private static String whole(long value, @Nullable String pattern) {
    return written(Exact.of(Fraction.of(value, 1)), pattern, Long.toString(value));
  }

  private static String written(Exact value, @Nullable String pattern, String plain) {
    Fraction fraction = value.fraction();
    if (pattern == null) {
      return plain;
    }
    if (pattern.equals(Lowered.Part.FRACTION)) {
      return fraction == null ? plain : fraction.toString();
    }
    DecimalFormat format =
        new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setRoundingMode(RoundingMode.HALF_UP);
    return format.format(
        fraction == null
            ? new BigDecimal(value.value()).round(DOUBLE_DIGITS)
            : fraction.toDecimal(FRACTION_DIGITS));
  }
}
