package rollbook.internal.exact.base;

import org.jspecify.annotations.Nullable;

/** The engine gives up on one attempt. */
public final class OverBudget extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What to do next. */
  public enum Outlook {
    /** Floating point, with a cut-off, may succeed where fractions did not. */
    TRY_FLOATS,
    HOPELESS,
    CANCELLED
  }

  private final Outlook outlook;
  private final @Nullable String reason;

  public OverBudget(Outlook outlook, @Nullable String reason) {
    super(reason, null, false, false);
    this.outlook = outlook;
    this.reason = reason;
  }

  public Outlook outlook() {
    return outlook;
  }

  /** A clause, such as "its loop has too many states". */
  public String reason() {
    return reason == null ? "it has too many cases to go through" : reason;
  }

  /** This, with the given reason unless a closer one is known. */
  public OverBudget because(String clause) {
    return reason == null ? new OverBudget(outlook, clause) : this;
  }
}
