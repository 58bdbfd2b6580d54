package rollbook.internal.exact;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;

/**
 * Outcomes with their chances, for {@link Enumeration}. An outcome that is a {@link Failure} passes
 * through every later step.
 */
final class Spread {
  private static final int MOST_OUTCOMES = 1500;

  /** A trial that failed, by the fault's code. */
  record Failure(String code) {}

  /** The enumeration would take too long. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** A chance, whose fraction is dropped once something endless has been cut off. */
  record Share(double value, @Nullable BigFraction fraction) {
    static final Share ONE = of(BigFraction.ONE);
    static final Share ZERO = of(BigFraction.ZERO);

    static Share of(BigFraction fraction) {
      return new Share(
          fraction.getNumerator().doubleValue() / fraction.getDenominator().doubleValue(),
          fraction);
    }

    Share plus(Share other) {
      boolean exact = fraction != null && other.fraction != null;
      return new Share(value + other.value, exact ? fraction.add(other.fraction) : null);
    }

    Share times(Share other) {
      if (this == ONE || other == ONE) {
        return this == ONE ? other : this;
      }
      boolean exact = fraction != null && other.fraction != null;
      return new Share(value * other.value, exact ? fraction.multiply(other.fraction) : null);
    }

    Share over(Share other) {
      boolean exact = fraction != null && other.fraction != null;
      return new Share(value / other.value, exact ? fraction.divide(other.fraction) : null);
    }
  }

  final Map<Object, Share> shares = new LinkedHashMap<>();

  static Spread of(Object outcome) {
    return new Spread().add(outcome, Share.ONE);
  }

  Spread add(Object outcome, Share share) {
    shares.merge(outcome, share, Share::plus);
    if (shares.size() > MOST_OUTCOMES) {
      throw new TooLarge();
    }
    return this;
  }

  Spread then(Function<Object, Spread> step) {
    Spread next = new Spread();
    shares.forEach(
        (outcome, share) ->
            after(outcome, step).shares.forEach((later, own) -> next.add(later, share.times(own))));
    return next;
  }

  private static Spread after(Object outcome, Function<Object, Spread> step) {
    try {
      return outcome instanceof Failure ? of(outcome) : step.apply(outcome);
    } catch (Fault fault) {
      return of(new Failure(fault.diagnostic().code()));
    }
  }

  Spread map(Function<Object, Object> step) {
    return then(outcome -> of(step.apply(outcome)));
  }

  /** Repeats a step on the outcomes that go on, until they have no chance worth following. */
  Spread repeat(Predicate<Object> goesOn, Function<Object, Spread> step) {
    Spread ended = new Spread();
    Spread running = this;
    for (int pass = 0; !running.shares.isEmpty(); pass++) {
      Spread going = new Spread();
      for (Map.Entry<Object, Share> each : running.shares.entrySet()) {
        Share share = pass < 6 ? each.getValue() : new Share(each.getValue().value, null);
        if (each.getKey() instanceof Failure || !goesOn.test(each.getKey())) {
          ended.add(each.getKey(), share);
        } else if (share.value > 1e-16) {
          going.add(each.getKey(), share);
        }
      }
      if (pass > 300) {
        throw new TooLarge();
      }
      running = going.then(step);
    }
    return ended;
  }
}
