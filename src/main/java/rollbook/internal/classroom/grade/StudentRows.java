package rollbook.internal.classroom.grade;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.Spreadsheet.Row;
import rollbook.internal.spreadsheet.TypedText;

/** Matches the rows of a file of answers to the students on the roster: by ID, or else by name. */
final class StudentRows {
  final Map<Student, Row> matched = new HashMap<>();

  /** Each row that is nobody's, with what more can be said of it. */
  final Map<Row, String> unknown = new LinkedHashMap<>();

  private final List<Function<Student, String>> spellings =
      List.of(Student::key, Student::looseKey, Student::plainKey);
  private final List<Map<String, List<Student>>> byName = new ArrayList<>();
  private final Map<String, Set<Student>> byId = new HashMap<>();

  /**
   * Throws a {@link Refusal} for two rows of one student, if it cannot be told which should count.
   *
   * @param notes takes a line for each row that a later one replaces
   */
  StudentRows(ClassTable table, List<Student> students, List<String> notes) {
    spellings.forEach(
        spelling -> byName.add(students.stream().collect(Collectors.groupingBy(spelling))));
    students.forEach(
        student ->
            student
                .ids()
                .values()
                .forEach(
                    id -> byId.computeIfAbsent(idKey(id), unused -> new HashSet<>()).add(student)));
    Set<String> foreign = foreignIds(table);
    Map<Student, List<Row>> all = new LinkedHashMap<>();
    for (Row row : table.rows()) {
      Student written = table.student(row);
      List<Student> named = named(written);
      List<Student> identified =
          written.ids().entrySet().stream()
              .filter(id -> !foreign.contains(id.getKey()))
              .flatMap(id -> identified(id.getValue()).stream())
              .distinct()
              .toList();
      if (identified.size() == 1 && (named.isEmpty() || named.contains(identified.get(0)))) {
        all.computeIfAbsent(identified.get(0), unused -> new ArrayList<>()).add(row);
      } else if (identified.isEmpty() && named.size() == 1) {
        all.computeIfAbsent(named.get(0), unused -> new ArrayList<>()).add(row);
      } else {
        String whose =
            Stream.concat(named.stream(), identified.stream())
                .distinct()
                .map(Student::name)
                .collect(Collectors.joining(" or "));
        unknown.put(row, whose.isEmpty() ? "" : "; could be " + whose);
      }
    }
    all.forEach(
        (student, rows) ->
            matched.put(
                student, rows.size() == 1 ? rows.get(0) : latest(student, rows, table, notes)));
  }

  /** A spreadsheet drops the zeros that start a number, and may add a decimal. */
  private static String idKey(String id) {
    return TypedText.folded(id).replaceFirst("^0*(\\d+)(\\.0)?$", "$1");
  }

  private List<Student> named(Student written) {
    return IntStream.range(0, spellings.size())
        .mapToObj(at -> byName.get(at).getOrDefault(spellings.get(at).apply(written), List.of()))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private Optional<Student> identified(String id) {
    Set<Student> found = byId.getOrDefault(idKey(id), Set.of());
    return found.stream().filter(only -> found.size() == 1).findFirst();
  }

  /** The headings of IDs that mostly disagree with the names, as another system's numbers do. */
  private Set<String> foreignIds(ClassTable table) {
    Map<String, Integer> agreement = new HashMap<>();
    for (Row row : table.rows()) {
      Student written = table.student(row);
      List<Student> named = named(written);
      written
          .ids()
          .forEach(
              (heading, id) ->
                  identified(id)
                      .filter(student -> !named.isEmpty() && !id.contains("@"))
                      .ifPresent(
                          student ->
                              agreement.merge(
                                  heading, named.contains(student) ? 1 : -1, Integer::sum)));
    }
    agreement.values().removeIf(balance -> balance >= 0);
    return agreement.keySet();
  }

  private static Row latest(Student student, List<Row> rows, ClassTable table, List<String> notes) {
    Student first = table.student(rows.get(0));
    boolean several =
        student.ids().isEmpty() && rows.stream().map(table::student).anyMatch(first::isApartFrom);
    Row latest =
        SubmissionOrder.latest(rows, table)
            .filter(unused -> !several)
            .orElseThrow(
                () ->
                    Refusal.at(
                        "same-name",
                        rows.get(1).span(),
                        "`%s` already has a row, on line %d, %s."
                            .formatted(
                                student.name(),
                                rows.get(0).span().line(),
                                several
                                    ? "with another ID or address"
                                    : "and nothing shows which is the later"),
                        "Keep the row that should count. If they are two students, put both on the"
                            + " roster with their IDs."));
    notes.add(
        "%s answered %d times; the latest counts, on line %d."
            .formatted(student.name(), rows.size(), latest.span().line()));
    return latest;
  }
}
