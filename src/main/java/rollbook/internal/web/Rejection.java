package rollbook.internal.web;

import rollbook.internal.source.Diagnostic;

/** A request that is turned away for a reason other than its rules. */
final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String code;

  Rejection(int status, String code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  static Rejection busy() {
    return new Rejection(
        503, "busy", "The playground is busy with other people's rules. Try again in a moment.");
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
