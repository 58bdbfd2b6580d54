package rollbook.internal.core;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Threads with room to walk the deepest tree that the limits allow. */
public final class DeepStack {
  private static final long STACK_BYTES = 512L << 20;

  private DeepStack() {}

  private static final class DeepThread extends Thread {
    DeepThread(Runnable work) {
      super(null, work, "rollbook", STACK_BYTES);
      setDaemon(true);
    }
  }

  /** A daemon thread, not yet started. */
  public static Thread thread(Runnable work) {
    return new DeepThread(work);
  }

  /** Does the work on such a thread, unless this is one, and passes on what it throws. */
  public static <T> T call(Supplier<T> work) {
    if (Thread.currentThread() instanceof DeepThread) {
      return work.get();
    }
    FutureTask<T> task = new FutureTask<>(work::get);
    thread(task).start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      if (e.getCause() instanceof Error cause) {
        throw cause;
      }
      throw new IllegalStateException(e);
    }
  }
}
