package rollbook.internal.exact;

import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A piece of rule text with what the manual says that it means. The meaning is built beside the
 * text, and owes nothing to the parser, the checker or the core.
 */
record Written<T>(String text, Function<Position, Chances<T>> meaning) {
  static <T> Written<T> fixed(String text, Function<Position, T> value) {
    return new Written<>(text, at -> Chances.of(value.apply(at)));
  }

  static <T> Written<T> rolled(String text, Supplier<Chances<T>> chances) {
    Map<Boolean, Chances<T>> known = new HashMap<>();
    return new Written<>(text, at -> known.computeIfAbsent(true, any -> chances.get()));
  }

  static Written<BigFraction> number(long value) {
    return fixed(Long.toString(value), at -> BigFraction.of(value));
  }

  static Written<BigFraction> name(String name) {
    return fixed(name, at -> at.number(name));
  }

  static Written<Fallen> pool(String name) {
    return fixed(name, at -> at.pool(name));
  }

  static Written<Fallen> dice(long count, long sides) {
    return rolled(
        (count == 1 ? "" : count) + "d" + sides, () -> Fallen.roll(count, Fallen.d(sides)));
  }

  static Written<BigFraction> d(long sides) {
    return dice(1, sides).read("%s", Fallen::sum);
  }

  static long floor(BigFraction number) {
    return number.bigDecimalValue(0, RoundingMode.FLOOR).longValueExact();
  }

  /** The sign of the difference; the library's own comparison is wrong for two negatives. */
  static int order(BigFraction left, BigFraction right) {
    return left.subtract(right).signum();
  }

  static Written<Boolean> compare(
      Written<BigFraction> left, String op, Written<BigFraction> right) {
    return left.and(
        "(%s " + op + " %s)",
        right,
        (a, b) ->
            op.equals("!=")
                ? order(a, b) != 0
                : op.contains(List.of("<", "=", ">").get(order(a, b) + 1)));
  }

  Chances<T> at(Position position) {
    return meaning.apply(position);
  }

  <U> Written<U> map(String form, Function<T, U> step) {
    return new Written<>(form.formatted(text), at -> at(at).map(step));
  }

  Written<BigFraction> read(String form, ToLongFunction<T> reading) {
    return map(form, value -> BigFraction.of(reading.applyAsLong(value)));
  }

  <U, V> Written<V> and(String form, Written<U> other, BiFunction<T, U, V> both) {
    return new Written<>(
        form.formatted(text, other.text),
        at -> at(at).then(first -> other.at(at).map(second -> both.apply(first, second))));
  }

  /** A statement that does something with this value. */
  Written<Position> step(String form, BiFunction<Position, T, Position> change) {
    return new Written<>(form.formatted(text), at -> at(at).map(value -> change.apply(at, value)));
  }

  static <T> Written<T> choose(
      String form, Written<Boolean> test, Written<T> then, Written<T> otherwise) {
    return new Written<>(
        form.formatted(test.text, then.text, otherwise.text),
        at -> test.at(at).then(holds -> (holds ? then : otherwise).at(at)));
  }
}
