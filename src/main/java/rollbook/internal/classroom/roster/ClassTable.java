package rollbook.internal.classroom.roster;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  /** Headings that count only where none of those above does. */
  private static final String WHOSE =
      "((legal|preferred|chosen|students?|pupils?|your|what is your) )?";

  private static final Pattern OTHER_FULL =
      Pattern.compile(
          WHOSE
              + "((full ?)?name|last ?first|surname (and )?forename|first (and )?last"
              + " name)|(student|pupil)name|name of (student|pupil)|.*\\byour (full )?name\\b.*");
  private static final Pattern OTHER_FIRST =
      Pattern.compile(WHOSE + "(forenames?|first ?name|given ?names?)");
  private static final Pattern OTHER_LAST =
      Pattern.compile(WHOSE + "(surname|last ?name|family ?name)");
  private static final Pattern ID =
      Pattern.compile(
          WHOSE
              + "(school )?(e ?mail( ?address?e?)?|(sis |user |login |student |sourced)*id("
              + " ?number)?|user ?name|upn)|(student|pupil|candidate|admission) ?(id|number|no)");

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

  private final Source source;
  private final Spreadsheet sheet;
  private final List<String> headings;
  private final List<Integer> nameColumns;
  private final List<Integer> idColumns;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Throws a {@link Refusal} for a file that is no table.
   *
   * @param chosen the letters or headings of the columns that the teacher has named; "name" and
   *     "id" count here
   */
  public ClassTable(Source source, Map<String, String> chosen) {
    this.source = source;
    this.sheet = read(source, chosen);
    sheet.checkWidths();
    Row header = sheet.header();
    this.headings = header == null ? List.of() : headings(header);
    // An anonymous form has a column `Name` with nothing in it.
    List<String> used =
        IntStream.range(0, headings.size())
            .mapToObj(
                at ->
                    sheet.rows().isEmpty()
                            || sheet.rows().stream().anyMatch(row -> !row.cell(at).isEmpty())
                        ? headings.get(at)
                        : "")
            .toList();
    // Microsoft Forms heads the number of a response `ID`.
    boolean responses = headings.contains("start time");
    this.idColumns =
        chosen.containsKey("id")
            ? List.of(column(chosen.get("id")))
            : IntStream.range(0, used.size())
                .filter(
                    at ->
                        ID.matcher(used.get(at)).matches()
                            && !(responses && used.get(at).equals("id")))
                .boxed()
                .toList();
    List<Integer> names = nameColumns(used).isEmpty() ? otherNameColumns(used) : nameColumns(used);
    this.nameColumns =
        chosen.containsKey("name")
            ? List.of(column(chosen.get("name")))
            : header == null
                ? List.of(0)
                : names.isEmpty() ? idColumns.stream().limit(1).toList() : names;
    if (header != null && nameColumns.isEmpty()) {
      throw noNames();
    }
    if (header != null) {
      notes.add(
          "In "
              + source.name()
              + ", students are read from "
              + Stream.concat(nameColumns.stream(), idColumns.stream())
                  .distinct()
                  .map(this::describe)
                  .collect(Collectors.joining(", "))
              + ".");
    }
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

  private static Spreadsheet read(Source source, Map<String, String> chosen) {
    List<Predicate<List<String>>> headers =
        List.of(
            row -> !nameColumns(row).isEmpty() || !otherNameColumns(row).isEmpty(),
            row -> row.size() > 1 && find(ID, row) >= 0,
            row -> chosen.containsKey("name") || chosen.containsKey("id"));
    return headers.stream()
        .map(isHeader -> Spreadsheet.read(source, row -> isHeader.test(headings(row))))
        .filter(sheet -> sheet.header() != null)
        .findFirst()
        .orElseGet(() -> Spreadsheet.read(source, row -> false));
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

  private static List<Integer> otherNameColumns(List<String> headings) {
    List<Integer> parts =
        Stream.of(find(OTHER_FIRST, headings), find(OTHER_LAST, headings))
            .filter(at -> at >= 0)
            .toList();
    int full = find(OTHER_FULL, headings);
    return full >= 0 && parts.size() < 2 ? List.of(full) : parts;
  }

  private static int find(Pattern wanted, List<String> headings) {
    return IntStream.range(0, headings.size())
        .filter(at -> wanted.matcher(headings.get(at)).matches())
        .findFirst()
        .orElse(-1);
  }

  private static int find(List<String> wanted, List<String> headings) {
    return wanted.stream().mapToInt(headings::indexOf).filter(at -> at >= 0).findFirst().orElse(-1);
  }

  public String name(Row row) {
    return nameColumns.stream().map(row::cell).collect(Collectors.joining(" ")).strip();
  }

  /** Who a row says that it is. */
  public Student student(Row row) {
    Map<String, String> ids = new LinkedHashMap<>();
    idColumns.stream()
        .filter(at -> !row.cell(at).matches("|-|anonymous"))
        .forEach(at -> ids.putIfAbsent(headings.get(at), row.cell(at)));
    return new Student(name(row), TypedText.folded(name(row)), ids);
  }

  /**
   * The column that has this heading, or else this letter; throws a {@link Refusal} if none has.
   */
  public int column(String named) {
    int at = headings.indexOf(TypedText.words(named));
    return at >= 0
        ? at
        : IntStream.range(0, headings.size())
            .filter(other -> letter(other).equalsIgnoreCase(named))
            .findFirst()
            .orElseThrow(
                () ->
                    Refusal.of(
                        "csv",
                        source.name() + " has no column `" + named + "`.",
                        "Give a column's heading, or its letter from A to "
                            + letter(Math.max(0, headings.size() - 1))
                            + "."));
  }

  /** The first column whose heading, as words, matches; -1 if none does. */
  public int find(String regex) {
    return find(Pattern.compile(regex), headings);
  }

  private static String letter(int column) {
    return (column < 26 ? "" : letter(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  /** As in "column C (`Q1`)". */
  public String describe(int column) {
    return "column "
        + letter(column)
        + " (`"
        + TypedText.shortened(header().cell(column), 50)
        + "`)";
  }

  public boolean hasHeader() {
    return sheet.header() != null;
  }

  /** Throws a {@link Refusal} if there is none. */
  public Row header() {
    return Optional.ofNullable(sheet.header()).orElseThrow(this::noNames);
  }

  /** The header's cells as words. */
  public List<String> headings() {
    return headings;
  }

  public boolean tellsWho(int column) {
    return nameColumns.contains(column) || idColumns.contains(column);
  }

  public char separator() {
    return sheet.separator();
  }

  /** Those that are not a gradebook's own, or staff. */
  public List<Row> rows() {
    return rows;
  }

  public List<String> notes() {
    return notes;
  }

  Refusal noNames() {
    return Refusal.at(
        "csv",
        new Span(source, 0, source.line(1).length()),
        "No column of this file has a heading that says it holds the students' names.",
        "Head that column `Name`, or head two columns `First name` and `Last name`.");
  }
}
