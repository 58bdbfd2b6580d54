package rollbook.internal.web.api;

import rollbook.internal.source.Diagnostic;

/** A request that is turned away for a reason other than its rules. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String code;

  public Rejection(int status, String code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  public static Rejection noSuchPage() {
    return new Rejection(404, "route", "The playground has no such page.");
  }

  static Rejection malformed(String why) {
    return new Rejection(400, "request", "This request cannot be read: " + why + ".");
  }

  int status() {
    return status;
  }

  Diagnostic diagnostic() {
    return Diagnostic.error(code, null, String.valueOf(getMessage()));
  }
}
