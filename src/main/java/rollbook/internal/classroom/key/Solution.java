package rollbook.internal.classroom.key;

import java.math.BigInteger;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.syntax.Query;

/**
 * The exact answer to a question, with what is needed to tell how simulations of it scatter.
 *
 * @param exact for {@code times}, the chance that one trial counts
 * @param kept the chance that a trial meets the question's condition
 * @param population null for a chance or a count, and when nobody simulates
 * @param share of a percentile
 */
public record Solution(
    Query.Kind kind, Exact exact, double kept, @Nullable Population population, double share) {

  /** What a program should find, on average, in so many trials. */
  public Exact expected(@Nullable Integer trials) {
    if (kind != Query.Kind.TIMES || trials == null) {
      return exact;
    }
    Fraction chance = exact.fraction();
    return chance == null
        ? Exact.approximately(exact.value() * trials, exact.unresolved())
        : Exact.of(
            Fraction.of(
                chance.numerator().multiply(BigInteger.valueOf(trials)), chance.denominator()));
  }

  public SamplingDistribution scatter(int trials) {
    double chance = Math.max(0, Math.min(1, exact.value()));
    if (kind == Query.Kind.TIMES) {
      return new SamplingDistribution.Count(trials, chance, 1);
    }
    IntFunction<SamplingDistribution> ofSize =
        switch (kind) {
          case CHANCE, TIMES -> size -> new SamplingDistribution.Count(size, chance, size);
          case MEAN -> values()::mean;
          case VARIANCE, DEVIATION -> {
            Population squares = values().squares();
            yield size -> values().spread(size, squares, kind == Query.Kind.DEVIATION);
          }
          case MEDIAN, PERCENTILE ->
              size -> new SamplingDistribution.Quantile(size, values(), share);
          case MODE, DISTRIBUTION, FIRST, WAYS, NUMBER, LEAST, GREATEST, HIGHEST, LOWEST ->
              throw new IllegalStateException("nobody is asked to simulate " + kind);
        };
    return kept >= 1 ? ofSize.apply(trials) : new SamplingDistribution.Kept(trials, kept, ofSize);
  }

  private Population values() {
    return Objects.requireNonNull(population);
  }

  /** As reports write it: a chance is a percentage. */
  public String shown() {
    return kind == Query.Kind.CHANCE ? Figures.percent(exact) : Figures.number(exact);
  }

  public boolean sameAs(Solution other) {
    Fraction mine = exact.fraction();
    Fraction theirs = other.exact.fraction();
    return (mine != null && theirs != null)
        ? mine.equals(theirs)
        : Math.abs(exact.value() - other.exact.value()) <= 1e-10 * Math.abs(exact.value());
  }
}
