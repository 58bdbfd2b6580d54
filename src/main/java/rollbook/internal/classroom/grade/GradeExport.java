package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.grade.Grading.Mark;
import rollbook.internal.classroom.grade.Grading.Paper;
import rollbook.internal.classroom.grade.Grading.Verdict;
import rollbook.internal.classroom.key.AnswerForm;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.report.export.Csv;
import rollbook.internal.report.export.JsonTree;

/** A class's marks, for other programs to read. */
record GradeExport(Grading grading) {
  static String errors(Mark mark) {
    Double errors = mark.errors();
    return errors == null
        ? ""
        : new BigDecimal(Math.max(-1e9, Math.min(1e9, errors)))
            .setScale(1, RoundingMode.HALF_UP)
            .toPlainString();
  }

  /** The same fields in both formats; null where there is nothing to give. */
  private static Map<String, @Nullable Object> fields(Mark mark) {
    AnswerKey key = mark.key();
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("question", mark.question());
    fields.put("answer", mark.written());
    fields.put(
        "value",
        key == null
            ? null
            : key.form().notation() == AnswerForm.Notation.CHOICE
                ? key.shown()
                : plain(key.centre()));
    fields.put("tolerance", key == null ? null : plain(key.tolerance()));
    fields.put("standard_errors", mark.errors() == null ? null : new BigDecimal(errors(mark)));
    fields.put("verdict", mark.verdict().word);
    fields.put(
        "mistake", mark.mistakes().stream().map(Mistake::named).collect(Collectors.joining("; ")));
    fields.put("note", mark.note());
    fields.put("points", mark.points() == null ? null : plain(mark.points()));
    return fields;
  }

  private static BigDecimal plain(BigDecimal number) {
    return new BigDecimal(AnswerKey.plain(number));
  }

  String csv() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(Stream.of("student"), fields(grading.marks().get(0)).keySet().stream())
            .toList());
    for (Paper paper : grading.papers()) {
      for (Mark mark : paper.marks()) {
        List<String> row = new ArrayList<>(List.of(Csv.text(paper.student().name())));
        fields(mark)
            .forEach(
                (name, value) ->
                    row.add(
                        value instanceof BigDecimal number
                            ? number.toPlainString()
                            : Csv.text(Objects.toString(value, ""))));
        rows.add(row);
      }
    }
    return Csv.table(rows);
  }

  String json() {
    List<Object> students = new ArrayList<>();
    for (Paper paper : grading.papers()) {
      students.add(
          JsonTree.object(
              "student",
              paper.student().name(),
              "ids",
              paper.student().ids(),
              "points",
              paper.counts() ? plain(paper.total()) : null,
              "answers",
              paper.marks().stream().map(GradeExport::fields).toList()));
    }
    return JsonTree.write(
        JsonTree.object(
            "title",
            grading.homework().title(),
            "possible",
            plain(grading.possible()),
            "students",
            students,
            "notes",
            grading.notes()));
  }

  /** In the columns that Canvas insists on; other gradebooks ask which column is which. */
  String gradebook() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            Csv.text(grading.homework().title())));
    for (Paper paper : grading.papers()) {
      if (paper.marks().get(0).verdict() != Verdict.UNKNOWN) {
        Map<String, String> ids = new LinkedHashMap<>(paper.student().ids());
        String own = Objects.toString(ids.remove("id"), "");
        String login =
            ids.getOrDefault(
                "sis login id",
                ids.values().stream().filter(id -> id.contains("@")).findFirst().orElse(""));
        String school =
            ids.values().stream().filter(id -> !id.equals(login)).findFirst().orElse("");
        rows.add(
            Stream.of(
                    paper.student().name(),
                    own,
                    school,
                    login,
                    "",
                    paper.counts() ? AnswerKey.plain(paper.total()) : "")
                .map(Csv::text)
                .toList());
      }
    }
    return Csv.table(rows);
  }
}
