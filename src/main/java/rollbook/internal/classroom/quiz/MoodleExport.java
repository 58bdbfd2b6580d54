package rollbook.internal.classroom.quiz;

import java.util.Map;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.report.export.Template;

/** A quiz in Moodle's two formats: a category for each question, holding its versions. */
public final class MoodleExport {
  private MoodleExport() {}

  public static String xml(Quiz quiz) {
    return Template.render(
        MoodleExport.class,
        "moodle.xml",
        Map.of(
            "questions",
            quiz.listed(at -> Map.of("category", category(quiz, at)), MoodleExport::fields)));
  }

  private static Map<String, Object> fields(Quiz.Item item) {
    AnswerKey key = item.key();
    return Map.of(
        "name",
        name(item),
        "html",
        item.html(key.instruction() + Quiz.typing(key, 0)),
        "centre",
        AnswerKey.plain(key.centre()),
        "tolerance",
        AnswerKey.plain(key.tolerance()));
  }

  public static String gift(Quiz quiz) {
    StringBuilder gift = new StringBuilder();
    for (int at = 0; at < quiz.questions().size(); at++) {
      gift.append("$CATEGORY: ").append(category(quiz, at)).append("\n\n");
      for (Quiz.Item item : quiz.questions().get(at)) {
        AnswerKey key = item.key();
        gift.append(
            "::"
                + escaped(name(item))
                + "::[html]"
                + escaped(item.html(key.instruction() + Quiz.typing(key, 0))));
        gift.append(
            " {#"
                + AnswerKey.plain(key.centre())
                + ":"
                + AnswerKey.plain(key.tolerance())
                + "}\n\n");
      }
    }
    return gift.toString();
  }

  /** Moodle strips what looks like a tag from a name. */
  private static String name(Quiz.Item item) {
    return item.name().replace('<', '‹').replace('>', '›');
  }

  /** Only words, since a slash starts a subcategory and GIFT has no escapes there. */
  private static String category(Quiz quiz, int question) {
    String title = quiz.title().replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ").strip();
    return "$course$/"
        + (title.isEmpty() ? "Dice" : title)
        + " "
        + quiz.digest().substring(0, 8)
        + "/Question "
        + (question + 1);
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\\\#=~{}:]", "\\\\$0");
  }
}
