package rollbook.internal.simulate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;

/** Writes the code for the slots of one frame: locals, but for listed pools, which are parts. */
final class SlotCode {
  private final ProgramCompiler compiler;
  private final Code code;
  private final @Nullable Routine owner;
  private final int[] locals;
  private final Map<Integer, Assembly.Field> listed = new HashMap<>();

  SlotCode(ProgramCompiler compiler, Code code, @Nullable Routine owner) {
    this.compiler = compiler;
    this.code = code;
    this.owner = owner;
    this.locals = new int[(owner == null ? compiler.program.slots() : owner.slots()).size()];
    for (int slot = 0; slot < locals.length; slot++) {
      locals[slot] = code.newLocal();
      if (held(slot) == Pool.class) {
        listed.put(slot, compiler.assembly.part(Pool.class, unused -> new Pool()));
      }
    }
  }

  Class<?> held(int slot) {
    return compiler.held(owner, slot);
  }

  @Nullable Packing packing(int slot) {
    return compiler.survey.packing(owner, slot);
  }

  /** Gives each slot the value that it starts with. */
  void clear() {
    for (int slot = 0; slot < locals.length; slot++) {
      if (held(slot) == long.class) {
        code.number(0).store(locals[slot]);
      } else if (held(slot) == Ratio.class) {
        code.constant(Ratio.ZERO).local(Opcodes.ASTORE, locals[slot]);
      } else {
        load(slot);
        code.call(Pool.class, "clear").op(Opcodes.POP);
      }
    }
  }

  void load(int slot) {
    Assembly.Field pool = listed.get(slot);
    if (pool != null) {
      code.get(pool);
    } else {
      code.local(held(slot) == long.class ? Opcodes.LLOAD : Opcodes.ALOAD, locals[slot]);
    }
  }

  /** Stores what the given code leaves on the stack. */
  void store(int slot, Runnable value) {
    if (held(slot) == Pool.class) {
      load(slot);
      value.run();
      code.call(Pool.class, "copy").op(Opcodes.POP);
    } else {
      value.run();
      code.local(held(slot) == long.class ? Opcodes.LSTORE : Opcodes.ASTORE, locals[slot]);
    }
  }

  /** Pushes an array that has the given whole slots, for what takes the interpreter's frame. */
  void array(List<Expr.Load> loads) {
    int length = locals.length;
    code.get(compiler.assembly.part(long[].class, unused -> new long[length]));
    for (Expr.Load load : loads) {
      code.op(Opcodes.DUP).integer(load.slot()).load(locals[load.slot()]).op(Opcodes.LASTORE);
    }
  }

  /** Pushes a {@link FaceSet}. */
  void faces(Faces faces) {
    if (FaceSet.isConstant(faces)) {
      code.constant(new FaceSet(faces));
    } else {
      code.constant(faces);
      array(FaceSet.slotsOf(faces));
      code.call(FaceSet.class, "in");
    }
  }
}
