package rollbook.internal.simulate.compile;

import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.Op;
import rollbook.internal.simulate.interpret.Primitive;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.simulate.value.Branchless;

/**
 * Writes the class for one method: an {@link Op} whose constants are static fields. The code of
 * each node pushes its long. A loop finds the operand stack empty, as on-stack replacement needs.
 */
final class MethodWriter implements Node.Visitor {
  private static final String NAME = "rollbook/internal/simulate/compile/CompiledTrial";
  private static final String MACHINE_CLASS = nameOf(Machine.class);
  private static final String APPLY = "(L" + MACHINE_CLASS + ";JJJ)J";
  private static final int MACHINE = 1;
  private static final int ROW = 8;

  private final BytecodeCompiler compiler;
  private final Node root;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final MethodVisitor code;
  private final List<Object> constants = new ArrayList<>();
  private final Map<Integer, Integer> localOfRegister = new HashMap<>();
  private int locals = ROW + 1;
  private Label broken = new Label();
  private Label stopped = new Label();

  MethodWriter(BytecodeCompiler compiler, Node root) {
    this.compiler = compiler;
    this.root = root;
    String[] interfaces = {nameOf(Op.class)};
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, NAME, null, nameOf(Object.class), interfaces);
    this.code = writer.visitMethod(Opcodes.ACC_PUBLIC, "apply", APPLY, null, null);
  }

  private static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  /** Loads the class, which is unloaded again when nothing refers to it. */
  Op define() {
    field("row", int.class);
    code.visitVarInsn(Opcodes.ISTORE, ROW);
    for (int register : compiler.privateRegisters(root)) {
      number(0);
      localOfRegister.put(register, stored());
    }
    root.accept(this);
    code.visitInsn(Opcodes.LRETURN);
    for (Node exit : List.of(Node.BREAK, Node.STOP)) {
      code.visitLabel(target(exit));
      number(exit.exits);
      code.visitInsn(Opcodes.LRETURN);
    }
    code.visitMaxs(0, 0);
    writeInitializers();
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(writer.toByteArray(), constants.toArray(), true)
          .lookupClass()
          .asSubclass(Op.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What the generated class calls for the value of each constant. */
  static Object constantAt(MethodHandles.Lookup lookup, int index) throws IllegalAccessException {
    return MethodHandles.classData(lookup, "_", Object[].class)[index];
  }

  private static Class<?> typeOf(Object constant) {
    return constant instanceof Op ? Op.class : constant.getClass();
  }

  private void writeInitializers() {
    String lookup = MethodHandles.Lookup.class.descriptorString();
    MethodVisitor init = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
    for (int i = 0; i < constants.size(); i++) {
      Class<?> type = typeOf(constants.get(i));
      int access = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
      writer.visitField(access, "constant" + i, type.descriptorString(), null, null);
      init.visitMethodInsn(
          Opcodes.INVOKESTATIC, nameOf(MethodHandles.class), "lookup", "()" + lookup, false);
      init.visitLdcInsn(i);
      String takes = "(" + lookup + "I)" + Object.class.descriptorString();
      init.visitMethodInsn(
          Opcodes.INVOKESTATIC, nameOf(MethodWriter.class), "constantAt", takes, false);
      init.visitTypeInsn(Opcodes.CHECKCAST, nameOf(type));
      init.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "constant" + i, type.descriptorString());
    }
    init.visitInsn(Opcodes.RETURN);
    init.visitMaxs(0, 0);
    MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(
        Opcodes.INVOKESPECIAL, nameOf(Object.class), "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(0, 0);
  }

  private void number(long value) {
    if (value == 0 || value == 1) {
      code.visitInsn(Opcodes.LCONST_0 + (int) value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  private void constant(Object value) {
    if (!constants.contains(value)) {
      constants.add(value);
    }
    String name = "constant" + constants.indexOf(value);
    code.visitFieldInsn(Opcodes.GETSTATIC, NAME, name, typeOf(value).descriptorString());
  }

  private void field(String name, Class<?> type) {
    code.visitVarInsn(Opcodes.ALOAD, MACHINE);
    code.visitFieldInsn(Opcodes.GETFIELD, MACHINE_CLASS, name, type.descriptorString());
  }

  /** Moves the long on the stack to a new local. */
  private int stored() {
    code.visitVarInsn(Opcodes.LSTORE, locals);
    locals += 2;
    return locals - 2;
  }

  private Label target(Node exit) {
    return exit.equals(Node.BREAK) ? broken : stopped;
  }

  private void write(Node node) {
    if (!compiler.isMethod(node)) {
      node.accept(this);
      return;
    }
    apply(compiler.method(node), List.of());
    if (node.exits != 0) {
      int left = stored();
      for (Node exit : List.of(Node.BREAK, Node.STOP)) {
        if ((node.exits & exit.exits) != 0) {
          code.visitVarInsn(Opcodes.LLOAD, left);
          jumpOn(exit.exits, target(exit));
        }
      }
      locals = left;
      number(0);
    }
  }

  /** Jumps if the long on the stack has a value. */
  private void jumpOn(long value, Label target) {
    number(value);
    code.visitInsn(Opcodes.LCMP);
    code.visitJumpInsn(Opcodes.IFEQ, target);
  }

  private void discard(Node node) {
    write(node);
    code.visitInsn(Opcodes.POP2);
  }

  /** Pushes what the first code does, and then the operands. */
  private void push(Runnable first, List<Node> operands) {
    if (operands.stream().allMatch(operand -> operand.cost < Node.NEVER)) {
      first.run();
      operands.forEach(this::write);
      return;
    }
    int start = locals;
    for (Node operand : operands) {
      write(operand);
      stored();
    }
    first.run();
    for (int local = start; local < locals; local += 2) {
      code.visitVarInsn(Opcodes.LLOAD, local);
    }
    locals = start;
  }

  private void apply(Op op, List<Node> operands) {
    push(
        () -> {
          constant(op);
          code.visitVarInsn(Opcodes.ALOAD, MACHINE);
        },
        operands);
    for (int i = operands.size(); i < 3; i++) {
      number(0);
    }
    code.visitMethodInsn(Opcodes.INVOKEINTERFACE, nameOf(Op.class), "apply", APPLY, true);
  }

  /** Pushes an array and an index. */
  private void register(int register) {
    field("registers", long[].class);
    code.visitLdcInsn(register);
  }

  private void cell(String columns, int column) {
    field(columns, long[][].class);
    code.visitLdcInsn(column);
    code.visitInsn(Opcodes.AALOAD);
    code.visitVarInsn(Opcodes.ILOAD, ROW);
  }

  @Override
  public void visitConst(Node.Const node) {
    number(node.value);
  }

  @Override
  public void visitGet(Node.Get node) {
    Integer local = localOfRegister.get(node.register);
    if (local != null) {
      code.visitVarInsn(Opcodes.LLOAD, local);
    } else {
      register(node.register);
      code.visitInsn(Opcodes.LALOAD);
    }
  }

  @Override
  public void visitPut(Node.Put node) {
    Integer local = localOfRegister.get(node.register);
    if (local != null) {
      write(node.value);
      code.visitVarInsn(Opcodes.LSTORE, local);
    } else {
      push(() -> register(node.register), node.operands);
      code.visitInsn(Opcodes.LASTORE);
    }
    number(0);
  }

  @Override
  public void visitBinary(Node.Binary node) {
    push(() -> {}, node.operands);
    code.visitInsn(
        switch (node.op) {
          case ADD -> Opcodes.LADD;
          case SUBTRACT -> Opcodes.LSUB;
          case MULTIPLY -> Opcodes.LMUL;
          case DIVIDE -> Opcodes.LDIV;
          case REMAINDER -> Opcodes.LREM;
          case AND -> Opcodes.LAND;
          case OR -> Opcodes.LOR;
          case XOR -> Opcodes.LXOR;
          case SHIFT -> {
            code.visitInsn(Opcodes.L2I);
            yield Opcodes.LSHR;
          }
          case NEAR_LESS -> {
            code.visitInsn(Opcodes.LSUB);
            code.visitIntInsn(Opcodes.BIPUSH, Long.SIZE - 1);
            yield Opcodes.LUSHR;
          }
          case LESS -> branchless("less");
          case MORE -> branchless("more");
          case DIFFER -> branchless("differ");
        });
  }

  private int branchless(String method) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, nameOf(Branchless.class), method, "(JJ)J", false);
    return Opcodes.NOP;
  }

  /** Jumps if whether a condition is other than 0 is as wanted, without making a 0 or 1 of it. */
  private void jumpIf(boolean wanted, Node condition, Label target) {
    int jump = wanted ? Opcodes.IFNE : Opcodes.IFEQ;
    Node.Binary test =
        condition instanceof Node.Binary binary && !compiler.isMethod(binary) ? binary : null;
    if (test != null && test.isNegation()) {
      jumpIf(!wanted, test.left, target);
      return;
    } else if (test != null && (test.op == Primitive.LESS || test.op == Primitive.NEAR_LESS)) {
      jump = wanted ? Opcodes.IFLT : Opcodes.IFGE;
    } else if (test != null && test.op == Primitive.MORE) {
      jump = wanted ? Opcodes.IFGT : Opcodes.IFLE;
    } else if (test == null || test.op != Primitive.DIFFER) {
      test = new Node.Binary(Primitive.DIFFER, condition, Node.ZERO);
    }
    push(() -> {}, test.operands);
    code.visitInsn(Opcodes.LCMP);
    code.visitJumpInsn(jump, target);
  }

  @Override
  public void visitApply(Node.Apply node) {
    apply(node.op, node.operands);
  }

  @Override
  public void visitDraw(Node.Draw node) {
    if (node.column() >= 0) {
      cell("rolled", node.column());
    } else if (node.place() >= 0) {
      field("inHand", long[].class);
      code.visitLdcInsn(node.place());
    } else {
      constant(node.table.entries);
      field("random", Generator.class);
      code.visitLdcInsn(node.table.entries.length);
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, nameOf(Generator.class), "below", "(I)I", false);
    }
    code.visitInsn(Opcodes.LALOAD);
  }

  @Override
  public void visitWrite(Node.Write node) {
    push(() -> cell("columns", node.column), node.operands);
    code.visitInsn(Opcodes.LASTORE);
    number(0);
  }

  @Override
  public void visitIf(Node.If node) {
    Label otherwise = new Label();
    Label end = new Label();
    jumpIf(false, node.condition, otherwise);
    write(node.then);
    code.visitJumpInsn(Opcodes.GOTO, end);
    code.visitLabel(otherwise);
    write(node.otherwise);
    code.visitLabel(end);
  }

  @Override
  public void visitBlock(Node.Block node) {
    node.operands.forEach(this::discard);
    number(0);
  }

  @Override
  public void visitLoop(Node.Loop node) {
    Label outer = broken;
    Label top = new Label();
    broken = new Label();
    code.visitLabel(top);
    discard(node.body);
    code.visitJumpInsn(Opcodes.GOTO, top);
    code.visitLabel(broken);
    broken = outer;
    number(0);
  }

  @Override
  public void visitExit(Node.Exit node) {
    code.visitJumpInsn(Opcodes.GOTO, target(node));
    number(0);
  }

  @Override
  public void visitThen(Node.Then node) {
    Label outer = stopped;
    stopped = new Label();
    discard(node.statement);
    code.visitLabel(stopped);
    stopped = outer;
    write(node.value);
  }

  @Override
  public void visitCall(Node.Call node) {
    write(node.body);
  }

  @Override
  public void visitEachRow(Node.EachRow node) {
    Label top = new Label();
    Label end = new Label();
    int rows = locals++;
    field("rows", int.class);
    code.visitVarInsn(Opcodes.ISTORE, rows);
    code.visitInsn(Opcodes.ICONST_0);
    code.visitVarInsn(Opcodes.ISTORE, ROW);
    code.visitLabel(top);
    code.visitVarInsn(Opcodes.ILOAD, ROW);
    code.visitVarInsn(Opcodes.ILOAD, rows);
    code.visitJumpInsn(Opcodes.IF_ICMPGE, end);
    // A loop that writes to no field can be run on several rows at once.
    if (node.cost == Node.NEVER || node.size > Node.METHOD_SIZE) {
      code.visitVarInsn(Opcodes.ALOAD, MACHINE);
      code.visitVarInsn(Opcodes.ILOAD, ROW);
      code.visitFieldInsn(Opcodes.PUTFIELD, MACHINE_CLASS, "row", "I");
    }
    discard(node.trial);
    code.visitIincInsn(ROW, 1);
    code.visitJumpInsn(Opcodes.GOTO, top);
    code.visitLabel(end);
    number(0);
  }
}
