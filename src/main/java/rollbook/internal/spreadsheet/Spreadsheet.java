package rollbook.internal.spreadsheet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/**
 * Delimited text as spreadsheets save it, without its title and empty rows.
 *
 * @param header null if no row looks like one
 * @param rows those below the header, without repeats of it
 */
public record Spreadsheet(char separator, @Nullable Row header, List<Row> rows) {
  private static final int MOST_TITLE_ROWS = 10;

  /** A row with something in it. Its cells have single spaces, and none at their ends. */
  public record Row(List<String> cells, Span span) {
    /** Empty for a column that the row does not reach, or for -1. */
    public String cell(int column) {
      return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    private long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  /** Reads with whichever separator gives the most headings, or throws a {@link Refusal}. */
  public static Spreadsheet read(Source source, Predicate<Row> isHeader) {
    return read(
        source,
        isHeader,
        Comparator.comparingInt(Spreadsheet::width)
            .thenComparing(sheet -> sheet.overlong().isEmpty()));
  }

  /**
   * Every row of a text that may have no headings, read with whichever separator gives the most
   * cells.
   */
  public static List<Row> rows(Source source) {
    return read(
            source,
            row -> false,
            Comparator.comparingLong(sheet -> sheet.rows.stream().mapToLong(Row::filled).sum()))
        .rows;
  }

  private static Spreadsheet read(
      Source source, Predicate<Row> isHeader, Comparator<Spreadsheet> better) {
    List<Spreadsheet> readings = new ArrayList<>();
    int furthest = 0;
    for (char separator : ",;\t|".toCharArray()) {
      List<Row> rows = new ArrayList<>();
      CSVFormat format =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter(separator)
              .setIgnoreEmptyLines(false)
              .setIgnoreSurroundingSpaces(true)
              .get();
      try (CSVParser parser = CSVParser.parse(source.text(), format)) {
        for (CSVRecord record : parser) {
          Row row = row(record, source);
          furthest = Math.max(furthest, row.span().line());
          if (!row.cells().isEmpty() && !row.cell(0).startsWith("```")) {
            rows.add(row);
          }
        }
        readings.add(of(separator, rows, isHeader));
      } catch (IOException | UncheckedIOException e) {
        // With the right separator, it would have got past the headings.
        if (of(separator, rows, isHeader).width() > 1) {
          throw badQuotes(source, rows.get(rows.size() - 1).span().line());
        }
      }
    }
    int readTo = furthest;
    return readings.stream().max(better).orElseThrow(() -> badQuotes(source, readTo));
  }

  private static Spreadsheet of(char separator, List<Row> all, Predicate<Row> isHeader) {
    int found = -1;
    for (int at = 0; at < all.size() && (found < 0 || at < MOST_TITLE_ROWS); at++) {
      // A title may start "Name:" too, but the headings below it are no fewer.
      if ((found < 0 || all.get(at).filled() > all.get(found).filled())
          && isHeader.test(all.get(at))) {
        found = at;
      }
    }
    Row header = found < 0 ? null : all.get(found);
    List<Row> rows = new ArrayList<>(all.subList(found + 1, all.size()));
    rows.removeIf(row -> header != null && row.cells().equals(header.cells()));
    return new Spreadsheet(separator, header, rows);
  }

  private static Refusal badQuotes(Source source, int lastGoodLine) {
    return Refusal.at(
        "csv",
        line(source, source.lineStart(lastGoodLine + 1)),
        "A quotation mark in this row is not closed at the end of its cell.",
        "Close it or take it out, or save the file again from your spreadsheet.");
  }

  private static Span line(Source source, int start) {
    int end = source.text().indexOf('\n', start);
    return new Span(source, start, end < 0 ? source.text().length() : end);
  }

  private static Row row(CSVRecord record, Source source) {
    List<String> cells = new ArrayList<>();
    for (String cell : record) {
      // A spreadsheet, like key.csv, guards text that looks like a formula with an apostrophe.
      cells.add(TypedText.spaced(cell).replaceFirst("^'(?=[-=+@])", ""));
    }
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return new Row(cells, line(source, (int) record.getCharacterPosition()));
  }

  private int width() {
    return header == null ? 0 : header.cells().size();
  }

  private Optional<Row> overlong() {
    return rows.stream().filter(row -> header != null && row.cells().size() > width()).findFirst();
  }

  /** Throws a {@link Refusal} at the first row that has more cells than there are headings. */
  public void checkWidths() {
    if (overlong().isPresent()) {
      throw Refusal.at(
          "csv",
          overlong().get().span(),
          "This row has more cells than there are headings.",
          "If a name or a number in it has a comma, put that in quotes: \"0,47\".",
          "If the last column has no heading, give it one.");
    }
  }
}
