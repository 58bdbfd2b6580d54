package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rollbook.internal.core.Expr;
import rollbook.internal.exact.base.Budget;
import rollbook.internal.exact.pool.Probe;

/** Drops every step that neither bears on the results nor may fail. */
final class Slicer {
  private final Ranges ranges;
  private final Budget budget;
  private final Map<Integer, Need> afterBlocks = new HashMap<>();

  /** What each loop that must stay needs at the start of a pass. */
  private final Map<Integer, BitSet> heads = new HashMap<>();

  private final BitSet labelsUsed = new BitSet();
  private boolean trusted;
  private boolean changed = true;

  /** What matters at some place: the variables, and a token for the next step that stays. */
  private static final class Need {
    final BitSet live;
    Object next;

    Need(BitSet live, Object next) {
      this.live = live;
      this.next = next;
    }

    Need copy() {
      return new Need((BitSet) live.clone(), next);
    }
  }

  private Slicer(Ranges ranges, Budget budget) {
    this.ranges = ranges;
    this.budget = budget;
  }

  /**
   * Slices.
   *
   * @param trustedSteps how many of the first steps are known not to fail
   */
  static Flat slice(Flat flat, int trustedSteps, Ranges ranges, Budget budget) {
    Slicer slicer = new Slicer(ranges, budget);
    List<Step> all = flat.steps();
    List<Step> kept = all;
    while (slicer.changed) {
      slicer.changed = false;
      slicer.labelsUsed.clear();
      slicer.afterBlocks.put(Step.Exit.DISCARD, new Need(new BitSet(), slicer));
      Need need = new Need(new BitSet(), flat);
      Usage.mark(flat.results(), need.live);
      slicer.trusted = false;
      List<Step> last = slicer.slice(all.subList(trustedSteps, all.size()), need);
      slicer.trusted = true;
      kept = slicer.slice(all.subList(0, trustedSteps), need);
      kept.addAll(last);
    }
    return flat.with(kept);
  }

  private List<Step> slice(List<Step> steps, Need need) {
    List<Step> kept = new ArrayList<>();
    for (int at = steps.size() - 1; at >= 0; at--) {
      budget.spend(10 + need.live.size() / 512);
      Step step = steps.get(at);
      if (step instanceof Step.Exit exit) {
        Need after = Objects.requireNonNull(afterBlocks.get(exit.label()));
        if (after.next != need.next || !after.live.equals(need.live)) {
          need.live.clear();
          need.live.or(after.live);
          need.next = after.next;
          labelsUsed.set(exit.label());
          kept.clear();
          kept.add(exit);
        }
      } else if (step instanceof Step.If branch) {
        branch(branch, need, kept);
      } else if (step instanceof Step.Block block) {
        block(block, need, kept);
      } else {
        simple(step, need, kept);
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  private void simple(Step step, Need need, List<Step> kept) {
    Step part = step instanceof Step.Read read ? liveProbes(read, need.live) : step;
    if (step instanceof Step.Copy copy && Usage.same(copy.value(), copy.target())) {
      return;
    }
    boolean needed = part instanceof Step.Accrue;
    for (Expr.Load target : part.writes()) {
      needed |= need.live.get(target.slot());
    }
    if (needed || (!trusted && ranges.mayFail(part))) {
      for (Expr.Load target : part.writes()) {
        need.live.clear(target.slot());
      }
      Usage.mark(part.reads(), need.live);
      need.next = step;
      kept.add(part);
    }
  }

  private Step liveProbes(Step.Read read, BitSet live) {
    List<Expr.Load> targets = new ArrayList<>();
    List<Probe> probes = new ArrayList<>();
    for (int at = 0; at < read.probes().size(); at++) {
      if (live.get(read.writes().get(at).slot())) {
        targets.add(read.writes().get(at));
        probes.add(read.probes().get(at));
      }
    }
    return probes.size() == read.probes().size() || (!trusted && ranges.sumMayOverflow(read))
        ? read
        : new Step.Read(targets, probes, read.origins(), read.span());
  }

  private void branch(Step.If branch, Need need, List<Step> kept) {
    Need other = need.copy();
    List<Step> then = slice(branch.then(), need);
    List<Step> otherwise = slice(branch.otherwise(), other);
    if (!then.isEmpty() || !otherwise.isEmpty()) {
      need.live.or(other.live);
      Usage.mark(branch.reads(), need.live);
      need.next = branch;
      kept.add(new Step.If(branch.condition(), then, otherwise));
    }
  }

  private void block(Step.Block block, Need need, List<Step> kept) {
    afterBlocks.put(block.label(), need.copy());
    BitSet head = heads.get(block.label());
    if (head == null) {
      List<Step> body = slice(block.body(), need);
      if (block.form() == Step.Form.LOOP) {
        if (!body.isEmpty() || (!trusted && ranges.mayFail(block))) {
          heads.put(block.label(), new BitSet());
          changed = true;
          need.next = block;
        }
      } else if (labelsUsed.get(block.label())
          || (block.form() == Step.Form.APART && !body.isEmpty())) {
        kept.add(block.around(List.of(body)));
      } else {
        Collections.reverse(body);
        kept.addAll(body);
      }
      return;
    }
    need.live.clear();
    need.live.or(head);
    need.next = block;
    kept.add(block.around(List.of(slice(block.body(), need))));
    need.next = block;
    int before = head.cardinality();
    head.or(need.live);
    changed |= head.cardinality() > before;
  }
}
