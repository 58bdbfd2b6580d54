package rollbook.internal.classroom.grade;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.key.Solution;
import rollbook.internal.classroom.mistakes.Mistake;
import rollbook.internal.classroom.quiz.QuizVersion;
import rollbook.internal.classroom.roster.ClassTable;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.Homework.Sheet;
import rollbook.internal.report.model.Document;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;
import rollbook.internal.spreadsheet.Spreadsheet;

/** Marks a class's answers against each student's own key. */
public final class Grading {
  /** Twice the logarithm of how much likelier a mistake must make a passing answer: 20 times. */
  private static final double MUCH_CLOSER = 6;

  private static final int MOST_NAMED = 2;

  /** What is said of an answer; CSV has the names in lower case. */
  enum Verdict {
    CONSISTENT,
    INCONSISTENT,
    UNCLEAR,
    BLANK,
    MISSING,
    UNKNOWN
  }

  /**
   * One answer, marked.
   *
   * @param question counted from 1
   * @param key null for a student who is not on the roster
   * @param errors how far off it is in standard errors, if that can be said
   * @param mistakes those that it fits better than the right rules, the best first
   */
  record Mark(
      String student,
      int question,
      String written,
      @Nullable AnswerKey key,
      Verdict verdict,
      @Nullable Double errors,
      List<String> mistakes,
      String note) {}

  final Homework homework;
  final List<Mark> marks = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final IdentityHashMap<Solution, Optional<AnswerKey>> mistakenKeys =
      new IdentityHashMap<>();
  private @Nullable List<Mistake> mistakes;

  /** Throws a {@link Refusal} if the file's rows or columns cannot be told apart. */
  public Grading(Homework homework, Source answers) {
    this.homework = homework;
    ClassTable table = new ClassTable(answers);
    if (table.sheet.header() == null) {
      throw ClassTable.noNames(answers);
    }
    List<Sheet> sheets = homework.sheets();
    AnswerColumns columns = new AnswerColumns(table, homework, sheets);
    StudentRows rows = new StudentRows(table, homework.roster.students());
    notes.addAll(homework.roster.notes());
    notes.addAll(table.notes);
    notes.addAll(columns.notes);
    ResponseParser reader =
        new ResponseParser(
            table.sheet.separator() == ';'
                || table.rows.stream()
                    .flatMap(row -> columns.cells(row).stream())
                    .anyMatch(cell -> ResponseParser.hasDecimalComma(cell.text())));
    List<String> absent = new ArrayList<>();
    for (Sheet sheet : sheets) {
      Spreadsheet.Row row = rows.matched.get(sheet.student());
      String name = sheet.student().name();
      if (row != null) {
        mark(sheet, columns.cells(row), reader);
        continue;
      }
      absent.add(name);
      for (int at = 0; at < sheet.keys().size(); at++) {
        marks.add(
            new Mark(name, at + 1, "", sheet.keys().get(at), Verdict.MISSING, null, List.of(), ""));
      }
    }
    for (Spreadsheet.Row row : rows.unknown) {
      String name = table.name(row);
      String note =
          "line "
              + row.span().line()
              + Spelling.nearest(name, absent).map(near -> "; is this " + near + "?").orElse("");
      int question = 0;
      for (AnswerColumns.Cell cell : columns.cells(row)) {
        marks.add(
            new Mark(name, ++question, cell.text(), null, Verdict.UNKNOWN, null, List.of(), note));
      }
    }
    IntStream.rangeClosed(1, homework.exam.questions().size()).forEach(this::noteMismatch);
  }

  private void noteMismatch(int question) {
    List<Verdict> verdicts =
        marks.stream().filter(mark -> mark.question() == question).map(Mark::verdict).toList();
    int wrong =
        Collections.frequency(verdicts, Verdict.INCONSISTENT)
            + Collections.frequency(verdicts, Verdict.UNCLEAR);
    int right = Collections.frequency(verdicts, Verdict.CONSISTENT);
    if (wrong > Math.max(1, right)) {
      notes.add(
          "Most answers to question "
              + question
              + " do not pass ("
              + wrong
              + " of "
              + (wrong + right)
              + "), so the columns or the sheets may be mismatched. Check that the right column was"
              + " read, and that the seed, the names and the rules are those that made the"
              + " sheets.");
    }
  }

