package rollbook.internal.strategy.prepare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.ConstantFolder;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.source.Span;

/**
 * Finds the names that only add to the aim. What is added to them is a reward on the way from one
 * state to the next, so they are no part of any state.
 */
final class Rewards {
  /** A constant times an expression. */
  private record Term(Ratio factor, Expr value) {
    int slot() {
      return value instanceof Expr.Load load ? load.slot() : -1;
    }
  }

  private final SlotTable slots;
  private final Span span;
  private final List<Term> aim;
  private final BitSet rewards = new BitSet();

  Rewards(List<Stmt> trial, Expr aim, SlotTable slots, Span span) {
    this.slots = slots;
    this.span = span;
    this.aim = terms(aim);
    this.aim.stream().filter(term -> term.slot() >= 0).forEach(term -> rewards.set(term.slot()));
    this.aim.stream()
        .filter(term -> term.slot() < 0)
        .forEach(term -> rewards.andNot(Effects.reads(term.value())));
    BitSet started = new BitSet();
    for (Stmt stmt : Statements.all(trial)) {
      Expr amount = amount(stmt);
      int target = Statements.target(stmt);
      rewards.andNot(amount == null ? Effects.reads(stmt) : Effects.reads(amount));
      if (stmt instanceof Stmt.Loop loop) {
        Statements.all(loop.body()).stream()
            .mapToInt(Statements::target)
            .filter(slot -> slot >= 0)
            .forEach(started::set);
      } else if (target >= 0) {
        // Only while a name is still 0 is setting it the same as adding to it.
        if (amount == null && (started.get(target) || !(stmt instanceof Stmt.Assign))) {
          rewards.clear(target);
        }
        started.set(target);
      }
    }
  }

  BitSet slots() {
    return rewards;
  }

  /** The part of the aim that the rewards make up, or else the rest of it. */
  Expr part(boolean rewarded) {
    return sum(
        aim.stream()
            .filter(term -> (term.slot() >= 0 && rewards.get(term.slot())) == rewarded)
            .toList());
  }

  /** The trial with each amount worked out before the name that it is added to is read. */
  List<Stmt> separate(List<Stmt> trial) {
    return Statements.replace(
        trial,
        stmt -> {
          Expr amount = amount(stmt);
          int target = Statements.target(stmt);
          if (amount == null || !rewards.get(target)) {
            return List.of(stmt);
          }
          Expr.Load held = slots.add(amount.type());
          return List.of(
              new Stmt.Assign(held.slot(), amount),
              new Stmt.Assign(target, binary(BinaryOp.ADD, slots.load(target), held)));
        });
  }

  /** What the statement adds to the name that it sets; null if it does anything else. */
  private @Nullable Expr amount(Stmt stmt) {
    if (!(stmt instanceof Stmt.Assign assign) || assign.value().type() == Type.POOL) {
      return null;
    }
    List<Term> terms = terms(assign.value());
    boolean adds = terms.remove(new Term(Ratio.of(1), slots.load(assign.slot())));
    return adds ? sum(terms) : null;
  }

  private List<Term> terms(Expr expr) {
    List<Term> terms = new ArrayList<>();
    gather(expr, Ratio.of(1), terms);
    return terms;
  }

  private void gather(Expr expr, Ratio factor, List<Term> terms) {
    if (expr instanceof Expr.Unary unary && unary.op() == UnaryOp.NEGATE) {
      gather(unary.operand(), UnaryOp.NEGATE.apply(factor, span), terms);
      return;
    }
    if (expr instanceof Expr.Binary binary) {
      BinaryOp op = binary.op();
      Ratio left = ConstantFolder.valueOf(binary.left());
      Ratio right = ConstantFolder.valueOf(binary.right());
      if (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT) {
        gather(binary.left(), factor, terms);
        gather(binary.right(), op.apply(Ratio.ZERO, factor, span), terms);
        return;
      } else if (right != null
          && (op == BinaryOp.MULTIPLY || (op == BinaryOp.DIVIDE && !right.equals(Ratio.ZERO)))) {
        gather(binary.left(), op.apply(factor, right, span), terms);
        return;
      } else if (left != null && op == BinaryOp.MULTIPLY) {
        gather(binary.right(), op.apply(factor, left, span), terms);
        return;
      }
    }
    terms.add(new Term(factor, expr));
  }

  private Expr sum(List<Term> terms) {
    Expr sum = null;
    for (Term term : terms) {
      Expr scaled =
          term.factor().equals(Ratio.of(1))
              ? term.value()
              : binary(
                  BinaryOp.MULTIPLY, ConstantFolder.constant(term.factor(), span), term.value());
      sum = sum == null ? scaled : binary(BinaryOp.ADD, sum, scaled);
    }
    return sum == null ? new Expr.Const(0) : sum;
  }

  Expr binary(BinaryOp op, Expr left, Expr right) {
    boolean whole = left.type() == Type.WHOLE && right.type() == Type.WHOLE;
    return new Expr.Binary(op, left, right, whole ? Type.WHOLE : Type.FRACTION, span);
  }
}
