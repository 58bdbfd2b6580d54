package rollbook.internal.simulate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Span;

/** Writes the code that rolls dice: from tables where the die is flat, and else one by one. */
final class DiceCode {
  private final ValueCode values;
  private final ProgramCompiler compiler;
  private final Code code;

  DiceCode(ValueCode values) {
    this.values = values;
    this.compiler = values.compiler;
    this.code = values.code;
  }

  /** Whether the dice are a packed pool that comes straight from a {@link Batch}. */
  static boolean isBatched(ProgramCompiler compiler, Expr.Dice dice) {
    Packing packing = compiler.survey.packing(dice);
    Handfuls handfuls = packing == null ? null : compiler.handfuls(dice.die(), packing);
    return handfuls != null
        && dice.count() instanceof Expr.Const count
        && count.value() >= 0
        && count.value() <= Math.min(handfuls.batchDice(), compiler.limits.dice());
  }

  void roll(Expr.Dice dice, @Nullable Packing packing) {
    Handfuls handfuls = compiler.handfuls(dice.die(), packing);
    if (handfuls != null && isBatched(compiler, dice)) {
      check(dice.die(), dice.span());
      batched(handfuls, (int) ((Expr.Const) dice.count()).value());
      return;
    }
    values.value(dice.count());
    int count = code.stored();
    Bounds counts = compiler.survey.of(dice.count());
    if (counts.low() < 0 || counts.high() > compiler.limits.dice()) {
      checkCount(count, dice.span());
    }
    check(dice.die(), dice.span());
    if (handfuls != null && packing != null) {
      code.get(compiler.sharedPart(Cup.class, handfuls, trials -> new Cup(trials, handfuls)));
      code.load(count).call(Cup.class, "roll");
      return;
    }
    code.receiver().load(count).call(Trials.class, "spend");
    Sink sink = new Sink(values, packing);
    if (handfuls != null) {
      batch(handfuls, 1);
      sink.push();
      code.load(count).call(Batch.class, "addTo");
    } else if (dice.die() instanceof Die.Exploding exploding && !exploding.compound()) {
      explode(exploding, count, sink, dice.span());
    } else {
      values.sometimes(
          () -> code.repeat(count, () -> sink.add(() -> face(dice.die(), dice.span()))));
    }
    sink.push();
  }

  private void batched(Handfuls handfuls, int dice) {
    if (values.oncePerRow()) {
      code.get(
          compiler.assembly.part(long[].class, trials -> trials.poolForEachRow(handfuls, dice)));
      code.local(Opcodes.ILOAD, values.row).op(Opcodes.LALOAD);
    } else {
      batch(handfuls, dice).call(Batch.class, "next");
    }
  }

  private Code batch(Handfuls handfuls, int dice) {
    List<Object> key = List.of(handfuls, dice);
    return code.get(compiler.sharedPart(Batch.class, key, trials -> trials.batch(handfuls, dice)));
  }

  private void checkCount(int count, Span span) {
    code.load(count).constant(span).constant(compiler.limits).call(Fault.class, "checkCount");
  }

  private void check(Die die, Span span) {
    List<Expr.Load> loads = DieCheck.slotsOf(die);
    if (loads.isEmpty()) {
      try {
        DieCheck.check(die, new long[0], span, compiler.limits);
      } catch (Fault fault) {
        throw new Unfit("a die is faulty, which matters only if a trial gets to it");
      }
    } else if (die instanceof Die.Numbered numbered) {
      values.value(numbered.sides());
      code.constant(span).constant(compiler.limits).call(Fault.class, "checkSides");
    } else {
      code.constant(die);
      values.slots.array(loads);
      code.constant(span).constant(compiler.limits).call(DieCheck.class, "check");
    }
  }

  /** Boosts the listed pool on the stack, in place. */
  void boost(Expr.Boost boost) {
    int pool = code.newLocal();
    int faces = code.newLocal();
    int index = code.newLocal();
    code.local(Opcodes.ASTORE, pool);
    check(boost.extra(), boost.span());
    values.slots.faces(boost.faces());
    code.local(Opcodes.ASTORE, faces).integer(0).local(Opcodes.ISTORE, index);
    int size = code.local(Opcodes.ALOAD, pool).call(Pool.class, "size").op(Opcodes.I2L).stored();
    Runnable oneDie =
        () -> {
          Label next = new Label();
          code.local(Opcodes.ALOAD, pool).local(Opcodes.ILOAD, index).call(Pool.class, "get");
          int face = code.stored();
          jumpUnlessIn(faces, face, next);
          face(boost.extra(), boost.span());
          code.load(face).constant(boost.span()).call(Arithmetic.class, "add").store(face);
          code.local(Opcodes.ALOAD, pool).local(Opcodes.ILOAD, index).load(face);
          code.call(Pool.class, "set").place(next).count(index, 1);
        };
    values.sometimes(() -> code.repeat(size, oneDie));
    code.local(Opcodes.ALOAD, pool);
  }

