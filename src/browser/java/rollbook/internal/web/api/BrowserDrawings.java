package rollbook.internal.web.api;

import rollbook.internal.answer.Results;
import rollbook.internal.report.Provenance;

/** The twin of {@link Drawings}. The page draws its own, and never asks for these. */
final class BrowserDrawings {
  private BrowserDrawings() {}

  static Reply svg(Results results) {
    throw Rejection.noSuchPage();
  }

  static Reply png(Results results) {
    throw Rejection.noSuchPage();
  }

  static Reply report(Results results, Provenance provenance) {
    throw Rejection.noSuchPage();
  }
}
