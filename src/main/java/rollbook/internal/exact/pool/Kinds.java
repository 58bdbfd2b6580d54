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
import rollbook.internal.exact.base.Table;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Works out the odds of one die. Throws a {@link Fault} for a die that cannot be rolled. */
public final class Kinds {
  /** Solves the routine that gives a computed face. */
  public interface Calls {
    Kind face(Expr.Call call, long[] frame);
  }

  private final Arithmetic arithmetic;
  private final Budget budget;
  private final Limits limits;
  private final @Nullable Calls calls;

  public Kinds(Arithmetic arithmetic, Limits limits, @Nullable Calls calls) {
    this.arithmetic = arithmetic;
    this.budget = arithmetic.budget();
    this.limits = limits;
    this.calls = calls;
  }

  /** The odds of a die that reads no variable, calls no routine and cannot fail. */
  public static Kind ofFixed(Die die, Limits limits, Span span, Budget budget) {
    return new Kinds(new Arithmetic(budget, 0), limits, null).of(die, new long[0], span);
  }

  /** The odds of its face; of the total, if it explodes. */
  public Kind of(Die die, long[] frame, Span span) {
    if (die instanceof Die.Numbered numbered) {
      long sides = numbered.sides().valueIn(frame);
      Fault.checkSides(sides, span, limits);
      return Kind.uniform(numbered.lowest(), sides);
    }
    if (die instanceof Die.Computed computed) {
      return Objects.requireNonNull(calls).face((Expr.Call) computed.face(), frame).reduced(budget);
    }
    if (die instanceof Die.Custom custom) {
      return mixture(custom, frame, span);
    }
    if (die instanceof Die.Clamped clamped) {
      return clamped(of(clamped.die(), frame, span), clamped.least(), clamped.most());
    }
    if (die instanceof Die.Rerolled rerolled) {
      return rerolled(rerolled, frame, span);
    }
    Explosion explosion = explosion((Die.Exploding) die, frame, span);
    return explosion.total(explosion.stop(), explosion.again(), Long.MAX_VALUE, arithmetic);
  }

  Explosion explosion(Die.Exploding die, long[] frame, Span span) {
    Kind base = of(die.die(), frame, span);
    Kind again = base.only(die.faces(), frame, budget);
    Expr.Atom limit = die.limit();
    if (limit == null && again.weight().equals(base.whole())) {
      throw Fault.endlessDie(span);
    }
    Kind stop = base.only(die.faces().negate(), frame, budget);
    return new Explosion(
        base, stop, again, limit == null ? Explosion.ENDLESS : Math.max(0, limit.valueIn(frame)));
  }

  private Kind mixture(Die.Custom custom, long[] frame, Span span) {
    List<Kind> kinds = new ArrayList<>();
    BigInteger common = BigInteger.ONE;
    BigInteger shares = BigInteger.ZERO;
    long loss = Table.UNRESOLVED;
    for (Die.Side side : custom.sides()) {
      Kind kind = of(side.die(), frame, span);
      kinds.add(kind);
      common = common.multiply(kind.whole().divide(budget.gcd(common, kind.whole())));
      shares = shares.add(side.weight());
      loss = Math.min(loss, kind.loss());
    }
    List<Kind.Run> pieces = new ArrayList<>();
    for (int at = 0; at < kinds.size(); at++) {
      Kind kind = kinds.get(at);
      BigInteger share = custom.sides().get(at).weight();
      pieces.addAll(kind.scaled(budget.multiply(common.divide(kind.whole()), share)));
    }
    return Kind.of(pieces, common.multiply(shares), loss, budget).reduced(budget);
  }

  private Kind clamped(Kind kind, long least, long most) {
    List<Kind.Run> pieces = new ArrayList<>();
    for (Kind.Run run : kind.runs()) {
      if (run.low() < least) {
        Kind.Run below = new Kind.Run(run.low(), Math.min(run.high(), least - 1), run.each());
        pieces.add(new Kind.Run(least, least, below.weight()));
      }
      if (run.high() > most) {
        Kind.Run above = new Kind.Run(Math.max(run.low(), most + 1), run.high(), run.each());
        pieces.add(new Kind.Run(most, most, above.weight()));
      }
      if (run.high() >= least && run.low() <= most) {
        pieces.add(
            new Kind.Run(Math.max(run.low(), least), Math.min(run.high(), most), run.each()));
      }
    }
    return Kind.of(pieces, kind.whole(), kind.loss(), budget);
  }

  private Kind rerolled(Die.Rerolled die, long[] frame, Span span) {
    Kind base = of(die.die(), frame, span);
    Kind kept = base.only(die.faces().negate(), frame, budget);
    BigInteger again = base.weight().subtract(kept.weight());
    if (die.once()) {
      List<Kind.Run> pieces = kept.scaled(base.whole());
      pieces.addAll(base.scaled(again));
      return Kind.of(pieces, base.whole().pow(2), base.loss(), budget).reduced(budget);
    }
    if (again.equals(base.whole())) {
      throw Fault.endlessDie(span);
    }
    return new Kind(kept.runs(), base.whole().subtract(again), base.loss()).reduced(budget);
  }
}
