package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Writes the code that gathers a new pool, packed or listed, from faces and other pools. */
final class Sink {
  private final Code code;
  private final @Nullable Packing packing;
  private final int local;

  /** Writes the start of an empty pool. */
  Sink(ValueCode values, @Nullable Packing packing) {
    this.code = values.code;
    this.packing = packing;
    this.local = code.newLocal();
    if (packing == null) {
      values.pools.spare().call(Pool.class, "clear").local(Opcodes.ASTORE, local);
    } else {
      code.number(0).store(local);
    }
  }

  /** Pushes the pool so far. */
  void push() {
    code.local(packing == null ? Opcodes.ALOAD : Opcodes.LLOAD, local);
  }

  /** Adds the face that the given code pushes. */
  void add(Runnable face) {
    face.run();
    int rolled = code.stored();
    push();
    if (packing == null) {
      code.load(rolled).call(Pool.class, "add");
      return;
    }
    if (packing instanceof Summary summary && summary.isSum()) {
      code.load(rolled);
    } else {
      code.constant(packing).load(rolled).call(packing.getClass(), "code");
    }
    code.op(Opcodes.LADD).store(local);
  }

  /** Adds the pool that the given code pushes. */
  void addAll(Runnable pool) {
    push();
    pool.run();
    if (packing == null) {
      code.call(Pool.class, "addAll", Pool.class);
    } else {
      code.op(Opcodes.LADD).store(local);
    }
  }
}
