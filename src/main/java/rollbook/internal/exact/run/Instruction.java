package rollbook.internal.exact.run;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.exact.plan.Step;

/**
 * One instruction of {@link CodeBlock}. Its operands are places in the frame.
 *
 * <p>A jump's target is set once it is known.
 */
final class Instruction {
  /** What it does. */
  enum Op {
    COPY,
    /** An operator on whole numbers. */
    WHOLE,
    JUMP,
    JUMP_IF_ZERO,
    /** Any other step that goes one way. */
    STEP,
    ACCRUE,
    /** Waits at a fork, for the other states that get there. */
    FORK,
    /** Adds the state to the results. */
    LEAVE
  }

  final Op op;
  int target;
  int left;
  int right;
  @Nullable Step step;
  @Nullable Consumer<long[]> action;
  @Nullable BranchPoint fork;

  /** What a leaving state holds in each column of the results; null for a value that is dead. */
  @Nullable StateColumn[] columns = {};

  Instruction(Op op) {
    this.op = op;
  }

  Step step() {
    return Objects.requireNonNull(step);
  }
}
