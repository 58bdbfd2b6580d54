package rollbook.internal.core;

import rollbook.internal.source.Span;

/** What each operator on one number means. All but the first two give a whole number. */
public enum UnaryOp {
  NEGATE,
  ABS,
  FLOOR,
  CEIL,
  /** A fraction that must be whole, as a face or a count must; a fault if it is not. */
  WHOLE,
  /** Always a fault: a table has no row for the operand. */
  NO_ROW;

  public long apply(long operand, Span span) {
    if (this == NO_ROW) {
      throw Fault.noRow(span, Words.isWord(operand) ? "this word" : Long.toString(operand));
    }
    if (this == NEGATE || (this == ABS && operand < 0)) {
      if (operand == Long.MIN_VALUE) {
        throw Fault.overflow(span);
      }
      return -operand;
    }
    return operand;
  }

  public Ratio apply(Ratio operand, Span span) {
    if (this == WHOLE && !operand.isWhole()) {
      throw Fault.notWhole(span, operand);
    }
    return switch (this) {
      case NEGATE, ABS -> new Ratio(apply(operand.numerator(), span), operand.denominator());
      case FLOOR, WHOLE -> Ratio.of(operand.floor());
      case NO_ROW -> throw Fault.noRow(span, operand.toString());
      case CEIL -> Ratio.of(operand.floor() + (operand.isWhole() ? 0 : 1));
    };
  }
}
