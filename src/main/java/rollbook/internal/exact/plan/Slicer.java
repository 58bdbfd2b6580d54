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
final class Slicer implements Step.Visitor<Slicer.Need, List<Step>> {
  private final RangeAnalysis ranges;
  private final Budget budget;
  private final Map<Integer, Need> afterBlocks = new HashMap<>();

  /** What each loop that must stay needs at the start of a pass. */
  private final Map<Integer, BitSet> heads = new HashMap<>();

  private final BitSet labelsUsed = new BitSet();
  private boolean trusted;
  private boolean changed = true;

  /** What matters at some place: the variables, and a token for the next step that stays. */
  static final class Need {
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

  private Slicer(RangeAnalysis ranges, Budget budget) {
    this.ranges = ranges;
    this.budget = budget;
  }

  /**
   * Slices.
   *
   * @param trustedSteps how many of the first steps are known not to fail
   */
  static FlatProgram slice(
      FlatProgram flat, int trustedSteps, RangeAnalysis ranges, Budget budget) {
    Slicer slicer = new Slicer(ranges, budget);
    List<Step> all = flat.steps();
    List<Step> kept = all;
    while (slicer.changed) {
      slicer.changed = false;
      slicer.labelsUsed.clear();
      slicer.afterBlocks.put(Step.Exit.DISCARD, new Need(new BitSet(), slicer));
      Need need = new Need(new BitSet(), flat);
      DefUse.mark(flat.results(), need.live);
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
      List<Step> made = steps.get(at).accept(this, need);
      if (LoopCounter.leaves(made)) {
        kept.clear();
      }
      for (int each = made.size() - 1; each >= 0; each--) {
        kept.add(made.get(each));
      }
    }
    Collections.reverse(kept);
    return kept;
  }

  @Override
  public List<Step> visitExit(Step.Exit exit, Need need) {
    Need after = Objects.requireNonNull(afterBlocks.get(exit.label()));
    if (after.next == need.next && after.live.equals(need.live)) {
      return List.of();
    }
    need.live.clear();
    need.live.or(after.live);
    need.next = after.next;
    labelsUsed.set(exit.label());
    return List.of(exit);
  }

  @Override
  public List<Step> visitOperation(Step.Operation step, Need need) {
    Step part = step instanceof Step.Read read ? liveProbes(read, need.live) : step;
    if (step instanceof Step.Copy copy && DefUse.same(copy.value(), copy.target())) {
      return List.of();
    }
    boolean needed = part instanceof Step.Accrue;
    for (Expr.Load target : part.writes()) {
      needed |= need.live.get(target.slot());
    }
    if (needed || (!trusted && ranges.mayFail(part))) {
      for (Expr.Load target : part.writes()) {
        need.live.clear(target.slot());
      }
      DefUse.mark(part.reads(), need.live);
      need.next = step;
      return List.of(part);
    }
    return List.of();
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
        : new Step.Read(targets, probes, read.origins(), read.observations(), read.span());
  }

  @Override
  public List<Step> visitIf(Step.If branch, Need need) {
    Need other = need.copy();
    List<Step> then = slice(branch.then(), need);
    List<Step> otherwise = slice(branch.otherwise(), other);
    if (!then.isEmpty() || !otherwise.isEmpty()) {
      need.live.or(other.live);
      DefUse.mark(branch.reads(), need.live);
      need.next = branch;
      return List.of(new Step.If(branch.condition(), then, otherwise));
    }
    return List.of();
  }

  @Override
  public List<Step> visitBlock(Step.Block block, Need need) {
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
        return List.of();
      }
      boolean stays =
          labelsUsed.get(block.label()) || (block.form() == Step.Form.APART && !body.isEmpty());
      return stays ? List.of(block.with(body)) : body;
    }
    need.live.clear();
    need.live.or(head);
    need.next = block;
    Step sliced = block.with(slice(block.body(), need));
    need.next = block;
    int before = head.cardinality();
    head.or(need.live);
    changed |= head.cardinality() > before;
    return List.of(sliced);
  }
}
