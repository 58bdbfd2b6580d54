package rollbook.internal.report.model;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A place in a table or a grid.
 *
 * @param values what a spreadsheet gets in place of the text: one number, or an interval's two
 *     ends; for a bar, its length as a share of the longest
 * @param marked whether it stands out, as the highest figure or an outcome that counts
 * @param warnings sentences that every format shows with it
 */
public record Cell(String text, List<Double> values, boolean marked, List<String> warnings) {
  public static final Cell EMPTY = of("");

  static final String WARNING_SIGN = "⚠";

  public static Cell of(String text, double... values) {
    return new Cell(text, DoubleStream.of(values).boxed().toList(), false, List.of());
  }

  public Cell marked(boolean whether) {
    return new Cell(text, values, whether, warnings);
  }

  public Cell warned(List<String> more) {
    return new Cell(text, values, marked, Stream.concat(warnings.stream(), more.stream()).toList());
  }

  public boolean isEmpty() {
    return text.isEmpty() && values.isEmpty() && warnings.isEmpty();
  }
}
