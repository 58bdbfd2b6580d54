package rollbook.internal.report;

import rollbook.internal.answer.Results;

/** Draws the chart that fits some results. Each method refuses results with nothing to draw. */
public final class Charts {
  private Charts() {}

  public static byte[] svg(Results results) {
    throw new UnsupportedOperationException();
  }

  public static byte[] png(Results results) {
    throw new UnsupportedOperationException();
  }
}
