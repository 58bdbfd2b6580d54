package rollbook.internal.classroom;

/** A quiz in Moodle's two formats: a category for each question, holding its versions. */
final class Moodle {
  private Moodle() {}

  static String xml(Quiz quiz) {
    Xml root = Xml.root("quiz");
    for (int at = 0; at < quiz.questions().size(); at++) {
      root.add("question", "type", "category").add("category").add("text").text(category(quiz, at));
      for (Quiz.Item item : quiz.questions().get(at)) {
        Key key = item.key();
        Xml question = root.add("question", "type", "numerical");
        question.add("name").add("text").text(name(item));
        question
            .add("questiontext", "format", "html")
            .add("text")
            .text(item.html(key.instruction() + Quiz.typing(key, 0)));
        question.add("defaultgrade").text("1");
        Xml answer = question.add("answer", "fraction", "100");
        answer.add("text").text(Key.plain(key.centre()));
        answer.add("tolerance").text(Key.plain(key.tolerance()));
      }
    }
    return root.document();
  }

  static String gift(Quiz quiz) {
    StringBuilder gift = new StringBuilder();
    for (int at = 0; at < quiz.questions().size(); at++) {
      gift.append("$CATEGORY: ").append(category(quiz, at)).append("\n\n");
      for (Quiz.Item item : quiz.questions().get(at)) {
        Key key = item.key();
        gift.append(
            "::"
                + escaped(name(item))
                + "::[html]"
                + escaped(item.html(key.instruction() + Quiz.typing(key, 0))));
        gift.append(" {#" + Key.plain(key.centre()) + ":" + Key.plain(key.tolerance()) + "}\n\n");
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
