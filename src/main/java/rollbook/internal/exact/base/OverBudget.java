package rollbook.internal.exact.base;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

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

  private final transient @Nullable Span culprit;

  public OverBudget(Outlook outlook, @Nullable String reason) {
    this(outlook, reason, null);
  }

  private OverBudget(Outlook outlook, @Nullable String reason, @Nullable Span culprit) {
    super(reason, null, false, false);
    this.outlook = outlook;
    this.reason = reason;
    this.culprit = culprit;
  }

  public Outlook outlook() {
    return outlook;
  }

  /** A clause, such as "its loop has too many states". */
  public String reason() {
    return reason == null ? "it has too many cases to go through" : reason;
  }

  /** The roll or loop that is too large, if that is known. */
  public @Nullable Span culprit() {
    return culprit;
  }

  /** This, with the given reason and place unless closer ones are known. */
  public OverBudget because(@Nullable String clause, @Nullable Span place) {
    return new OverBudget(
        outlook, reason == null ? clause : reason, culprit == null ? place : culprit);
  }
}
