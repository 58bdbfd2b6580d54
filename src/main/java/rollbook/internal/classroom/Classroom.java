package rollbook.internal.classroom;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rollbook.internal.classroom.grade.Grading;
import rollbook.internal.classroom.quiz.CanvasExport;
import rollbook.internal.classroom.quiz.MoodleExport;
import rollbook.internal.classroom.quiz.Quiz;
import rollbook.internal.classroom.roster.Roster;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.Worksheet;
import rollbook.internal.classroom.worksheet.WorksheetPages;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/**
 * One worksheet, from texts to texts. The files that it names come from the YAML text's own {@link
 * Source#folder}. Every method throws a {@link Refusal} for what the teacher must mend.
 */
public record Classroom(Homework homework) {
  /** The {@link Handouts#files} that every worksheet has, in order. */
  public static final List<String> FILES =
      List.of("sheets.html", "key.html", "key.csv", "moodle.xml", "gift.txt", "canvas.zip");

  /**
   * All that is printed or uploaded. The bytes are the same on every run.
   *
   * @param summary as in "30 sheets of 2 questions"
   * @param notes what the teacher should know, a line each
   */
  public record Handouts(
      String summary, Map<String, byte[]> files, List<String> notes, List<Diagnostic> warnings) {}

  /** Loads a worksheet whose roster, if it is a file, is UTF-8 text. */
  public static Classroom load(Source yaml, Limits limits) {
    return load(yaml, (folder, name) -> folder.read(name, limits), limits);
  }

  public static Classroom load(Source yaml, Roster.FileReader spreadsheets, Limits limits) {
    return new Classroom(Homework.load(yaml, spreadsheets, limits));
  }

  public Handouts handouts() {
    return handouts(false);
  }

  /**
   * Solves every sheet, and makes its pages and quiz files.
   *
   * @param each whether every student also gets a file of their own
   */
  public Handouts handouts(boolean each) {
    Worksheet worksheet = new Worksheet(homework);
    WorksheetPages pages = new WorksheetPages(worksheet);
    Quiz quiz = Quiz.of(homework, worksheet.sheets());
    Map<String, byte[]> files = new LinkedHashMap<>();
    Stream.of(
            pages.sheets(worksheet.sheets()),
            pages.key(),
            worksheet.keyCsv(),
            MoodleExport.xml(quiz),
            MoodleExport.gift(quiz))
        .forEach(text -> files.put(FILES.get(files.size()), text.getBytes(StandardCharsets.UTF_8)));
    files.put(FILES.get(files.size()), CanvasExport.zip(quiz));
    if (each) {
      pages
          .eachSheet()
          .forEach((name, text) -> files.put(name, text.getBytes(StandardCharsets.UTF_8)));
    }
    List<Diagnostic> warnings = new ArrayList<>(homework.warnings());
    warnings.addAll(worksheet.warnings());
    return new Handouts(worksheet.summary(), files, worksheet.notes(), warnings);
  }

  /** Marks delimited text that has a row for each student. */
  public Grading grade(Source answers) {
    return grade(answers, Map.of());
  }

  /**
   * Likewise, where the teacher says which column is which.
   *
   * @param columns a column's letter or heading, for any of "name", "id" and the questions' numbers
   */
  public Grading grade(Source answers, Map<String, String> columns) {
    return new Grading(homework, answers, columns);
  }

  /** The YAML and rule files that were read. */
  public List<Source> sources() {
    return homework.sources();
  }
}
