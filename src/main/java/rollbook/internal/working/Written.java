package rollbook.internal.working;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Fraction;

/** A fraction as a pupil writes it down: not yet in lowest terms. */
record Written(BigInteger top, BigInteger bottom) {
  static final Written ZERO = new Written(BigInteger.ZERO, BigInteger.ONE);
  static final Written ONE = new Written(BigInteger.ONE, BigInteger.ONE);

  static Written of(long whole) {
    return new Written(BigInteger.valueOf(whole), BigInteger.ONE);
  }

  static Written product(List<Written> factors) {
    return factors.stream().reduce(ONE, Written::times);
  }

  /** Over the least denominator that all of them divide. */
  static Written sum(List<Written> terms) {
    return terms.stream()
        .reduce(
            ZERO,
            (total, term) -> {
              Written left = total.beside(term);
              return new Written(left.top.add(term.beside(total).top), left.bottom);
            });
  }

  Written times(Written other) {
    return new Written(top.multiply(other.top), bottom.multiply(other.bottom));
  }

  /** The same value, over the least denominator that it can share with another. */
  Written beside(Written other) {
    BigInteger scale = other.bottom.divide(other.bottom.gcd(bottom));
    return new Written(top.multiply(scale), bottom.multiply(scale));
  }

  Written complement() {
    return new Written(bottom.subtract(top), bottom);
  }

  Fraction value() {
    return Fraction.of(top, bottom);
  }

  /**
   * Steps joined by equals signs, then this fraction and its lowest terms; no step is said twice.
   */
  String after(String... steps) {
    return Stream.concat(Stream.of(steps), Stream.of(toString(), value().toString()))
        .distinct()
        .collect(Collectors.joining(" = "));
  }

  @Override
  public String toString() {
    return bottom.equals(BigInteger.ONE) ? top.toString() : top + "/" + bottom;
  }
}
