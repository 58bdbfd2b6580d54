package rollbook.internal.simulate.interpret;

import rollbook.internal.simulate.value.Branchless;

/** An operator that takes no branch, and wraps round where it overflows. */
public enum Primitive {
  ADD,
  SUBTRACT,
  MULTIPLY,
  /** Toward zero, by a divisor that is not 0. */
  DIVIDE,
  REMAINDER,
  AND,
  OR,
  XOR,
  /** A right shift that keeps the sign. */
  SHIFT,
  /** 1 if the difference, which must fit, is negative; else 0. */
  NEAR_LESS,
  /** 1 or 0, for any two longs. */
  LESS,
  MORE,
  DIFFER;

  public long apply(long left, long right) {
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case REMAINDER -> left % right;
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHIFT -> left >> (int) right;
      case NEAR_LESS -> (left - right) >>> 63;
      case LESS -> Branchless.less(left, right);
      case MORE -> Branchless.more(left, right);
      case DIFFER -> Branchless.differ(left, right);
    };
  }

  void applyToEach(long[] left, long[] right, long[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = apply(left[i], right[i]);
    }
  }
}
