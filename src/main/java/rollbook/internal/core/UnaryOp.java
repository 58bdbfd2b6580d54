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
  NO_ROW,
  /** Always a fault: a trial wins one prize on top of another. */
  SECOND_PRIZE;

  public long apply(long operand, Span span) {
    return switch (this) {
      case NEGATE -> BinaryOp.SUBTRACT.apply(0, operand, span);
      case ABS -> operand < 0 ? NEGATE.apply(operand, span) : operand;
      case FLOOR, CEIL, WHOLE -> operand;
      case SECOND_PRIZE -> throw Fault.secondPrize(span);
      case NO_ROW ->
          throw Fault.noRow(span, Words.isWord(operand) ? "this word" : Long.toString(operand));
    };
  }

  public Ratio apply(Ratio operand, Span span) {
    if (this == WHOLE && !operand.isWhole()) {
      throw Fault.notWhole(span, operand);
    }
    return switch (this) {
      case NEGATE -> BinaryOp.SUBTRACT.apply(Ratio.ZERO, operand, span);
      case ABS -> operand.signum() < 0 ? NEGATE.apply(operand, span) : operand;
      case FLOOR, WHOLE -> Ratio.of(operand.floor());
      case NO_ROW -> throw Fault.noRow(span, operand.toString());
      case SECOND_PRIZE -> throw Fault.secondPrize(span);
      case CEIL -> Ratio.of(operand.floor() + (operand.isWhole() ? 0 : 1));
    };
  }
}
