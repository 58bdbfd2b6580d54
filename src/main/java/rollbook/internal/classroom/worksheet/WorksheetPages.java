package rollbook.internal.classroom.worksheet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.report.export.HtmlRenderer;
import rollbook.internal.report.export.Template;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.text.Printable;
import rollbook.internal.spreadsheet.TypedText;

/** The pages to print: the students' sheets and the teacher's key. */
public record WorksheetPages(Worksheet worksheet) {
  private static final int MOST_DEPTH = 10;
  private static final int LONGEST_FRACTION = 19;
  private static final int LONGEST_FILE_NAME = 60;

  public String sheets(List<StudentSheet> sheets) {
    return Template.render(
        WorksheetPages.class,
        "sheets.html",
        Map.of(
            "title",
            Printable.of(worksheet.homework().title()),
            "task",
            worksheet.homework().task(),
            "style",
            HtmlRenderer.style(),
            "sheets",
            sheets.stream().map(this::sheet).toList()));
  }

  /** Each student's own page, under a file name that any system takes. */
  public Map<String, String> eachSheet() {
    Map<String, String> files = new LinkedHashMap<>();
    for (StudentSheet sheet : worksheet.sheets()) {
      String name =
          TypedText.words(sheet.student().name())
              .replace(' ', '-')
              .codePoints()
              .limit(LONGEST_FILE_NAME)
              .mapToObj(Character::toString)
              .collect(Collectors.joining());
      String file = "sheet-" + name + ".html";
      for (int nth = 2; files.containsKey(file); nth++) {
        file = "sheet-" + name + "-" + nth + ".html";
      }
      files.put(file, sheets(List.of(sheet)));
    }
    return files;
  }

  private Map<String, Object> sheet(StudentSheet sheet) {
    Homework homework = worksheet.homework();
    List<Map<String, Object>> rules =
        homework.rules(sheet).stream()
            .map(
                rule ->
                    Map.<String, Object>of(
                        "depth",
                        Math.min(rule.depth(), MOST_DEPTH),
                        "text",
                        Printable.of(rule.text())))
            .toList();
    return Map.of(
        "name",
        Printable.of(sheet.student().name()),
        "numbered",
        sheet.student().number() > 0,
        "numbers",
        homework.wordsItsNumbers() ? "" : homework.numbers(sheet),
        "introduction",
        lines(homework.introduction(sheet)),
        "wording",
        lines(homework.wording(sheet)),
        "rulesHeading",
        rules.isEmpty() ? "" : homework.trials() == null ? "The rules" : "The rules of one trial",
        "rules",
        rules,
        "questions",
        homework.exercises().stream().map(exercise -> question(exercise, sheet)).toList());
  }

  private Map<String, Object> question(Exercise exercise, StudentSheet sheet) {
    AnswerKey key = exercise.key(sheet);
    boolean weighted =
        worksheet.homework().exercises().stream()
            .anyMatch(one -> one.points().compareTo(BigDecimal.ONE) != 0);
    String points = AnswerKey.plain(exercise.points());
    List<String> choices = exercise.choices(sheet);
    return Map.of(
        "ask",
        lines(exercise.ask().with(sheet.inputs())),
        "points",
        weighted ? points + (points.equals("1") ? " point" : " points") : "",
        "form",
        key == null ? "" : key.instruction(),
        "choices",
        IntStream.range(0, choices.size())
            .mapToObj(
                at -> Map.of("letter", AnswerKey.letter(at), "text", Printable.of(choices.get(at))))
            .toList(),
        "diagram",
        worksheet
            .homework()
            .working()
            .blank(exercise, sheet)
            .map(HtmlRenderer::fragment)
            .orElse(""),
        "lines",
        Collections.nCopies(exercise.lines(), true),
        "written",
        key == null);
  }

  private static String lines(String text) {
    return Stream.of(text.split("\n", -1)).map(Printable::of).collect(Collectors.joining("\n"));
  }

