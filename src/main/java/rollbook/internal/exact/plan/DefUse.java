package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.List;
import rollbook.internal.core.Expr;

/** What some steps do, with all the steps inside them. */
public final class DefUse {
  private final BitSet reads = new BitSet();
  private final BitSet writes = new BitSet();
  private final BitSet exits = new BitSet();
  private int randoms;
  private int steps;
  private boolean loops;

  public DefUse(List<Step> list) {
    BitSet labels = new BitSet();
    for (Step step : Step.withNested(list)) {
      steps++;
      mark(step.reads(), reads);
      mark(step.writes(), writes);
      randoms += step.isRandom() ? 1 : 0;
      loops |= step.isLoop();
      if (step instanceof Step.Exit exit) {
        exits.set(exit.label());
      } else if (step instanceof Step.Block block) {
        labels.set(block.label());
      }
    }
    exits.andNot(labels);
  }

  public DefUse(Step step) {
    this(List.of(step));
  }

  public static void mark(List<? extends Expr.Atom> atoms, BitSet variables) {
    for (Expr.Atom atom : atoms) {
      if (atom instanceof Expr.Load load) {
        variables.set(load.slot());
      }
    }
  }

  static boolean same(Expr.Atom atom, Expr.Load variable) {
    return atom instanceof Expr.Load load && load.slot() == variable.slot();
  }

  public BitSet reads() {
    return reads;
  }

  public BitSet writes() {
    return writes;
  }

  /** The labels of the blocks around them that they may leave. */
  public BitSet exits() {
    return exits;
  }

  public int randoms() {
    return randoms;
  }

  public int steps() {
    return steps;
  }

  boolean loops() {
    return loops;
  }
}
