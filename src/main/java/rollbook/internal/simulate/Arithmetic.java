package rollbook.internal.simulate;

import rollbook.internal.core.Fault;
import rollbook.internal.source.Span;

/**
 * The commonest operators of {@link BinaryOp} on whole numbers, as methods that are small enough to
 * be inlined. A comparison has no branch, since dice make branches unpredictable.
 */
final class Arithmetic {
  private Arithmetic() {}

  static long add(long left, long right, Span span) {
    try {
      return Math.addExact(left, right);
    } catch (ArithmeticException e) {
      throw Fault.overflow(span);
    }
  }

  static long subtract(long left, long right, Span span) {
    try {
      return Math.subtractExact(left, right);
    } catch (ArithmeticException e) {
      throw Fault.overflow(span);
    }
  }

  static long multiply(long left, long right, Span span) {
    try {
      return Math.multiplyExact(left, right);
    } catch (ArithmeticException e) {
      throw Fault.overflow(span);
    }
  }

  static long less(long left, long right) {
    long difference = left - right;
    return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
  }

  static long more(long one, long other) {
    return less(other, one);
  }

  static long differ(long left, long right) {
    long bits = left ^ right;
    return (bits | -bits) >>> 63;
  }

  static long min(long left, long right) {
    return select(less(left, right), left, right);
  }

  static long max(long left, long right) {
    return select(less(left, right), right, left);
  }

  /** The condition is 0 or 1. */
  static long select(long condition, long then, long otherwise) {
    return otherwise ^ ((then ^ otherwise) & -condition);
  }
}
