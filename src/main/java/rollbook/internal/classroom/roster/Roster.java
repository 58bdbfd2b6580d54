package rollbook.internal.classroom.roster;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.experiment.Yaml;
import rollbook.internal.source.Folder;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.spreadsheet.Spreadsheet;
import rollbook.internal.spreadsheet.TypedText;

/** The students that a worksheet's {@code students} key stands for. */
public final class Roster {
  private static final int MOST_STUDENTS = 5000;

  private final Map<Student, Span> students = new LinkedHashMap<>();
  private final Map<String, List<Student>> namesakes = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  /** Gives a file as delimited text, or throws a {@link Refusal}. */
  public interface FileReader {
    Source read(Folder folder, String name);
  }

  public Roster(Yaml value, FileReader files) {
    if (value.isList()) {
      value.items().forEach(item -> add(Student.named(item.text()), item.span()));
    } else if (value.text().matches("[-+]?[\\d,_]+")) {
      for (long number = 1; number <= value.whole(); number++) {
        add(Student.named("Student " + number), value.span());
      }
    } else {
      Folder folder = value.span().source().folder();
      String name = value.text().replace('\\', '/');
      if (!value.blaming(() -> folder.has(name))) {
        throw value.refuse(
            "There is no file " + folder.describe(name) + ".",
            "`students` is a spreadsheet beside this file, a number, or a list: `[Ada, Bo]`.");
      }
      read(value.blaming(() -> files.read(folder, name)));
    }
    if (students.isEmpty()) {
      throw value.refuse("There are no students here.");
    }
  }

  private void read(Source source) {
    ClassTable sheet = new ClassTable(source, Map.of());
    notes.addAll(sheet.notes());
    List<Spreadsheet.Row> rows = sheet.rows();
    if (!sheet.hasHeader() && !rows.isEmpty()) {
      if (rows.stream().anyMatch(row -> row.cells().size() > 1 || row.cell(0).matches(".*[;|].*"))
          || source.text().matches("(?s).*\\S\\t+\\S.*")) {
        throw sheet.noNames();
      }
      notes.add(
          source.name()
              + " has no heading such as `Name`, so every line is a student, starting with `"
              + rows.get(0).cell(0)
              + "`.");
    }
    for (Spreadsheet.Row row : rows) {
      if (TypedText.folded(sheet.name(row)).isEmpty()) {
        notes.add(
            "Line "
                + row.span().line()
                + " of "
                + source.name()
                + " has no name, and gets no sheet.");
      } else {
        add(sheet.student(row), row.span());
      }
    }
  }

  private void add(Student student, Span span) {
    List<Student> alike = namesakes.computeIfAbsent(student.key(), unused -> new ArrayList<>());
    Span earlier =
        alike.stream()
            .filter(other -> !other.isApartFrom(student))
            .findFirst()
            .map(students::get)
            .orElse(null);
    alike.add(student);
    if (earlier != null) {
      throw Refusal.at(
          "same-name",
          span,
          "There is already a student called `"
              + student.name()
              + "`, on line "
              + earlier.line()
              + ".",
          "Tell the two apart by a column `ID` or `Email`, or in the name: `"
              + student.name()
              + " 2`.");
    }
    if (students.size() == MOST_STUDENTS) {
      throw Refusal.at(
          "limit",
          span,
          "There are more than the limit of " + Limits.grouped(MOST_STUDENTS) + " students.");
    }
    students.put(student, span);
  }

  /** In order. Those who share a name have after it an ID that is their own. */
  public List<Student> students() {
    return students.keySet().stream().map(this::labelled).toList();
  }

  private Student labelled(Student student) {
    List<Student> alike = namesakes.getOrDefault(student.key(), List.of());
    String own =
        student.ids().values().stream()
            .filter(
                id -> alike.stream().filter(other -> other.ids().containsValue(id)).count() == 1)
            .findFirst()
            .orElse(String.join(", ", student.ids().values()));
    return alike.size() < 2
        ? student
        : new Student(student.name() + " (" + own + ")", student.key(), student.ids());
  }

  public List<String> notes() {
    return notes;
  }
}
