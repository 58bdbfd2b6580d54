package rollbook.internal.report;

import rollbook.internal.answer.Results;

/** Results as tidy CSV. */
public final class CsvReport {
  private CsvReport() {}

  public static String of(Results results) {
    throw new UnsupportedOperationException();
  }
}
