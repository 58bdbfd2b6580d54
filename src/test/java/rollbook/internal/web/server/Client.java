package rollbook.internal.web.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Calls a playground that a test has started. */
public final class Client {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final URI address;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** An answer. */
  public record Response(int status, String body) {
    public JsonNode json() {
      try {
        return MAPPER.readTree(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The text at a JSON pointer. */
    public String at(String pointer) {
      return json().at(pointer).asText();
    }
  }

  public Client(String address) {
    this.address = URI.create(address);
  }

  public Response get(String path) {
    return send(HttpRequest.newBuilder(address.resolve(path))).join();
  }

  /** Posts a map as JSON, and a text as it is. */
  public Response post(String route, Object body) {
    return postLater(route, body).join();
  }

  public CompletableFuture<Response> postLater(String route, Object body) {
    String text = body instanceof String plain ? plain : MAPPER.valueToTree(body).toString();
    return send(
        HttpRequest.newBuilder(address.resolve("/api/" + route))
            .POST(HttpRequest.BodyPublishers.ofString(text)));
  }

  private CompletableFuture<Response> send(HttpRequest.Builder request) {
    return http.sendAsync(
            request.timeout(Duration.ofMinutes(2)).build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(response -> new Response(response.statusCode(), response.body()));
  }

  /** Sends a request with any headers, and leaves its connection open. */
  Socket raw(String line, String headers, String body) throws IOException {
    Socket socket = new Socket(address.getHost(), address.getPort());
    String request =
        line
            + " HTTP/1.1\r\n"
            + headers.replace("OWN", address.getAuthority())
            + ("\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n" + body);
    socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
    return socket;
  }
}
