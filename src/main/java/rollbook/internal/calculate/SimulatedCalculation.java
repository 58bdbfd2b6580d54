package rollbook.internal.calculate;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Formula;

/**
 * Works out a formula from simulated figures, with an interval that allows for their coming from
 * the same trials: Zou and Donner's method of variance estimates recovery (MOVER), at each
 * operator.
 */
final class SimulatedCalculation implements Formula.Visitor<Optional<SimulatedCalculation.Term>> {
  /**
   * A value with its interval.
   *
   * @param loadings how far it moves with one standard error of each question's figure
   */
  record Term(Quantity quantity, Map<Integer, Double> loadings) {}

  private final List<Answer> answers;
  private final Correlations correlations;

  SimulatedCalculation(List<Answer> answers, Correlations correlations) {
    this.answers = answers;
    this.correlations = correlations;
  }

  @Override
  public Optional<Term> visitKnown(Formula.Known known) {
    return Optional.of(new Term(Quantity.of(known.value()), Map.of()));
  }

  @Override
  public Optional<Term> visitAnswered(Formula.Answered answered) {
    if (!(answers.get(answered.question()) instanceof Answer.Figure figure)
        || figure.simulated() == null
        || !Double.isFinite(figure.simulated().value())) {
      return Optional.empty();
    }
    Estimate seen = figure.simulated();
    // However narrow its interval, a simulated figure is never known exactly.
    Quantity quantity =
        Quantity.spanning(seen.value(), Math.nextDown(seen.low()), Math.nextUp(seen.high()));
    return Optional.of(new Term(quantity, Map.of(answered.question(), seen.high() - seen.low())));
  }

  @Override
  public Optional<Term> visitApplied(Formula.Applied applied) {
    return applied
        .operand()
        .accept(this)
        .filter(term -> applied.function() != Formula.Function.SQRT || term.quantity().high() >= 0)
        .map(
            term -> {
              Quantity before = term.quantity();
              Quantity after = before.apply(applied.function(), applied.span());
              double sign =
                  applied.function() == Formula.Function.NEGATE
                          || (applied.function() == Formula.Function.ABS && before.value() < 0)
                      ? -1
                      : 1;
              Map<Integer, Double> loadings = new TreeMap<>();
              add(loadings, term, sign * (after.high() - after.low()));
              return new Term(after, loadings);
            });
  }

  @Override
  public Optional<Term> visitCombined(Formula.Combined combined) {
    return combined
        .left()
        .accept(this)
        .flatMap(left -> combined.right().accept(this).map(right -> combine(combined, left, right)))
        .filter(term -> Double.isFinite(term.quantity().value()));
  }

  private Term combine(Formula.Combined combined, Term left, Term right) {
    BinaryOp op = combined.op();
    Quantity one = left.quantity();
    Quantity other = right.quantity();
    Quantity box = one.apply(op, other, combined.span());
    double[] byLeft = {
      Quantity.roughly(op, one.low(), other.value()),
      Quantity.roughly(op, one.high(), other.value())
    };
    double[] byRight = {
      Quantity.roughly(op, one.value(), other.low()),
      Quantity.roughly(op, one.value(), other.high())
    };
    Map<Integer, Double> loadings = new TreeMap<>();
    add(loadings, left, byLeft[1] - byLeft[0]);
    add(loadings, right, byRight[1] - byRight[0]);
    boolean smooth =
        op == BinaryOp.ADD
            || op == BinaryOp.SUBTRACT
            || op == BinaryOp.MULTIPLY
            || op == BinaryOp.DIVIDE;
    double together =
        correlation(left, right)
            * Math.signum(byLeft[1] - byLeft[0])
            * Math.signum(byRight[1] - byRight[0]);
    if (!smooth || Double.isNaN(together) || !Double.isFinite(box.high() - box.low())) {
      return new Term(box, loadings);
    }
    double value = box.value();
    double drop =
        reach(
            value - Math.min(byLeft[0], byLeft[1]),
            value - Math.min(byRight[0], byRight[1]),
            together);
    double rise =
        reach(
            Math.max(byLeft[0], byLeft[1]) - value,
            Math.max(byRight[0], byRight[1]) - value,
            together);
    return new Term(Quantity.spanning(value, value - drop, value + rise), loadings);
  }

  private static double reach(double one, double other, double correlation) {
    return Math.sqrt(Math.max(0, one * one + other * other + 2 * correlation * one * other));
  }

  /**
   * Adds a term's loadings, scaled so that its whole interval moves the result by the given much.
   */
  private static void add(Map<Integer, Double> loadings, Term term, double movement) {
    double slope = movement / (term.quantity().high() - term.quantity().low());
    term.loadings()
        .forEach((question, loading) -> loadings.merge(question, slope * loading, Double::sum));
  }

  /** Not a number if it is not known, or one of them does not vary. */
  private double correlation(Term one, Term other) {
    return Math.max(
        -1,
        Math.min(
            1,
            covariance(one, other) / Math.sqrt(covariance(one, one) * covariance(other, other))));
  }

  private double covariance(Term one, Term other) {
    double sum = 0;
    for (Map.Entry<Integer, Double> first : one.loadings().entrySet()) {
      for (Map.Entry<Integer, Double> second : other.loadings().entrySet()) {
        sum +=
            first.getValue()
                * second.getValue()
                * correlations.between(first.getKey(), second.getKey());
      }
    }
    return sum;
  }

  @Override
  public Optional<Term> visitConditional(Formula.Conditional conditional) {
    return conditional
        .condition()
        .accept(this)
        .map(Term::quantity)
        .flatMap(
            test -> {
              Optional<Term> likely =
                  (test.value() != 0 ? conditional.then() : conditional.otherwise()).accept(this);
              return test.low() == test.high()
                  ? likely
                  : likely.flatMap(
                      one ->
                          (test.value() != 0 ? conditional.otherwise() : conditional.then())
                              .accept(this)
                              .map(
                                  other ->
                                      new Term(
                                          one.quantity().or(other.quantity()),
                                          Map.of(-1, Double.NaN))));
            });
  }
}