  private void mark(Sheet own, List<AnswerColumns.Cell> cells, ResponseParser reader) {
    List<Response> responses = new ArrayList<>();
    List<Sheet> sheets = new ArrayList<>();
    for (int at = 0; at < cells.size(); at++) {
      QuizVersion version =
          Objects.requireNonNullElse(cells.get(at).version(), new QuizVersion(at, own, 0));
      AnswerKey key = version.sheet().keys().get(at);
      String text = cells.get(at).text();
      sheets.add(version.sheet());
      responses.add(
          clarified(
              reader.read(version.shift() == 0 ? text : text + "e-" + version.shift(), key), key));
    }
    for (int at = 0; at < cells.size(); at++) {
      Sheet sheet = sheets.get(at);
      AnswerKey key = sheet.keys().get(at);
      Verdict verdict = Verdict.BLANK;
      Double errors = null;
      List<String> named = List.of();
      String note = "";
      if (responses.get(at) instanceof Response.Unclear unclear) {
        verdict = Verdict.UNCLEAR;
        note = unclear.why();
      } else if (responses.get(at) instanceof Response.Given given) {
        boolean passes = passes(given, key);
        verdict = passes ? Verdict.CONSISTENT : Verdict.INCONSISTENT;
        errors = key.error() > 0 ? errors(given, key) : null;
        if (!passes || (errors != null && errors * errors > MUCH_CLOSER)) {
          List<Response> alike =
              IntStream.range(0, cells.size())
                  .mapToObj(
                      other ->
                          sheets.get(other).inputs().equals(sheet.inputs())
                              ? responses.get(other)
                              : new Response.Blank())
                  .toList();
          named = fitting(sheet, alike, at, passes);
        }
        note = note(given, key, passes);
      }
      marks.add(
          new Mark(
              own.student().name(),
              at + 1,
              cells.get(at).text(),
              key,
              verdict,
              errors,
              named,
              note));
    }
  }

  private static String note(Response.Given given, AnswerKey key, boolean passes) {
    BigDecimal outOf = given.outOf();
    Integer trials = key.trials();
    if (outOf != null
        && trials != null
        && key.solution().kept() >= 1
        && outOf.compareTo(BigDecimal.valueOf(trials)) != 0) {
      return "judged as if from " + Figures.count(trials, "trial");
    }
    return passes && key.miss(given.value()).signum() > 0 ? "allowing for its rounding" : "";
  }

  /** Sets aside a number that fails as it is written, yet may stand for a right one. */
  private static Response clarified(Response response, AnswerKey key) {
    if (!(response instanceof Response.Given given) || passes(given, key)) {
      return response;
    }
    BigDecimal otherwise = given.otherwise();
    if (otherwise != null && key.miss(otherwise).signum() <= 0) {
      return new Response.Unclear(
          "could be " + AnswerKey.plain(given.value()) + " or " + AnswerKey.plain(otherwise));
    }
    return mayBeRounded(given, key) ? new Response.Unclear("too few digits to tell") : response;
  }

  private static boolean passes(Response.Given given, AnswerKey key) {
    return key.miss(given.value()).signum() <= 0
        || (mayBeRounded(given, key) && given.rounding().compareTo(key.tolerance()) <= 0);
  }

  /** Whether a right answer, rounded to fewer places than were asked for, could read so. */
  private static boolean mayBeRounded(Response.Given given, AnswerKey key) {
    BigDecimal miss =
        key.trials() == null
            ? given.value().subtract(AnswerKey.decimal(key.exact())).abs()
            : key.miss(given.value());
    return given.rounding().compareTo(AnswerKey.halfUnit(key.places())) > 0
        && miss.compareTo(given.rounding()) <= 0;
  }

  private static double errors(Response.Given given, AnswerKey key) {
    double off = given.value().doubleValue() - key.exact().value();
    return off / (key.error() > 0 ? key.error() : Math.max(key.tolerance().doubleValue(), 1e-9));
  }

  /** The mistakes under which this answer passes, and so do all the student's others. */
  private List<String> fitting(
      Sheet sheet, List<Response> responses, int question, boolean passes) {
    if (mistakes == null) {
      mistakes = Mistake.all(homework.exam, homework.limits, notes);
    }
    double right = misfit(responses, sheet.keys());
    Map<String, Double> fits = new LinkedHashMap<>();
    for (Mistake mistake : mistakes) {
      List<AnswerKey> keys = new ArrayList<>();
      for (Solution solution : mistake.solve(sheet.inputs()).orElse(List.of())) {
        mistakenKeys.computeIfAbsent(solution, this::keyIfAny).ifPresent(keys::add);
      }
      if (keys.size() == responses.size()
          && !keys.get(question).solution().sameAs(sheet.keys().get(question).solution())
          && IntStream.range(0, keys.size())
              .allMatch(
                  at -> !(responses.get(at) instanceof Response.Given g) || passes(g, keys.get(at)))
          && misfit(responses, keys) < right - (passes ? MUCH_CLOSER : 0)) {
        fits.put(mistake.named(), misfit(responses, keys));
      }
    }
    double best = fits.values().stream().min(Double::compare).orElse(0.0);
    return fits.entrySet().stream()
        .filter(fit -> fit.getValue() < best + MUCH_CLOSER)
        .sorted(Map.Entry.comparingByValue())
        .limit(MOST_NAMED)
        .map(Map.Entry::getKey)
        .toList();
  }

  private Optional<AnswerKey> keyIfAny(Solution solution) {
    try {
      return Optional.of(AnswerKey.of(solution, homework.trials));
    } catch (Refusal tooRare) {
      return Optional.empty();
    }
  }

  private static double misfit(List<Response> responses, List<AnswerKey> keys) {
    double squares = 0;
    for (int at = 0; at < keys.size(); at++) {
      if (responses.get(at) instanceof Response.Given given) {
        squares += Math.pow(errors(given, keys.get(at)), 2);
      }
    }
    return squares;
  }

  /** What the teacher should know, a line each. */
  public List<String> notes() {
    return notes;
  }

  public Document document() {
    return GradeReport.document(this);
  }

  public String csv() {
    return GradeReport.csv(this);
  }
}
