package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.UnaryOp;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.source.Span;

/**
 * Takes a number out of the state where only its moments are asked for. Going backward, it keeps
 * the number as a sum of multiples of variables that are still owed, and looks through additions.
 * Whatever it cannot look through is accrued on the spot; a counter is then read by nothing.
 */
final class MomentExtractor implements Step.Visitor<MomentExtractor.Owed, Step> {
  /** Each level of loops multiplies the time that this pass takes. */
  private static final int DEEPEST_LOOP = 4;

  private final RangeAnalysis ranges;
  private final Span anySpan;
  private final Budget budget;
  private final Map<Integer, Owed> afterBlocks = new HashMap<>();
  private int depth;

  private record Term(Expr.Load variable, Ratio factor) {}

  /** The terms by variable; or anything at all, on a path that the question discards. */
  static final class Owed {
    final TreeMap<Integer, Term> terms = new TreeMap<>();
    boolean anything;

    static Owed anything() {
      Owed owed = new Owed();
      owed.anything = true;
      return owed;
    }

    Owed become(Owed other) {
      terms.clear();
      terms.putAll(other.terms);
      anything = other.anything;
      return this;
    }

    Owed shared(Owed other) {
      if (anything || other.anything) {
        return new Owed().become(anything ? other : this);
      }
      Owed shared = new Owed();
      for (Term term : terms.values()) {
        Term same = other.terms.get(term.variable.slot());
        if (same != null && same.factor.compareTo(term.factor) == 0) {
          shared.terms.put(term.variable.slot(), term);
        }
      }
      return shared;
    }
  }

  private MomentExtractor(RangeAnalysis ranges, Span anySpan, Budget budget) {
    this.ranges = ranges;
    this.anySpan = anySpan;
    this.budget = budget;
  }

  /** Steps with no result that accrue the one result. Throws a fault if a factor overflows. */
  static FlatProgram accrue(FlatProgram flat, RangeAnalysis ranges, Span anySpan, Budget budget) {
    MomentExtractor pass = new MomentExtractor(ranges, anySpan, budget);
    pass.afterBlocks.put(Step.Exit.DISCARD, Owed.anything());
    Owed owed = new Owed();
    pass.owe(flat.results().get(0), Ratio.of(1), owed, new ArrayList<>());
    return new FlatProgram(
        pass.rewrite(flat.steps(), owed), flat.parameters(), List.of(), flat.names());
  }

  private void owe(Expr.Atom atom, Ratio factor, Owed owed, List<Step> backward) {
    if (atom instanceof Expr.Load variable) {
      Term old = owed.terms.remove(variable.slot());
      Ratio total = old == null ? factor : BinaryOp.ADD.apply(old.factor, factor, anySpan);
      if (total.signum() != 0) {
        owed.terms.put(variable.slot(), new Term(variable, total));
      }
    } else if (((Expr.Const) atom).value() != 0) {
      backward.add(new Step.Accrue(atom, factor));
    }
  }

  private Ratio negated(Ratio factor) {
    return UnaryOp.NEGATE.apply(factor, anySpan);
  }

  private List<Step> rewrite(List<Step> steps, Owed owed) {
    List<Step> backward = new ArrayList<>();
    for (int at = steps.size() - 1; at >= 0; at--) {
      budget.spend(20);
      Step step = steps.get(at).accept(this, owed);
      for (Expr.Load target : step.writes()) {
        Term term = owed.terms.remove(target.slot());
        if (term != null
            && (ranges.mayFail(step) || !lookThrough(step, term.factor, owed, backward))) {
          backward.add(new Step.Accrue(target, term.factor));
        }
      }
      backward.add(step);
    }
    Collections.reverse(backward);
    return backward;
  }

  @Override
  public Step visitIf(Step.If branch, Owed owed) {
    Owed thenOwed = new Owed().become(owed);
    Owed otherOwed = new Owed().become(owed);
    List<Step> then = rewrite(branch.then(), thenOwed);
    List<Step> otherwise = rewrite(branch.otherwise(), otherOwed);
    owed.become(thenOwed.shared(otherOwed));
    return new Step.If(
        branch.condition(), settle(thenOwed, owed, then), settle(otherOwed, owed, otherwise));
  }

  @Override
  public Step visitExit(Step.Exit exit, Owed owed) {
    owed.become(Objects.requireNonNull(afterBlocks.get(exit.label())));
    return exit;
  }

  @Override
  public Step visitOperation(Step.Operation operation, Owed owed) {
    return operation;
  }

  /** The steps, after others that accrue what they owe beyond what is owed before them. */
  private List<Step> settle(Owed inside, Owed before, List<Step> steps) {
    budget.spend(10L * inside.terms.size());
    Owed difference = new Owed().become(inside);
    List<Step> settled = new ArrayList<>();
    for (Term term : before.terms.values()) {
      owe(term.variable, negated(term.factor), difference, settled);
    }
    for (Term term : difference.terms.values()) {
      settled.add(new Step.Accrue(term.variable, term.factor));
    }
    settled.addAll(steps);
    return inside.anything ? steps : settled;
  }

  @Override
  public Step visitBlock(Step.Block block, Owed owed) {
    afterBlocks.put(block.label(), new Owed().become(owed));
    if (block.form() != Step.Form.LOOP) {
      return block.with(rewrite(block.body(), owed));
    }
    depth++;
    Owed head = new Owed();
    if (depth <= DEEPEST_LOOP) {
      head = Owed.anything();
      rewrite(block.body(), head);
      head.anything = false;
    }
    while (true) {
      Owed inside = new Owed().become(head);
      List<Step> body = rewrite(block.body(), inside);
      Owed shared = head.shared(inside);
      if (shared.terms.size() == head.terms.size()) {
        owed.become(head);
        depth--;
        return block.with(settle(inside, head, body));
      }
      head = shared;
    }
  }

  private boolean lookThrough(Step step, Ratio factor, Owed owed, List<Step> backward) {
    if (step instanceof Step.Copy copy) {
      owe(copy.value(), factor, owed, backward);
      return true;
    }
    if (step instanceof Step.Unary unary && unary.op() == UnaryOp.NEGATE) {
      owe(unary.operand(), negated(factor), owed, backward);
      return true;
    }
    if (!(step instanceof Step.Binary binary)) {
      return false;
    }
    BinaryOp op = binary.op();
    if (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT) {
      owe(binary.left(), factor, owed, backward);
      owe(binary.right(), op == BinaryOp.ADD ? factor : negated(factor), owed, backward);
    } else if ((op == BinaryOp.MULTIPLY || op == BinaryOp.DIVIDE)
        && binary.right() instanceof Expr.Const by) {
      owe(binary.left(), op.apply(factor, Ratio.of(by.value()), anySpan), owed, backward);
    } else if (op == BinaryOp.MULTIPLY && binary.left() instanceof Expr.Const by) {
      owe(binary.right(), op.apply(factor, Ratio.of(by.value()), anySpan), owed, backward);
    } else {
      return false;
    }
    return true;
  }
}
