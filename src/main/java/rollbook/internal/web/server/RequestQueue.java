package rollbook.internal.web.server;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.DeepStack;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.web.api.Job;
import rollbook.internal.web.api.Quota;
import rollbook.internal.web.api.Rejection;
import rollbook.internal.web.api.Reply;

/** Does a few requests' work at once, in the order of their coming, and holds each to its time. */
final class RequestQueue implements AutoCloseable {
  private static final long LOOK_MILLIS = 25;

  /** Work that was told to stop has this long to lay out what it has. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Budgets budgets;
  private final ThreadPoolExecutor seats;

  /** One request's time in a seat. */
  private static final class Turn extends Job {
    private final AtomicReference<@Nullable Reply> interim = new AtomicReference<>();
    private volatile @Nullable Long began;

    Turn() {
      super(Quota.SHARED);
    }

    @Override
    protected void send(Reply reply) {
      interim.set(reply);
    }
  }

  RequestQueue(Budgets budgets) {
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

  private static Rejection busy() {
    return new Rejection(
        503, "busy", "The playground is busy with other people's rules. Try again in a moment.");
  }

  /** How many requests are being worked on. */
  int running() {
    return seats.getActiveCount();
  }

  /** Waits for a seat and for the work, and passes on what that throws. */
  Reply call(Function<Job, Reply> work, Caller caller) throws InterruptedException {
    Turn turn = new Turn();
    FutureTask<Reply> task =
        new FutureTask<>(
            () -> {
              turn.began = System.nanoTime();
              return work.apply(turn);
            });
    try {
      seats.execute(task);
      return await(task, turn, caller);
    } catch (RejectedExecutionException full) {
      throw busy();
    } catch (ExecutionException failed) {
      throw explained(failed.getCause());
    } finally {
      turn.end();
      seats.remove(task);
    }
  }

  private Reply await(FutureTask<Reply> task, Turn turn, Caller caller)
      throws InterruptedException, ExecutionException {
    long came = System.nanoTime();
    while (true) {
      try {
        return task.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        Long began = turn.began;
        caller.preview(turn.interim.getAndSet(null));
        if (caller.hasLeft() || seats.isShutdown()) {
          throw new Rejection(503, "cancelled", "This request was cancelled.");
        } else if (began == null) {
          if (passed(came, budgets.patience())) {
            throw busy();
          }
        } else if (passed(began, budgets.time().plus(GRACE))) {
          throw Job.outOfTime();
        } else if (passed(began, isCrowded() ? budgets.crowdedTime() : budgets.time())) {
          turn.end();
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
              "Ask for less at once, or download the rules and open them in rollbook.html."));
    }
    return cause instanceof RuntimeException known ? known : new IllegalStateException(cause);
  }

  @Override
  public void close() {
    seats.shutdown();
  }
}
