package rollbook.internal.classroom.quiz;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.report.export.Template;

/** A quiz in Moodle's two formats: a category for each question, holding its versions. */
public final class MoodleExport {
  private MoodleExport() {}

  public static String xml(Quiz quiz) {
    return Template.render(
        MoodleExport.class,
        "moodle.xml",
        Map.of("category", category(quiz), "questions", quiz.listed(MoodleExport::fields)));
  }

  private static Map<String, Object> fields(Quiz.Item item) {
    Map<String, Object> fields = item.fields(shift(item));
    fields.put("name", name(item));
    fields.put(
        "type",
        switch (item.kind()) {
          case NUMBER -> "numerical";
          case FRACTION -> "shortanswer";
          case CHOICE -> "multichoice";
          case ESSAY -> "essay";
        });
    if (item.kind() == Quiz.Kind.NUMBER) {
      fields.put("centre", scaled(item.key().centre(), item));
      fields.put("tolerance", scaled(item.key().tolerance(), item));
    }
    return fields;
  }

  public static String gift(Quiz quiz) {
    StringBuilder gift = new StringBuilder();
    for (List<Quiz.Item> items : quiz.questions()) {
      gift.append("$CATEGORY: " + category(quiz) + items.get(0).exercise().number() + "\n\n");
      for (Quiz.Item item : items) {
        String answers =
            switch (item.kind()) {
              case NUMBER ->
                  "#"
                      + scaled(item.key().centre(), item)
                      + ":"
                      + scaled(item.key().tolerance(), item);
              case FRACTION, CHOICE, ESSAY ->
                  item.options().stream()
                      .map(
                          option ->
                              (option.right() ? "=" : "~")
                                  + escaped(option.html()).replace("%", "&\\#37;"))
                      .collect(Collectors.joining(" "));
            };
        gift.append(
            "::"
                + escaped(name(item))
                + "::[html]"
                + escaped(item.html(shift(item)))
                + " {"
                + answers
                + "}\n\n");
      }
    }
    return gift.toString();
  }

  private static int shift(Quiz.Item item) {
    return item.kind() == Quiz.Kind.NUMBER ? item.key().form().shift() : 0;
  }

  private static String scaled(BigDecimal number, Quiz.Item item) {
    return AnswerKey.plain(number.movePointRight(shift(item)));
  }

  /** Moodle strips what looks like a tag from a name. */
  private static String name(Quiz.Item item) {
    return item.name().replace('<', '‹').replace('>', '›');
  }

  /** Only words, since a slash starts a subcategory and GIFT has no escapes there. */
  private static String category(Quiz quiz) {
    String title = quiz.title().replaceAll("[^\\p{L}\\p{M}\\p{N}]+", " ").strip();
    return "$course$/"
        + (title.isEmpty() ? "Dice" : title)
        + " "
        + quiz.digest().substring(0, 8)
        + "/Question ";
  }

  private static String escaped(String text) {
    return text.replaceAll("[\\\\#=~{}:]", "\\\\$0");
  }
}
