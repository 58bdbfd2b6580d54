package rollbook.internal.exact.plan;

import java.util.BitSet;
import java.util.List;
import rollbook.internal.core.Expr;

/** What some steps do, with all the steps inside them. */
public final class Usage {
  private final BitSet reads = new BitSet();
  private final BitSet writes = new BitSet();
  private final BitSet exits = new BitSet();
  private int randoms;
  private int steps;
  private boolean loops;

  public Usage(List<Step> steps) {
    add(steps);
  }

  public Usage(Step step) {
    this(List.of(step));
  }

  private void add(List<Step> list) {
    for (Step step : list) {
      steps++;
      mark(step.reads(), reads);
      mark(step.writes(), writes);
      randoms += step.isRandom() ? 1 : 0;
      for (List<Step> inner : step.inner()) {
        add(inner);
      }
      if (step instanceof Step.Exit exit) {
        exits.set(exit.label());
      } else if (step instanceof Step.Block block) {
        exits.clear(block.label());
        loops |= block.form() == Step.Form.LOOP;
      }
    }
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
