package rollbook.internal.cli;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.core.DeepStack;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;

/** The program's entry: picks the command, and turns whatever goes wrong into words and a code. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    prepare();
    System.exit(run(List.of(args), Terminal.ofProcess()));
  }

  /** Sets what must be set before any library is loaded. */
  static void prepare() {
    System.setProperty("java.awt.headless", "true");
    // Every value is read as text, so picocli need not load the JDK's date and SQL classes.
    System.setProperty("picocli.converters.excludes", "java.*");
  }

  /** Runs one command line, and gives its exit code. */
  static int run(List<String> args, Terminal terminal) {
    try {
      return DeepStack.call(() -> dispatch(args, terminal));
    } catch (Refusal refusal) {
      terminal.report(refusal.diagnostics());
      return Command.exitCode(refusal);
    } catch (OutOfMemoryError e) {
      return failed(
          terminal,
          "This needs more than the limit of memory that Java was given.",
          "Ask for less at once, or allow more: ROLLBOOK_JAVA_OPTS=-Xmx4g.");
    } catch (StackOverflowError e) {
      return failed(
          terminal, "These rules are nested past the limit.", "Name some of their parts first.");
    } catch (RuntimeException | Error e) {
      StackTraceElement[] trace = e.getStackTrace();
      String place =
          trace.length == 0
              ? ""
              : " (" + trace[0].getFileName() + ":" + trace[0].getLineNumber() + ")";
      return failed(
          terminal,
          "Rollbook " + version() + " has met a fault of its own" + place + ".",
          "Please report it, with the command and the rules.");
    }
  }

  private static int failed(Terminal terminal, String message, String fix) {
    terminal.report(List.of(Diagnostic.error("failure", null, message, fix)));
    return Command.FAILED_RUNNING;
  }

  private static int dispatch(List<String> args, Terminal terminal) {
    String first = args.isEmpty() ? "help" : args.get(0);
    List<String> rest = args.subList(Math.min(1, args.size()), args.size());
    if (first.equals("--version") || first.equals("-V")) {
      terminal.print("rollbook " + version() + "\n");
      return Command.DONE;
    }
    if (Set.of("help", "--help", "-h").contains(first)) {
      if (!rest.isEmpty()) {
        return dispatch(List.of(Commands.named(rest.get(0)).word(), "--help"), terminal);
      }
      terminal.print(Commands.overview());
      return Command.DONE;
    }
    Commands named = Commands.named(first);
    Command command = named.create();
    Usage usage = named.usage(command);
    Arguments arguments = usage.parse(rest);
    if (arguments.has("--help")) {
      terminal.print(usage.help());
      return Command.DONE;
    }
    return command.run(arguments, terminal);
  }

  private static String version() {
    return Objects.requireNonNullElse(
        Main.class.getPackage().getImplementationVersion(), "(not packaged)");
  }
}
