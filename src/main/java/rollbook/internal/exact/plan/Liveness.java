package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.Budget;

/** The variables whose values may still be read, at each place. */
public final class Liveness {
  private final Budget budget;
  private final IdentityHashMap<Step, int[]> before = new IdentityHashMap<>();
  private final IdentityHashMap<Step, int[]> after = new IdentityHashMap<>();
  private final Map<Integer, BitSet> afterBlocks = new HashMap<>();
  private final Map<Integer, BitSet> heads = new HashMap<>();
  private boolean changed = true;

  Liveness(Flat flat, Budget budget) {
    this.budget = budget;
    afterBlocks.put(Step.Exit.DISCARD, new BitSet());
    while (changed) {
      changed = false;
      BitSet live = new BitSet();
      Usage.mark(flat.results(), live);
      visit(flat.steps(), live);
    }
  }

  public int[] before(Step step) {
    return Objects.requireNonNull(before.get(step));
  }

  public int[] after(Step step) {
    return Objects.requireNonNull(after.get(step));
  }

  public BitSet afterBlock(int label) {
    return Objects.requireNonNull(afterBlocks.get(label));
  }

  public static int[] members(BitSet set) {
    int[] members = new int[set.cardinality()];
    for (int at = 0, member = -1; at < members.length; at++) {
      member = set.nextSetBit(member + 1);
      members[at] = member;
    }
    return members;
  }

  private void visit(List<Step> steps, BitSet live) {
    int[] members = members(live);
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      int[] old = after.put(step, members);
      budget.hold(4L * (members.length - (old == null ? 0 : old.length)));
      budget.spend(15 + members.length + live.size() / 256);
      visit(step, live);
      members = members(live);
      before.put(step, members);
    }
  }

  private void visit(Step step, BitSet live) {
    if (step instanceof Step.Exit exit) {
      live.clear();
      live.or(afterBlock(exit.label()));
    } else if (step instanceof Step.If branch) {
      BitSet other = (BitSet) live.clone();
      visit(branch.then(), live);
      visit(branch.otherwise(), other);
      live.or(other);
    } else if (step instanceof Step.Block block) {
      afterBlocks.put(block.label(), (BitSet) live.clone());
      if (block.form() == Step.Form.LOOP) {
        loop(block, live);
      } else {
        visit(block.body(), live);
      }
    }
    for (Expr.Load target : step.writes()) {
      live.clear(target.slot());
    }
    Usage.mark(step.reads(), live);
  }

  private void loop(Step.Block loop, BitSet live) {
    BitSet head = heads.getOrDefault(loop.label(), new BitSet());
    heads.put(loop.label(), head);
    live.clear();
    live.or(head);
    visit(loop.body(), live);
    int size = head.cardinality();
    head.or(live);
    changed |= head.cardinality() > size;
  }
}
