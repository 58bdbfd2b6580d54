package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * Runs trials in blocks, on any number of threads. Each block has its own random stream and the
 * blocks are merged in order, so the threads change nothing: not the figures, not where the series
 * stops, and not which fault is reported.
 */
final class Series {
  static final int BLOCK = 1 << 14;

  private static final int MOST_THREADS = 256;

  /** How many blocks may be finished, beyond one for each thread, before an earlier one is. */
  private static final int LEAD = 64;

  private static final long NANOS_BETWEEN_REPORTS = 10_000_000;

  /** Decides how long a series is, and looks at it on the way. One thread calls it at a time. */
  interface Plan {
    /** The trials that it will surely run. */
    long least();

    long most();

    /** The first number of trials above the given one at which it wants to look; or beyond all. */
    default long nextLook(long trials) {
      return Long.MAX_VALUE;
    }

    default void look(Tallies soFar) {}

    /** Asked after each block; gives the trials that it expects to need, and stops at no more. */
    long needed(Tallies soFar);
  }

  /** A block that has been run, to its end or until it failed or was halted. */
  private static final class Block {
    final long number;
    final Tallies tallies;
    final List<Tallies> looks = new ArrayList<>();
    @Nullable Refusal failure;
    boolean halted;

    Block(long number, Tallies tallies) {
      this.number = number;
      this.tallies = tallies;
    }
  }

  private final Evaluators evaluators;
  private final Plan plan;
  private final Monitor monitor;
  private final long seed;
  private final int number;
  private final long blocks;
  private final Tallies total;
  private final Map<Long, Block> waiting = new HashMap<>();
  private final AtomicReference<Throwable> thrown = new AtomicReference<>();

  private long started;
  private long waitingOutcomes;
  private volatile long merged;
  private volatile long expected;
  private volatile boolean over;
  private volatile long lastReport = System.nanoTime();
  private boolean partial;

  /** Series of one seed that have different numbers share no dice. */
  Series(Evaluators evaluators, Plan plan, long seed, int number, Monitor monitor) {
    this.evaluators = evaluators;
    this.plan = plan;
    this.seed = seed;
    this.number = number;
    this.monitor = monitor;
    this.blocks = Math.floorDiv(plan.most() - 1, BLOCK) + 1;
    this.total = evaluators.newTallies();
    this.expected = Math.max(plan.least(), Math.min(plan.most(), BLOCK));
  }

  /** Runs on this thread and others; throws a {@link Refusal} when a trial fails. */
  Tallies run(int threads) {
    int workers = (int) Math.max(1, Math.min(Math.min(threads, MOST_THREADS), blocks));
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < workers; i++) {
      helpers.add(DeepStack.thread(new Worker(workers)));
      helpers.get(i - 1).start();
    }
    new Worker(workers).run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail(new IllegalStateException("interrupted", e));
    }
    if (thrown.get() instanceof RuntimeException e) {
      throw e;
    } else if (thrown.get() instanceof Error e) {
      throw e;
    }
    monitor.progress(total.trials(), partial ? expected : total.trials());
    return total;
  }

  /** Whether the monitor ended it early. */
  boolean partial() {
    return partial;
  }

  private synchronized void fail(Throwable cause) {
    thrown.compareAndSet(null, cause);
    over = true;
    notifyAll();
  }

  /** Hands in a block, if any, and gives the number of the next to run, or -1. */
  private synchronized long exchange(@Nullable Block finished, int workers)
      throws InterruptedException {
    if (finished != null) {
      waiting.put(finished.number, finished);
      waitingOutcomes += outcomes(finished);
      for (Block next; !over && (next = waiting.remove(merged)) != null; ) {
        waitingOutcomes -= outcomes(next);
        merge(next);
      }
      notifyAll();
    }
    while (!over && (started - merged >= LEAD + workers || waitingOutcomes > LEAD * BLOCK)) {
      wait();
    }
    return over || started == blocks ? -1 : started++;
  }

  private static long outcomes(Block block) {
    long outcomes = 0;
    for (Tally tally : block.tallies.each()) {
      outcomes += tally.outcomes();
    }
    return outcomes;
  }

  private void merge(Block block) {
    if (block.failure != null) {
      throw block.failure;
    }
    for (Tallies look : block.looks) {
      Tallies soFar = total.copy();
      soFar.merge(look);
      plan.look(soFar);
    }
    total.merge(block.tallies);
    partial = block.halted;
    if (!partial) {
      expected = Math.min(plan.needed(total), plan.most());
    }
    over = partial || expected <= total.trials();
    // Last, so that no later block is merged if anything above has thrown.
    merged = block.number + 1;
  }

  private final class Worker implements Runnable {
    private final int workers;
    private final Poll poll = new Poll();
    private @Nullable Trials evaluator;

    Worker(int workers) {
      this.workers = workers;
    }

    @Override
    public void run() {
      try {
        long next = exchange(null, workers);
        while (next >= 0) {
          next = exchange(runBlock(next), workers);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        fail(new IllegalStateException("interrupted", e));
      } catch (RuntimeException | Error e) {
        fail(e);
      }
    }

    private Block runBlock(long blockNumber) {
      Block block = new Block(blockNumber, evaluators.newTallies());
      Trials trials = evaluators.forBlock(blockNumber, evaluator, poll);
      evaluator = trials;
      trials.start(seed, number, blockNumber);
      long first = blockNumber * BLOCK;
      long size = Math.min(BLOCK, plan.most() - first);
      try {
        while (!block.halted && block.tallies.trials() < size) {
          long before = first + block.tallies.trials();
          int rows = (int) Math.min(evaluators.sheet().rows(), first + size - before);
          poll.watch(blockNumber, before, trials);
          try {
            trials.done = 0;
            poll.run();
            trials.run(rows);
          } catch (Trials.Halt halt) {
            block.halted = true;
            rows = trials.done;
          }
          tally(block, trials.columns, before, rows);
        }
      } catch (Fault fault) {
        String trial = Limits.grouped(first + block.tallies.trials() + trials.done + 1);
        block.failure = fault.refusal("It happened in trial " + trial + " with seed " + seed + ".");
      } catch (Refusal refusal) {
        block.failure = refusal;
      }
      return block;
    }

    private void tally(Block block, long[][] columns, long before, int rows) {
      Tallies.discard(evaluators.sheet(), columns, rows);
      for (long at = plan.nextLook(before); at <= before + rows; at = plan.nextLook(at)) {
        Tallies look = block.tallies.copy();
        look.add(columns, (int) (at - before));
        block.looks.add(look);
      }
      block.tallies.add(columns, rows);
    }
  }

  /** Halts a block that is no longer wanted, and reports on the earliest one. */
  private final class Poll implements Runnable {
    private long block;
    private long before;
    private @Nullable Trials trials;

    void watch(long blockNumber, long trialsBefore, Trials running) {
      block = blockNumber;
      before = trialsBefore;
      trials = running;
    }

    @Override
    public void run() {
      if (over || monitor.cancelled()) {
        throw new Trials.Halt();
      }
      if (block == merged && trials != null) {
        long now = System.nanoTime();
        if (now - lastReport > NANOS_BETWEEN_REPORTS) {
          lastReport = now;
          monitor.progress(before + trials.done, Math.max(expected, before + trials.done));
        }
      }
    }
  }
}
