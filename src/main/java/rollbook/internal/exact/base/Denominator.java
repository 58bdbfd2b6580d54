package rollbook.internal.exact.base;

import java.math.BigInteger;
import java.util.IdentityHashMap;

/**
 * A denominator that many weights share. There is one for each value, and it remembers its products
 * and common multiples, so most sums and products of weights touch only their numerators.
 */
public final class Denominator {
  private static final int ENTRY_BYTES = 96;

  final BigInteger value;
  final Arithmetic arithmetic;
  private final IdentityHashMap<Denominator, Denominator> products = new IdentityHashMap<>(2);
  private final IdentityHashMap<Denominator, Common> commons = new IdentityHashMap<>(2);

  /** A least common multiple, and what each of the two denominators lacks of it. */
  record Common(Denominator multiple, BigInteger mine, BigInteger theirs) {}

  Denominator(BigInteger value, Arithmetic arithmetic) {
    this.value = value;
    this.arithmetic = arithmetic;
  }

  Denominator times(Denominator other) {
    Denominator product = products.get(other);
    if (product == null) {
      arithmetic.budget().hold(ENTRY_BYTES);
      product = arithmetic.denominator(arithmetic.budget().multiply(value, other.value));
      products.put(other, product);
    }
    return product;
  }

  Common commonWith(Denominator other) {
    Common common = commons.get(other);
    if (common == null) {
      Budget budget = arithmetic.budget();
      BigInteger shared = budget.gcd(value, other.value);
      BigInteger mine = budget.divide(other.value, shared)[0];
      BigInteger theirs = budget.divide(value, shared)[0];
      budget.hold(2 * ENTRY_BYTES + 8 * (Budget.words(mine) + Budget.words(theirs)));
      common = new Common(arithmetic.denominator(budget.multiply(value, mine)), mine, theirs);
      commons.put(other, common);
    }
    return common;
  }
}
