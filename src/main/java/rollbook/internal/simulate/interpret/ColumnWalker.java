package rollbook.internal.simulate.interpret;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The portable way to run a trial that has no branches: each node is worked out for all the rows
 * before the next, so the tree is walked once for a thousand trials. One thread uses the result.
 */
public final class ColumnWalker {
  private final List<Consumer<Machine>> steps = new ArrayList<>();
  private final Map<Integer, long[]> registers = new HashMap<>();
  private final long[] zeros;
  private boolean straight = true;

  private ColumnWalker(int rows) {
    this.zeros = new long[rows];
  }

  /** A node that stands for a plan's root; it is that root if the trial is not of this kind. */
  public static Node of(TrialPlan plan) {
    Node root = plan.root();
    if (root.cost == Node.NEVER || root.size > 2 * Node.METHOD_SIZE) {
      return root;
    }
    ColumnWalker walker = new ColumnWalker(plan.layout().rows());
    root.operands.forEach(walker::column);
    Op walk =
        (machine, a, b, c) -> {
          walker.steps.forEach(step -> step.accept(machine));
          return 0;
        };
    return walker.straight ? new Node.Apply(walk, Node.NEVER, false) : root;
  }

  /** Adds the steps for a node, and gives the column in which they leave its values. */
  private long[] column(Node node) {
    List<long[]> operands = new ArrayList<>();
    node.operands.forEach(operand -> operands.add(column(operand)));
    operands.addAll(List.of(zeros, zeros, zeros));
    long[] a = operands.get(0);
    long[] b = operands.get(1);
    long[] c = operands.get(2);
    long[] out = new long[zeros.length];
    if (node instanceof Node.Const constant) {
      Arrays.fill(out, constant.value);
    } else if (node instanceof Node.Get get) {
      return registers.getOrDefault(get.register, zeros);
    } else if (node instanceof Node.Put put) {
      registers.put(put.register, a);
    } else if (node instanceof Node.Then) {
      return b;
    } else if (node instanceof Node.Draw draw && draw.column >= 0) {
      steps.add(m -> System.arraycopy(m.rolled[draw.column], 0, out, 0, m.rows));
    } else if (node instanceof Node.Write write) {
      steps.add(m -> System.arraycopy(a, 0, m.columns[write.column], 0, m.rows));
    } else if (node instanceof Node.Binary binary) {
      steps.add(m -> binary.op.applyToEach(a, b, out));
    } else if (node instanceof Node.Apply apply && apply.pure) {
      steps.add(m -> applyToEach(apply.op, m, a, b, c, out));
    } else {
      // Whatever else a node is, walking the tree for each trial is right for it.
      straight &= node instanceof Node.Block;
    }
    return out;
  }

  private static void applyToEach(
      Op op, Machine machine, long[] a, long[] b, long[] c, long[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = op.apply(machine, a[i], b[i], c[i]);
    }
  }
}