  public String key() {
    Homework homework = worksheet.homework();
    Map<Student, String> hidden = new HashMap<>();
    List<Map<String, Object>> mistakes = new ArrayList<>();
    for (Worksheet.Blind one : worksheet.blind()) {
      String mark = "M" + (mistakes.size() + 1);
      one.sheets()
          .forEach(
              sheet -> hidden.merge(sheet.student(), mark, (marks, next) -> marks + " " + next));
      mistakes.add(
          Map.of(
              "mark",
              mark,
              "does",
              Printable.of(one.mistake().named()),
              "count",
              one.sheets().size()));
    }
    List<Map<String, Object>> students = new ArrayList<>();
    for (StudentSheet sheet : worksheet.sheets()) {
      students.add(
          Map.of(
              "name", Printable.of(sheet.student().name()),
              "values", homework.varied().stream().map(sheet.inputs()::get).toList(),
              "span", homework.marked().size(),
              "hidden", hidden.getOrDefault(sheet.student(), ""),
              "answers", answers(sheet)));
    }
    Map<String, Object> page = new HashMap<>();
    Integer trials = homework.trials();
    page.put("title", Printable.of(homework.title()));
    page.put("style", HtmlRenderer.style());
    page.put("summary", worksheet.summary());
    page.put("seed", homework.seed());
    page.put("trials", trials == null ? "" : Figures.count(trials, "trial"));
    page.put("risk", Figures.share(AnswerKey.RISK));
    page.put(
        "questions",
        homework.exercises().stream()
            .map(one -> Map.of("ask", lines(one.ask().text()), "answer", lines(one.answer())))
            .toList());
    page.put("inputs", homework.varied());
    page.put("students", students);
    page.put("working", working());
    page.put("hasMistakes", !mistakes.isEmpty());
    page.put("mistakes", mistakes);
    page.put(
        "lists",
        Stream.of(
                list(
                    "Mistakes that could not be tried on every sheet",
                    worksheet.skipped().stream().map(m -> m.named() + ": " + m.obstacle())),
                list(
                    "Students with the same numbers",
                    worksheet.sharing().stream().map(WorksheetPages::names)),
                list("Answers that could be copied", worksheet.copies().stream()))
            .flatMap(Optional::stream)
            .toList());
    return Template.render(WorksheetPages.class, "key.html", page);
  }

  /** Once for each set of numbers. */
  private List<Map<String, Object>> working() {
    Homework homework = worksheet.homework();
    List<Map<String, Object>> all = new ArrayList<>();
    for (List<StudentSheet> alike : worksheet.groups()) {
      List<Map<String, Object>> questions = new ArrayList<>();
      for (Exercise exercise : homework.exercises()) {
        List<Block> blocks = homework.working().filled(exercise, alike.get(0));
        if (!blocks.isEmpty()) {
          questions.add(
              Map.of(
                  "number",
                  exercise.number(),
                  "html",
                  blocks.stream().map(HtmlRenderer::fragment).collect(Collectors.joining())));
        }
      }
      if (!questions.isEmpty()) {
        all.add(
            Map.of(
                "names",
                Printable.of(names(alike)),
                "numbers",
                homework.numbers(alike.get(0)),
                "questions",
                questions));
      }
    }
    return all;
  }

  private static String names(List<StudentSheet> sheets) {
    return sheets.stream().map(sheet -> sheet.student().name()).collect(Collectors.joining("; "));
  }

  private static Optional<Map<String, Object>> list(String heading, Stream<String> lines) {
    List<String> items = lines.map(Printable::of).toList();
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(Map.of("heading", heading, "items", items));
  }

  private List<Map<String, Object>> answers(StudentSheet sheet) {
    List<Map<String, Object>> answers = new ArrayList<>();
    for (Exercise exercise : worksheet.homework().marked()) {
      AnswerKey key = sheet.keys().get(answers.size());
      String fraction =
          key.form().notation().isExact() ? "" : Objects.toString(key.exact().fraction(), "");
      answers.add(
          Map.of(
              "number", exercise.number(),
              "opens", answers.isEmpty(),
              "value", Printable.of(exercise.rightAnswer(sheet)),
              "fraction", fraction.length() > LONGEST_FRACTION ? "" : fraction,
              "accept", key.accepted()));
    }
    return answers;
  }
}
