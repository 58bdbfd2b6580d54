package rollbook.internal.strategy.graph;

import java.util.List;

/** What a roll may give or a choice may pick: rows of codes, each with its edge's label. */
record Branches(List<Branch> all) {
  /** The codes of the slots that the step sets. */
  static final class Branch {
    final long[] codes;
    final int label;

    Branch(int label, long... codes) {
      this.label = label;
      this.codes = codes;
    }
  }
}
