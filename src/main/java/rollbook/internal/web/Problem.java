package rollbook.internal.web;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.report.text.Diagnostics;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;

/**
 * A diagnostic as the page gets it.
 *
 * @param severity "error" or "warning"
 * @param place null unless it lies in the rules that were sent
 */
record Problem(
    String severity, String code, String message, List<String> fixes, @Nullable Place place) {
  private static final int MOST = 100;

  /** UTF-16 offsets into the rules, the end excluded, and the line and column of the start. */
  record Place(int start, int end, int line, int column) {}

  static List<Problem> of(List<Diagnostic> diagnostics) {
    return diagnostics.stream().limit(MOST).map(Problem::of).toList();
  }

  private static Problem of(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    String message = diagnostic.message();
    Place place = null;
    if (span != null && span.source().name().equals(Request.SOURCE_NAME)) {
      place = new Place(span.start(), span.end(), span.line(), span.column());
    } else if (span != null) {
      message = Diagnostics.place(span) + ": " + message;
    }
    String severity = diagnostic.isError() ? "error" : "warning";
    return new Problem(severity, diagnostic.code(), message, diagnostic.fixes(), place);
  }
}
