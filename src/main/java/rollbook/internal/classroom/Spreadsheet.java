package rollbook.internal.classroom;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;

/** A table with a row a student, as spreadsheets and learning platforms save it. */
final class Spreadsheet {
  private static final List<String> FULL_NAME =
      List.of(
          "student name",
          "students name",
          "full name",
          "name",
          "student",
          "names",
          "students",
          "student names",
          "your name",
          "pupil",
          "pupil name",
          "learner",
          "participant",
          "display name",
          "sortable name",
          "nom",
          "nombre",
          "nome",
          "naam",
          "schüler",
          "élève",
          "alumno",
          "estudiante",
          "имя",
          "姓名",
          "氏名",
          "名前",
          "이름");
  private static final List<String> FIRST_NAME =
      List.of(
          "first name",
          "firstname",
          "given name",
          "given names",
          "forename",
          "first",
          "vorname",
          "prénom",
          "voornaam",
          "nombre",
          "nome",
          "имя",
          "name");
  private static final List<String> LAST_NAME =
      List.of(
          "last name",
          "lastname",
          "surname",
          "family name",
          "last",
          "nachname",
          "nom",
          "nom de famille",
          "achternaam",
          "apellido",
          "apellidos",
          "cognome",
          "sobrenome",
          "фамилия",
          "name");
  private static final Set<String> NOT_STUDENTS =
      Set.of("points possible", "overall average", "total", "average");
  private static final int MOST_TITLE_ROWS = 10;

  /** A row with something in it. */
  record Row(List<String> cells, Span span) {
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  private final char separator;
  private final List<Row> all;
  private final int headerAt;

  private Spreadsheet(char separator, List<Row> all) {
    this.separator = separator;
    this.all = all;
    int found = -1;
    for (int at = 0; at < all.size() && (found < 0 || at < MOST_TITLE_ROWS); at++) {
      // A title may start "Name:" too, but the headings below it are no fewer.
      if (!nameColumns(all.get(at)).isEmpty()
          && (found < 0 || filled(all.get(at)) > filled(all.get(found)))) {
        found = at;
      }
    }
    this.headerAt = found;
  }

  /** Reads the table with whichever separator gives it the most headings. */
  static Spreadsheet read(Source source) {
    List<Spreadsheet> readings = new ArrayList<>();
    int unclosed = 0;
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
          unclosed = Math.max(unclosed, row.span().line());
          if (!row.cells().isEmpty() && !row.cell(0).startsWith("```")) {
            rows.add(row);
          }
        }
        readings.add(new Spreadsheet(separator, rows));
      } catch (IOException | UncheckedIOException e) {
        // With the right separator, it would have got past the headings.
        if (new Spreadsheet(separator, rows).width() > 1) {
          throw badQuotes(source, rows.get(rows.size() - 1).span().line());
        }
      }
    }
    int readTo = unclosed;
    return readings.stream()
        .max(
            Comparator.comparingInt(Spreadsheet::width)
                .thenComparing(sheet -> sheet.headerAt < 0 || sheet.overlong().isEmpty()))
        .orElseThrow(() -> badQuotes(source, readTo));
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
      cells.add(Student.tidy(cell).replaceFirst("^'(?=[-=+@])", ""));
    }
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return new Row(cells, line(source, (int) record.getCharacterPosition()));
  }

  private static long filled(Row row) {
    return row.cells().stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** A heading as words in lower case: "First_Name:" is "first name". */
  static String heading(String cell) {
    return Student.folded(cell)
        .replace("'", "")
        .replace("(s)", "")
        .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ")
        .strip();
  }

  /** The one column of whole names, or those of first and last names; else none. */
  private static List<Integer> nameColumns(Row row) {
    List<String> headings = row.cells().stream().map(Spreadsheet::heading).toList();
    int first = find(FIRST_NAME, headings);
    int last = find(LAST_NAME, headings);
    int full = find(FULL_NAME, headings);
    if (first >= 0 && last >= 0 && first != last && (full < 0 || full == first || full == last)) {
      return List.of(first, last);
    }
    int only = full >= 0 ? full : Math.max(first, last);
    return only < 0 ? List.of() : List.of(only);
  }

  private static int find(List<String> wanted, List<String> headings) {
    return wanted.stream().mapToInt(headings::indexOf).filter(at -> at >= 0).findFirst().orElse(-1);
  }

  List<Integer> nameColumns() {
    return headerAt < 0 ? List.of() : nameColumns(all.get(headerAt));
  }

  private int width() {
    return headerAt < 0 ? 0 : all.get(headerAt).cells().size();
  }

  char separator() {
    return separator;
  }

  /** Null if no row has a heading for the names. */
  @Nullable Row header() {
    return headerAt < 0 ? null : all.get(headerAt);
  }

  /** The rows below the headings, without repeats of them and the platforms' own rows. */
  List<Row> rows() {
    Row header = header();
    return all.subList(headerAt + 1, all.size()).stream()
        .filter(row -> header == null || !row.cells().equals(header.cells()))
        .filter(row -> !NOT_STUDENTS.contains(heading(name(row))))
        .toList();
  }

  /** The first row that has more cells than there are headings. */
  Optional<Row> overlong() {
    return rows().stream().filter(row -> row.cells().size() > width()).findFirst();
  }

  String name(Row row) {
    return headerAt < 0
        ? row.cell(0)
        : nameColumns().stream().map(row::cell).collect(Collectors.joining(" ")).strip();
  }

  static Refusal noNames(Source source) {
    return Refusal.at(
        "csv",
        line(source, 0),
        "No column of this file has a heading that says it holds the students' names.",
        "Head that column `Name`, or head two columns `First name` and `Last name`.");
  }

  static Refusal overlong(Row row) {
    return Refusal.at(
        "csv",
        row.span(),
        "This row has more cells than there are headings.",
        "If a name or a number in it has a comma, put that in quotes: \"0,47\".",
        "If the last column has no heading, give it one.");
  }
}
