package rollbook.internal.classroom;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import rollbook.internal.classroom.Homework.Sheet;
import rollbook.internal.report.text.Printable;

/**
 * A worksheet as a learning platform sees it.
 *
 * @param questions for each question, every student's version of it
 */
record Quiz(String title, List<List<Item>> questions) {
  /**
   * One version of a question, which stands alone.
   *
   * @param html the rules and the question, without the form of the answer
   */
  record Item(String name, String html, Key key) {
    String html(String instruction) {
      return html + paragraph(instruction);
    }
  }

  static Quiz of(Homework homework, List<Sheet> sheets) {
    List<List<Item>> questions = new ArrayList<>();
    sheets.get(0).keys().forEach(key -> questions.add(new ArrayList<>()));
    for (Sheet sheet : sheets) {
      String numbers = homework.numbers(sheet);
      StringBuilder rules =
          new StringBuilder("<p><strong>" + escaped(homework.game.title()) + "</strong></p>");
      rules
          .append(numbers.isEmpty() ? "" : paragraph("Your numbers: " + numbers + "."))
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
    return new Quiz(Printable.inXml(homework.game.title()), questions);
  }

  private static String paragraph(String text) {
    return text.lines().map(Quiz::escaped).collect(Collectors.joining("<br>", "<p>", "</p>"));
  }

  private static String escaped(String text) {
    return StringEscapeUtils.escapeXml10(Printable.inXml(text)).replace("&apos;", "'");
  }
}
