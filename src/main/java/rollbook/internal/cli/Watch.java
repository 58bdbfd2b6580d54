package rollbook.internal.cli;

import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Monitor;

/**
 * Watches a long computation for the person at the terminal: shows its progress, and lets Ctrl-C
 * end it early. The process then lives on until this is closed, so that figures can be printed.
 */
final class Watch implements Monitor, AutoCloseable {
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);
  private static final long GRACE_SECONDS = 10;

  private final @Nullable PrintStream screen;
  private final long started = System.nanoTime();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread onInterrupt = new Thread(this::interrupt);
  private volatile boolean cancelled;
  private @Nullable ProgressLine line;

  Watch(Terminal terminal) {
    this.screen = terminal.progress();
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  private void interrupt() {
    cancelled = true;
    try {
      closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public boolean cancelled() {
    return cancelled;
  }

  @Override
  public synchronized void progress(long done, long total) {
    if (screen == null || total <= 0 || cancelled) {
      return;
    }
    long elapsed = System.nanoTime() - started;
    if (line == null && elapsed > PATIENCE_NANOS && done < total) {
      line = new ProgressLine(screen, started);
    }
    if (line != null) {
      line.moveTo((double) done / total);
    }
  }

  /** Takes the progress bar off the screen, and says whether the computation was cut short. */
  synchronized boolean finish() {
    if (line != null) {
      line.close();
      line = null;
    }
    return cancelled;
  }

  @Override
  public void close() {
    finish();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException shuttingDown) {
      closed.countDown();
    }
  }
}
