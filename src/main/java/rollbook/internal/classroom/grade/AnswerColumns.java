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
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.quiz.QuizVersion;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.spreadsheet.Spreadsheet.Row;
import rollbook.internal.spreadsheet.TypedText;

/** Which columns of a file hold the answers to each question, and to which version of it. */
final class AnswerColumns {
  private static final String RESPONSE =
      "response|antwort|réponse|respuesta|risposta|resposta|antwoord";
  private static final String QUESTION = "question|frage|pregunta|domanda|questão|vraag";
  private static final Pattern NUMBERED =
      Pattern.compile(
          "(?:("
              + RESPONSE
              + "|answer|ans|a)|"
              + QUESTION
              + "|q|problem|task|no)? ?0*(\\d{1,3})( .*)?");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          ".*\\b(id|e"
              + " ?mail|name|timestamp|time|date|section|class|group|notes?|comments?|login|username|score|grade|marks?|points|feedback|attempt|submitted|n"
              + " (in)?correct)\\b.*|");

  /**
   * Canvas heads a question with its number in the database, and the next column with its points.
   */
  private static final Pattern CANVAS_QUESTION = Pattern.compile("\\d+: .*");

  private static final Pattern POINTS = Pattern.compile("\\d+([.,]\\d+)?");
  private static final Pattern MOODLE_GRADE = Pattern.compile("\\p{L}+/\\d+[.,]\\d\\d");

  /**
   * What a student wrote for one question.
   *
   * @param version null if the question is the one on the student's own sheet
   */
  record Cell(String text, @Nullable QuizVersion version) {}

  private final ClassTable table;
  private final Row header;
  private final Map<String, String> chosen;
  private final Homework homework;
  private final List<StudentSheet> sheets;

  /** For each question, its column; empty if each version has a column of its own. */
  private final List<Integer> columns = new ArrayList<>();

  private final Map<Integer, QuizVersion> versionColumns = new HashMap<>();
  private final Map<String, Optional<QuizVersion>> versions = new HashMap<>();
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
    List<Integer> canvas = all().filter(this::isCanvasQuestion).boxed().toList();
    for (int at : canvas) {
      version(header.cell(at), canvas.indexOf(at) % questions, header.span())
          .ifPresent(version -> versionColumns.put(at, version));
    }
    long asked = versionColumns.values().stream().map(QuizVersion::question).distinct().count();
    if (IntStream.range(0, questions).noneMatch(this::isChosen)
        && (asked == questions || (asked > 0 && !homework.varied().isEmpty()))) {
      for (Exercise exercise : homework.exercises()) {
        List<Integer> own =
            canvas.stream()
                .filter(
                    at ->
                        versionColumns.containsKey(at)
                            && versionColumns.get(at).question() == exercise.number() - 1)
                .toList();
        if (own.isEmpty() && !exercise.isWritten()) {
          throw missing(exercise);
        }
        notes.add(
            "Question "
                + exercise.number()
                + " is read from "
                + Figures.count(own.size(), "column")
                + ", and marked against the version that heads each.");
      }
      return;
    }
    versionColumns.clear();
    IntStream.range(0, questions).forEach(question -> columns.add(named(question)));
    inOrder(canvas.isEmpty() ? all().filter(this::isUnexplained).boxed().toList() : canvas);
    for (Exercise exercise : homework.exercises()) {
      int question = exercise.number() - 1;
      int column = columns.get(question);
      if (column < 0 ? !exercise.isWritten() : columns.indexOf(column) != question) {
        throw missing(exercise);
      }
      if (column >= 0) {
        boolean dealt =
            table.rows().stream()
                .map(this::cells)
                .anyMatch(cells -> cells.get(question).version() != null);
        notes.add(
            "Question "
                + exercise.number()
                + " is read from "
                + table.describe(column)
                + (dealt ? ", and marked against the version that the file shows." : "."));
      }
      if (pointsColumn(exercise) >= 0) {
        notes.add("Its points are read from " + table.describe(pointsColumn(exercise)) + ".");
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
        ? column("(q|question) ?" + exercise.number() + " (points?|marks?|score)")
        : -1;
  }

  private IntStream all() {
    return IntStream.range(0, table.headings().size());
  }

  private boolean isCanvasQuestion(int at) {
    return CANVAS_QUESTION.matcher(header.cell(at)).matches()
        && POINTS.matcher(header.cell(at + 1)).matches();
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
    if (candidates.size() == columns.size()
        && IntStream.range(0, columns.size())
            .allMatch(
                question ->
                    columns.get(question).equals(candidates.get(question))
                        || (columns.get(question) < 0
                            && (isCanvasQuestion(candidates.get(question))
                                || !NUMBERED
                                    .matcher(table.headings().get(candidates.get(question)))
                                    .matches())))) {
      columns.clear();
      columns.addAll(candidates);
    }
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
    return POINTS.matcher(header.cell(column)).matches()
        && all()
            .filter(at -> POINTS.matcher(header.cell(at)).matches())
            .allMatch(
                at ->
                    at > 0
                        && isUnexplained(at - 1)
                        && !POINTS.matcher(header.cell(at - 1)).matches()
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
    versionColumns.forEach(
        (at, version) -> {
          if (!row.cell(at).isEmpty()) {
            put(cells, version.question(), new Cell(row.cell(at), version), row);
          }
        });
    for (int question = 0; question < columns.size(); question++) {
      String text = row.cell(columns.get(question));
      if (!text.isEmpty() && !text.equals("-")) {
        QuizVersion version = dealt(row, question);
        put(cells, version == null ? question : version.question(), new Cell(text, version), row);
      }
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

  /** The version that Moodle shows beside a response; null for the student's own sheet. */
  private @Nullable QuizVersion dealt(Row row, int question) {
    if (isChosen(question)) {
      return null;
    }
    Exercise exercise = homework.exercises().get(question);
    String number = " " + exercise.number();
    String heading = table.headings().get(columns.get(question));
    int text = column("(" + QUESTION + ")" + number);
    if (text >= 0 && text != columns.get(question) && !row.cell(text).isEmpty()) {
      return version(row.cell(text), question, row.span()).orElse(null);
    }
    boolean moodle =
        heading.equals("response" + number)
            || header.cells().stream().anyMatch(cell -> MOODLE_GRADE.matcher(cell).matches());
    if (!moodle || exercise.isWritten() || homework.varied().isEmpty()) {
      return null;
    }
    return QuizVersion.withAnswer(row.cell(column("right answer" + number)), exercise, sheets)
        .orElseThrow(
            () ->
                unclear(
                    "Moodle deals its own versions of the questions, and this file does not show"
                        + " who got which.",
                    "In Moodle's Responses report, tick “question text” and download it again.",
                    "If the students answered from their printed sheets, say so by naming the"
                        + " columns: `--columns 1=H,2=I`."));
  }

  private int column(String heading) {
    return all().filter(at -> table.headings().get(at).matches(heading)).findFirst().orElse(-1);
  }

  private Optional<QuizVersion> version(String text, int likely, Span place) {
    try {
      return versions.computeIfAbsent(
          likely + text, unused -> QuizVersion.withText(text, likely, homework));
    } catch (Refusal refusal) {
      throw refusal.map(one -> one.span() == null ? one.at(place) : one);
    }
  }

  private Refusal unclear(String message, String... fixes) {
    return Refusal.at("csv", header.span(), message, fixes);
  }
}
