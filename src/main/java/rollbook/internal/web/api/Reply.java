package rollbook.internal.web.api;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;

/** An answer that is ready to send, with an HTTP status and a media type. */
public final class Reply {
  static final String JSON = "application/json";

  private final int status;
  private final String type;
  private final byte[] body;

  public Reply(int status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  static Reply text(String type, String text) {
    return new Reply(200, type + "; charset=utf-8", text.getBytes(StandardCharsets.UTF_8));
  }

  /** A JSON object on one line, from its keys and values in turn. */
  static Reply json(@Nullable Object... pairs) {
    return text(JSON, JsonValues.write(JsonValues.object(pairs)));
  }

  static Reply refusing(int status, List<Diagnostic> diagnostics, String rulesName) {
    return new Reply(status, JSON, json("problems", Problems.of(diagnostics, rulesName)).body);
  }

  /** Words whatever a route has thrown. */
  public static Reply explaining(Exception failure) {
    if (failure instanceof Refusal refusal) {
      return refusing(422, refusal.diagnostics(), Request.TYPED);
    }
    if (failure instanceof Rejection rejection) {
      return refusing(rejection.status(), List.of(rejection.diagnostic()), Request.TYPED);
    }
    // In a browser, no frame has a name.
    String place =
        Stream.of(failure.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("rollbook."))
            .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
            .findFirst()
            .orElse(failure.toString());
    Diagnostic fault =
        Diagnostic.error(
            "failure",
            null,
            "Rollbook has met a fault of its own (" + place + ").",
            "Please report it, with the rules.");
    return refusing(500, List.of(fault), Request.TYPED);
  }

  public int status() {
    return status;
  }

  public String type() {
    return type;
  }

  public byte[] body() {
    return body;
  }
}
