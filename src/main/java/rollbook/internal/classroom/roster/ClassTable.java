package rollbook.internal.classroom.roster;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.spreadsheet.Spreadsheet;
import rollbook.internal.spreadsheet.Spreadsheet.Row;
import rollbook.internal.spreadsheet.TypedText;

/** A spreadsheet with a row for each student: a roster, or a file of answers. */
public final class ClassTable {
  /** Headings, the best first. A roster's sheets depend on which is taken, so the order stays. */
  private static final List<String> FULL_NAME =
      headings(
          """
          student name, students name, full name, name, student, names, students, student names,
          your name, pupil, pupil name, learner, participant, display name, sortable name, nom,
          nombre, nome, naam, schüler, élève, alumno, estudiante, имя, 姓名, 氏名, 名前, 이름\
          """);

  private static final List<String> FIRST_NAME =
      headings(
          """
          first name, firstname, given name, given names, forename, first, vorname, prénom,
          voornaam, nombre, nome, имя, name\
          """);
  private static final List<String> LAST_NAME =
      headings(
          """
          last name, lastname, surname, family name, last, nachname, nom, nom de famille,
          achternaam, apellido, apellidos, cognome, sobrenome, фамилия, name\
          """);

  /** What gradebooks write where a name belongs, in rows of their own. */
  private static final Pattern NOT_A_NAME =
      Pattern.compile(
          "(due )?date|(max(imum)? |total )?(points|marks|score)( possible| available)?|out of"
              + "|((class|overall|group|course) )?(average|mean|median)|totals?|weight(ing)?"
              + "|category|student test|test student");

  private static final Pattern STAFF =
      Pattern.compile(
          "(non editing |editing|co )?teacher|instructor|teaching"
              + " assistant|ta|aide|observer|designer"
              + "|administrator|manager|proctor|parent|guardian|relative");

  public final Spreadsheet sheet;

  /** The header's cells as words; none if there is no header. */
  public final List<String> headings;

  public final List<Integer> nameColumns;
  public final List<Row> rows = new ArrayList<>();
  public final List<String> notes = new ArrayList<>();

  public ClassTable(Source source) {
    this.sheet = Spreadsheet.read(source, row -> !nameColumns(headings(row)).isEmpty());
    sheet.checkWidths();
    Row header = sheet.header();
    this.headings = header == null ? List.of() : headings(header);
    this.nameColumns = header == null ? List.of(0) : nameColumns(headings);
    int role = find(List.of("role", "roles"), headings);
    List<String> others = new ArrayList<>();
    for (Row row : sheet.rows()) {
      if (NOT_A_NAME.matcher(TypedText.words(name(row))).matches()
          || STAFF.matcher(TypedText.words(row.cell(role))).matches()) {
        others.add("`" + name(row) + "` (line " + row.span().line() + ")");
      } else {
        rows.add(row);
      }
    }
    if (!others.isEmpty()) {
      notes.add(
          "Not taken for students in " + source.name() + ": " + String.join(", ", others) + ".");
    }
  }

  private static List<String> headings(String list) {
    return List.of(list.split(",\\s"));
  }

  private static List<String> headings(Row row) {
    return row.cells().stream().map(TypedText::words).toList();
  }

  /** The one column of whole names, or those of first and last names; else none. */
  private static List<Integer> nameColumns(List<String> headings) {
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

  public String name(Row row) {
    return nameColumns.stream().map(row::cell).collect(Collectors.joining(" ")).strip();
  }

  public static Refusal noNames(Source source) {
    return Refusal.at(
        "csv",
        new Span(source, 0, source.line(1).length()),
        "No column of this file has a heading that says it holds the students' names.",
        "Head that column `Name`, or head two columns `First name` and `Last name`.");
  }
}
