package rollbook.internal.classroom.worksheet;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.Figures;
import rollbook.internal.check.Sentence;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.classroom.worksheet.Homework.Sheet;
import rollbook.internal.report.export.Template;
import rollbook.internal.report.text.Printable;

/** The two pages to print: the students' sheets and the teacher's key. */
public final class WorksheetPages {
  private static final int MOST_DEPTH = 10;
  private static final int LONGEST_FRACTION = 19;

  private WorksheetPages() {}

  public static String sheets(Worksheet worksheet) {
    Homework homework = worksheet.homework();
    List<Map<String, Object>> sheets = new ArrayList<>();
    for (Sheet sheet : worksheet.sheets()) {
      List<Map<String, Object>> questions = new ArrayList<>();
      for (int at = 0; at < sheet.keys().size(); at++) {
        questions.add(
            Map.of("ask", lines(sheet.asks().get(at)), "form", sheet.keys().get(at).instruction()));
      }
      sheets.add(
          Map.of(
              "name", Printable.of(sheet.student().name()),
              "numbered", sheet.student().number() > 0,
              "numbers", homework.numbers(sheet),
              "rules", homework.rules(sheet).stream().map(WorksheetPages::rule).toList(),
              "questions", questions));
    }
    return Template.render(
        WorksheetPages.class,
        "sheets.html",
        Map.of(
            "title",
            Printable.of(homework.game.title()),
            "task",
            homework.task(),
            "sheets",
            sheets));
  }

  private static String lines(String text) {
    return Stream.of(text.split("\n", -1)).map(Printable::of).collect(Collectors.joining("\n"));
  }

  private static Map<String, Object> rule(Sentence sentence) {
    return Map.of(
        "depth", Math.min(sentence.depth(), MOST_DEPTH), "text", Printable.of(sentence.text()));
  }

  public static String key(Worksheet worksheet) {
    Homework homework = worksheet.homework();
    List<Worksheet.Blind> blind = worksheet.blind();
    Map<Student, String> hidden = new HashMap<>();
    List<Map<String, Object>> mistakes = new ArrayList<>();
    for (Worksheet.Blind one : blind) {
      String mark = "M" + (mistakes.size() + 1);
      for (Sheet sheet : one.sheets()) {
        hidden.merge(sheet.student(), mark, (marks, next) -> marks + " " + next);
      }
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
    for (Sheet sheet : worksheet.sheets()) {
      students.add(
          Map.of(
              "name", Printable.of(sheet.student().name()),
              "values", homework.varied.stream().map(sheet.inputs()::get).toList(),
              "span", sheet.keys().size(),
              "hidden", hidden.getOrDefault(sheet.student(), ""),
              "answers", answers(sheet.keys())));
    }
    Map<String, Object> page = new HashMap<>();
    page.put("title", Printable.of(homework.game.title()));
    page.put("summary", worksheet.summary());
    page.put("seed", homework.seed);
    page.put("trials", homework.trials == null ? "" : Figures.count(homework.trials, "trial"));
    page.put("risk", Figures.share(AnswerKey.RISK));
    page.put(
        "questions",
        IntStream.range(0, homework.exam.questions().size())
            .mapToObj(homework::wordings)
            .map(texts -> Map.of("ask", lines(texts.get(0)), "answer", Printable.of(texts.get(1))))
            .toList());
    page.put("inputs", homework.varied);
    page.put("students", students);
    page.put("hasMistakes", !mistakes.isEmpty());
    page.put("mistakes", mistakes);
    page.put("hasSkipped", !worksheet.skipped().isEmpty());
    page.put(
        "skipped",
        worksheet.skipped().stream()
            .map(m -> Printable.of(m.named() + ": " + m.obstacle()))
            .toList());
    page.put("hasGroups", !worksheet.sharing().isEmpty());
    page.put(
        "groups",
        worksheet.sharing().stream()
            .map(
                group -> group.stream().map(sheet -> Printable.of(sheet.student().name())).toList())
            .toList());
    return Template.render(WorksheetPages.class, "key.html", page);
  }

  private static List<Map<String, Object>> answers(List<AnswerKey> keys) {
    List<Map<String, Object>> answers = new ArrayList<>();
    for (AnswerKey key : keys) {
      String fraction = Objects.toString(key.exact().fraction(), "");
      List<String> ends =
          key.ends(key.places()).stream().map(BigDecimal::toPlainString).distinct().toList();
      answers.add(
          Map.of(
              "number", answers.size() + 1,
              "opens", answers.isEmpty(),
              "value", key.shown(),
              "fraction", fraction.length() > LONGEST_FRACTION ? "" : fraction,
              "accept", String.join(" to ", ends)));
    }
    return answers;
  }
}
