package rollbook.internal.simulate;

import java.util.List;
import org.objectweb.asm.Opcodes;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.source.Span;

/** Writes the operations on pools that are packed as a {@link Histogram}. */
final class HistogramCode {
  private final ValueCode values;
  private final Code code;
  private final Histogram histogram;

  HistogramCode(ValueCode values, Histogram histogram) {
    this.values = values;
    this.code = values.code;
    this.histogram = histogram;
  }

  /** For a filter, a keep, the distinct faces, or one pool without another. */
  void make(Expr.Pool pool) {
    if (pool instanceof Expr.Filter filter) {
      values.value(filter.pool());
      only(filter.faces());
      return;
    }
    code.constant(histogram);
    Families.operands(pool).forEach(values::value);
    if (pool instanceof Expr.Keep keep) {
      values.value(keep.count());
      if (values.compiler.survey.of(keep.count()).low() < 0) {
        code.constant(keep.span()).call(Pool.class, "checkKept");
      }
      code.truth(keep.end() == End.HIGHEST).truth(keep.drop()).call(Histogram.class, "keep");
    } else {
      code.call(Histogram.class, pool instanceof Expr.Distinct ? "distinct" : "without");
    }
  }

  /** Leaves only the given faces in the pool on the stack. */
  private void only(Faces faces) {
    code.number(histogram.mask(new FaceSet(constantPart(faces)), 1));
    for (Faces.Range range : faces.ranges()) {
      if (!isConstant(range)) {
        code.constant(histogram);
        values.value(range.low());
        values.value(range.high());
        code.call(Histogram.class, "between").op(Opcodes.LOR);
      }
    }
    if (faces.negated()) {
      code.number(histogram.all()).op(Opcodes.LXOR);
    }
    code.op(Opcodes.LAND);
  }

  private static boolean isConstant(Faces.Range range) {
    return range.low() instanceof Expr.Const && range.high() instanceof Expr.Const;
  }

  /** The faces that are listed, whether to be wanted or not, without naming a slot. */
  private static Faces constantPart(Faces faces) {
    List<Faces.Range> ranges = faces.ranges().stream().filter(HistogramCode::isConstant).toList();
    return new Faces(ranges, faces.evens(), faces.odds(), faces.words(), false);
  }

  void read(Runnable pool, Reading reading, Span span) {
    pool.run();
    int dice = code.stored();
    code.constant(histogram).load(dice);
    if (reading instanceof Reading.Count count) {
      only(count.faces());
      code.call(Histogram.class, "size");
      for (int copies = 2; copies <= FaceSet.mostCopies(count.faces()); copies++) {
        long mask = histogram.mask(new FaceSet(constantPart(count.faces())), copies);
        code.constant(histogram).load(dice).number(mask).op(Opcodes.LAND);
        code.call(Histogram.class, "size").op(Opcodes.LADD);
      }
    } else if (reading instanceof Reading.Sum sum) {
      only(sum.faces());
      code.call(Histogram.class, "sum");
    } else if (reading instanceof Reading.Rank rank) {
      code.truth(rank.end() == End.HIGHEST).integer(rank.place()).call(Histogram.class, "rank");
    } else if (reading instanceof Reading.Groups groups) {
      only(groups.faces());
      values.value(groups.size());
      code.constant(span).call(Pool.class, "checkGroup").call(Histogram.class, "groups");
    } else {
      code.call(
          Histogram.class,
          switch ((Reading.Shape) reading) {
            case LARGEST_SET -> "largestSet";
            case LONGEST_STRAIGHT -> "longestStraight";
            case MOST_COMMON -> "mostCommon";
            case FULL_HOUSE -> "fullHouse";
          });
    }
  }
}
