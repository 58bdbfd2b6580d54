package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/** Writes the code that makes pools and reads them, in whichever way they are held. */
final class PoolCode {
  private final ValueCode values;
  private final ProgramCompiler compiler;
  private final Code code;
  private final DiceCode dice;

  PoolCode(ValueCode values) {
    this.values = values;
    this.compiler = values.compiler;
    this.code = values.code;
    this.dice = new DiceCode(values);
  }

  /** Pushes a listed pool that only this place in the code writes to. */
  Code spare() {
    return code.get(compiler.assembly.part(Pool.class, unused -> new Pool()));
  }

  void make(Expr.Pool pool) {
    Packing packing = compiler.survey.packing(pool);
    if (pool instanceof Expr.Dice rolled) {
      dice.roll(rolled, packing);
    } else if (pool instanceof Expr.Join join) {
      join(join, packing);
    } else if (packing instanceof Histogram histogram) {
      new HistogramCode(values, histogram).make(pool);
    } else {
      makeListed(pool);
    }
  }

  private void join(Expr.Join join, @Nullable Packing packing) {
    Sink sink = new Sink(values, packing);
    for (Expr part : join.parts()) {
      if (part.type() == Type.POOL) {
        sink.addAll(() -> values.value(part));
      } else {
        sink.add(() -> values.value(part));
      }
      if (compiler.survey.of(join).size() >= compiler.limits.dice()) {
        read(sink::push, packing, Reading.SIZE, join.span());
        code.constant(join.span()).constant(compiler.limits).call(Fault.class, "checkCount");
      }
    }
    sink.push();
  }

  private void listed(Expr pool) {
    code.receiver();
    values.value(pool);
    code.call(Compiled.class, "handled");
  }

  private void makeListed(Expr.Pool pool) {
    spare();
    Families.operands(pool).forEach(this::listed);
    if (pool instanceof Expr.Filter filter) {
      values.slots.faces(filter.faces());
      code.call(Pool.class, "filter");
    } else if (pool instanceof Expr.Keep keep) {
      values.value(keep.count());
      code.truth(keep.end() == End.HIGHEST).truth(keep.drop()).constant(keep.span());
      code.call(Pool.class, "keep");
    } else if (pool instanceof Expr.Boost boost) {
      code.call(Pool.class, "copy");
      dice.boost(boost);
    } else {
      code.call(Pool.class, pool instanceof Expr.Distinct ? "distinct" : "without");
    }
  }

  void measure(Expr.Measure measure) {
    Expr pool = measure.pool();
    Reading reading = measure.reading();
    Packing packing = compiler.survey.packing(pool);
    if (reading.equals(Reading.SUM)
        && pool instanceof Expr.Keep keep
        && !keep.drop()
        && keep.count().equals(new Expr.Const(1))) {
      pool = keep.pool();
      reading = new Reading.Rank(keep.end(), 1);
    }
    Expr operand = pool;
    Runnable push = packing == null ? () -> listed(operand) : () -> values.value(operand);
    read(push, packing, reading, measure.span());
  }

  private void read(Runnable pool, @Nullable Packing packing, Reading reading, Span span) {
    if (packing instanceof Histogram histogram) {
      new HistogramCode(values, histogram).read(pool, reading, span);
      return;
    }
    pool.run();
    if (packing instanceof Summary summary) {
      readField(summary, reading);
    } else if (reading.equals(Reading.SIZE)) {
      code.call(Pool.class, "size").op(Opcodes.I2L);
    } else if (reading instanceof Reading.Count count) {
      values.slots.faces(count.faces());
      code.call(Pool.class, "count");
    } else if (reading instanceof Reading.Sum sum) {
      values.slots.faces(sum.faces());
      code.constant(span).call(Pool.class, "sum");
    } else if (reading instanceof Reading.Rank rank) {
      code.truth(rank.end() == End.HIGHEST).integer(rank.place()).call(Pool.class, "rank");
    } else if (reading instanceof Reading.Groups groups) {
      values.slots.faces(groups.faces());
      values.value(groups.size());
      code.constant(span).call(Pool.class, "groups");
    } else {
      code.constant(reading).call(Pool.class, "shape");
    }
  }

  private void readField(Summary summary, Reading reading) {
    if (summary.isSum()) {
      return;
    }
    Summary.Field field = summary.field(reading);
    code.number(summary.bias()).op(Opcodes.LADD).integer(field.shift()).op(Opcodes.LUSHR);
    code.number(field.mask()).op(Opcodes.LAND).number(field.least()).op(Opcodes.LADD);
    if (reading instanceof Reading.Groups groups) {
      values.operators.divide(((Expr.Const) groups.size()).value(), true, true);
    }
  }
}
