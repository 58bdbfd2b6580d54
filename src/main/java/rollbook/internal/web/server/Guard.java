package rollbook.internal.web.server;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.web.api.Rejection;

/** Keeps other sites' pages from using the playground through a visitor's browser. */
final class Guard {
  /**
   * Sent with every answer. The page may load and call nothing but this server. Sheets that it
   * shows in a frame have their styles inline.
   */
  static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'"
              + " data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none';"
              + " frame-ancestors 'none'; require-trusted-types-for 'script'",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-cache");

  private final String givenHost;

  /** Guards a server that was started on this address or name. */
  Guard(String givenHost) {
    this.givenHost = givenHost;
  }

  /**
   * Refuses a request unless it names this server, and comes from its own page or from no page. Any
   * other name could be one that a stranger has pointed at this address.
   *
   * @param reached the address at which the request arrived
   */
  void admit(@Nullable String host, @Nullable String origin, InetAddress reached) {
    if (host == null || !isOwn(host.replaceFirst(":\\d+$", ""), reached)) {
      throw new Rejection(
          403, "host", "The playground answers only at the address that `rollbook serve` printed.");
    }
    if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
      throw new Rejection(403, "origin", "The playground answers only its own page.");
    }
  }

  private boolean isOwn(String name, InetAddress reached) {
    if (name.equalsIgnoreCase(givenHost) || name.equals(reached.getHostAddress())) {
      return true;
    }
    if (name.equalsIgnoreCase("localhost")) {
      return reached.isLoopbackAddress();
    }
    try {
      // An address of this form is parsed, and never looked up.
      return name.matches("\\[[0-9a-fA-F]*:[0-9a-fA-F:]*]")
          && InetAddress.getByName(name).equals(reached);
    } catch (UnknownHostException malformed) {
      return false;
    }
  }
}
