package rollbook.internal.web.api;

import rollbook.internal.answer.Results;
import rollbook.internal.report.Provenance;
import rollbook.internal.report.Reports;
import rollbook.internal.report.chart.Charts;
import rollbook.internal.report.export.HtmlRenderer;
import rollbook.internal.report.layout.ResultsLayout;
import rollbook.internal.report.layout.View;

/** The formats that need AWT, which only a server has. The page draws its own. */
final class Drawings {
  private Drawings() {}

  static Reply svg(Results results) {
    return new Reply(200, "image/svg+xml", Charts.svg(ResultsLayout.of(results, View.EXACTLY)));
  }

  static Reply png(Results results) {
    return new Reply(200, "image/png", Charts.png(ResultsLayout.of(results, View.EXACTLY)));
  }

  static Reply report(Results results, Provenance provenance) {
    return Reply.text(
        "text/html",
        HtmlRenderer.page(Reports.handout(results, provenance, View.EXACTLY), new Charts.Inline()));
  }
}
