package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;

/**
 * Writes the code for the expressions of one method. It pushes a long for a whole number or a
 * packed pool, a {@link Ratio} for a fraction, and a {@link Pool} for a listed pool.
 */
final class ValueCode {
  final ProgramCompiler compiler;
  final Code code;
  final SlotCode slots;
  final OperatorCode operators;
  final PoolCode pools;

  /** The local that has the current row, in the method for trials. */
  final int row;

  private boolean oncePerRow;

  /** For the method of a routine, or with null that for trials. */
  ValueCode(ProgramCompiler compiler, Code code, @Nullable Routine owner) {
    this.compiler = compiler;
    this.code = code;
    this.row = code.newLocal();
    this.oncePerRow = owner == null;
    this.slots = new SlotCode(compiler, code, owner);
    this.operators = new OperatorCode(compiler.survey, code);
    this.pools = new PoolCode(this);
  }

  /** Whether the code that is being written runs at most once a trial, and is not in a branch. */
  boolean oncePerRow() {
    return oncePerRow;
  }

  /** Writes code that is in a branch or a loop. */
  void sometimes(Runnable writer) {
    boolean outer = oncePerRow;
    oncePerRow = false;
    writer.run();
    oncePerRow = outer;
  }

  void assign(int slot, Expr value) {
    slots.store(slot, () -> as(slots.held(slot) == Ratio.class, value));
  }

  private void as(boolean fraction, Expr expr) {
    if (fraction) {
      fraction(expr);
    } else {
      value(expr);
    }
  }

  void fraction(Expr expr) {
    value(expr);
    if (expr.type() == Type.WHOLE) {
      code.call(Ratio.class, "of", long.class);
    }
  }

  /** Pushes the value in the form of its own type. */
  void value(Expr expr) {
    if (expr instanceof Expr.Const constant) {
      code.number(constant.value());
    } else if (expr instanceof Expr.Load load) {
      slots.load(load.slot());
    } else if (expr instanceof Expr.Let let) {
      assign(let.slot(), let.value());
      value(let.body());
    } else if (expr instanceof Expr.Unary unary) {
      unary(unary);
    } else if (expr instanceof Expr.Binary binary) {
      binary(binary);
    } else if (expr instanceof Expr.Choose choose) {
      choose(choose);
    } else if (expr instanceof Expr.Call call) {
      call(call);
    } else if (expr instanceof Expr.Measure measure) {
      pools.measure(measure);
    } else {
      pools.make((Expr.Pool) expr);
    }
  }

  private static boolean onWholes(Expr.Binary binary) {
    return binary.type() == Type.WHOLE
        && binary.left().type() == Type.WHOLE
        && binary.right().type() == Type.WHOLE;
  }

  private void unary(Expr.Unary unary) {
    if (unary.type() == Type.WHOLE && unary.operand().type() == Type.WHOLE) {
      value(unary.operand());
      operators.apply(unary);
    } else {
      code.constant(unary.op());
      fraction(unary.operand());
      code.constant(unary.span()).call(UnaryOp.class, "apply", Ratio.class);
      narrow(unary);
    }
  }

  private void binary(Expr.Binary binary) {
    if (onWholes(binary)) {
      value(binary.left());
      value(binary.right());
      operators.apply(binary);
    } else {
      code.constant(binary.op());
      fraction(binary.left());
      fraction(binary.right());
      code.constant(binary.span()).call(BinaryOp.class, "apply", Ratio.class);
      narrow(binary);
    }
  }

  /** Gives the ratio on the stack the form of the expression's type. */
  private void narrow(Expr expr) {
    if (expr.type() == Type.WHOLE) {
      code.call(Ratio.class, "numerator");
    }
  }

  void jumpUnless(Expr condition, Label target) {
    if (condition instanceof Expr.Binary test && test.op().isComparison() && onWholes(test)) {
      value(test.left());
      value(test.right());
      code.compare(OperatorCode.jumpUnless(test.op()), target);
    } else {
      value(condition);
      code.number(0).compare(Opcodes.IFEQ, target);
    }
  }

  private void choose(Expr.Choose choose) {
    if (choose.type() != Type.FRACTION && compiler.speculation.suits(choose)) {
      value(choose.condition());
      if (choose.then().equals(new Expr.Const(1))
          && Bounds.TRUTH.covers(compiler.survey.of(choose))) {
        value(choose.otherwise());
        code.op(Opcodes.LOR);
      } else {
        value(choose.then());
        value(choose.otherwise());
        code.call(Arithmetic.class, "select");
      }
      return;
    }
    Label otherwise = new Label();
    Label end = new Label();
    jumpUnless(choose.condition(), otherwise);
    sometimes(
        () -> {
          as(choose.type() == Type.FRACTION, choose.then());
          code.jump(Opcodes.GOTO, end).place(otherwise);
          as(choose.type() == Type.FRACTION, choose.otherwise());
        });
    code.place(end);
  }

  private void call(Expr.Call call) {
    ProgramCompiler.Callee callee = compiler.callee(call);
    Routine routine = call.routine();
    int[] arguments = new int[call.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      Class<?> held = compiler.held(routine, i);
      as(held == Ratio.class, call.arguments().get(i));
      arguments[i] = code.newLocal();
      code.local(held == long.class ? Opcodes.LSTORE : Opcodes.ASTORE, arguments[i]);
    }
    code.pass(call.span(), code.passes().stored());
    Label end = new Label();
    long[] results = compiler.results(call);
    if (results.length > 0) {
      Label beyond = new Label();
      code.load(arguments[0]).number(0).compare(Opcodes.IFLT, beyond);
      code.load(arguments[0]).number(results.length).compare(Opcodes.IFGE, beyond);
      code.constant(results).load(arguments[0]).op(Opcodes.L2I).op(Opcodes.LALOAD);
      code.jump(Opcodes.GOTO, end).place(beyond);
    }
    // The routine's own pool is copied, since the next call overwrites it.
    boolean listed = compiler.held(routine, routine.resultSlot()) == Pool.class;
    if (listed) {
      pools.spare();
    }
    code.receiver();
    for (int i = 0; i < arguments.length; i++) {
      code.local(
          compiler.held(routine, i) == long.class ? Opcodes.LLOAD : Opcodes.ALOAD, arguments[i]);
    }
    code.callOwn(callee.name(), callee.descriptor());
    if (listed) {
      code.call(Pool.class, "copy");
    }
    code.place(end);
  }
}
