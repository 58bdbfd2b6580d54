package rollbook.internal.classroom.quiz;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.Homework.Sheet;
import rollbook.internal.classroom.worksheet.SheetAllocator;
import rollbook.internal.report.text.Printable;

/**
 * A worksheet as a learning platform sees it.
 *
 * @param digest follows the content, so that two worksheets in one course are kept apart
 * @param questions for each question, every student's version of it
 */
public record Quiz(String title, String digest, List<List<Item>> questions) {
  /**
   * One version of a question, which stands alone.
   *
   * @param html the rules and the question, without the form of the answer
   */
  record Item(String name, String html, AnswerKey key) {
    String html(String instruction) {
      return html + paragraph(instruction);
    }
  }

  public static Quiz of(Homework homework, List<Sheet> sheets) {
    List<List<Item>> questions = new ArrayList<>();
    sheets.get(0).keys().forEach(key -> questions.add(new ArrayList<>()));
    for (Sheet sheet : sheets) {
      String numbers = homework.numbers(sheet);
      StringBuilder rules =
          new StringBuilder("<p><strong>" + escaped(homework.game.title()) + "</strong></p>");
      rules
          .append(numbers.isEmpty() ? "" : paragraph(QuizVersion.NUMBERS + numbers + "."))
          .append("<p>");
      rules.append(
          homework.rules(sheet).stream()
              .map(rule -> "&#160;".repeat(4 * rule.depth()) + escaped(rule.text()))
              .collect(Collectors.joining("<br>")));
      rules.append("</p>").append(paragraph(homework.task()));
      for (int at = 0; at < questions.size(); at++) {
        String name = "Question " + (at + 1) + " for " + sheet.student().name();
        questions
            .get(at)
            .add(
                new Item(
                    Printable.inXml(name),
                    rules + paragraph(sheet.asks().get(at)),
                    sheet.keys().get(at)));
      }
    }
    StringBuilder content = new StringBuilder().append(homework.seed);
    questions.forEach(
        items ->
            items.forEach(i -> content.append(i.name()).append(i.html()).append(i.key().centre())));
    return new Quiz(
        Printable.inXml(homework.game.title()),
        SheetAllocator.sha256(content.toString()).toString(16).substring(0, 32),
        questions);
  }

  /** For a template: each question's own fields and number, with those of its versions as items. */
  List<Map<String, Object>> listed(
      IntFunction<Map<String, Object>> ofQuestion, Function<Item, Map<String, Object>> ofItem) {
    List<Map<String, Object>> listed = new ArrayList<>();
    for (List<Item> items : questions) {
      Map<String, Object> question = new HashMap<>(ofQuestion.apply(listed.size()));
      question.put("number", listed.size() + 1);
      question.put("items", items.stream().map(ofItem).toList());
      listed.add(question);
    }
    return listed;
  }

  /** Shows the form by a number that is not accepted, since a platform may score 0,3 as 3 or 0. */
  static String typing(AnswerKey key, int shift) {
    int places = key.places() - shift;
    String whole = places == 0 ? "1234" : key.isChance() && shift == 0 ? "0." : "1.";
    String example = whole + "1234567890".repeat(places / 10 + 1).substring(0, places);
    if (key.miss(new BigDecimal(example).movePointLeft(shift)).signum() <= 0) {
      example = example.replace('1', '8');
    }
    return (places == 0 ? " Type only digits, like " : " Type it with a point, not a comma, like ")
        + example
        + ".";
  }

  private static String paragraph(String text) {
    return Stream.of(text.split("\n", -1))
        .map(Quiz::escaped)
        .collect(Collectors.joining("<br>", "<p>", "</p>"));
  }

  private static String escaped(String text) {
    return StringEscapeUtils.escapeXml10(Printable.inXml(text)).replace("&apos;", "'");
  }
}
