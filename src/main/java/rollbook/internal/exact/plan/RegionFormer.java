package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;
import rollbook.internal.exact.base.Budget;

/**
 * Marks off a roll, with the steps that digest it, as a block that is solved apart. Its table is
 * short and is made once, where each state would otherwise go through every way that the dice fall.
 * A variable that the block only adds to stays outside, and the block gives the amount.
 */
final class RegionFormer {
  private static final int LONGEST = 200;

  /** A block may read variables with this many values, or fewer. */
  private static final int FEW_VALUES = 32;

  private final NameSupply names;
  private final RangeAnalysis ranges;
  private final Liveness liveness;
  private final Budget budget;

  /** Variables that may have many values; the others are constant, small or held in bounds. */
  private final BitSet wide = new BitSet();

  private RegionFormer(FlatProgram flat, RangeAnalysis ranges, Budget budget) {
    this.names = flat.names();
    this.ranges = ranges;
    this.liveness = new Liveness(flat, budget);
    this.budget = budget;
  }

  static FlatProgram form(FlatProgram flat, RangeAnalysis ranges, Budget budget) {
    RegionFormer pass = new RegionFormer(flat, ranges, budget);
    pass.findWide(flat.steps());
    return flat.with(pass.rewrite(flat.steps()));
  }

  private void findWide(List<Step> steps) {
    for (Step step : Step.withNested(steps)) {
      boolean bounded =
          (step instanceof Step.Binary binary
                  && (binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX)
                  && (isNarrow(binary.left()) || isNarrow(binary.right())))
              || (step instanceof Step.Copy copy && isNarrow(copy.value()));
      for (Expr.Load target : step.writes()) {

        if (!bounded && (target.type() != Type.WHOLE || ranges.of(target).width() >= FEW_VALUES)) {
          wide.set(target.slot());
        }
      }
    }
  }

  private boolean isNarrow(Expr.Atom atom) {
    return !(atom instanceof Expr.Load variable && wide.get(variable.slot()));
  }

  private List<Step> rewrite(List<Step> steps) {
    List<Step> rewritten = new ArrayList<>();
    for (int at = 0; at < steps.size(); ) {
      Step step = steps.get(at);
      int end =
          step instanceof Step.Read && step.isRandom() ? new Region(step).bestEnd(steps, at) : at;
      if (end > at) {
        Region region = new Region(step);
        for (Step next : steps.subList(at + 1, end + 1)) {
          region.take(next);
        }
        region.emit(rewritten);
      } else {
        rewritten.add(step.around(this::rewrite));
      }
      at = end + 1;
    }
    return rewritten;
  }

  private static BitSet setOf(int[] members) {
    BitSet set = new BitSet();
    for (int member : members) {
      set.set(member);
    }
    return set;
  }

  private static int countIn(int[] members, BitSet set) {
    int count = 0;
    for (int member : members) {
      count += set.get(member) ? 1 : 0;
    }
    return count;
  }

  /** A region that grows from a roll. */
  private final class Region {
    private final List<Step> hoisted = new ArrayList<>();
    private final List<Step> members = new ArrayList<>();
    private final BitSet read = new BitSet();
    private final BitSet written = new BitSet();

    /** The variables that hold dice as they fell. */
    private final BitSet raw = new BitSet();

    /** By variable, a step that adds to one that is otherwise left outside. */
    private final Map<Integer, Step.Binary> added = new TreeMap<>();

    private int rolled;

    Region(Step roll) {
      join(roll, new DefUse(roll));
    }

    /** The last step of the region, or its first if none is worth having. */
    int bestEnd(List<Step> steps, int start) {
      int best = start;
      int bestWidth = 0;
      boolean closed = false;
      for (int at = start + 1; at < Math.min(steps.size(), start + LONGEST); at++) {
        Step step = steps.get(at);
        int before = rolled;
        int size = members.size();
        if (!take(step) || (closed && rolled > before)) {
          break;
        }
        int[] live = liveness.after(step);
        int width = countIn(live, written) + added.size();
        if (closed && width > bestWidth) {
          break;
        }
        closed = countIn(live, raw) == 0;
        if (members.size() > size && rolled > 1 && (closed || width < rolled)) {
          best = at;
        }
        bestWidth = width;
        if (closed && rolled == 1) {
          break;
        }
      }
      return best;
    }

    /** Takes the next step in, or hoists it above; false if it must stay below. */
    boolean take(Step step) {
      DefUse usage = new DefUse(step);
      budget.spend(30L * usage.steps() + read.size() / 64);
      if (!usage.exits().isEmpty() || usage.loops()) {
        return false;
      }
      BitSet touched = (BitSet) usage.reads().clone();
      touched.or(usage.writes());
      Accumulators additions = new Accumulators(step, ranges);
      boolean touchesAdded = false;
      for (int variable : added.keySet()) {
        touchesAdded |= touched.get(variable);
        if (additions.usesOtherwise(variable)) {
          return false;
        }
      }
      if (usage.randoms() == 0
          && !touchesAdded
          && !touched.intersects(written)
          && !usage.writes().intersects(read)
          && !ranges.mayFail(List.of(step))) {
        hoisted.add(step);
        return true;
      }
      BitSet inputs = setOf(liveness.before(step));
      inputs.and(touched);
      inputs.andNot(written);
      inputs.andNot(read);
      for (int variable = inputs.nextSetBit(0);
          variable >= 0;
          variable = inputs.nextSetBit(variable + 1)) {
        Step.Binary addition = additions.onlyAdding(variable);
        if (addition != null) {
          added.put(variable, addition);
        } else if (wide.get(variable)) {
          return false;
        }
      }
      join(step, usage);
      return true;
    }

    private void join(Step step, DefUse usage) {
      members.add(step);
      read.or(usage.reads());
      written.or(usage.writes());
      for (int variable : added.keySet()) {
        read.clear(variable);
        written.clear(variable);
      }
      if (step.isRandom()) {
        DefUse.mark(step.writes(), raw);
        rolled += step.writes().size();
      } else if (step instanceof Step.Copy copy
          && copy.value() instanceof Expr.Load from
          && raw.get(from.slot())) {
        raw.set(copy.target().slot());
      } else {
        rolled += usage.randoms();
      }
    }

    void emit(List<Step> steps) {
      steps.addAll(hoisted);
      Map<Integer, Expr.Load> amounts = new HashMap<>();
      List<Step> body = new ArrayList<>();
      List<Step> after = new ArrayList<>();
      for (Step.Binary addition : added.values()) {
        Expr.Load amount = names.variable(Type.WHOLE);
        Expr.Load target = addition.target();
        amounts.put(target.slot(), amount);
        body.add(new Step.Copy(amount, new Expr.Const(0)));
        after.add(new Step.Binary(target, BinaryOp.ADD, target, amount, addition.span()));
      }
      for (Step member : members) {
        body.add(redirect(member.around(RegionFormer.this::rewrite), amounts));
      }
      steps.add(new Step.Block(names.label(), Step.Form.APART, body, null));
      steps.addAll(after);
    }

    private Step redirect(Step step, Map<Integer, Expr.Load> amounts) {
      if (step instanceof Step.Binary binary) {
        Expr.Load amount = amounts.get(binary.target().slot());
        Expr.Atom increment = binary.increment();
        return amount == null || increment == null
            ? step
            : new Step.Binary(amount, binary.op(), amount, increment, binary.span());
      }
      return step.around(steps -> steps.stream().map(each -> redirect(each, amounts)).toList());
    }
  }
}
