package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.SayPattern;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.quiz.QuizVersion;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.report.model.Document;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;
import rollbook.internal.spreadsheet.Spreadsheet.Row;
import rollbook.internal.spreadsheet.TypedText;

/** Marks a class's answers, each against the key of the sheet or quiz question that it answers. */
public final class Grading {
  /** What is said of an answer, with its word in CSV and JSON. */
  enum Verdict {
    CONSISTENT("consistent"),
    INCONSISTENT("inconsistent"),
    UNCLEAR("unclear"),
    BLANK("blank"),
    /** For the teacher to mark. */
    WRITTEN("written"),
    MISSING("missing"),
    UNKNOWN("unknown");

    final String word;

    Verdict(String word) {
      this.word = word;
    }
  }

  /**
   * One answer, marked.
   *
   * @param sheet null for a student who is not on the roster
   * @param errors how far off it is in standard errors, if that can be said
   * @param mistakes those that explain a wrong answer, the best first
   * @param points null if it does not count toward a total
   */
  record Mark(
      Exercise exercise,
      String written,
      @Nullable StudentSheet sheet,
      Verdict verdict,
      @Nullable Double errors,
      List<Mistake> mistakes,
      String note,
      @Nullable BigDecimal points) {
    int question() {
      return exercise.number();
    }

    @Nullable AnswerKey key() {
      return sheet == null ? null : exercise.key(sheet);
    }
  }

  /** A student's marks. The student has the IDs of both the roster and the answers. */
  record Paper(Student student, List<Mark> marks) {
    /** Whether a student on the roster handed it in. */
    boolean counts() {
      return !List.of(Verdict.MISSING, Verdict.UNKNOWN).contains(marks.get(0).verdict());
    }

    BigDecimal total() {
      return marks.stream()
          .map(Mark::points)
          .filter(Objects::nonNull)
          .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
  }

  private final Homework homework;
  private final List<Paper> papers = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final AnswerColumns columns;
  private final ResponseParser parser;
  private final MistakeHints hints;

  /**
   * Throws a {@link Refusal} if the file's rows or columns cannot be told apart.
   *
   * @param named a column's letter or heading, for any of "name", "id" and the questions' numbers
   */
  public Grading(Homework homework, Source answers, Map<String, String> named) {
    this.homework = homework;
    Map<String, String> chosen = new HashMap<>();
    named.forEach((what, column) -> chosen.put(role(what), column));
    ClassTable table = new ClassTable(answers, chosen);
    List<StudentSheet> sheets = homework.sheets();
    this.columns = new AnswerColumns(table, homework, sheets, chosen);
    Stream.of(homework.roster().notes(), table.notes(), columns.notes).forEach(notes::addAll);
    StudentRows rows = new StudentRows(table, homework.roster().students(), notes);
    boolean commas =
        table.separator() == ';'
            || table.rows().stream()
                .flatMap(row -> columns.cells(row).stream())
                .anyMatch(cell -> ResponseParser.hasDecimalComma(cell.text()));
    this.parser = new ResponseParser(commas, SayPattern.of(homework.game().script().statements()));
    this.hints = new MistakeHints(homework, notes);
    List<String> absent = new ArrayList<>();
    for (StudentSheet sheet : sheets) {
      Student student = sheet.student();
      Row row = rows.matched.get(student);
      if (row == null) {
        absent.add(student.name());
        papers.add(unmarked(student, sheet, exercise -> "", Verdict.MISSING, ""));
      } else {
        Map<String, String> ids = new LinkedHashMap<>(student.ids());
        table.student(row).ids().forEach(ids::putIfAbsent);
        papers.add(new Paper(new Student(student.name(), student.key(), ids), marks(sheet, row)));
      }
    }
    rows.unknown.forEach(
        (row, why) -> {
          String near =
              Spelling.nearest(table.name(row), absent)
                  .map(name -> "; is this " + name + "?")
                  .orElse("");
          List<AnswerColumns.Cell> cells = columns.cells(row);
          papers.add(
              unmarked(
                  table.student(row),
                  null,
                  exercise -> cells.get(exercise.number() - 1).text(),
                  Verdict.UNKNOWN,
                  "line " + row.span().line() + (why.isEmpty() ? near : why)));
        });
    homework.exercises().forEach(this::noteDoubts);
  }

  private String role(String what) {
    String role =
        TypedText.words(what).replaceFirst("^q(uestion)? ?", "").replaceFirst("e ?mail", "id");
    if (!role.matches("name|id")
        && homework.exercises().stream().noneMatch(one -> role.equals("" + one.number()))) {
      throw Refusal.of(
          "usage",
          "A column cannot be read as `" + what + "`.",
          "It can be `name`, `id`, or a question's number from 1 to "
              + homework.exercises().size()
              + ".");
    }
    return role;
  }

  private Paper unmarked(
      Student student,
      @Nullable StudentSheet sheet,
      Function<Exercise, String> written,
      Verdict verdict,
      String note) {
    return new Paper(
        student,
        homework.exercises().stream()
            .map(
                one ->
                    new Mark(one, written.apply(one), sheet, verdict, null, List.of(), note, null))
            .toList());
  }

  /** An answer as it was read, and the sheet whose question it answers. */
  private record Attempt(Exercise exercise, String text, StudentSheet sheet, Response response) {}

