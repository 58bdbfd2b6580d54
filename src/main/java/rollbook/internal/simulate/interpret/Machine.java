package rollbook.internal.simulate.interpret;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Ratio;
import rollbook.internal.simulate.random.Generator;
import rollbook.internal.simulate.stats.TrialBuffer;
import rollbook.internal.simulate.value.DeckState;
import rollbook.internal.simulate.value.ListedPool;
import rollbook.internal.source.Span;

/** All that changes while one thread runs trials, whether it walks their tree or compiled code. */
public final class Machine {
  private static final int WORK_BETWEEN_POLLS = 1 << 16;
  private static final int QUIET_PASSES = 1 << 10;

  /** Thrown by a poll to leave the trial that is being run. */
  public static final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Halt() {
      super(null, null, false, false);
    }
  }

  public final Generator random = new Generator();
  public final long[] registers;
  public final ListedPool[] pools;
  public final List<Ratio> cells;
  public final DeckState[] decks;

  /** The slots that a die or a set of faces names, copied here just before it is used. */
  public final long[] slots;

  /** For each draw that is rolled ahead, an entry for each row. */
  public final long[][] rolled;

  /** The draws of a long trial that are rolled as it starts. */
  public final long[] inHand;

  public final TrialBuffer buffer;

  /** Those of the buffer. */
  public final long[][] columns;

  /** The trials to run. */
  public int rows;

  /** The trial that is running: after {@link #run} has thrown, the rows that it had filled. */
  public int row;

  /** The passes of the current trial. */
  public long passes;

  private final TrialPlan plan;
  private final Runnable poll;
  private final long quietPasses;
  private @Nullable Span suspect;
  private long untilPoll = WORK_BETWEEN_POLLS;

  /** The poll is run every few milliseconds; what it throws ends the trial. */
  public Machine(TrialPlan plan, Runnable poll) {
    this.plan = plan;
    this.poll = poll;
    this.quietPasses = Math.min(QUIET_PASSES, plan.limits().passes() / 2);
    this.registers = new long[plan.registers()];
    this.pools = new ListedPool[plan.pools()];
    Arrays.setAll(pools, unused -> new ListedPool());
    this.cells = new ArrayList<>(Collections.nCopies(plan.cells(), Ratio.ZERO));
    this.decks = plan.decks().stream().map(DeckState::new).toArray(DeckState[]::new);
    this.slots = new long[plan.slots()];
    this.rolled = new long[plan.ahead().columns().size()][plan.layout().rows() + Generator.SLACK];
    this.inHand = new long[plan.ahead().inHand() + Generator.SLACK];
    this.buffer = plan.layout().newBuffer();
    this.columns = buffer.columns;
  }

  /** Begins a block. Its trials depend on the arguments alone, not on what ran before. */
  public void start(long seed, int series, long block) {
    random.start(seed, series, block);
    for (DeckState deck : decks) {
      deck.restore();
    }
  }

  /**
   * Fills the first rows of the buffer, or throws a {@link Fault} or a {@link Halt}.
   *
   * @param root the plan's, or the same compiled
   */
  public void run(Node root, int trials) {
    // Whole columns are rolled, so that a shorter run is the start of a longer one.
    for (int i = 0; i < rolled.length; i++) {
      random.fill(plan.ahead().columns().get(i), rolled[i], 0, plan.layout().rows());
    }
    buffer.clear();
    rows = trials;
    root.eval(this);
  }

  /** Fills {@link #inHand}. */
  public long rollForTrial() {
    int at = 0;
    for (RollAhead.Batch batch : plan.ahead().batches()) {
      random.fill(batch.table(), inHand, at, batch.draws());
      at += batch.draws();
    }
    return 0;
  }

  /** The listed pool whose index is a value. */
  public ListedPool pool(long index) {
    return pools[(int) index];
  }

  /** Counts work, roughly in dice or operators, and polls now and then. */
  public long spend(long steps) {
    untilPoll -= steps;
    if (untilPoll < 0) {
      untilPoll = WORK_BETWEEN_POLLS;
      poll.run();
    }
    return steps;
  }

  /** Counts passes of something that began when {@link #passes} stood at {@code began}. */
  public long pass(long count, long began, Span span) {
    passes += count;
    if (passes > quietPasses) {
      latePass(count, began, span);
    }
    return 0;
  }

  /**
   * What is blamed for too many passes is the innermost thing that ran through the whole second
   * half of them, and not a short loop or a call inside it that happened to make the last.
   */
  private void latePass(long count, long began, Span span) {
    spend(count);
    long half = plan.limits().passes() / 2;
    if (passes - count <= half) {
      suspect = null;
    } else if (began <= half) {
      suspect = span;
    }
    if (passes > plan.limits().passes()) {
      throw Fault.tooManyPasses(suspect == null ? span : suspect, plan.limits());
    }
  }
}
