package rollbook.internal.exact.plan;

import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.Budget;

/** The variables whose values may still be read, at each place. */
public final class Liveness extends BackwardPass {
  private final Budget budget;
  private final IdentityHashMap<Step, int[]> before = new IdentityHashMap<>();
  private final IdentityHashMap<Step, int[]> after = new IdentityHashMap<>();
  private int[] last = {};

  Liveness(FlatProgram flat, Budget budget) {
    this.budget = budget;
    BitSet live = new BitSet();
    DefUse.mark(flat.results(), live);
    run(flat.steps(), live);
  }

  public int[] before(Step step) {
    return Objects.requireNonNull(before.get(step));
  }

  public int[] after(Step step) {
    return Objects.requireNonNull(after.get(step));
  }

  public static int[] members(BitSet set) {
    int[] members = new int[set.cardinality()];
    for (int at = 0, member = -1; at < members.length; at++) {
      member = set.nextSetBit(member + 1);
      members[at] = member;
    }
    return members;
  }

  @Override
  List<Step> rewrite(Step step, BitSet live) {
    int[] members = shared(live);
    int[] old = after.put(step, members);
    budget.hold(4L * (members.length - (old == null ? 0 : old.length)));
    budget.spend(15 + members.length + live.size() / 256);
    step.accept(this, live);
    for (Expr.Load target : step.writes()) {
      live.clear(target.slot());
    }
    DefUse.mark(step.reads(), live);
    before.put(step, shared(live));
    return List.of();
  }

  @Override
  public List<Step> visitOperation(Step.Operation operation, BitSet live) {
    return List.of();
  }

  /** The place before one step is mostly the place after another, and shares its array. */
  private int[] shared(BitSet live) {
    int[] members = members(live);
    last = Arrays.equals(members, last) ? last : members;
    return last;
  }
}
