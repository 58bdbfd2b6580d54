package rollbook.internal.simulate;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import rollbook.internal.source.Span;

/** The bytecode of one method, written in the order that it runs. */
final class Code {
  /** HotSpot leaves a longer method to its own interpreter, which is slower than ours. */
  private static final int MOST_BYTES = 8000;

  private final Assembly assembly;
  private final MethodVisitor method;
  private int locals;

  Code(Assembly assembly, MethodVisitor method, int locals) {
    this.assembly = assembly;
    this.method = method;
    this.locals = locals;
    method.visitCode();
  }

  static String nameOf(Class<?> type) {
    return org.objectweb.asm.Type.getInternalName(type);
  }

  /** A new local, with room for a long. */
  int newLocal() {
    locals += 2;
    return locals - 2;
  }

  Code op(int opcode) {
    method.visitInsn(opcode);
    return this;
  }

  Code number(long value) {
    if (value == 0 || value == 1) {
      return op(Opcodes.LCONST_0 + (int) value);
    }
    method.visitLdcInsn(value);
    return this;
  }

  Code integer(int value) {
    method.visitLdcInsn(value);
    return this;
  }

  Code truth(boolean value) {
    return op(value ? Opcodes.ICONST_1 : Opcodes.ICONST_0);
  }

  Code local(int opcode, int local) {
    method.visitVarInsn(opcode, local);
    return this;
  }

  Code load(int local) {
    return local(Opcodes.LLOAD, local);
  }

  Code store(int local) {
    return local(Opcodes.LSTORE, local);
  }

  /** Moves the long on the stack to a new local. */
  int stored() {
    int local = newLocal();
    store(local);
    return local;
  }

  Code increase(int local, long by) {
    return load(local).number(by).op(Opcodes.LADD).store(local);
  }

  /** Pushes {@code this}. */
  Code receiver() {
    return local(Opcodes.ALOAD, 0);
  }

  Code constant(Object value) {
    return get(assembly.constant(value));
  }

  Code get(Assembly.Field field) {
    if (!field.shared()) {
      receiver();
    }
    int opcode = field.shared() ? Opcodes.GETSTATIC : Opcodes.GETFIELD;
    method.visitFieldInsn(opcode, Assembly.NAME, field.name(), field.type().descriptorString());
    return this;
  }

  /** Reads or writes a field of {@link Trials}, with {@code this} already on the stack. */
  Code inherited(int opcode, String name, Class<?> type) {
    method.visitFieldInsn(opcode, nameOf(Trials.class), name, type.descriptorString());
    return this;
  }

  Code passes() {
    return receiver().inherited(Opcodes.GETFIELD, "passes", long.class);
  }

  Code generator() {
    return receiver().inherited(Opcodes.GETFIELD, "generator", Generator.class);
  }

  /** Counts a pass of something that began when the passes stood at what is in the local. */
  Code pass(Span span, int began) {
    return receiver().constant(span).load(began).call(Trials.class, "pass");
  }

  /** Calls the one method of a class that has the name, and whose first parameters are as given. */
  Code call(Class<?> owner, String name, Class<?>... leading) {
    List<Method> found = new ArrayList<>();
    for (Method candidate : owner.getDeclaredMethods()) {
      if (candidate.getName().equals(name)
          && !Modifier.isPrivate(candidate.getModifiers())
          && Arrays.equals(Arrays.copyOf(candidate.getParameterTypes(), leading.length), leading)) {
        found.add(candidate);
      }
    }
    if (found.size() != 1) {
      throw new IllegalStateException(found.size() + " methods fit " + owner + "." + name);
    }
    boolean onClass = Modifier.isStatic(found.get(0).getModifiers());
    method.visitMethodInsn(
        onClass ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
        nameOf(owner),
        name,
        org.objectweb.asm.Type.getMethodDescriptor(found.get(0)),
        false);
    return this;
  }

  /** Calls a method of the class that is being written. */
  Code callOwn(String name, String descriptor) {
    method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Assembly.NAME, name, descriptor, false);
    return this;
  }

  Code jump(int opcode, Label target) {
    method.visitJumpInsn(opcode, target);
    return this;
  }

  /** Compares the two longs on the stack, and jumps as an opcode such as IFLT says. */
  Code compare(int opcode, Label target) {
    return op(Opcodes.LCMP).jump(opcode, target);
  }

  /** Jumps to the target whose index is on the stack. */
  void jumpTo(Label[] targets) {
    method.visitTableSwitchInsn(0, targets.length - 1, targets[0], targets);
  }

  /** Throws {@link Unfit} once the method is too long. */
  Code place(Label label) {
    method.visitLabel(label);
    if (label.getOffset() >= MOST_BYTES) {
      throw new Unfit("a method is too long");
    }
    return this;
  }

  Label here() {
    Label label = new Label();
    place(label);
    return label;
  }

  /** Runs the body as many times as a local says, and leaves that local as it is. */
  void repeat(int times, Runnable body) {
    int left = newLocal();
    load(times).op(Opcodes.L2I).local(Opcodes.ISTORE, left);
    Label top = here();
    Label end = new Label();
    local(Opcodes.ILOAD, left).jump(Opcodes.IFLE, end);
    body.run();
    count(left, -1).jump(Opcodes.GOTO, top).place(end);
  }

  /** Adds to a local that is an int. */
  Code count(int local, int by) {
    method.visitIincInsn(local, by);
    return this;
  }

  void end() {
    here();
    method.visitMaxs(0, 0);
    method.visitEnd();
  }
}
