package rollbook.internal.core;

/** Watches a long computation, from any thread, and may end it early. */
public interface Monitor {
  Monitor NONE = new Monitor() {};

  /**
   * Polled every few milliseconds. A simulation then gives what it has; the exact engine gives up.
   */
  default boolean cancelled() {
    return false;
  }

  /** Reports the work done so far; the total is an estimate and may change. */
  default void progress(long done, long total) {}
}
