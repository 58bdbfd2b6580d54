package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Interval;
import rollbook.internal.exact.pool.Signature;

/**
 * What is known of a die before it is rolled.
 *
 * @param faces bounds on the face of each die that it gives
 * @param dice bounds on how many dice it gives
 * @param isFixed whether it gives one face, with odds that need no variable and no routine
 */
record DieRange(Interval faces, Interval dice, boolean mayFail, boolean isFixed) {
  private static final Interval ONE = Interval.of(1);
  private static final long[] NO_VARIABLES = {};

  /** Works it out from the bounds on the variables. */
  record Analysis(RangeAnalysis ranges, RoutineTable routines) implements Die.Visitor<DieRange> {
    @Override
    public DieRange visitNumbered(Die.Numbered die) {
      Interval sides = ranges.of(die.sides()).bounds();
      Interval allowed = new Interval(1, routines.limits().sides());
      long most = Math.max(1, Math.min(allowed.high(), sides.high()));
      Interval faces = new Interval(die.lowest(), Interval.sum(die.lowest(), most - 1));
      return new DieRange(faces, ONE, !allowed.covers(sides), die.sides() instanceof Expr.Const);
    }

    @Override
    public DieRange visitComputed(Die.Computed die) {
      return die.face() instanceof Expr.Call call
          ? new DieRange(
              ranges.result(call.routine()).bounds(),
              ONE,
              routines.summary(call.routine()).mayFail(),
              false)
          : new DieRange(ranges.of((Expr.Atom) die.face()).bounds(), ONE, false, false);
    }

    @Override
    public DieRange visitCustom(Die.Custom die) {
      DieRange all = new DieRange(Interval.EMPTY, ONE, false, true);
      for (Die.Side side : die.sides()) {
        DieRange own = side.die().accept(this);
        all =
            new DieRange(
                all.faces.join(own.faces),
                ONE,
                all.mayFail || own.mayFail,
                all.isFixed && own.isFixed);
      }
      return all;
    }

    @Override
    public DieRange visitClamped(Die.Clamped die) {
      DieRange base = die.die().accept(this);
      Interval faces =
          base.faces
              .apply(BinaryOp.MAX, Interval.of(die.least()))
              .apply(BinaryOp.MIN, Interval.of(die.most()));
      return new DieRange(faces, ONE, base.mayFail, base.isFixed);
    }

    @Override
    public DieRange visitRerolled(Die.Rerolled die) {
      DieRange base = die.die().accept(this);
      boolean stops = die.once() || canStop(die.die(), die.faces());
      return new DieRange(
          base.faces, ONE, base.mayFail || !stops, base.isFixed && isConstant(die.faces()));
    }

    @Override
    public DieRange visitExploding(Die.Exploding die) {
      DieRange base = die.die().accept(this);
      Interval dice = new Interval(1, Interval.sum(1, Math.max(0, ranges.extraDice(die.limit()))));
      Interval faces =
          base.faces.apply(BinaryOp.SUBTRACT, die.penetrating() ? Interval.TRUTH : Interval.ZERO);
      boolean mayFail = base.mayFail || !(die.limit() != null || canStop(die.die(), die.faces()));
      return die.compound()
          ? new DieRange(faces.apply(BinaryOp.MULTIPLY, dice), ONE, mayFail, false)
          : new DieRange(faces, dice, mayFail, false);
    }
  }

  static boolean isConstant(Faces faces) {
    List<Expr.Atom> variables = new ArrayList<>();
    new Signature(variables).add(faces);
    return variables.isEmpty();
  }

  /** Whether a plain die's lowest or highest face is surely not among the faces. */
  private static boolean canStop(Die die, Faces faces) {
    return isConstant(faces)
        && die instanceof Die.Numbered numbered
        && numbered.sides() instanceof Expr.Const sides
        && (faces.copies(numbered.lowest(), NO_VARIABLES) == 0
            || faces.copies(numbered.lowest() + sides.value() - 1, NO_VARIABLES) == 0);
  }
}
