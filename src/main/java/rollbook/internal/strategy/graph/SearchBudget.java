package rollbook.internal.strategy.graph;

import rollbook.internal.core.Monitor;

/** The steps and bytes that finding the best play may use. Both are counted, never measured. */
public final class SearchBudget {
  private static final long POLL_STEPS = 200_000;

  /** The budget has run out, or the work was cancelled. */
  public static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Spent() {
      super(null, null, false, false);
    }
  }

  private final Monitor monitor;
  private long steps;
  private long bytes;
  private long nextPoll;

  public SearchBudget(long steps, long bytes, Monitor monitor) {
    this.steps = steps;
    this.bytes = bytes;
    this.monitor = monitor;
    this.nextPoll = steps;
  }

  public Monitor monitor() {
    return monitor;
  }

  public long stepsLeft() {
    return steps;
  }

  /** A step is about ten nanoseconds. */
  public void spend(long more) {
    steps -= more;
    if (steps < nextPoll) {
      if (steps < 0 || monitor.cancelled()) {
        throw new Spent();
      }
      nextPoll = Math.max(0, steps - POLL_STEPS);
    }
  }

  /** Gives up now if work that is about to start cannot fit. */
  public void foresee(double moreSteps, double moreBytes) {
    if (moreSteps > steps || moreBytes > bytes) {
      throw new Spent();
    }
  }

  public void hold(long more) {
    foresee(0, (double) more);
    bytes -= more;
  }
}