  private void jumpUnlessIn(int faceSet, int face, Label target) {
    code.local(Opcodes.ALOAD, faceSet).load(face).call(FaceSet.class, "has");
    code.jump(Opcodes.IFEQ, target);
  }

  private int faceSet(Faces faces) {
    int local = code.newLocal();
    values.slots.faces(faces);
    code.local(Opcodes.ASTORE, local);
    return local;
  }

  /** Pushes one face; that of an exploding die is its sum. */
  private void face(Die die, Span span) {
    Handfuls handfuls = compiler.handfuls(die, null);
    if (handfuls != null) {
      batch(handfuls, 1).call(Batch.class, "next");
    } else if (die instanceof Die.Numbered numbered) {
      code.generator();
      values.value(numbered.sides());
      code.call(Generator.class, "below", long.class).number(numbered.lowest()).op(Opcodes.LADD);
    } else if (die instanceof Die.Computed computed) {
      values.value(computed.face());
    } else if (die instanceof Die.Custom custom) {
      custom(custom, span);
    } else if (die instanceof Die.Clamped clamped) {
      face(clamped.die(), span);
      code.number(clamped.least()).call(Arithmetic.class, "max");
      code.number(clamped.most()).call(Arithmetic.class, "min");
    } else if (die instanceof Die.Rerolled rerolled) {
      reroll(rerolled, span);
    } else {
      int sum = code.number(0).stored();
      Die.Exploding exploding = (Die.Exploding) die;
      IntConsumer add =
          face -> code.load(sum).load(face).constant(span).call(Arithmetic.class, "add").store(sum);
      chain(exploding, faceSet(exploding.faces()), add, () -> {}, span);
      code.load(sum);
    }
  }

  private void custom(Die.Custom die, Span span) {
    Label[] sides = new Label[die.sides().size()];
    Arrays.setAll(sides, unused -> new Label());
    Label end = new Label();
    code.constant(new Weights(die)).generator().call(Weights.class, "pick").jumpTo(sides);
    for (int i = 0; i < sides.length; i++) {
      code.place(sides[i]);
      face(die.sides().get(i).die(), span);
      code.jump(Opcodes.GOTO, end);
    }
    code.place(end);
  }

  private void reroll(Die.Rerolled die, Span span) {
    int again = faceSet(die.faces());
    int began = code.passes().stored();
    face(die.die(), span);
    int face = code.stored();
    Label top = code.here();
    Label end = new Label();
    jumpUnlessIn(again, face, end);
    face(die.die(), span);
    code.store(face);
    if (!die.once()) {
      code.pass(span, began).jump(Opcodes.GOTO, top);
    }
    code.place(end).load(face);
  }

  private void explode(Die.Exploding die, int count, Sink sink, Span span) {
    int again = faceSet(die.faces());
    int size = code.load(count).stored();
    Runnable grow =
        () -> {
          code.increase(size, 1);
          checkCount(size, span);
        };
    IntConsumer add = face -> sink.add(() -> code.load(face));
    values.sometimes(() -> code.repeat(count, () -> chain(die, again, add, grow, span)));
  }

  /**
   * Rolls one exploding die and the dice that it sets off.
   *
   * @param use writes what is done with each face, given its local
   * @param extra writes what is done before each extra die
   */
  private void chain(Die.Exploding die, int again, IntConsumer use, Runnable extra, Span span) {
    int began = code.passes().stored();
    Expr.Atom limit = die.limit();
    values.value(limit == null ? new Expr.Const(0) : limit);
    int left = code.stored();
    Label top = code.here();
    Label end = new Label();
    face(die.die(), span);
    int face = code.stored();
    use.accept(face);
    jumpUnlessIn(again, face, end);
    if (limit != null) {
      code.load(left).number(0).compare(Opcodes.IFLE, end).increase(left, -1);
    }
    extra.run();
    code.pass(span, began).jump(Opcodes.GOTO, top).place(end);
  }
}
