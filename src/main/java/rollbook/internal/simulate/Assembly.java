package rollbook.internal.simulate;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The class that is being written for a program, and the objects that its code refers to. A
 * constant is shared by all threads; a part is made anew for each.
 */
final class Assembly {
  static final String NAME = "rollbook/internal/simulate/CompiledProgram";

  private static final int FIELD = Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL;

  /** A field of the class. */
  record Field(String name, Class<?> type, boolean shared) {}

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final List<Object> constants = new ArrayList<>();
  private final List<Function<Compiled, ?>> parts = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final IdentityHashMap<Object, Field> ofConstant = new IdentityHashMap<>();

  Assembly() {
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, NAME, null, Code.nameOf(Compiled.class), null);
  }

  Field constant(Object value) {
    Field field = ofConstant.get(value);
    if (field == null) {
      constants.add(value);
      field = declare(value.getClass(), true);
      ofConstant.put(value, field);
    }
    return field;
  }

  <T> Field part(Class<T> type, Function<Compiled, T> maker) {
    parts.add(maker);
    return declare(type, false);
  }

  private Field declare(Class<?> type, boolean shared) {
    Field field = new Field("field" + fields.size(), type, shared);
    fields.add(field);
    int access = FIELD | (shared ? Opcodes.ACC_STATIC : 0);
    writer.visitField(access, field.name(), type.descriptorString(), null, null);
    return field;
  }

  /** Begins a method, whose arguments and {@code this} take so many locals. */
  Code method(String name, String descriptor, int locals) {
    return new Code(this, writer.visitMethod(0, name, descriptor, null, null), locals);
  }

  List<Function<Compiled, ?>> parts() {
    return parts;
  }

  /** Loads the class, which is unloaded again when nothing refers to it. */
  Class<? extends Compiled> define() {
    writeInitializer();
    writeConstructor();
    writer.visitEnd();
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(writer.toByteArray(), constants.toArray(), true)
          .lookupClass()
          .asSubclass(Compiled.class);
    } catch (ClassTooLargeException e) {
      throw new Unfit("it has too many constants");
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What the generated class calls for the value of each constant. */
  static Object constantAt(MethodHandles.Lookup lookup, int index) throws IllegalAccessException {
    return MethodHandles.classData(lookup, "_", Object[].class)[index];
  }

  private void writeInitializer() {
    MethodVisitor method = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
    Code code = new Code(this, method, 0);
    int index = 0;
    for (Field field : fields) {
      if (field.shared()) {
        code.call(MethodHandles.class, "lookup")
            .integer(index++)
            .call(Assembly.class, "constantAt");
        put(method, Opcodes.PUTSTATIC, field);
      }
    }
    code.op(Opcodes.RETURN).end();
  }

  private void writeConstructor() {
    String descriptor = "(" + Compiled.Setup.class.descriptorString() + ")V";
    MethodVisitor method = writer.visitMethod(0, "<init>", descriptor, null, null);
    Code code = new Code(this, method, 2);
    code.receiver().local(Opcodes.ALOAD, 1);
    method.visitMethodInsn(
        Opcodes.INVOKESPECIAL, Code.nameOf(Compiled.class), "<init>", descriptor, false);
    int index = 0;
    for (Field field : fields) {
      if (!field.shared()) {
        code.receiver().receiver().integer(index++).call(Compiled.class, "part");
        put(method, Opcodes.PUTFIELD, field);
      }
    }
    code.op(Opcodes.RETURN).end();
  }

  private static void put(MethodVisitor method, int opcode, Field field) {
    method.visitTypeInsn(Opcodes.CHECKCAST, Code.nameOf(field.type()));
    method.visitFieldInsn(opcode, NAME, field.name(), field.type().descriptorString());
  }
}
