package rollbook.internal.classroom.quiz;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import rollbook.internal.answer.Fraction;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.SheetAllocator;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.report.text.Printable;

/**
 * A worksheet as a learning platform sees it.
 *
 * @param digest follows the content, so that two worksheets in one course are kept apart
 * @param questions for each question, every student's version of it
 */
public record Quiz(String title, String digest, List<List<Item>> questions) {
  /** How a platform takes an answer. */
  enum Kind {
    NUMBER,
    /** Neither platform reads a fraction as a number, so it is compared as text. */
    FRACTION,
    CHOICE,
    ESSAY
  }

  /**
   * One version of a question, which stands alone.
   *
   * @param context the rules and the question as HTML, without the form of the answer
   */
  record Item(String name, String context, Exercise exercise, StudentSheet sheet) {
    Kind kind() {
      if (exercise.isWritten()) {
        return Kind.ESSAY;
      }
      return switch (key().form().notation()) {
        case ANY, DECIMAL, PERCENTAGE -> Kind.NUMBER;
        case FRACTION, LOWEST_TERMS -> Kind.FRACTION;
        case CHOICE -> Kind.CHOICE;
      };
    }

    AnswerKey key() {
      return Objects.requireNonNull(exercise.key(sheet));
    }

    /**
     * @param shift the power of ten by which a number is to be multiplied
     */
    String html(int shift) {
      return context
          + paragraph(
              switch (kind()) {
                case NUMBER ->
                    (shift == 0 ? key().instruction() : scaling(shift) + key().rounded(shift))
                        + typing(key(), shift);
                case FRACTION ->
                    "Answer as a fraction in its lowest terms, like "
                        + (key().shown().equals("2/7") ? "3/7." : "2/7.");
                case CHOICE -> key().trials() == null ? "" : AnswerKey.BE_SURE;
                case ESSAY -> "";
              });
    }

    /** The texts that a student may choose or type. */
    List<Option> options() {
      return switch (kind()) {
        case NUMBER, ESSAY -> List.of();
        case FRACTION ->
            Stream.of(
                    key().shown(),
                    key().shown().replace("/", " / "),
                    mixed(Objects.requireNonNull(key().exact().fraction())))
                .distinct()
                .map(text -> new Option(text, true))
                .toList();
        case CHOICE ->
            IntStream.range(0, 3)
                .mapToObj(
                    at ->
                        new Option(escaped(exercise.choices(sheet).get(at)), at == key().choice()))
                .toList();
      };
    }

    /** What both platforms' templates need. */
    Map<String, Object> fields(int shift) {
      Map<String, Object> fields =
          new HashMap<>(
              Map.of(
                  "name", name, "html", html(shift), "points", AnswerKey.plain(exercise.points())));
      fields.put("isNumber", kind() == Kind.NUMBER);
      fields.put("isChoice", kind() == Kind.CHOICE);
      fields.put("isEssay", kind() == Kind.ESSAY);
      fields.put("isFraction", kind() == Kind.FRACTION);
      fields.put(
          "options",
          options().stream()
              .map(option -> Map.of("text", option.html(), "right", option.right()))
              .toList());
      return fields;
    }
  }

  /** An answer that is given as text. */
  record Option(String html, boolean right) {}

  public static Quiz of(Homework homework, List<StudentSheet> sheets) {
    List<List<Item>> questions = new ArrayList<>();
    homework.exercises().forEach(exercise -> questions.add(new ArrayList<>()));
    StringBuilder content = new StringBuilder().append(homework.seed());
    for (StudentSheet sheet : sheets) {
      String numbers = homework.numbers(sheet);
      String rules =
          homework.rules(sheet).stream()
              .map(rule -> "&#160;".repeat(4 * rule.depth()) + escaped(rule.text()))
              .collect(Collectors.joining("<br>", "<p>", "</p>"));
      String context =
          "<p><strong>"
              + escaped(homework.title())
              + "</strong></p>"
              + paragraph(homework.introduction(sheet))
              // Canvas's export joins paragraphs, and the next may start with a digit.
              + paragraph(numbers.isEmpty() ? "" : QuizVersion.NUMBERS + numbers + ".\u00a0")
              + (homework.wording(sheet).isEmpty() ? rules : paragraph(homework.wording(sheet)))
              + paragraph(homework.task());
      for (Exercise exercise : homework.exercises()) {
        if (exercise.needsPaper()) {
          continue;
        }
        String name =
            Printable.inXml("Question " + exercise.number() + " for " + sheet.student().name());
        Item item =
            new Item(
                name, context + paragraph(exercise.ask().with(sheet.inputs())), exercise, sheet);
        questions.get(exercise.number() - 1).add(item);
        content.append(name).append(item.context()).append(exercise.rightAnswer(sheet));
      }
    }
    questions.removeIf(List::isEmpty);
    String digest = SheetAllocator.sha256(content.toString()).toString(16).substring(0, 32);
    return new Quiz(Printable.inXml(homework.title()), digest, questions);
  }

  /** For a template: each question's number and points, with the fields of its versions. */
  List<Map<String, Object>> listed(Function<Item, Map<String, Object>> fields) {
    return questions.stream()
        .map(
            items ->
                Map.<String, Object>of(
                    "number",
                    items.get(0).exercise().number(),
                    "points",
                    AnswerKey.plain(items.get(0).exercise().points()),
                    "items",
                    items.stream().map(fields).toList()))
        .toList();
  }

  /** Asks for the answer times a power of ten. */
  static String scaling(int shift) {
    return shift == 2
        ? "Answer as a percentage, without the % sign, "
        : "Multiply your answer by 1" + ",000".repeat(shift / 3) + ", and give that ";
  }

  /** Shows the form by a number that is not accepted, since Moodle scores 0,3007 as 0. */
  private static String typing(AnswerKey key, int shift) {
    int places = key.places() - shift;
    String whole = places == 0 ? "12" : key.isChance() && shift == 0 ? "0." : "1.";
    String example = whole + "1234567890".repeat(places / 10 + 1).substring(0, places);
    if (key.miss(new BigDecimal(example).movePointLeft(shift)).signum() <= 0) {
      example = example.replace('1', '8');
    }
    return (places == 0 ? " Type only digits, like " : " Type it with a point, not a comma, like ")
        + example
        + ".";
  }

  private static String mixed(Fraction fraction) {
    BigInteger[] parts = fraction.numerator().divideAndRemainder(fraction.denominator());
    return parts[0].signum() == 0 || fraction.isWhole()
        ? fraction.toString()
        : parts[0] + " " + parts[1].abs() + "/" + fraction.denominator();
  }

  private static String paragraph(String text) {
    return text.isEmpty()
        ? ""
        : Stream.of(text.split("\n", -1))
            .map(Quiz::escaped)
            .collect(Collectors.joining("<br>", "<p>", "</p>"));
  }

  private static String escaped(String text) {
    return StringEscapeUtils.escapeXml10(Printable.inXml(text)).replace("&apos;", "'");
  }
}
