package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.simulate.interpret.Machine;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.TrialPlan;
import rollbook.internal.simulate.plan.TrialPlanner;
import rollbook.internal.simulate.random.DrawTable;
import rollbook.internal.simulate.stats.Tallies;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;

/**
 * Runs trials in blocks, on any number of threads. Each block has its own random stream and the
 * blocks are merged in order, so the threads change nothing: not the figures, not where the series
 * stops, and not which fault is reported.
 */
final class Series {
  static final int BLOCK = 1 << 14;

  /** How many blocks may be finished, beyond one for each thread, before an earlier one is. */
  private static final int LEAD = 64;

  private static final long NANOS_BETWEEN_REPORTS = 10_000_000;

  /** A series that will surely run this many trials is compiled at once. */
  private static final long LONG_RUN = 2_000_000;

  /** Any other is compiled when it has run this long, if most of it is still to come. */
  private static final long NANOS_BEFORE_COMPILING = 40_000_000;

  /** Fewer trials do not repay the making of large tables. */
  private static final long SHORT_RUN = 200_000;

  private static final int SHORT_RUN_TABLE = 256;

  /** Decides how long a series is, and looks at it on the way. One thread calls it at a time. */
  interface StoppingRule {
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
  static final class Block {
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

  private final TrialPlan plan;
  private final StoppingRule rule;
  private final Host host;
  private final Monitor monitor;
  private final long seed;
  private final int number;
  private final Tallies total;
  private final Map<Long, Block> waiting = new HashMap<>();
  private final long began = System.nanoTime();
  private Consumer<Tallies> watcher = soFar -> {};
  private long started;
  private long waitingOutcomes;
  private boolean partial;
  private volatile @Nullable Node compiled;
  private volatile long merged;
  private volatile long expected;
  private volatile boolean over;
  private volatile long lastReport = began;

  /** Series of one seed that have different numbers share no dice. */
  Series(TrialPlan plan, StoppingRule rule, long seed, int number, Host host, Monitor monitor) {
    this.plan = plan;
    this.rule = rule;
    this.seed = seed;
    this.number = number;
    this.host = host;
    this.monitor = monitor;
    this.total = newTallies();
    this.expected = Math.max(rule.least(), Math.min(rule.most(), BLOCK));
  }

  static TrialPlan plan(Program program, StoppingRule rule, Limits limits) {
    int largest = rule.most() < SHORT_RUN ? SHORT_RUN_TABLE : DrawTable.LARGEST;
    return TrialPlanner.plan(program, largest, limits);
  }

  private Tallies newTallies() {
    return new Tallies(plan.layout(), plan.limits());
  }

  /** Shows the watcher the total after each block; throws a {@link Refusal} when a trial fails. */
  Tallies run(int threads, Consumer<Tallies> afterBlock) {
    watcher = afterBlock;
    host.run(this, threads);
    monitor.progress(total.trials(), partial ? expected : total.trials());
    return total;
  }

  /** Whether the monitor ended it early. */
  boolean partial() {
    return partial;
  }

  /** The most that it may run. */
  long blocks() {
    return Math.floorDiv(rule.most() - 1, BLOCK) + 1;
  }

  boolean hasNext() {
    return !over && started < blocks();
  }

  /** The number of a block to run. One thread at a time calls this and {@link #handIn}. */
  long next() {
    return started++;
  }

  /** Whether so much waits for an earlier block that no more should be started. */
  boolean isFarAhead(int workers) {
    return started - merged >= LEAD + workers || waitingOutcomes > LEAD * BLOCK;
  }

  void abandon() {
    over = true;
  }

  void handIn(Block finished) {
    waiting.put(finished.number, finished);
    waitingOutcomes += finished.tallies.outcomes();
    for (Block next; !over && (next = waiting.remove(merged)) != null; ) {
      waitingOutcomes -= next.tallies.outcomes();
      merge(next);
    }
  }

  private void merge(Block block) {
    if (block.failure != null) {
      throw block.failure;
    }
    for (Tallies look : block.looks) {
      Tallies soFar = total.copy();
      soFar.merge(look);
      rule.look(soFar);
    }
    total.merge(block.tallies);
    partial = block.halted;
    if (!partial) {
      expected = Math.min(rule.needed(total), rule.most());
    }
    over = partial || expected <= total.trials();
    watcher.accept(total);
    // Last, so that no later block is merged if anything above has thrown.
    merged = block.number + 1;
  }

  /** The tree, or its compiled code once that is worth having; they give the same trials. */
  private Node root(long done) {
    Node ready = compiled;
    if (ready != null) {
      return ready;
    }
    boolean slow = done > 0 && System.nanoTime() - began > NANOS_BEFORE_COMPILING;
    return rule.least() >= LONG_RUN || (slow && expected / 4 > done) ? compile() : plan.root();
  }

  private synchronized Node compile() {
    Node ready = compiled;
    ready = ready != null ? ready : host.compile(plan);
    compiled = ready;
    return ready;
  }

  Worker newWorker() {
    return new Worker();
  }

  /** Runs blocks on one thread. */
  final class Worker {
    private final Machine machine = new Machine(plan, this::poll);
    private long running;
    private long before;

    Block run(long blockNumber) {
      Block block = new Block(blockNumber, newTallies());
      machine.start(seed, number, blockNumber);
      running = blockNumber;
      long end = blockNumber * BLOCK + Math.min(BLOCK, rule.most() - blockNumber * BLOCK);
      try {
        for (before = blockNumber * BLOCK; !block.halted && before < end; ) {
          int rows = (int) Math.min(plan.layout().rows(), end - before);
          try {
            machine.row = 0;
            poll();
            machine.run(root(before), rows);
          } catch (Machine.Halt halt) {
            block.halted = true;
            rows = machine.row;
          }
          tally(block, rows);
          before += rows;
        }
      } catch (Fault fault) {
        String trial = Limits.grouped(before + machine.row + 1);
        block.failure = fault.refusal("It happened in trial " + trial + " with seed " + seed + ".");
      } catch (Refusal refusal) {
        block.failure = refusal;
      }
      return block;
    }

    private void tally(Block block, int rows) {
      Tallies.discard(plan.layout(), machine.columns, rows);
      for (long at = rule.nextLook(before); at <= before + rows; at = rule.nextLook(at)) {
        Tallies look = block.tallies.copy();
        look.add(machine.buffer, (int) (at - before));
        block.looks.add(look);
      }
      block.tallies.add(machine.buffer, rows);
    }

    /** Halts a block that is no longer wanted, and reports on the earliest one. */
    private void poll() {
      if (over || monitor.cancelled()) {
        throw new Machine.Halt();
      }
      if (running == merged && System.nanoTime() - lastReport > NANOS_BETWEEN_REPORTS) {
        lastReport = System.nanoTime();
        monitor.progress(before + machine.row, Math.max(expected, before + machine.row));
      }
    }
  }
}
