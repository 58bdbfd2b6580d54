package rollbook.internal.report;

import rollbook.internal.answer.Results;

/** Results as Markdown. */
public final class MarkdownReport {
  private MarkdownReport() {}

  public static String of(Results results) {
    throw new UnsupportedOperationException();
  }
}
