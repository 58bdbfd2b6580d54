package rollbook.internal.cli;

import java.util.List;
import java.util.Objects;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.source.Source;
import rollbook.internal.web.server.Playground;

/** Serves the playground until the process is ended. */
final class ServeCommand implements Command {
  /** A browser keeps drafts for each port apart, so this must never change. */
  private static final int PORT = 7776;

  private static final int HIGHEST_PORT = 65_535;

  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "[FILE]",
            "FILE is a .dice file or a shipped game to start with. It is never written to.")
        .option("--port", "N", "The port to serve on (" + PORT + "); 0 takes any that is free.")
        .option(
            "--host",
            "ADDRESS",
            "Let others on your network in, at this address of yours; 0.0.0.0 is all of them.")
        .examples("", "koffing", "mygame.dice --port 8080");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    if (plain.size() > 1) {
      throw arguments.wrong("The playground opens one file, and its inputs are set on the page.");
    }
    Source file = plain.isEmpty() ? null : GameFiles.read(plain.get(0), terminal);
    if (file != null && Experiment.isNamed(file.name())) {
      throw arguments.wrong("The playground opens .dice files; `rollbook run` runs a YAML one.");
    }
    String host = arguments.text("--host");
    if (host != null && host.isBlank()) {
      throw arguments.invalid("--host", "an address of this computer", "0.0.0.0");
    }
    try (Playground playground =
        Playground.start(host == null ? Playground.LOOPBACK : host, port(arguments), file)) {
      if (host != null) {
        terminal.note(
            "warning: Anyone who can reach this address can run rules on this computer"
                + (file == null ? "." : ", and read " + file.name() + ".")
                + " There is no password, so use it only on a network that you trust.");
      }
      for (String address : playground.addresses()) {
        terminal.print("The playground is at " + address + "\n");
      }
      terminal.note("Open that in a browser. Ctrl-C stops it.");
      playground.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return DONE;
  }

  private static int port(Arguments arguments) {
    String text = Objects.requireNonNullElse(arguments.text("--port"), Integer.toString(PORT));
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > HIGHEST_PORT) {
      throw arguments.invalid("--port", "a whole number from 0 to " + HIGHEST_PORT, "8080");
    }
    return Integer.parseInt(text);
  }
}
