package rollbook.internal.web;

import java.time.Duration;
import rollbook.internal.source.Limits;

/**
 * What one request may take.
 *
 * @param time how long it may run
 * @param crowdedTime how long it may run while another waits for its seat
 * @param patience how long it may wait for a seat
 * @param seats how many run at once
 * @param queue how many may wait
 */
record Budgets(Duration time, Duration crowdedTime, Duration patience, int seats, int queue) {
  static final Budgets STANDARD =
      new Budgets(Duration.ofSeconds(10), Duration.ofSeconds(3), Duration.ofSeconds(12), 4, 60);

  static final int RULES_BYTES = 64 << 10;

  /** JSON may spell a byte of the rules as six. */
  static final int REQUEST_BYTES = 8 * RULES_BYTES;

  static final Limits LIMITS = limits(1);

  private static final int ROWS_OF_A_RUN = 20_000;
  private static final int ROWS_OF_A_SWEEP = 100_000;

  /** The limits for a request of some runs, whose tables are all held at once. */
  static Limits limits(int runs) {
    Limits standard = Limits.STANDARD;
    return new Limits(
        RULES_BYTES,
        standard.nesting(),
        100_000,
        standard.sides(),
        1_000_000,
        200,
        Math.min(ROWS_OF_A_RUN, ROWS_OF_A_SWEEP / runs),
        standard.quickWork(),
        standard.fullWork(),
        40L << 20);
  }
}
