package rollbook.internal.web;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.DeepStack;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;

/** Does a few requests' work at once, in the order of their coming, and holds each to its time. */
final class Lane implements AutoCloseable {
  private static final long LOOK_MILLIS = 25;

  /** Work that was told to stop has this long to lay out what it has. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Budgets budgets;
  private final ThreadPoolExecutor seats;

  /** One request's time in a seat. */
  static final class Turn implements Monitor {
    private volatile @Nullable Long began;
    private volatile boolean over;
    private volatile boolean cutShort;

    @Override
    public boolean cancelled() {
      if (over) {
        cutShort = true;
      }
      return cutShort;
    }

    /** Whether the work has been told to stop, and so may lack something. */
    boolean wasCutShort() {
      return cutShort;
    }

    /** For work that has nothing to give unless it ends. */
    void refuseIfOver() {
      if (cancelled()) {
        throw outOfTime();
      }
    }
  }

  Lane(Budgets budgets) {
    this.budgets = budgets;
    this.seats =
        new ThreadPoolExecutor(
            budgets.seats(),
            budgets.seats(),
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(budgets.queue()),
            DeepStack::thread);
  }

  static Refusal outOfTime() {
    return Refusal.running(
        Diagnostic.error(
            "limit",
            null,
            "This takes longer than the playground's limit of time.",
            "Ask for fewer trials or a shorter sweep.",
            "Or download the rules and use the command line, which has no such limit."));
  }

  /** How many requests are being worked on. */
  int running() {
    return seats.getActiveCount();
  }

  /**
   * Waits for a seat and for the work, and passes on what that throws.
   *
   * @param abandoned whether nobody wants the answer any more
   */
  <T> T call(Function<Turn, T> work, BooleanSupplier abandoned) throws InterruptedException {
    Turn turn = new Turn();
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              turn.began = System.nanoTime();
              return work.apply(turn);
            });
    try {
      seats.execute(task);
      return await(task, turn, abandoned);
    } catch (RejectedExecutionException full) {
      throw Rejection.busy();
    } catch (ExecutionException failed) {
      throw explained(failed.getCause());
    } finally {
      turn.over = true;
      seats.remove(task);
    }
  }

  private <T> T await(FutureTask<T> task, Turn turn, BooleanSupplier abandoned)
      throws InterruptedException, ExecutionException {
    long came = System.nanoTime();
    while (true) {
      try {
        return task.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        Long began = turn.began;
        if (abandoned.getAsBoolean() || seats.isShutdown()) {
          throw new Rejection(503, "cancelled", "This request was cancelled.");
        } else if (began == null) {
          if (passed(came, budgets.patience())) {
            throw Rejection.busy();
          }
        } else if (passed(began, budgets.time().plus(GRACE))) {
          throw outOfTime();
        } else if (passed(began, isCrowded() ? budgets.crowdedTime() : budgets.time())) {
          turn.over = true;
        }
      }
    }
  }

  private boolean isCrowded() {
    return !seats.getQueue().isEmpty() && running() == budgets.seats();
  }

  private static boolean passed(long since, Duration time) {
    return System.nanoTime() - since > time.toNanos();
  }

  private static RuntimeException explained(@Nullable Throwable cause) {
    if (cause instanceof OutOfMemoryError || cause instanceof StackOverflowError) {
      return Refusal.running(
          Diagnostic.error(
              "limit",
              null,
              "This needs more than the playground's limit of memory.",
              "Ask for less at once, or download the rules and use the command line."));
    }
    return cause instanceof RuntimeException known ? known : new IllegalStateException(cause);
  }

  @Override
  public void close() {
    seats.shutdown();
  }
}
