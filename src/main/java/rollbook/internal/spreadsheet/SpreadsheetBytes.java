package rollbook.internal.spreadsheet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;
import rollbook.internal.source.Folder;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Gives a workbook, or text in any encoding that Excel saves, as delimited text. */
public final class SpreadsheetBytes {
  /** An export repeats a question's whole text in every row, so it outgrows a rule file's limit. */
  private static final int MOST_BYTES = 20_000_000;

  private SpreadsheetBytes() {}

  /** Throws a {@link Refusal} for a file that cannot be read. */
  public static Source read(Folder folder, String name) {
    try (InputStream in = folder.open(name)) {
      return read(folder.describe(name), in);
    } catch (IOException e) {
      throw Refusal.of("unreadable", folder.describe(name) + " cannot be read: " + e.getMessage());
    }
  }

  /** Likewise, from a stream that stays open. Of a workbook it gives the first sheet in sight. */
  public static Source read(String name, InputStream in) {
    if (name.matches("(?is).*\\.(xls|ods|numbers)")) {
      throw unreadable(name);
    }
    try {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      checkSize(name, bytes.length);
      if (name.matches("(?is).*\\.xls[xm]")) {
        return workbook(name, bytes);
      }
      StringWriter text = new StringWriter();
      ReaderFactory.createBufferedReader(bytes, Charset.forName("windows-1252")).transferTo(text);
      if (text.toString().chars().anyMatch(c -> c == 0 || c == 0xfffd)) {
        throw unreadable(name);
      }
      return Source.of(name, text.toString());
    } catch (IOException | ExcelReaderException | IllegalArgumentException e) {
      throw unreadable(name);
    }
  }

  private static Source workbook(String name, byte[] bytes) throws IOException {
    StringBuilder text = new StringBuilder();
    // The reader gives cells' formats only from this part, which a workbook need not have.
    boolean styled = new String(bytes, StandardCharsets.ISO_8859_1).contains("styles.xml");
    try (ReadableWorkbook book =
            new ReadableWorkbook(
                new ByteArrayInputStream(bytes), new ReadingOptions(styled, true));
        CSVPrinter csv = new CSVPrinter(text, CSVFormat.RFC4180)) {
      List<Sheet> sheets =
          book.getSheets().filter(one -> one.getVisibility() == SheetVisibility.VISIBLE).toList();
      Sheet first = sheets.stream().findFirst().orElseThrow(() -> unreadable(name));
      try (Stream<Row> rows = first.openStream()) {
        int line = 1;
        for (Iterator<Row> each = rows.iterator(); each.hasNext(); line++) {
          Row row = each.next();
          // Empty rows are kept, so that a message's line is the workbook's row.
          for (; line < row.getRowNum() && text.length() <= MOST_BYTES; line++) {
            csv.println();
          }
          csv.printRecord(row.stream().map(SpreadsheetBytes::shown));
          checkSize(name, text.length());
        }
      }
      return Source.of(
          sheets.size() == 1 ? name : name + " (sheet " + first.getName() + ")", text.toString());
    }
  }

  /** A cell as it was typed: to Excel's 15 digits, and a date or a percentage as one. */
  private static String shown(@Nullable Cell cell) {
    if (cell == null || cell.getType() != CellType.NUMBER) {
      return cell == null ? "" : TypedText.spaced(cell.getText());
    }
    String format =
        Objects.toString(cell.getDataFormatString(), "").replaceAll("\".*?\"|\\[.*?]|\\\\.", "");
    if (format.matches("(?i).*[dmyh].*")) {
      return cell.asDate().format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT));
    }
    BigDecimal number = cell.asNumber().round(new MathContext(15)).stripTrailingZeros();
    return format.contains("%")
        ? number.movePointRight(2).toPlainString() + "%"
        : number.toPlainString();
  }

  private static void checkSize(String name, int size) {
    if (size > MOST_BYTES) {
      throw Refusal.of("limit", name + " holds more than the limit of 20 MB.");
    }
  }

  private static Refusal unreadable(String name) {
    return Refusal.of(
        "encoding",
        name + " cannot be read as a table.",
        "Save it from your spreadsheet as an Excel workbook (.xlsx), or as CSV UTF-8.");
  }
}
