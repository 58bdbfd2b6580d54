package rollbook.internal.report.export;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import rollbook.internal.report.text.Printable;

/**
 * The dialect of every CSV file: commas, decimal points, and no cell that a spreadsheet would
 * compute.
 */
public final class Csv {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  private static final Pattern FORMULA =
      Pattern.compile("[\\s\\p{Z}\\x85]*+[-=+@＝＋－＠]|[\\t\\r\\n]");

  private Csv() {}

  /**
   * Rows, in which null is an empty cell. Users' text in them must have been through {@link #text}.
   */
  public static String table(Iterable<? extends List<? extends @Nullable Object>> rows) {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter csv = new CSVPrinter(text, FORMAT)) {
      for (List<? extends @Nullable Object> row : rows) {
        csv.printRecord(row);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A user's text as a cell, with an apostrophe before what a spreadsheet would compute. */
  public static String text(String text) {
    return (FORMULA.matcher(text).lookingAt() ? "'" : "") + Printable.of(text);
  }

  /** The shortest digits that give the double back, as JSON has them; nothing for an open end. */
  public static String number(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(NumberOutput.toString(value, true).replaceFirst("\\.0$", "")).toString()
        : "";
  }
}
