package rollbook.internal.exact.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A backward data-flow analysis, over sets of facts that grow to a fixed point, which may rewrite
 * the steps.
 */
abstract class BackwardPass implements Step.Visitor<BitSet, List<Step>> {
  private final Map<Integer, BitSet> afterBlocks = new HashMap<>();
  private final Map<Integer, BitSet> heads = new HashMap<>();
  private boolean changed;

  /** Rewrites a program, and changes the facts at its end to those at its start. */
  final List<Step> run(List<Step> steps, BitSet facts) {
    afterBlocks.put(Step.Exit.DISCARD, new BitSet());
    BitSet atEnd = (BitSet) facts.clone();
    List<Step> rewritten;
    do {
      changed = false;
      rewritten = rewrite(steps, become(facts, atEnd));
    } while (changed);
    return rewritten;
  }

  public final BitSet afterBlock(int label) {
    return Objects.requireNonNull(afterBlocks.get(label));
  }

  private static BitSet become(BitSet facts, BitSet others) {
    facts.clear();
    facts.or(others);
    return facts;
  }

  private List<Step> rewrite(List<Step> steps, BitSet facts) {
    List<Step> backward = new ArrayList<>();
    for (int at = steps.size() - 1; at >= 0; at--) {
      List<Step> made = rewrite(steps.get(at), facts);
      for (int each = made.size() - 1; each >= 0; each--) {
        backward.add(made.get(each));
      }
    }
    Collections.reverse(backward);
    return backward;
  }

  /** Rewrites one step, by having it accept this visitor, and carries the facts back over it. */
  abstract List<Step> rewrite(Step step, BitSet facts);

  @Override
  public final List<Step> visitIf(Step.If branch, BitSet facts) {
    BitSet other = (BitSet) facts.clone();
    Step both =
        new Step.If(
            branch.condition(), rewrite(branch.then(), facts), rewrite(branch.otherwise(), other));
    facts.or(other);
    return List.of(both);
  }

  @Override
  public final List<Step> visitBlock(Step.Block block, BitSet facts) {
    afterBlocks.put(block.label(), (BitSet) facts.clone());
    if (!block.isLoop()) {
      return List.of(block.with(rewrite(block.body(), facts)));
    }
    BitSet head = heads.getOrDefault(block.label(), new BitSet());
    heads.put(block.label(), head);
    List<Step> body = rewrite(block.body(), become(facts, head));
    int before = head.cardinality();
    head.or(facts);
    changed |= head.cardinality() > before;
    return List.of(block.with(body));
  }

  @Override
  public final List<Step> visitExit(Step.Exit exit, BitSet facts) {
    become(facts, afterBlock(exit.label()));
    return List.of(exit);
  }
}
