package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;

/**
 * Replaces a pool that is only rolled and read by the few numbers that are read from it, so that
 * its hands are never listed.
 */
public final class Digests {
  /** A slot that holds the value of a reading of the pool. */
  public record Digest(int slot, Expr reading) {}

  private final SlotTable slots;
  private final Effects effects;
  private final Map<Integer, List<Digest>> digests = new TreeMap<>();
  private final BitSet listed = new BitSet();

  Digests(SlotTable slots, Effects effects) {
    this.slots = slots;
    this.effects = effects;
  }

  /** What is read from the pool in a slot; null if the slot holds its own value. */
  public @Nullable List<Digest> of(int slot) {
    return digests.get(slot);
  }

  List<Stmt> replace(List<Stmt> trial, Predicate<Expr> isRolledWhole, Span span) {
    for (Stmt stmt : Statements.all(trial)) {
      Statements.expressions(stmt).forEach(this::findListed);
      int target = Statements.target(stmt);
      if (target >= 0
          && !(stmt instanceof Stmt.Assign assign && isRolledWhole.test(assign.value()))) {
        listed.set(target);
      }
    }
    List<Stmt> replaced =
        Statements.replace(
            trial,
            stmt -> List.of(Statements.map(stmt, this::replace, slot -> slot, inner -> inner)));
    List<Stmt> started = new ArrayList<>();
    Expr empty = new Expr.Join(List.of(), span);
    digests.forEach(
        (pool, readings) ->
            readings.forEach(
                digest ->
                    started.add(
                        new Stmt.Assign(
                            digest.slot(),
                            Effects.substitute(digest.reading(), load -> empty, slot -> slot)))));
    started.addAll(replaced);
    return started;
  }

  private void findListed(Expr expr) {
    if (poolRead(expr) < 0) {
      if (expr instanceof Expr.Load load) {
        listed.set(load.slot());
      } else if (expr instanceof Expr.Let let) {
        listed.set(let.slot());
      }
      ExprRewriter.operands(expr).forEach(this::findListed);
    }
  }

  /** The one pool that this number depends on, if it cannot fail or roll; else -1. */
  private int poolRead(Expr expr) {
    BitSet reads = Effects.reads(expr);
    boolean plain =
        expr.type() == Type.WHOLE
            && reads.cardinality() == 1
            && slots.types().get(reads.nextSetBit(0)) == Type.POOL
            && !Effects.holds(expr, this::isRisky);
    return plain ? reads.nextSetBit(0) : -1;
  }

  private boolean isRisky(Expr part) {
    return effects.rolls(part)
        || part instanceof Expr.Call
        || part instanceof Expr.Unary
        || part instanceof Expr.Let
        || (part instanceof Expr.Binary binary && !binary.op().isComparison());
  }

  private Expr replace(Expr expr) {
    int pool = poolRead(expr);
    if (pool < 0) {
      return ExprRewriter.map(expr, this::replace);
    } else if (listed.get(pool)) {
      return expr;
    }
    Expr.Load slot = slots.add(Type.WHOLE);
    digests.computeIfAbsent(pool, key -> new ArrayList<>()).add(new Digest(slot.slot(), expr));
    slots.standFor(slot.slot(), meaning(expr, pool));
    return slot;
  }

  private Shown meaning(Expr reading, int pool) {
    if (reading instanceof Expr.Measure measure) {
      boolean counts =
          measure.reading() instanceof Reading.Count || measure.reading() instanceof Reading.Groups;
      return new Shown(
          measure.span().text(),
          reading,
          counts ? Shown.Style.NUMBER : slots.meaning(pool).style());
    }
    return reading instanceof Expr.Binary test
        ? new Shown(test.span().text(), reading, Shown.Style.TRUTH)
        : new Shown("what " + slots.meaning(pool).label() + " gives", reading, Shown.Style.NUMBER);
  }
}
