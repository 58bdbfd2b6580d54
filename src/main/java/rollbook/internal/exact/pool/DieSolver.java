package rollbook.internal.exact.pool;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Fault;
import rollbook.internal.exact.base.Arithmetic;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.base.WeightTable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/**
 * Works out the odds of one die's face; of its total, if it explodes. Throws a {@link Fault} for a
 * die that cannot be rolled.
 */
public final class DieSolver implements Die.Visitor<FaceDistribution> {
  /** Solves the routine that gives a computed face. */
  public interface Calls {
    FaceDistribution face(Expr.Call call, long[] frame);
  }

  private final Arithmetic arithmetic;
  private final Budget budget;
  private final Limits limits;
  private final @Nullable Calls calls;
  private final long[] frame;
  private final Span span;

  DieSolver(Arithmetic arithmetic, Limits limits, @Nullable Calls calls, long[] frame, Span span) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.limits = limits;
    this.calls = calls;
    this.frame = frame;
    this.span = span;
  }

  /** The odds of a die that reads no variable, calls no routine and cannot fail. */
  public static FaceDistribution ofFixed(Die die, Limits limits, Span span, Budget budget) {
    return die.accept(new DieSolver(new Arithmetic(budget, 0), limits, null, new long[0], span));
  }

  @Override
  public FaceDistribution visitNumbered(Die.Numbered die) {
    long sides = die.sides().valueIn(frame);
    Fault.checkSides(sides, span, limits);
    return FaceDistribution.uniform(die.lowest(), sides);
  }

  @Override
  public FaceDistribution visitComputed(Die.Computed die) {
    return die.face() instanceof Expr.Call call
        ? Objects.requireNonNull(calls).face(call, frame).reduced(budget)
        : FaceDistribution.uniform(((Expr.Atom) die.face()).valueIn(frame), 1);
  }

  @Override
  public FaceDistribution visitExploding(Die.Exploding die) {
    return explosion(die).total(arithmetic);
  }

  Explosion explosion(Die.Exploding die) {
    FaceDistribution base = die.die().accept(this);
    FaceDistribution again = base.only(die.faces(), frame, budget);
    Expr.Atom limit = die.limit();
    if (limit == null && again.weight().equals(base.whole())) {
      throw Fault.endlessDie(span);
    }
    FaceDistribution stop = base.only(die.faces().negate(), frame, budget);
    return new Explosion(
        base,
        stop,
        again,
        limit == null ? Explosion.ENDLESS : Math.max(0, limit.valueIn(frame)),
        die.penetrating());
  }

  @Override
  public FaceDistribution visitCustom(Die.Custom custom) {
    List<FaceDistribution> kinds = new ArrayList<>();
    BigInteger common = BigInteger.ONE;
    BigInteger shares = BigInteger.ZERO;
    long loss = WeightTable.UNRESOLVED;
    for (Die.Side side : custom.sides()) {
      FaceDistribution kind = side.die().accept(this);
      kinds.add(kind);
      common = common.multiply(kind.whole().divide(budget.gcd(common, kind.whole())));
      shares = shares.add(side.weight());
      loss = Math.min(loss, kind.loss());
    }
    List<FaceDistribution.Run> pieces = new ArrayList<>();
    for (int at = 0; at < kinds.size(); at++) {
      FaceDistribution kind = kinds.get(at);
      BigInteger share = custom.sides().get(at).weight();
      pieces.addAll(kind.scaled(budget.multiply(common.divide(kind.whole()), share)));
    }
    return FaceDistribution.of(pieces, common.multiply(shares), loss, budget).reduced(budget);
  }

  @Override
  public FaceDistribution visitClamped(Die.Clamped die) {
    FaceDistribution kind = die.die().accept(this);
    long least = die.least();
    long most = die.most();
    List<FaceDistribution.Run> pieces = new ArrayList<>();
    for (FaceDistribution.Run run : kind.runs()) {
      if (run.low() < least) {
        FaceDistribution.Run below =
            new FaceDistribution.Run(run.low(), Math.min(run.high(), least - 1), run.each());
        pieces.add(new FaceDistribution.Run(least, least, below.weight()));
      }
      if (run.high() > most) {
        FaceDistribution.Run above =
            new FaceDistribution.Run(Math.max(run.low(), most + 1), run.high(), run.each());
        pieces.add(new FaceDistribution.Run(most, most, above.weight()));
      }
      if (run.high() >= least && run.low() <= most) {
        pieces.add(
            new FaceDistribution.Run(
                Math.max(run.low(), least), Math.min(run.high(), most), run.each()));
      }
    }
    return FaceDistribution.of(pieces, kind.whole(), kind.loss(), budget);
  }

  @Override
  public FaceDistribution visitRerolled(Die.Rerolled die) {
    FaceDistribution base = die.die().accept(this);
    FaceDistribution kept = base.only(die.faces().negate(), frame, budget);
    BigInteger again = base.weight().subtract(kept.weight());
    if (die.once()) {
      List<FaceDistribution.Run> pieces = kept.scaled(base.whole());
      pieces.addAll(base.scaled(again));
      return FaceDistribution.of(pieces, base.whole().pow(2), base.loss(), budget).reduced(budget);
    }
    if (again.equals(base.whole())) {
      throw Fault.endlessDie(span);
    }
    return new FaceDistribution(kept.runs(), base.whole().subtract(again), base.loss())
        .reduced(budget);
  }
}
