package rollbook.internal.calculate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Formula;

/** Gives a calculation's figure from the answers to its questions. */
public final class Calculator {
  /** A larger error than this share of a figure can show in its printed digits. */
  private static final double ROUGH = 1e-6;

  private Calculator() {}

  /**
   * Has each side that all the answers have. The correlations are asked only for a simulated one.
   */
  public static Answer answer(
      Derivation.Calculation calculation, List<Answer> answers, Correlations correlations) {
    if (calculation.formula() instanceof Formula.Answered
        && answers.get(0) instanceof Answer.Figure alone) {
      return new Answer.Figure(
          alone.kind(), calculation.label(), alone.exact(), alone.simulated(), alone.caveat());
    }
    ExactCalculation exactly = new ExactCalculation(answers);
    Exact exact =
        calculation
            .formula()
            .accept(exactly)
            .filter(value -> Double.isFinite(value.high() - value.low()))
            .map(exactly::figure)
            .orElse(null);
    Estimate simulated = simulated(calculation.formula(), answers, correlations);
    Set<String> caveats = new LinkedHashSet<>();
    for (Answer answer : answers) {
      if (answer instanceof Answer.Unanswered unanswered && exact == null && simulated == null) {
        return new Answer.Unanswered("number", calculation.label(), unanswered.reason());
      } else if (answer instanceof Answer.Figure figure && figure.caveat() != null) {
        caveats.add("For " + figure.label() + ": " + figure.caveat());
      }
    }
    if (exact != null
        && exact.doubt(Answer.Kind.NUMBER) > ROUGH * Math.max(1, Math.abs(exact.value()))) {
      caveats.add(
          "It may be out by as much as "
              + (float) exact.doubt(Answer.Kind.NUMBER)
              + ", as it turns on the last digits of an approximate answer.");
    }
    if (simulated != null && !Double.isFinite(simulated.high() - simulated.low())) {
      caveats.add("The trials do not bound it, as what it divides by may be 0.");
    } else if (exact == null && simulated == null && caveats.isEmpty()) {
      caveats.add(
          "It has no figure, as what it divides by may be 0, or what it takes the root of may be"
              + " negative.");
    }
    return new Answer.Figure(
        Answer.Kind.NUMBER,
        calculation.label(),
        exact,
        simulated,
        caveats.isEmpty() ? null : String.join(" ", caveats));
  }

  private static @Nullable Estimate simulated(
      Formula formula, List<Answer> answers, Correlations correlations) {
    long trials =
        answers.stream()
            .mapToLong(
                answer ->
                    answer instanceof Answer.Figure figure && figure.simulated() != null
                        ? figure.simulated().trials()
                        : 0)
            .min()
            .orElse(0);
    return trials == 0
        ? null
        : formula
            .accept(new SimulatedCalculation(answers, correlations))
            .map(
                term ->
                    new Estimate(
                        term.quantity().value(),
                        term.quantity().low(),
                        term.quantity().high(),
                        0,
                        trials))
            .orElse(null);
  }
}
