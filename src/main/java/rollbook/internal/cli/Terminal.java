package rollbook.internal.cli;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.report.text.Diagnostics;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;

/** The three standard streams, always in UTF-8: results to one, all else to another. */
final class Terminal {
  private final InputStream in;
  private final Writer out;
  private final PrintStream err;
  private final Screens screens;
  private @Nullable BufferedReader lines;

  /** Which streams a person is watching, and whether they want colour. */
  record Screens(boolean out, boolean err, boolean colour) {
    static final Screens NONE = new Screens(false, false, false);

    /**
     * @param streams those that the launcher found to be terminals, as Java cannot tell them apart
     */
    static Screens of(String streams, Map<String, String> environment) {
      boolean dumb = environment.getOrDefault("TERM", "").equals("dumb");
      boolean colour =
          environment.containsKey("TERM") && environment.getOrDefault("NO_COLOR", "").isEmpty();
      return dumb ? NONE : new Screens(streams.contains("out"), streams.contains("err"), colour);
    }
  }

  /** Something that writes a result. */
  interface Printer {
    void printTo(Writer out) throws IOException;
  }

  Terminal(InputStream in, OutputStream out, OutputStream err, Screens screens) {
    this.in = in;
    this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
    this.screens = screens;
  }

  static Terminal ofProcess() {
    String streams = System.getProperty("rollbook.terminal");
    if (streams == null) {
      streams = hasConsole() ? "err" : "";
    }
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Screens.of(streams, System.getenv()));
  }

  @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 claim a console for a pipe.
  private static boolean hasConsole() {
    int java = Runtime.version().feature();
    return (java < 22 || java > 24) && System.console() != null;
  }

  InputStream in() {
    return in;
  }

  /** The ink for results. */
  Ink ink() {
    return screens.out() && screens.colour() ? Ink.COLOUR : Ink.PLAIN;
  }

  /** Where a progress bar goes; null when nobody would see it. */
  @Nullable PrintStream progress() {
    return screens.err() ? err : null;
  }

  void print(String text) {
    print(
        new Printer() {
          @Override
          public void printTo(Writer to) throws IOException {
            to.write(text);
          }
        });
  }

  /** Writes a result. A reader that has left, as {@code head} does, is no error; a full disk is. */
  void print(Printer printer) {
    try {
      try {
        printer.printTo(out);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      out.flush();
    } catch (IOException e) {
      if (!String.valueOf(e.getMessage()).contains("pipe")) {
        throw Refusal.of("output", "The results cannot be written: " + e.getMessage() + ".");
      }
    }
  }

  /** Says one line that is not a result. */
  void note(String line) {
    err.print(Printable.of(line) + "\n");
  }

  void report(List<Diagnostic> diagnostics) {
    err.print(
        Diagnostics.render(
            diagnostics, screens.err() && screens.colour() ? Ink.COLOUR : Ink.PLAIN));
  }

  /** The line typed in answer; null at the end of input. */
  @Nullable String ask(String prompt) {
    err.print(Printable.of(prompt));
    err.flush();
    if (lines == null) {
      lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    }
    try {
      String line = lines.readLine();
      if (line == null || !screens.err()) {
        err.print("\n");
      }
      return line == null ? null : line.replace("\uFEFF", "").strip();
    } catch (IOException e) {
      throw Refusal.of("unreadable", "The answer cannot be read: " + e.getMessage() + ".");
    }
  }
}
