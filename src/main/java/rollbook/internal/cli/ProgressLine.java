package rollbook.internal.cli;

import java.io.PrintStream;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;

/** A progress bar with the time that is left. It leaves nothing on the screen. */
final class ProgressLine implements AutoCloseable {
  private static final int STEPS = 1_000_000;
  private static final int WIDTH = 72;
  private static final int BAR = 24;

  private final ProgressBar bar;

  /**
   * @param started when the work began, by {@link System#nanoTime}
   */
  ProgressLine(PrintStream screen, long started) {
    this.bar =
        new ProgressBarBuilder()
            .setInitialMax(STEPS)
            .setUpdateIntervalMillis(200)
            .continuousUpdate()
            .setRenderer(
                (state, room) ->
                    text(
                        state.getNormalizedProgress(),
                        Duration.ofNanos(System.nanoTime() - started)))
            .setConsumer(
                new ConsoleProgressBarConsumer(screen, WIDTH) {
                  @Override
                  public void close() {
                    clear();
                  }
                })
            .build();
  }

  static String text(double done, Duration elapsed) {
    int filled = (int) (done * BAR);
    String left = "";
    if (done > 0) {
      long seconds = (long) Math.ceil(elapsed.toMillis() / 1000.0 * (1 - done) / done);
      left =
          (seconds < 100
                  ? seconds + " s"
                  : seconds < 6000 ? (seconds + 30) / 60 + " min" : (seconds + 1800) / 3600 + " h")
              + " left; ";
    }
    String text =
        "█".repeat(filled)
            + "░".repeat(BAR - filled)
            + " "
            + (int) (100 * done)
            + "%  "
            + left
            + "Ctrl-C stops early";
    return text + " ".repeat(Math.max(0, WIDTH - text.length()));
  }

  void moveTo(double done) {
    bar.stepTo((long) (Math.min(1, done) * STEPS));
  }

  @Override
  public void close() {
    bar.close();
  }
}
