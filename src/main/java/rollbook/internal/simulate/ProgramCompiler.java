package rollbook.internal.simulate;

import java.lang.reflect.Constructor;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Type;
import rollbook.internal.source.Limits;

/** Turns a program into a class of its own, and holds what the methods of that class share. */
final class ProgramCompiler {
  /** A routine of one whole number that rolls nothing is looked up, from 0 to just below this. */
  private static final int LOOKED_UP = 256;

  /** The entries that the tables of all its dice may have. */
  private static final int MOST_TABULATED = 1 << 21;

  /** The method of a routine. */
  record Callee(String name, String descriptor) {}

  final Program program;
  final Limits limits;
  final Survey survey;
  final Speculation speculation;
  final Assembly assembly = new Assembly();

  private final Sheet sheet;
  private final Map<Routine, Callee> callees = new HashMap<>();
  private final Map<Routine, long[]> results = new HashMap<>();
  private final IdentityHashMap<Die, long[]> flatDice = new IdentityHashMap<>();
  private final Map<LongBuffer, Handfuls> handfuls = new HashMap<>();
  private final Map<List<Object>, Assembly.Field> sharedParts = new HashMap<>();
  private final Constructor<? extends Compiled> constructor;
  private long tabulated;

  /** Throws {@link Unfit} if the program must be interpreted. */
  ProgramCompiler(Program program, Sheet sheet, Limits limits) {
    this.program = program;
    this.sheet = sheet;
    this.limits = limits;
    this.survey = new Survey(program, sheet, limits);
    this.speculation = new Speculation(this);
    Code code = assembly.method("trials", "(I)V", 2);
    new StatementCode(new ValueCode(this, code, null)).trials(sheet);
    try {
      this.constructor = assembly.define().getDeclaredConstructor(Compiled.Setup.class);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  Compiled newTrials(Runnable poll) {
    try {
      return constructor.newInstance(
          new Compiled.Setup(program, sheet, limits, poll, assembly.parts()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * The tables of a die, packed as given or, with null, with each face as its own code; null if the
   * die is not flat.
   */
  @Nullable Handfuls handfuls(Die die, @Nullable Packing packing) {
    long[] faces = flatDice.computeIfAbsent(die, this::flatten);
    if (faces.length == 0) {
      return null;
    }
    long[] codes = packing == null ? faces : Arrays.stream(faces).map(packing::code).toArray();
    return handfuls.computeIfAbsent(
        LongBuffer.wrap(codes),
        unused -> {
          tabulate(2 * TableDraws.LARGEST_TABLE);
          return new Handfuls(codes);
        });
  }

  private long[] flatten(Die die) {
    long[] faces = FlatDie.faces(die);
    tabulate(faces.length);
    return faces;
  }

  private void tabulate(int entries) {
    tabulated += entries;
    if (tabulated > MOST_TABULATED) {
      throw new Unfit("its dice need too many tables");
    }
  }

  /** A part that is made once, however many places ask for it with the same type and key. */
  <T> Assembly.Field sharedPart(Class<T> type, Object key, Function<Compiled, T> maker) {
    return sharedParts.computeIfAbsent(List.of(type, key), unused -> assembly.part(type, maker));
  }

  /** The class in which a slot's value is passed about. */
  Class<?> held(@Nullable Routine owner, int slot) {
    return switch ((owner == null ? program.slots() : owner.slots()).get(slot)) {
      case WHOLE -> long.class;
      case FRACTION -> Ratio.class;
      case POOL -> survey.packing(owner, slot) == null ? Pool.class : long.class;
    };
  }

  /** Writes the method for a call, unless that has been done. */
  Callee callee(Expr.Call call) {
    Routine routine = call.routine();
    Callee known = callees.get(routine);
    if (known != null) {
      return known;
    }
    StringBuilder descriptor = new StringBuilder("(");
    int[] arguments = new int[call.arguments().size()];
    int locals = 1;
    for (int i = 0; i < arguments.length; i++) {
      descriptor.append(held(routine, i).descriptorString());
      arguments[i] = locals;
      locals += held(routine, i) == long.class ? 2 : 1;
    }
    if (locals > Byte.MAX_VALUE) {
      throw new Unfit("a routine has too many arguments");
    }
    Class<?> result = held(routine, routine.resultSlot());
    descriptor.append(')').append(result.descriptorString());
    Callee callee = new Callee("routine" + callees.size(), descriptor.toString());
    callees.put(routine, callee);
    Code code = assembly.method(callee.name(), callee.descriptor(), locals);
    ValueCode values = new ValueCode(this, code, routine);
    values.slots.clear();
    for (int i = 0; i < arguments.length; i++) {
      int argument = arguments[i];
      int opcode = held(routine, i) == long.class ? Opcodes.LLOAD : Opcodes.ALOAD;
      values.slots.store(i, () -> code.local(opcode, argument));
    }
    new StatementCode(values).body(routine.body());
    values.slots.load(routine.resultSlot());
    code.op(result == long.class ? Opcodes.LRETURN : Opcodes.ARETURN).end();
    return callee;
  }

  /** A routine's results for the first whole numbers; none if it ever rolls, loops or fails. */
  long[] results(Expr.Call call) {
    return results.computeIfAbsent(call.routine(), unused -> tryEach(call));
  }

  private long[] tryEach(Expr.Call call) {
    Routine routine = call.routine();
    if (call.arguments().size() != 1
        || routine.slots().get(0) != Type.WHOLE
        || routine.result() != Type.WHOLE) {
      return new long[0];
    }
    Interpreter interpreter = Interpreter.withoutDice(program, limits);
    long[] found = new long[LOOKED_UP];
    try {
      Arrays.setAll(
          found,
          i -> interpreter.whole(new Expr.Call(routine, List.of(new Expr.Const(i)), call.span())));
    } catch (Fault | Trials.Halt e) {
      return new long[0];
    }
    return interpreter.passes == LOOKED_UP ? found : new long[0];
  }
}
