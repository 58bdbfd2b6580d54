package rollbook.internal.simulate;

import org.objectweb.asm.Opcodes;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.UnaryOp;

/** Writes an operator on the longs on the stack, without the checks that bounds make needless. */
final class OperatorCode {
  private static final int SIGN = Long.SIZE - 1;

  private final Survey survey;
  private final Code code;

  OperatorCode(Survey survey, Code code) {
    this.survey = survey;
    this.code = code;
  }

  /** The jump that is taken, after two longs are compared, when the comparison does not hold. */
  static int jumpUnless(BinaryOp comparison) {
    return switch (comparison) {
      case EQUAL -> Opcodes.IFNE;
      case NOT_EQUAL -> Opcodes.IFEQ;
      case LESS -> Opcodes.IFGE;
      case AT_MOST -> Opcodes.IFGT;
      case MORE -> Opcodes.IFLE;
      case AT_LEAST -> Opcodes.IFLT;
      default -> throw new IllegalStateException(comparison + " is no comparison");
    };
  }

  void apply(Expr.Unary unary) {
    if (unary.op() != UnaryOp.NEGATE && unary.op() != UnaryOp.ABS) {
      return;
    }
    if (!survey.of(unary).fits()) {
      int operand = code.stored();
      code.constant(unary.op()).load(operand).constant(unary.span());
      code.call(UnaryOp.class, "apply", long.class);
    } else if (unary.op() == UnaryOp.NEGATE) {
      code.op(Opcodes.LNEG);
    } else {
      code.call(Math.class, "abs", long.class);
    }
  }

  void apply(Expr.Binary binary) {
    switch (binary.op()) {
      case ADD -> checked(binary, Opcodes.LADD, "add");
      case SUBTRACT -> checked(binary, Opcodes.LSUB, "subtract");
      case MULTIPLY -> checked(binary, Opcodes.LMUL, "multiply");
      case FLOOR_DIVIDE, MOD -> divide(binary);
      case MIN -> code.call(Arithmetic.class, "min");
      case MAX -> code.call(Arithmetic.class, "max");
      case DIVIDE, POWER -> general(binary);
      default -> compare(binary);
    }
  }

  private void checked(Expr.Binary binary, int opcode, String method) {
    if (survey.of(binary).fits()) {
      code.op(opcode);
    } else {
      code.constant(binary.span()).call(Arithmetic.class, method);
    }
  }

  private void divide(Expr.Binary binary) {
    boolean quotient = binary.op() == BinaryOp.FLOOR_DIVIDE;
    if (survey.of(binary.right()).low() <= 0) {
      general(binary);
    } else if (binary.right() instanceof Expr.Const divisor) {
      code.op(Opcodes.POP2);
      divide(divisor.value(), quotient, survey.of(binary.left()).low() >= 0);
    } else {
      code.call(Math.class, quotient ? "floorDiv" : "floorMod", long.class, long.class);
    }
  }

  /** Takes the quotient or the remainder of the long on the stack and a positive divisor. */
  void divide(long divisor, boolean quotient, boolean natural) {
    if (Long.bitCount(divisor) == 1 && quotient) {
      code.integer(Long.numberOfTrailingZeros(divisor)).op(Opcodes.LSHR);
    } else if (Long.bitCount(divisor) == 1) {
      code.number(divisor - 1).op(Opcodes.LAND);
    } else if (natural) {
      code.number(divisor).op(quotient ? Opcodes.LDIV : Opcodes.LREM);
    } else {
      code.number(divisor)
          .call(Math.class, quotient ? "floorDiv" : "floorMod", long.class, long.class);
    }
  }

  private void general(Expr.Binary binary) {
    int right = code.stored();
    int left = code.stored();
    code.constant(binary.op()).load(left).load(right).constant(binary.span());
    code.call(BinaryOp.class, "apply", long.class);
  }

  private void compare(Expr.Binary binary) {
    BinaryOp op = binary.op();
    boolean less = op == BinaryOp.LESS || op == BinaryOp.AT_LEAST;
    if (op == BinaryOp.EQUAL || op == BinaryOp.NOT_EQUAL) {
      code.call(Arithmetic.class, "differ");
    } else if (survey
        .of(binary.left())
        .apply(BinaryOp.SUBTRACT, survey.of(binary.right()))
        .fits()) {
      code.op(Opcodes.LSUB);
      if (!less) {
        code.op(Opcodes.LNEG);
      }
      code.integer(SIGN).op(Opcodes.LUSHR);
    } else {
      code.call(Arithmetic.class, less ? "less" : "more");
    }
    if (op.holds(0)) {
      code.number(1).op(Opcodes.LXOR);
    }
  }
}
