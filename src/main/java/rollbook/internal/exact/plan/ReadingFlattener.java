package rollbook.internal.exact.plan;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Type;
import rollbook.internal.exact.pool.Probe;
import rollbook.internal.exact.pool.Sieve;
import rollbook.internal.source.Span;

/** Turns a reading of a pool into probes. */
record ReadingFlattener(ExpressionFlattener values, DiceStream pool, Span span)
    implements Reading.Visitor<Expr.Atom> {
  /** Groups of no more faces than this are read as a count for each face. */
  private static final int FEW_FACES = 3;

  @Override
  public Expr.Atom visitCount(Reading.Count count) {
    return values.read(pool, Probe.of(Probe.Fold.COUNT, values.faces(count.faces())), span);
  }

  @Override
  public Expr.Atom visitSum(Reading.Sum sum) {
    return values.read(pool, Probe.of(Probe.Fold.SUM, values.faces(sum.faces())), span);
  }

  @Override
  public Expr.Atom visitRank(Reading.Rank rank) {
    DiceStream kept = pool.then(Sieve.keep(rank.end(), new Expr.Const(rank.place()), false));
    Sieve others = Sieve.keep(rank.end(), new Expr.Const(rank.place() - 1L), true);
    return values.read(rank.place() > 1 ? kept.then(others) : kept, Probe.SUM, span);
  }

  @Override
  public Expr.Atom visitShape(Reading.Shape shape) {
    Probe.Fold fold =
        switch (shape) {
          case LARGEST_SET -> Probe.Fold.LARGEST_SET;
          case LONGEST_STRAIGHT -> Probe.Fold.LONGEST_STRAIGHT;
          case MOST_COMMON -> Probe.Fold.MOST_COMMON;
          case FULL_HOUSE -> Probe.Fold.FULL_HOUSE;
        };
    return values.read(pool, Probe.of(fold), span);
  }

  @Override
  public Expr.Atom visitGroups(Reading.Groups groups) {
    Faces faces = values.faces(groups.faces());
    Expr.Atom size = values.checked(Step.Rule.GROUP_SIZE, groups.size(), span);
    Set<Long> few = fewFaces(faces);
    if (few.isEmpty()) {
      return values.read(pool, new Probe(List.of(), Probe.Fold.GROUPS, faces, size), span);
    }
    DiceStream dice = DiceStream.of(values.list(pool), span);
    Expr.Atom total = null;
    for (long face : few) {
      Expr.Const one = new Expr.Const(face);
      Expr.Atom count =
          values.read(dice, Probe.of(Probe.Fold.COUNT, Faces.between(one, one)), span);
      Expr.Atom sets = values.binary(BinaryOp.FLOOR_DIVIDE, count, size, Type.WHOLE, span);
      total = total == null ? sets : values.binary(BinaryOp.ADD, total, sets, Type.WHOLE, span);
    }
    return Objects.requireNonNull(total);
  }

  /** The faces, if they are constant and few; else none. */
  private static Set<Long> fewFaces(Faces faces) {
    Set<Long> few = new TreeSet<>(faces.words().keySet());
    for (Faces.Range range : faces.ranges()) {
      if (!(range.low() instanceof Expr.Const low && range.high() instanceof Expr.Const high)
          || (double) high.value() - low.value() >= FEW_FACES) {
        return Set.of();
      }
      for (long offset = 0; offset < FEW_FACES && offset <= high.value() - low.value(); offset++) {
        few.add(low.value() + offset);
      }
    }
    return faces.negated() || faces.evens() || faces.odds() || few.size() > FEW_FACES
        ? Set.of()
        : few;
  }
}
