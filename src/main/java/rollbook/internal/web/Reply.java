package rollbook.internal.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.http.Context;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import rollbook.internal.source.Diagnostic;

/** An answer that is ready to send. */
final class Reply {
  static final String JSON = "application/json";
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final int status;
  private final String type;
  private final byte[] body;

  Reply(int status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  static Reply text(String type, String text) {
    return new Reply(200, type + "; charset=utf-8", text.getBytes(StandardCharsets.UTF_8));
  }

  static Reply json(Object value) {
    return json(200, value);
  }

  static Reply refusing(int status, List<Diagnostic> diagnostics) {
    return json(status, Map.of("problems", Problem.of(diagnostics)));
  }

  private static Reply json(int status, Object value) {
    try {
      return new Reply(status, JSON, MAPPER.writeValueAsBytes(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  void send(Context context) {
    context.status(status).contentType(type).result(body);
  }
}