  private List<Mark> marks(StudentSheet own, Row row) {
    List<Attempt> attempts = new ArrayList<>();
    for (AnswerColumns.Cell cell : columns.cells(row)) {
      Exercise exercise = homework.exercises().get(attempts.size());
      QuizVersion version =
          Objects.requireNonNullElse(cell.version(), new QuizVersion(attempts.size(), own, 0));
      AnswerKey key = exercise.key(version.sheet());
      Response response =
          key == null
              ? new Response.Blank()
              : parser.read(cell.text(), exercise, version.sheet(), version.shift());
      attempts.add(
          new Attempt(
              exercise,
              cell.text(),
              version.sheet(),
              key != null && response instanceof Response.Given given
                  ? given.clarified(key)
                  : response));
    }
    List<Attempt> marked = attempts.stream().filter(one -> !one.exercise().isWritten()).toList();
    return attempts.stream()
        .map(one -> one.exercise().isWritten() ? written(one, row) : mark(one, marked))
        .toList();
  }

  private Mark written(Attempt attempt, Row row) {
    Exercise exercise = attempt.exercise();
    String cell = row.cell(columns.pointsColumn(exercise)).replace(',', '.');
    BigDecimal points = cell.matches("\\d{1,9}(\\.\\d+)?") ? new BigDecimal(cell) : null;
    if (!cell.isEmpty() && (points == null || points.compareTo(exercise.points()) > 0)) {
      throw Refusal.at(
          "csv",
          row.span(),
          "Question %d takes from 0 to %s points, not `%s`."
              .formatted(exercise.number(), AnswerKey.plain(exercise.points()), cell));
    }
    return new Mark(
        exercise, attempt.text(), attempt.sheet(), Verdict.WRITTEN, null, List.of(), "", points);
  }

  private Mark mark(Attempt attempt, List<Attempt> all) {
    Exercise exercise = attempt.exercise();
    StudentSheet sheet = attempt.sheet();
    if (!(attempt.response() instanceof Response.Given given)) {
      String why = attempt.response() instanceof Response.Unclear unclear ? unclear.why() : "";
      return new Mark(
          exercise,
          attempt.text(),
          sheet,
          why.isEmpty() ? Verdict.BLANK : Verdict.UNCLEAR,
          null,
          List.of(),
          why,
          BigDecimal.ZERO);
    }
    AnswerKey key = Objects.requireNonNull(exercise.key(sheet));
    boolean passes = given.passes(key);
    Map<Integer, Response.Given> numbers = new HashMap<>();
    for (int at = 0; at < all.size(); at++) {
      if (all.get(at).response() instanceof Response.Given other
          && all.get(at).sheet().inputs().equals(sheet.inputs())
          && all.get(at).exercise().choices(sheet).isEmpty()) {
        numbers.put(at, other);
      }
    }
    int place = all.indexOf(attempt);
    return new Mark(
        exercise,
        attempt.text(),
        sheet,
        passes ? Verdict.CONSISTENT : Verdict.INCONSISTENT,
        key.error() > 0 ? given.errors(key) : null,
        passes || !numbers.containsKey(place) ? List.of() : hints.explaining(place, numbers, sheet),
        note(given, key),
        passes ? exercise.points() : BigDecimal.ZERO);
  }

  private static String note(Response.Given given, AnswerKey key) {
    BigDecimal outOf = given.outOf();
    Integer trials = key.trials();
    if (outOf != null
        && trials != null
        && key.solution().kept() >= 1
        && outOf.compareTo(BigDecimal.valueOf(trials)) != 0) {
      return "judged as if from " + Figures.count(trials, "trial");
    }
    return given.passes(key) && key.miss(given.value()).signum() > 0
        ? "allowing for its rounding"
        : "";
  }

  private void noteDoubts(Exercise exercise) {
    int number = exercise.number();
    List<Verdict> verdicts =
        papers.stream().map(paper -> paper.marks().get(number - 1).verdict()).toList();
    int wrong =
        Collections.frequency(verdicts, Verdict.INCONSISTENT)
            + Collections.frequency(verdicts, Verdict.UNCLEAR);
    int right = Collections.frequency(verdicts, Verdict.CONSISTENT);
    if (wrong > Math.max(1, right)) {
      notes.add(
          "Most answers to question %d do not pass (%d of %d), so the columns or the sheets may be mismatched."
                  .formatted(number, wrong, wrong + right)
              + " Check that the right column was read, and that the seed, the roster and the rules"
              + " are those that made the sheets.");
    } else if (!counts(exercise)) {
      notes.add(
          "Question %d is a written one, and is not in the totals. To count it, put your points in a column `Q%d points`."
              .formatted(number, number));
    }
  }

  private boolean counts(Exercise exercise) {
    return !exercise.isWritten() || columns.pointsColumn(exercise) >= 0;
  }

  /** The most points that a student can have. */
  BigDecimal possible() {
    return homework.exercises().stream()
        .filter(this::counts)
        .map(Exercise::points)
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  Homework homework() {
    return homework;
  }

  /** The roster's students in order, and then the rows that are nobody's. */
  List<Paper> papers() {
    return papers;
  }

  List<Mark> marks() {
    return papers.stream().flatMap(paper -> paper.marks().stream()).toList();
  }

  /** What the teacher should know, a line each. */
  public List<String> notes() {
    return notes;
  }

  /** How many answers the teacher has yet to judge. */
  public long unclear() {
    return marks().stream().filter(mark -> mark.verdict() == Verdict.UNCLEAR).count();
  }

  public Document document() {
    return new GradeReport(this).document();
  }

  /** A page with a slip of feedback for each student. */
  public String slips() {
    return new GradeReport(this).slips();
  }

  /** A row for each answer. */
  public String csv() {
    return new GradeExport(this).csv();
  }

  public String json() {
    return new GradeExport(this).json();
  }

  /** A row for each student, with the total. */
  public String gradebook() {
    return new GradeExport(this).gradebook();
  }
}
