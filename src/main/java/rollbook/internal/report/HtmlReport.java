package rollbook.internal.report;

import rollbook.internal.answer.Results;

/** Results as one self-contained page. */
public final class HtmlReport {
  /** How many snapshots a lone run should record, for the convergence plot. */
  public static final int SNAPSHOTS = 120;

  private HtmlReport() {}

  public static String of(Results results, Provenance provenance) {
    throw new UnsupportedOperationException();
  }
}
