package rollbook.internal.calculate;

import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.Formula;

/** Works out a formula from exact answers. It gives null where one that it needs has no figure. */
final class ExactCalculation implements Formula.Visitor<Optional<Quantity>> {
  private final List<Answer> answers;
  private boolean approximate;

  ExactCalculation(List<Answer> answers) {
    this.answers = answers;
  }

  /** A value that this calculation gave, as a figure. */
  Exact figure(Quantity value) {
    BigFraction fraction = value.fraction();
    double error = Math.max(value.high() - value.value(), value.value() - value.low());
    if (fraction != null) {
      return Exact.of(Fraction.of(fraction.getNumerator(), fraction.getDenominator()));
    }
    return approximate || error > 1e-12 * Math.abs(value.value())
        ? Exact.within(value.value(), error)
        : Exact.irrational(value.value());
  }

  @Override
  public Optional<Quantity> visitKnown(Formula.Known known) {
    return Optional.of(Quantity.of(known.value()));
  }

  @Override
  public Optional<Quantity> visitAnswered(Formula.Answered answered) {
    if (!(answers.get(answered.question()) instanceof Answer.Figure figure)
        || figure.exact() == null) {
      return Optional.empty();
    }
    Exact exact = figure.exact();
    Fraction fraction = exact.fraction();
    double doubt = exact.doubt(figure.kind());
    approximate |= exact.approximate();
    return Optional.of(
        fraction != null
            ? Quantity.of(BigFraction.of(fraction.numerator(), fraction.denominator()))
            : Quantity.spanning(exact.value(), exact.value() - doubt, exact.value() + doubt));
  }

  @Override
  public Optional<Quantity> visitApplied(Formula.Applied applied) {
    return applied
        .operand()
        .accept(this)
        .map(value -> value.apply(applied.function(), applied.span()));
  }

  @Override
  public Optional<Quantity> visitCombined(Formula.Combined combined) {
    return combined
        .left()
        .accept(this)
        .flatMap(
            left ->
                combined
                    .right()
                    .accept(this)
                    .map(right -> left.apply(combined.op(), right, combined.span())));
  }

  @Override
  public Optional<Quantity> visitConditional(Formula.Conditional conditional) {
    return conditional
        .condition()
        .accept(this)
        .flatMap(
            test -> {
              Optional<Quantity> likely =
                  (test.value() != 0 ? conditional.then() : conditional.otherwise()).accept(this);
              return test.low() == test.high()
                  ? likely
                  : likely.flatMap(
                      one ->
                          (test.value() != 0 ? conditional.otherwise() : conditional.then())
                              .accept(this)
                              .map(one::or));
            });
  }
}
