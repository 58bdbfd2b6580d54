package rollbook.internal.report.text;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/** Errors and warnings as text: the place, what is wrong, the line underlined, and the fixes. */
public final class Diagnostics {
  private static final int LINE_ROOM = 120;
  private static final int LEAD = 40;
  private static final int MESSAGE_ROOM = 1000;

  private Diagnostics() {}

  /** All of them, with an empty line between. */
  public static String render(List<Diagnostic> diagnostics, Ink ink) {
    StringJoiner all = new StringJoiner("\n");
    for (Diagnostic diagnostic : diagnostics) {
      all.add(render(diagnostic, ink));
    }
    return all.toString();
  }

  /** Whole lines, each ending in a line feed. */
  public static String render(Diagnostic diagnostic, Ink ink) {
    StringBuilder out = new StringBuilder();
    Span span = diagnostic.span();
    if (span != null) {
      out.append(ink.bold(place(span) + ":")).append(' ');
    }
    out.append(diagnostic.isError() ? ink.red("error:") : ink.yellow("warning:"));
    out.append(' ').append(lines(diagnostic.message())).append('\n');
    if (span != null) {
      underline(span, diagnostic.isError(), ink, out);
    }
    for (String fix : diagnostic.fixes()) {
      out.append("  ").append(lines(fix)).append('\n');
    }
    return out.toString();
  }

  /** FILE:LINE:COLUMN. */
  public static String place(Span span) {
    return Printable.of(span.source().name()) + ":" + span.line() + ":" + span.column();
  }

  private static void underline(Span span, boolean error, Ink ink, StringBuilder out) {
    String line = span.source().line(span.line());
    int lineStart = span.source().lineStart(span.line());
    int start = Math.min(span.start() - lineStart, line.length());
    int end = Math.max(start, Math.min(span.end() - lineStart, line.length()));
    int from = line.length() > LINE_ROOM && start > LEAD ? boundary(line, start - LEAD) : 0;
    int to = boundary(line, Math.min(line.length(), from + LINE_ROOM));
    String before = (from > 0 ? "…" : "") + Printable.of(line.substring(from, start));
    String marked = Printable.of(line.substring(start, Math.min(end, to)));
    String after =
        Printable.of(line.substring(Math.min(end, to), to)) + (to < line.length() ? "…" : "");
    String number = "  " + span.line();
    String carets = "^".repeat(Math.max(1, Printable.width(marked)));
    out.append((number + " | " + before + marked + after).stripTrailing()).append('\n');
    out.append(" ".repeat(number.length())).append(" | ");
    out.append(" ".repeat(Printable.width(before)));
    out.append(error ? ink.red(carets) : ink.yellow(carets)).append('\n');
  }

  /** A message may quote a line of any length, so its middle gives way. */
  private static String lines(String message) {
    String kept =
        message.length() <= MESSAGE_ROOM
            ? message
            : message.substring(0, boundary(message, MESSAGE_ROOM / 4))
                + " … "
                + message.substring(boundary(message, message.length() - MESSAGE_ROOM / 4));
    return kept.lines().map(Printable::of).collect(Collectors.joining("\n    "));
  }

  private static int boundary(String text, int at) {
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
