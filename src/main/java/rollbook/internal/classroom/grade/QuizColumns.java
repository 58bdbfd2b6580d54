package rollbook.internal.classroom.grade;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import rollbook.internal.classroom.quiz.QuizVersion;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.Spreadsheet.Row;

/**
 * The answers in an export of Rollbook's own quiz, which the questions' texts identify. The teacher
 * may have put the questions in another order, or among others.
 */
final class QuizColumns {
  static final String RESPONSE = "response|antwort|réponse|respuesta|risposta|resposta|antwoord";
  static final String QUESTION = "question|frage|pregunta|domanda|questão|vraag";

  /**
   * Canvas heads a question with its number in the database, and the next column with its points.
   */
  private static final Pattern CANVAS_QUESTION = Pattern.compile("\\d+: .*");

  static final Pattern POINTS = Pattern.compile("\\d+([.,]\\d+)?");

  /**
   * A column of answers.
   *
   * @param text the column of the question's text, as in Moodle; -1 if it is the heading, as in
   *     Canvas
   * @param likely the question that it holds if the order is the worksheet's
   */
  private record Slot(int answer, int text, int likely) {}

  private final ClassTable table;
  private final Homework homework;
  private final List<Slot> slots = new ArrayList<>();
  private final Map<String, Optional<QuizVersion>> versions = new HashMap<>();

  /** For each question, counted from 0, the columns in which it was dealt. */
  private final Map<Integer, Set<Integer>> found = new HashMap<>();

  QuizColumns(ClassTable table, Homework homework) {
    this.table = table;
    this.homework = homework;
    List<String> headings = table.headings();
    for (int at = 0; at < headings.size(); at++) {
      String question =
          headings.get(at).matches("(" + RESPONSE + ") \\d+")
              ? headings.get(at).replaceFirst("\\S+", "(" + QUESTION + ")")
              : "";
      int text = question.isEmpty() ? -1 : table.find(question);
      if (text >= 0 || isCanvasQuestion(table.header(), at)) {
        slots.add(new Slot(at, text, slots.size() % homework.exercises().size()));
      }
    }
    for (Slot slot : slots) {
      for (Row row : slot.text() < 0 ? List.of(table.header()) : table.rows()) {
        version(slot, row)
            .ifPresent(
                version ->
                    found
                        .computeIfAbsent(version.question(), unused -> new TreeSet<>())
                        .add(slot.answer()));
      }
    }
  }

  static boolean isCanvasQuestion(Row header, int at) {
    return CANVAS_QUESTION.matcher(header.cell(at)).matches()
        && POINTS.matcher(header.cell(at + 1)).matches();
  }

  /** Whether the file is such an export. With no inputs to tell by, it must have every question. */
  boolean arePresent() {
    return homework.varied().isEmpty()
        ? homework.marked().stream().noneMatch(one -> of(one).isEmpty())
        : !found.isEmpty();
  }

  Set<Integer> of(Exercise exercise) {
    return found.getOrDefault(exercise.number() - 1, Set.of());
  }

  /** The row's answers, each with its version. */
  List<AnswerColumns.Cell> cells(Row row) {
    return slots.stream()
        .filter(slot -> !row.cell(slot.answer()).matches("|-"))
        .flatMap(
            slot ->
                version(slot, row)
                    .map(version -> new AnswerColumns.Cell(row.cell(slot.answer()), version))
                    .stream())
        .toList();
  }

  private Optional<QuizVersion> version(Slot slot, Row row) {
    Row place = slot.text() < 0 ? table.header() : row;
    String text = place.cell(slot.text() < 0 ? slot.answer() : slot.text());
    try {
      return versions.computeIfAbsent(
          slot.likely() + ":" + text,
          unused -> QuizVersion.withText(text, slot.likely(), homework));
    } catch (Refusal refusal) {
      throw refusal.map(one -> one.span() == null ? one.at(place.span()) : one);
    }
  }
}
