package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.DeepStack;
import rollbook.internal.simulate.compile.BytecodeCompiler;
import rollbook.internal.simulate.interpret.Node;
import rollbook.internal.simulate.interpret.TrialPlan;

/** Threads and run-time bytecode, which only a JVM has. */
final class JvmHost implements Host {
  private static final int MOST_THREADS = 256;

  /** The JIT compiler would take longer over a larger tree than any run is likely to. */
  private static final int MOST_COMPILED = 1 << 20;

  private JvmHost() {}

  /** The host that there is; a build for the browser gives the portable one instead. */
  static Host get() {
    return new JvmHost();
  }

  @Override
  public Node compile(TrialPlan plan) {
    Node root = plan.root();
    return root.size > MOST_COMPILED ? root : BytecodeCompiler.compile(root);
  }

  @Override
  public void run(Series series, int threads) {
    Crew crew = new Crew(series, (int) Math.min(Math.min(threads, MOST_THREADS), series.blocks()));
    List<Thread> others = new ArrayList<>();
    for (int i = 1; i < crew.size; i++) {
      others.add(DeepStack.thread(crew));
      others.get(i - 1).start();
    }
    crew.run();
    try {
      for (Thread other : others) {
        other.join();
      }
    } catch (InterruptedException e) {
      crew.interrupted(e);
    }
    if (crew.thrown instanceof RuntimeException e) {
      throw e;
    } else if (crew.thrown instanceof Error e) {
      throw e;
    }
  }

  /** What each thread runs; they take turns to use the series. */
  private static final class Crew implements Runnable {
    private final Series series;
    private final int size;
    private volatile @Nullable Throwable thrown;

    Crew(Series series, int size) {
      this.series = series;
      this.size = size;
    }

    @Override
    public void run() {
      try {
        Series.Worker worker = series.newWorker();
        long next = exchange(null);
        while (next >= 0) {
          next = exchange(worker.run(next));
        }
      } catch (InterruptedException e) {
        interrupted(e);
      } catch (RuntimeException | Error e) {
        fail(e);
      }
    }

    /** Hands in a block, if any, and gives the number of the next to run, or -1. */
    private synchronized long exchange(Series.@Nullable Block finished)
        throws InterruptedException {
      if (finished != null) {
        series.handIn(finished);
        notifyAll();
      }
      while (series.hasNext() && series.isFarAhead(size)) {
        wait();
      }
      return series.hasNext() ? series.next() : -1;
    }

    void interrupted(InterruptedException cause) {
      Thread.currentThread().interrupt();
      fail(new IllegalStateException("interrupted", cause));
    }

    private synchronized void fail(Throwable cause) {
      thrown = thrown == null ? cause : thrown;
      series.abandon();
      notifyAll();
    }
  }
}
