package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Sorts the variables of a step into those that it only adds to, and those used in other ways. */
final class Accumulators {

  private final Map<Integer, Step.Binary> added = new TreeMap<>();
  private final BitSet used = new BitSet();

  Accumulators(Step whole, RangeAnalysis ranges) {
    for (Step step : Step.withNested(List.of(whole))) {
      if (step instanceof Step.Binary binary
          && binary.isWhole()
          && binary.increment() != null
          && !ranges.mayFail(step)) {
        added.put(binary.target().slot(), binary);
        DefUse.mark(List.of(binary.increment()), used);
      } else {
        DefUse.mark(step.reads(), used);
        DefUse.mark(step.writes(), used);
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
