package rollbook.internal.web.api;

import static rollbook.internal.web.api.JsonValues.object;

import java.util.List;
import rollbook.internal.report.text.Diagnostics;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Fix;
import rollbook.internal.source.Span;

/** Diagnostics as JSON. Only one that lies in the editor's text has a place, in UTF-16 offsets. */
final class Problems {
  private static final int MOST = 100;

  private Problems() {}

  static List<Object> of(List<Diagnostic> diagnostics, String rulesName) {
    return diagnostics.stream().distinct().limit(MOST).map(one -> of(one, rulesName)).toList();
  }

  private static boolean isButton(Fix fix, String rulesName) {
    return !fix.edits().isEmpty()
        && fix.edits().stream().allMatch(edit -> edit.span().source().name().equals(rulesName));
  }

  private static Object button(Fix fix) {
    return object(
        "label", PageWording.of(fix.advice()),
        "changes",
            fix.edits().stream()
                .map(
                    edit ->
                        object(
                            "start",
                            edit.span().start(),
                            "end",
                            edit.span().end(),
                            "text",
                            edit.text()))
                .toList());
  }

  private static Object of(Diagnostic diagnostic, String rulesName) {
    Span span = diagnostic.span();
    String message = diagnostic.message();
    Object place = null;
    if (span != null && span.source().name().equals(rulesName)) {
      place =
          object(
              "start",
              span.start(),
              "end",
              span.end(),
              "line",
              span.line(),
              "column",
              span.column());
    } else if (span != null && span.source().name().equals(Request.PLAN)) {
      message =
          "At `" + span.source().line(span.line()).replaceFirst("^[ -]*", "") + "`: " + message;
    } else if (span != null) {
      message = Diagnostics.place(span) + ": " + message;
    }
    return object(
        "severity",
        diagnostic.isError() ? "error" : "warning",
        "code",
        diagnostic.code(),
        "message",
        message,
        "fixes",
        diagnostic.fixes().stream().map(PageWording::of).filter(fix -> !fix.isEmpty()).toList(),
        "edits",
        diagnostic.remedies().stream()
            .filter(fix -> isButton(fix, rulesName))
            .map(Problems::button)
            .toList(),
        "place",
        place);
  }
}
