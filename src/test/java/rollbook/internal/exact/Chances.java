package rollbook.internal.exact;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Outcomes with their chances, and the faults met on the way, found by plain enumeration. */
final class Chances<T> {
  private static final int MOST_OUTCOMES = 600;
  private static final int MOST_STEPS = 40_000;
  private static final ThreadLocal<int[]> STEPS = ThreadLocal.withInitial(() -> new int[1]);

  /** A trial that fails; the message is the code of the error that it must give. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Failure(String code) {
      super(code, null, false, false);
    }
  }

  /** The enumeration would take too long, so the generator must write something else. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** A chance, whose fraction is dropped once something endless has been cut off. */
  record Share(double value, @Nullable BigFraction fraction) {
    static final Share ONE = of(BigFraction.ONE);
    static final Share ZERO = of(BigFraction.ZERO);

    static Share of(BigFraction fraction) {
      return new Share(fraction.doubleValue(), fraction);
    }

    private Share with(Share other, double result, BinaryOperator<BigFraction> operator) {
      boolean exact = fraction != null && other.fraction != null;
      return new Share(result, exact ? operator.apply(fraction, other.fraction) : null);
    }

    Share plus(Share other) {
      return with(other, value + other.value, BigFraction::add);
    }

    Share times(Share other) {
      if (this == ONE || other == ONE) {
        return this == ONE ? other : this;
      }
      return with(other, value * other.value, BigFraction::multiply);
    }

    Share over(Share other) {
      return with(other, value / other.value, BigFraction::divide);
    }
  }

  final Map<T, Share> shares = new LinkedHashMap<>();
  final Set<String> faults = new HashSet<>();

  /** Allows a new round of work. */
  static void allowMore() {
    STEPS.get()[0] = 0;
  }

  static <T> Chances<T> of(T outcome) {
    return new Chances<T>().add(outcome, Share.ONE);
  }

  /** Each entry of the list is equally likely. */
  static <T> Chances<T> oneOf(List<T> outcomes) {
    Chances<T> chances = new Chances<>();
    Share each = Share.of(BigFraction.of(1, outcomes.size()));
    outcomes.forEach(outcome -> chances.add(outcome, each));
    return chances;
  }

  private Chances<T> add(T outcome, Share share) {
    shares.merge(outcome, share, Share::plus);
    if (shares.size() > MOST_OUTCOMES || ++STEPS.get()[0] > MOST_STEPS) {
      throw new TooLarge();
    }
    return this;
  }

  <U> Chances<U> then(Function<T, Chances<U>> step) {
    Chances<U> next = new Chances<>();
    next.faults.addAll(faults);
    shares.forEach(
        (outcome, share) -> {
          try {
            Chances<U> after = step.apply(outcome);
            next.faults.addAll(after.faults);
            after.shares.forEach((later, own) -> next.add(later, share.times(own)));
          } catch (Failure failure) {
            next.faults.add(failure.getMessage());
          }
        });
    return next;
  }

  <U> Chances<U> map(Function<T, U> step) {
    return then(outcome -> of(step.apply(outcome)));
  }

  /** Only the outcomes that pass, with shares that no longer make 1. */
  Chances<T> where(Predicate<T> test) {
    return then(outcome -> test.test(outcome) ? of(outcome) : new Chances<>());
  }

  Share total() {
    return shares.values().stream().reduce(Share.ZERO, Share::plus);
  }

  Chances<T> times(long count, Function<T, Chances<T>> step) {
    return count <= 0 ? this : then(step).times(count - 1, step);
  }

  /** Repeats a step on the outcomes that go on, until they have no chance worth following. */
  Chances<T> repeat(Predicate<T> goesOn, Function<T, Chances<T>> step) {
    Chances<T> ended = new Chances<>();
    Chances<T> running = this;
    for (int pass = 0; !running.shares.isEmpty(); pass++) {
      Chances<T> going = new Chances<>();
      going.faults.addAll(running.faults);
      for (Map.Entry<T, Share> each : running.shares.entrySet()) {
        Share share = pass < 6 ? each.getValue() : new Share(each.getValue().value, null);
        if (!goesOn.test(each.getKey())) {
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
    ended.faults.addAll(running.faults);
    return ended;
  }
}
