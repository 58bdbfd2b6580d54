package rollbook.internal.web.server;

import java.time.Duration;

/**
 * How requests share the server's time.
 *
 * @param time how long one may run
 * @param crowdedTime how long it may run while another waits for its seat
 * @param patience how long it may wait for a seat
 * @param seats how many run at once
 * @param queue how many may wait
 */
record Budgets(Duration time, Duration crowdedTime, Duration patience, int seats, int queue) {
  static final Budgets STANDARD =
      new Budgets(Duration.ofSeconds(10), Duration.ofSeconds(3), Duration.ofSeconds(12), 4, 60);
}
