package rollbook.internal.simulate;

import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Span;

/** Runs trials on one thread: what the interpreter and a compiled program have in common. */
abstract class Trials {
  private static final int WORK_BETWEEN_POLLS = 1 << 16;
  private static final int QUIET_PASSES = 1 << 10;

  /** Thrown by a poll to leave the trial that is being run. */
  static final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Halt() {
      super(null, null, false, false);
    }
  }

  /** A poll that allows only the work before the first. */
  static final Runnable HALT =
      () -> {
        throw new Halt();
      };

  final Generator generator = new Generator();
  final Limits limits;
  final Pile[] piles;
  final long[][] columns;

  /** After {@link #run} has thrown, the rows that it had filled. */
  int done;

  /** The passes of the current trial. */
  long passes;

  private final Runnable poll;
  private final long quietPasses;
  private @Nullable Span suspect;
  private long work;
  private long nextPoll = WORK_BETWEEN_POLLS;

  Trials(Program program, Sheet sheet, Limits limits, Runnable poll) {
    this.limits = limits;
    this.poll = poll;
    this.quietPasses = Math.min(QUIET_PASSES, limits.passes() / 2);
    this.columns = sheet.newColumns();
    this.piles = new Pile[program.decks().size()];
    for (int i = 0; i < piles.length; i++) {
      piles[i] = new Pile(program.decks().get(i));
    }
  }

  /** Begins a block. Its trials depend on the arguments alone, not on what ran before. */
  void start(long seed, int series, long block) {
    generator.start(seed, series, block);
    for (Pile pile : piles) {
      pile.restore();
    }
  }

  /** Fills the first rows of the columns, or throws a {@link Fault} or a {@link Halt}. */
  abstract void run(int rows);

  /** Counts work, roughly in dice or operators, and polls now and then. */
  final void spend(long steps) {
    work += steps;
    if (work >= nextPoll) {
      nextPoll = work + WORK_BETWEEN_POLLS;
      poll.run();
    }
  }

  final long work() {
    return work;
  }

  /** Counts a pass of something that began when {@link #passes} stood at {@code began}. */
  final void pass(Span span, long began) {
    if (++passes > quietPasses) {
      latePass(span, began);
    }
  }

  /**
   * What is blamed for too many passes is the innermost thing that ran through the whole second
   * half of them, and not a short loop or a call inside it that happened to make the last.
   */
  private void latePass(Span span, long began) {
    spend(1);
    long half = limits.passes() / 2;
    if (passes == half + 1) {
      suspect = null;
    }
    if (began <= half && passes > half + 1) {
      suspect = span;
    }
    if (passes > limits.passes()) {
      throw Fault.tooManyPasses(suspect == null ? span : suspect, limits);
    }
  }
}
