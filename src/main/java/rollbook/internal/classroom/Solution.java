package rollbook.internal.classroom;

import java.math.BigInteger;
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
record Solution(
    Query.Kind kind, Exact exact, double kept, @Nullable Population population, double share) {

  /** What a program should find, on average, in so many trials. */
  Exact expected(@Nullable Integer trials) {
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

  Scatter scatter(int trials) {
    double chance = Math.max(0, Math.min(1, exact.value()));
    if (kind == Query.Kind.TIMES) {
      return new Scatter.Count(trials, chance, 1);
    }
    IntFunction<Scatter> ofSize = size -> new Scatter.Count(size, chance, size);
    if (population != null) {
      Population all = population;
      if (kind == Query.Kind.MEAN) {
        ofSize = all::mean;
      } else if (kind == Query.Kind.VARIANCE || kind == Query.Kind.DEVIATION) {
        Population squares = all.squares();
        ofSize = size -> all.spread(size, squares, kind == Query.Kind.DEVIATION);
      } else {
        ofSize = size -> new Scatter.Quantile(size, all, share);
      }
    }
    return kept >= 1 ? ofSize.apply(trials) : new Scatter.Kept(trials, kept, ofSize);
  }

  /** As reports write it: a chance is a percentage. */
  String shown() {
    return kind == Query.Kind.CHANCE ? Figures.percent(exact) : Figures.number(exact);
  }

  boolean sameAs(Solution other) {
    Fraction mine = exact.fraction();
    Fraction theirs = other.exact.fraction();
    return (mine != null && theirs != null)
        ? mine.equals(theirs)
        : Math.abs(exact.value() - other.exact.value()) <= 1e-10 * Math.abs(exact.value());
  }
}
