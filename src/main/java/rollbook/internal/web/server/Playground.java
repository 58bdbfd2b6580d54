package rollbook.internal.web.server;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.web.api.Opening;
import rollbook.internal.web.api.Quota;
import rollbook.internal.web.api.Rejection;
import rollbook.internal.web.api.Reply;
import rollbook.internal.web.api.Route;

/** The playground's server and its routes. It keeps nothing between requests. */
public final class Playground implements AutoCloseable {
  public static final String LOOPBACK = "127.0.0.1";

  private static final Limits LIMITS = Quota.SHARED.limits();

  /** JSON may spell a byte of the rules as six. */
  static final int REQUEST_BYTES = 8 * LIMITS.fileBytes();

  private final InetAddress address;
  private final Guard guard;
  private final @Nullable Source file;
  private final RequestQueue runs;

  /** Checks have seats of their own, so that the editor stays quick beside heavy runs. */
  private final RequestQueue checks;

  private final Javalin server;

  private Playground(String host, @Nullable Source file, Budgets budgets) {
    this.address = resolve(host);
    this.guard = new Guard(host);
    this.file = file;
    this.runs = new RequestQueue(budgets);
    this.checks = new RequestQueue(budgets);
    this.server = Javalin.create(this::configure);
  }

  /**
   * Starts to serve, or throws a {@link Refusal} that says why it cannot.
   *
   * @param port 0 for any that is free
   * @param file what the page opens with
   */
  public static Playground start(String host, int port, @Nullable Source file) {
    return start(host, port, file, Budgets.STANDARD);
  }

  static Playground start(String host, int port, @Nullable Source file, Budgets budgets) {
    if (file != null && file.text().getBytes(StandardCharsets.UTF_8).length > LIMITS.fileBytes()) {
      throw LIMITS.fileTooLarge(file.name());
    }
    Playground playground = new Playground(host, file, budgets);
    try {
      playground.server.start(playground.address.getHostAddress(), port);
    } catch (JavalinException e) {
      playground.close();
      throw cannotListen(host, port, e);
    }
    return playground;
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw notHere(host);
    }
  }

  private static Refusal notHere(String host) {
    return Refusal.of(
        "host",
        "`" + host + "` is not an address of this computer.",
        "`--host 0.0.0.0` serves on all of its addresses, and prints them.");
  }

  private static Refusal cannotListen(String host, int port, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String why = String.valueOf(cause.getMessage());
    if (why.contains("assign")) {
      return notHere(host);
    }
    return Refusal.of(
        "port",
        why.contains("in use")
            ? "Port " + port + " is in use, perhaps by a playground that is running already."
            : "Port " + port + " cannot be used: " + why + ".",
        "Choose another, as in `--port " + (port < 1024 || port > 65_000 ? 8080 : port + 1) + "`.");
  }

  private void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.routes.before(this::admit);
    config.routes.get("/", context -> send(context, Assets.named("index.html")));
    config.routes.get(
        "/page/{name}", context -> send(context, Assets.named(context.pathParam("name"))));
    config.routes.get("/api/start", context -> send(context, Opening.with(file, Quota.SHARED)));
    config.routes.post("/api/{route}", this::work);
    config.routes.exception(
        Exception.class, (failure, context) -> send(context, Reply.explaining(failure)));
  }

  private static void send(Context context, Reply reply) {
    new Caller(context).answer(reply);
  }

  private void admit(Context context) {
    Guard.HEADERS.forEach(context::header);
    InetSocketAddress reached =
        (InetSocketAddress)
            ServletContextRequest.getServletContextRequest(context.req())
                .getConnectionMetaData()
                .getLocalSocketAddress();
    guard.admit(context.header("Host"), context.header("Origin"), reached.getAddress());
  }

  private void work(Context context) throws IOException, InterruptedException {
    Route route = Route.named(context.pathParam("route"));
    byte[] request = context.req().getInputStream().readNBytes(REQUEST_BYTES + 1);
    if (request.length > REQUEST_BYTES) {
      String limit = LIMITS.fileTooLarge("This text").diagnostics().get(0).message();
      throw new Rejection(413, "limit", limit);
    }
    Caller caller = new Caller(context);
    RequestQueue queue = route == Route.CHECK ? checks : runs;
    try {
      caller.answer(queue.call(job -> route.answer(request, job), caller));
    } catch (RuntimeException failure) {
      caller.answer(Reply.explaining(failure));
    }
  }

  /** Where a browser finds the page; under 0.0.0.0, at each of this computer's addresses. */
  public List<String> addresses() {
    Stream<InetAddress> all = address.isAnyLocalAddress() ? ownAddresses() : Stream.of(address);
    return all.map(
            one ->
                one instanceof Inet4Address
                    ? one.getHostAddress()
                    : "[" + one.getHostAddress() + "]")
        .map(name -> "http://" + name + ":" + server.port() + "/")
        .toList();
  }

  private static Stream<InetAddress> ownAddresses() {
    try {
      return NetworkInterface.networkInterfaces()
          .flatMap(NetworkInterface::inetAddresses)
          .filter(Inet4Address.class::isInstance)
          .sorted(Comparator.comparing(InetAddress::isLoopbackAddress));
    } catch (SocketException e) {
      return Stream.of(InetAddress.getLoopbackAddress());
    }
  }

  /** How many runs and rolls are being worked on. */
  int running() {
    return runs.running();
  }

  /** Waits until the server is closed. */
  public void join() throws InterruptedException {
    server.jettyServer().server().join();
  }

  @Override
  public void close() {
    runs.close();
    checks.close();
    server.stop();
  }
}
