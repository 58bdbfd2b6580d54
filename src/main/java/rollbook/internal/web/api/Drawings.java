package rollbook.internal.web.api;

import rollbook.internal.answer.Results;
import rollbook.internal.report.Charts;
import rollbook.internal.report.HtmlReport;
import rollbook.internal.report.Provenance;

/** The formats that need AWT, which only a server has. The page draws its own. */
final class Drawings {
  private Drawings() {}

  static Reply svg(Results results) {
    return new Reply(200, "image/svg+xml", Charts.svg(results));
  }

  static Reply png(Results results) {
    return new Reply(200, "image/png", Charts.png(results));
  }

  static Reply report(Results results, Provenance provenance) {
    return Reply.text("text/html", HtmlReport.of(results, provenance));
  }
}
