package rollbook.internal.working;

import java.math.BigInteger;
import java.util.List;

/**
 * One throw of one die, or the draw of one card.
 *
 * @param name what is thrown or drawn from
 * @param options a deck's include those of which no copy is left
 */
record Stage(String name, List<Option> options) {
  /** A face, and its share of the stage's total weight. */
  record Option(String label, BigInteger weight) {}

  BigInteger total() {
    return options.stream().map(Option::weight).reduce(BigInteger.ZERO, BigInteger::add);
  }
}
