package rollbook.internal.web;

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
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** The playground's server and its routes. It keeps nothing between requests. */
public final class Playground implements AutoCloseable {
  public static final String LOOPBACK = "127.0.0.1";

  private final InetAddress address;
  private final Guard guard;
  private final @Nullable Source file;
  private final Lane runs;

  /** Checks have seats of their own, so that the editor stays quick beside heavy runs. */
  private final Lane checks;

  private final Javalin server;

  private Playground(String host, @Nullable Source file, Budgets budgets) {
    this.address = resolve(host);
    this.guard = new Guard(host);
    this.file = file;
    this.runs = new Lane(budgets);
    this.checks = new Lane(budgets);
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
    if (file != null && file.text().getBytes(StandardCharsets.UTF_8).length > Budgets.RULES_BYTES) {
      throw Budgets.LIMITS.fileTooLarge(file.name());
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
    config.routes.get("/", context -> Assets.named("index.html").send(context));
    config.routes.get(
        "/page/{name}", context -> Assets.named(context.pathParam("name")).send(context));
    config.routes.get("/api/start", context -> Reply.json(Opening.with(file)).send(context));
    config.routes.post(
        "/api/check",
        context -> work(context, checks, (request, turn) -> Reply.json(Review.of(request))));
    config.routes.post("/api/run", context -> work(context, runs, Answers::run));
    config.routes.post("/api/roll", context -> work(context, runs, Answers::roll));
    config.routes.exception(Exception.class, (failure, context) -> reply(failure).send(context));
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

  private static void work(Context context, Lane lane, BiFunction<Request, Lane.Turn, Reply> work)
      throws IOException, InterruptedException {
    Request request = Request.read(context.req().getInputStream());
    lane.call(turn -> work.apply(request, turn), new Caller(context)::hasLeft).send(context);
  }

  private static Reply reply(Exception failure) {
    if (failure instanceof Refusal refusal) {
      return Reply.refusing(422, refusal.diagnostics());
    }
    if (failure instanceof Rejection rejection) {
      return Reply.refusing(rejection.status(), List.of(rejection.diagnostic()));
    }
    StackTraceElement[] trace = failure.getStackTrace();
    String place =
        trace.length == 0
            ? ""
            : " (" + trace[0].getFileName() + ":" + trace[0].getLineNumber() + ")";
    return Reply.refusing(
        500,
        List.of(
            Diagnostic.error(
                "failure",
                null,
                "Rollbook has met a fault of its own" + place + ".",
                "Please report it, with the rules.")));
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
