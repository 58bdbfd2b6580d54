package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;

/** Sorts the variables of a step into those that it only adds to, and those used in other ways. */
final class Additions {
  private final Ranges ranges;
  private final Map<Integer, Step.Binary> added = new TreeMap<>();
  private final BitSet used = new BitSet();

  Additions(Step step, Ranges ranges) {
    this.ranges = ranges;
    sort(step);
  }

  private void sort(Step step) {
    if (step instanceof Step.Binary binary && binary.isWhole()) {
      Expr.Atom amount = binary.increment();
      if (amount != null && !ranges.mayFail(step)) {
        added.put(binary.target().slot(), binary);
        Usage.mark(List.of(amount), used);
        return;
      }
    }
    Usage.mark(step.reads(), used);
    Usage.mark(step.writes(), used);
    for (List<Step> inner : step.inner()) {
      for (Step each : inner) {
        sort(each);
      }
    }
  }

  boolean usesOtherwise(int variable) {
    return used.get(variable);
  }

  /** A step that adds to the variable, if nothing else is done with it. */
  Step.@Nullable Binary onlyAdding(int variable) {
    return used.get(variable) ? null : added.get(variable);
  }
}
