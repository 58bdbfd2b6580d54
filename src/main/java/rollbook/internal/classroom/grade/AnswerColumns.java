package rollbook.internal.classroom.grade;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.classroom.quiz.QuizVersion;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.Spreadsheet.Row;
import rollbook.internal.spreadsheet.TypedText;

/** Which columns of a file hold the answers to each question, and to which version of it. */
final class AnswerColumns {

  private static final Pattern NUMBERED =
      Pattern.compile(
          "(?:("
              + QuizColumns.RESPONSE
              + "|answer|ans|a)|"
              + QuizColumns.QUESTION
              + "|q|problem|task|no)? ?0*(\\d{1,3})( .*)?");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          ".*\\b(id|e"
              + " ?mail|name|timestamp|time|date|section|class|group|notes?|comments?|login|username|score|grade|marks?|points|feedback|attempt|submitted|n"
              + " (in)?correct)\\b.*|");

  private static final Pattern MOODLE_GRADE = Pattern.compile("\\p{L}+/\\d+[.,]\\d\\d");

  /**
   * What a student wrote for one question.
   *
   * @param version null if the question is the one on the student's own sheet
   */
  record Cell(String text, @Nullable QuizVersion version) {}

  private final Map<Integer, Boolean> hidingVersions = new HashMap<>();
  private final ClassTable table;
  private final Row header;
  private final Map<String, String> chosen;
  private final Homework homework;
  private final List<StudentSheet> sheets;

  /** For each question, its column; empty if the questions' texts tell. */
  private final List<Integer> columns = new ArrayList<>();

  private final @Nullable QuizColumns quiz;
  final List<String> notes = new ArrayList<>();

  /**
   * @param chosen the columns that the teacher has named, under the questions' numbers
   */
  AnswerColumns(
      ClassTable table, Homework homework, List<StudentSheet> sheets, Map<String, String> chosen) {
    this.table = table;
    this.header = table.header();
    this.homework = homework;
    this.sheets = sheets;
    this.chosen = chosen;
    int questions = homework.exercises().size();
    this.quiz =
        IntStream.range(0, questions).anyMatch(this::isChosen)
            ? null
            : Optional.of(new QuizColumns(table, homework))
                .filter(QuizColumns::arePresent)
                .orElse(null);
    if (quiz == null) {
      IntStream.range(0, questions).forEach(question -> columns.add(named(question)));
      List<Integer> canvas = all().filter(this::isCanvasQuestion).boxed().toList();
      inOrder(canvas.isEmpty() ? all().filter(this::isUnexplained).boxed().toList() : canvas);
    }
    for (Exercise exercise : homework.exercises()) {
      int question = exercise.number() - 1;
      List<Integer> own =
          quiz != null
              ? List.copyOf(quiz.of(exercise))
              : Stream.of(columns.get(question)).filter(at -> at >= 0).toList();
      if (own.isEmpty()
          ? !exercise.isWritten()
          : quiz == null && columns.indexOf(own.get(0)) != question) {
        throw missing(exercise);
      }
      if (!own.isEmpty()) {
        boolean dealt = quiz != null || hidesVersions(question);
        notes.add(
            "Question %d is read from %s%s%s."
                .formatted(
                    exercise.number(),
                    table.describe(own.get(0)),
                    own.size() > 1 ? " and " + (own.size() - 1) + " more" : "",
                    dealt ? ", and marked against the version that the file shows" : ""));
      }
      if (pointsColumn(exercise) >= 0) {
        notes.add(
            "The points for question "
                + exercise.number()
                + " are read from "
                + table.describe(pointsColumn(exercise))
                + ".");
      }
    }
  }

  private Refusal missing(Exercise exercise) {
    int number = exercise.number();
    return unclear(
        "No column is headed as the answers to question " + number + ".",
        "Head it `Q" + number + "`; its cells may be empty.",
        sayWhich(number));
  }

  private static String sayWhich(int number) {
    return "Or name its column by letter: `--columns " + number + "=C`.";
  }

  private boolean isChosen(int question) {
    return chosen.containsKey(Integer.toString(question + 1));
  }

  /** Where the teacher has put the points for a written question; -1 if nowhere. */
  int pointsColumn(Exercise exercise) {
    return exercise.isWritten()
        ? table.find("(q|question) ?" + exercise.number() + " (points?|marks?|score)")
        : -1;
  }

  private IntStream all() {
    return IntStream.range(0, table.headings().size());
  }

  private boolean isCanvasQuestion(int at) {
    return QuizColumns.isCanvasQuestion(header, at);
  }

  private boolean isUnexplained(int at) {
    String heading = table.headings().get(at);
    return !table.tellsWho(at)
        && (header.cell(at).endsWith("?") || !BOOKKEEPING.matcher(heading).matches())
        && !heading.matches("(points|feedback) .*")
        && homework.varied().stream().noneMatch(heading::equalsIgnoreCase);
  }

  /** Gives the questions the candidates in order, if those that are named agree with that. */
  private void inOrder(List<Integer> candidates) {
    // A form may leave out the written questions.
    List<Exercise> asked =
        candidates.size() == columns.size() ? homework.exercises() : homework.marked();
    if (candidates.size() == asked.size()
        && IntStream.range(0, asked.size())
            .allMatch(at -> agrees(columns.get(asked.get(at).number() - 1), candidates.get(at)))) {
      IntStream.range(0, asked.size())
          .forEach(at -> columns.set(asked.get(at).number() - 1, candidates.get(at)));
    }
  }

  private boolean agrees(int named, int candidate) {
    return named == candidate
        || (named < 0
            && (isCanvasQuestion(candidate)
                || !NUMBERED.matcher(table.headings().get(candidate)).matches()));
  }

  /** The column whose heading best names the question; -1 if none does. */
  private int named(int question) {
    if (isChosen(question)) {
      return table.column(Objects.requireNonNull(chosen.get(Integer.toString(question + 1))));
    }
    int most = all().map(at -> fit(at, question)).max().orElse(0);
    int[] best = all().filter(at -> most > 0 && fit(at, question) == most).toArray();
    int rival =
        best.length > 1 ? best[1] : best.length == 1 && mayBePoints(best[0]) ? best[0] - 1 : -1;
    if (rival >= 0) {
      throw unclear(
          "Both `%s` and `%s` could hold the answers to question %d."
              .formatted(header.cell(best[0]), header.cell(rival), question + 1),
          "Rename or delete one of the two columns.",
          sayWhich(question + 1));
    }
    return best.length == 0 ? -1 : best[0];
  }

  /** Whether this heading, and each other bare number, follows a column that could hold answers. */
  private boolean mayBePoints(int column) {
    return QuizColumns.POINTS.matcher(header.cell(column)).matches()
        && all()
            .filter(at -> QuizColumns.POINTS.matcher(header.cell(at)).matches())
            .allMatch(
                at ->
                    at > 0
                        && isUnexplained(at - 1)
                        && !QuizColumns.POINTS.matcher(header.cell(at - 1)).matches()
                        && table.rows().stream()
                            .anyMatch(row -> row.cell(at - 1).matches(".*\\d[.,/%].*")));
  }

  /** Moodle has "Question 1" for the text beside "Response 1", so the latter fits better. */
  private int fit(int at, int question) {
    if (isCanvasQuestion(at - 1)) {
      return 0;
    }
    String heading = table.headings().get(at);
    heading = isCanvasQuestion(at) ? heading.replaceFirst("\\d+ ?", "") : heading;
    Matcher numbered = NUMBERED.matcher(heading);
    if (numbered.matches() && Integer.parseInt(numbered.group(2)) == question + 1) {
      String rest = numbered.group(3);
      if (rest == null) {
        return numbered.group(1) != null ? 4 : 3;
      }
      // "Q. 1 /2.00" and "Q1 score" hold marks, not answers.
      return rest.matches("[ \\d]+") || BOOKKEEPING.matcher(rest).matches() ? 0 : 1;
    }
    boolean only = homework.exercises().size() == 1 && heading.matches("answers?|response");
    Exercise exercise = homework.exercises().get(question);
    return only
            || Stream.of(exercise.ask().text(), exercise.answer())
                .map(TypedText::words)
                .anyMatch(heading::equals)
        ? 2
        : 0;
  }

  /** A cell for each question. Throws a {@link Refusal} if their versions cannot be told. */
  List<Cell> cells(Row row) {
    Map<Integer, Cell> cells = new HashMap<>();
    if (quiz != null) {
      quiz.cells(row)
          .forEach(
              cell -> put(cells, Objects.requireNonNull(cell.version()).question(), cell, row));
    }
    for (int question = 0; question < columns.size(); question++) {
      String text = row.cell(columns.get(question));
      cells.put(
          question,
          new Cell(
              text,
              text.matches("|-") || !hidesVersions(question)
                  ? null
                  : byRightAnswer(row, question)));
    }
    return IntStream.range(0, homework.exercises().size())
        .mapToObj(question -> cells.getOrDefault(question, new Cell("", null)))
        .toList();
  }

  private static void put(Map<Integer, Cell> cells, int question, Cell cell, Row row) {
    if (cells.put(question, cell) != null) {
      throw Refusal.at(
          "csv",
          row.span(),
          "This row answers question " + (question + 1) + " twice.",
          "A quiz should pick one version of each question. Empty the cell that should not count.");
    }
  }

  /**
   * Whether the answers may be to Moodle's own versions, with no text to show that they are not.
   */
  private boolean hidesVersions(int question) {
    return hidingVersions.computeIfAbsent(question, this::lacksQuestionText);
  }

  private boolean lacksQuestionText(int question) {
    String number = " " + (question + 1);
    int text = table.find("(" + QuizColumns.QUESTION + ")" + number);
    boolean moodle =
        table.find("response" + number) == columns.get(question)
            || header.cells().stream().anyMatch(cell -> MOODLE_GRADE.matcher(cell).matches());
    boolean shown =
        text != columns.get(question)
            && table.rows().stream().anyMatch(row -> !row.cell(text).matches("|-"));
    return moodle
        && !shown
        && !isChosen(question)
        && !homework.exercises().get(question).isWritten()
        && !homework.varied().isEmpty();
  }

  private QuizVersion byRightAnswer(Row row, int question) {
    return QuizVersion.withAnswer(
            row.cell(table.find("right answer " + (question + 1))),
            homework.exercises().get(question),
            sheets)
        .orElseThrow(
            () ->
                unclear(
                    "Moodle deals its own versions of the questions, and this file does not show"
                        + " who got which.",
                    "In Moodle's Responses report, tick “question text” and download it again.",
                    "If the students answered from their printed sheets, say so by naming the"
                        + " columns: `--columns 1=H,2=I`."));
  }

  private Refusal unclear(String message, String... fixes) {
    return Refusal.at("csv", header.span(), message, fixes);
  }
}
