package rollbook.internal.web.api;

import java.util.function.Supplier;
import rollbook.internal.core.Monitor;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;

/** The work on one request, as its host sees it: what it may take, and when it must stop. */
public abstract class Job implements Monitor {
  private static final long INTERIM_NANOS = 350_000_000;

  /** Laying out the figures so far may take one part in this many of the time. */
  private static final int INTERIM_THRIFT = 10;

  private final Quota quota;
  private long nextInterim = System.nanoTime() + INTERIM_NANOS;
  private volatile boolean over;
  private volatile boolean cutShort;

  protected Job(Quota quota) {
    this.quota = quota;
  }

  public static Refusal outOfTime() {
    return Refusal.running(
        Diagnostic.error(
            "limit",
            null,
            "This takes longer than the playground's limit of time.",
            "Ask for fewer trials or a shorter sweep.",
            "Or download the rules and open them in rollbook.html, which has no such limit."));
  }

  /** Passes on a reply that a later one will replace. */
  protected abstract void send(Reply interim);

  final Quota quota() {
    return quota;
  }

  /** Sends the figures so far, if that is due. */
  final void offer(Supplier<Reply> interim) {
    long began = System.nanoTime();
    if (began - nextInterim >= 0) {
      send(interim.get());
      long now = System.nanoTime();
      nextInterim = now + Math.max(INTERIM_NANOS, INTERIM_THRIFT * (now - began));
    }
  }

  /** Tells the work, from any thread, to stop. */
  public final void end() {
    over = true;
  }

  @Override
  public final boolean cancelled() {
    if (over) {
      cutShort = true;
    }
    return cutShort;
  }

  /** Whether the work has been told to stop, and so may lack something. */
  final boolean wasCutShort() {
    return cutShort;
  }

  /** For work that has nothing to give unless it ends. */
  final void refuseIfOver() {
    if (cancelled()) {
      throw outOfTime();
    }
  }
}
