package rollbook.internal.classroom;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** A file of answers, with its columns matched to the questions and its rows to the students. */
final class AnswerFile {
  private static final Pattern NUMBERED =
      Pattern.compile(
          "(?:(response|answer|ans|a)|question|q|problem|task|no)? ?0*(\\d{1,3})( .*)?");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          ".*\\b(id|e ?mail|name|timestamp|time|date|section|class|group|notes?|comments?|login"
              + "|username|score|grade|marks?|points)\\b.*|");

  final Map<Student, Spreadsheet.Row> rows = new HashMap<>();
  final List<Spreadsheet.Row> unknown = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final Spreadsheet table;

  /** For each question, the column of its answers. */
  final List<Integer> columns;

  AnswerFile(Source source, Homework homework) {
    this.table = Spreadsheet.read(source);
    Spreadsheet.Row header = table.header();
    if (header == null) {
      throw Spreadsheet.noNames(source);
    }
    if (table.overlong().isPresent()) {
      throw Spreadsheet.overlong(table.overlong().get());
    }
    this.columns = columns(header, homework);
    List<Student> students = homework.roster.students();
    Map<String, List<Student>> byKey =
        students.stream().collect(Collectors.groupingBy(Student::key));
    Map<String, List<Student>> loosely =
        students.stream().collect(Collectors.groupingBy(Student::looseKey));
    for (Spreadsheet.Row row : table.rows()) {
      Student written = Student.named(table.name(row));
      List<Student> matches =
          byKey.getOrDefault(written.key(), loosely.getOrDefault(written.looseKey(), List.of()));
      if (matches.size() != 1) {
        unknown.add(row);
        continue;
      }
      Spreadsheet.Row earlier = rows.putIfAbsent(matches.get(0), row);
      if (earlier != null) {
        throw Refusal.at(
            "same-name",
            row.span(),
            "`"
                + matches.get(0).name()
                + "` already has a row, on line "
                + earlier.span().line()
                + ".",
            "Keep the row that should count. If they are two students, tell their names apart.");
      }
    }
  }

  private List<Integer> columns(Spreadsheet.Row header, Homework homework) {
    List<String> headings = header.cells().stream().map(Spreadsheet::heading).toList();
    int questions = homework.exam.questions().size();
    List<Integer> found = new ArrayList<>();
    for (int question = 0; question < questions; question++) {
      found.add(column(header, headings, question, homework));
    }
    List<Integer> others =
        IntStream.range(0, headings.size())
            .filter(at -> !table.nameColumns().contains(at))
            .filter(at -> !BOOKKEEPING.matcher(headings.get(at)).matches())
            .filter(at -> homework.varied.stream().noneMatch(headings.get(at)::equalsIgnoreCase))
            .boxed()
            .toList();
    if (found.stream().allMatch(column -> column < 0)
        && others.size() == questions
        && others.stream().noneMatch(at -> NUMBERED.matcher(headings.get(at)).matches())) {
      notes.add(
          "The answers are taken, in this order, from "
              + others.stream()
                  .map(at -> "`" + header.cell(at) + "`")
                  .collect(Collectors.joining(", "))
              + ".");
      return others;
    }
    for (int question = 0; question < questions; question++) {
      int column = found.get(question);
      if (column < 0 || found.indexOf(column) != question) {
        throw Refusal.at(
            "csv",
            header.span(),
            "No column is headed as the answers to question " + (question + 1) + ".",
            "Head it `Q" + (question + 1) + "`; its cells may be empty.");
      }
    }
    return found;
  }

  /** The column whose heading best names the question; -1 if none does. */
  private static int column(
      Spreadsheet.Row header, List<String> headings, int question, Homework homework) {
    int best = -1;
    int bestFit = 0;
    int rival = -1;
    for (int at = 0; at < headings.size(); at++) {
      int fit = fit(headings.get(at), question, homework);
      if (fit > bestFit) {
        best = at;
        bestFit = fit;
        rival = -1;
      } else if (fit > 0 && fit == bestFit) {
        rival = at;
      }
    }
    if (rival >= 0) {
      throw Refusal.at(
          "csv",
          header.span(),
          "Both `"
              + header.cell(best)
              + "` and `"
              + header.cell(rival)
              + "` could hold the answers to question "
              + (question + 1)
              + ".",
          "Rename or delete one of the two columns.");
    }
    return best;
  }

  /** Moodle has "Question 1" for the text beside "Response 1", so the latter fits better. */
  private static int fit(String heading, int question, Homework homework) {
    Matcher numbered = NUMBERED.matcher(heading);
    if (numbered.matches() && Integer.parseInt(numbered.group(2)) == question + 1) {
      String rest = numbered.group(3);
      if (rest == null) {
        return numbered.group(1) != null ? 4 : 3;
      }
      // "Q. 1 /2.00" and "Q1 score" hold marks, not answers.
      return rest.matches("[ \\d]+") || BOOKKEEPING.matcher(rest).matches() ? 0 : 1;
    }
    boolean only = homework.exam.questions().size() == 1 && heading.matches("answers?|response");
    return only
            || homework.wordings(question).stream()
                .map(Spreadsheet::heading)
                .anyMatch(heading::equals)
        ? 2
        : 0;
  }

  boolean hasDecimalCommas() {
    return table.separator() == ';'
        || table.rows().stream()
            .anyMatch(row -> columns.stream().map(row::cell).anyMatch(Responses::hasDecimalComma));
  }
}
