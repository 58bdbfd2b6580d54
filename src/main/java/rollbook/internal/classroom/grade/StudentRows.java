package rollbook.internal.classroom.grade;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.Spreadsheet.Row;

/** Matches the rows of a file of answers to the students on the roster. */
final class StudentRows {
  final Map<Student, Row> matched = new HashMap<>();
  final List<Row> unknown = new ArrayList<>();

  StudentRows(ClassTable table, List<Student> students) {
    Map<String, List<Student>> byKey =
        students.stream().collect(Collectors.groupingBy(Student::key));
    Map<String, List<Student>> loosely =
        students.stream().collect(Collectors.groupingBy(Student::looseKey));
    for (Row row : table.rows) {
      Student written = Student.named(table.name(row));
      List<Student> matches =
          byKey.getOrDefault(written.key(), loosely.getOrDefault(written.looseKey(), List.of()));
      if (matches.size() != 1) {
        unknown.add(row);
        continue;
      }
      Row earlier = matched.putIfAbsent(matches.get(0), row);
      if (earlier != null) {
        throw Refusal.at(
            "same-name",
            row.span(),
            "`%s` already has a row, on line %d."
                .formatted(matches.get(0).name(), earlier.span().line()),
            "Keep the row that should count. If they are two students, tell their names apart.");
      }
    }
  }
}
