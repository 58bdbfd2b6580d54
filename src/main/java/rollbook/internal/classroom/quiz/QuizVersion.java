package rollbook.internal.classroom.quiz;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.roster.Student;
import rollbook.internal.classroom.worksheet.Exercise;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.classroom.worksheet.StudentSheet;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;
import rollbook.internal.spreadsheet.TypedText;

/**
 * The version of a question that a platform dealt to a student, as its export shows it.
 *
 * @param question counted from 0
 * @param shift the power of ten by which Canvas had the answer multiplied; else 0
 */
public record QuizVersion(int question, StudentSheet sheet, int shift) {
  /** Starts the line of a quiz question that gives its inputs. Old exports have it too. */
  static final String NUMBERS = "Your numbers: ";

  private static final Pattern INPUTS =
      Pattern.compile("(?i)your numbers: ([^ =]+ = .+?)\\.(?!\\d)");

  /**
   * The version with this text; nothing if the text is not from Rollbook's quiz. Throws a {@link
   * Refusal}, with no place, if it is from another worksheet's.
   *
   * @param likely the question to take among several with the same words
   */
  public static Optional<QuizVersion> withText(String text, int likely, Homework homework) {
    Matcher given = INPUTS.matcher(text);
    Map<String, InputValue> inputs = new HashMap<>();
    if (given.find()) {
      for (String input : given.group(1).split(", (?=[^ =]+ = )", -1)) {
        int sign = input.indexOf(" = ");
        inputs.put(input.substring(0, sign), InputValue.of(input.substring(sign + 3)));
      }
    } else if (!homework.varied().isEmpty()) {
      return Optional.empty();
    }
    if (!inputs.keySet().equals(Set.copyOf(homework.varied()))) {
      throw foreign();
    }
    StudentSheet sheet = homework.sheet(Student.named(""), inputs);
    String shown = letters(text);
    int best = -1;
    int longest = -1;
    for (int at = 0; at < homework.exercises().size(); at++) {
      String ask = letters(homework.exercises().get(at).ask().with(sheet.inputs()));
      if (shown.contains(ask)
          && (ask.length() > longest || (ask.length() == longest && at == likely))) {
        best = at;
        longest = ask.length();
      }
    }
    if (best < 0 && !inputs.isEmpty()) {
      throw foreign();
    } else if (best < 0) {
      return Optional.empty();
    }
    AnswerKey key = homework.exercises().get(best).key(sheet);
    int shift = key == null ? 0 : CanvasExport.shift(key);
    boolean scaled = shift > 0 && shown.contains(letters(Quiz.scaling(shift)));
    return Optional.of(new QuizVersion(best, sheet, scaled ? shift : 0));
  }

  /** The version whose right answer Moodle gives so, if all that have it mark alike. */
  public static Optional<QuizVersion> withAnswer(
      String right, Exercise exercise, List<StudentSheet> sheets) {
    String shown =
        right.matches("-?\\d+([.,]\\d+)?([eE][-+]?\\d{1,3})?")
            ? AnswerKey.plain(new BigDecimal(right.replace(',', '.')))
            : right;
    Map<BigDecimal, StudentSheet> byTolerance = new HashMap<>();
    for (StudentSheet sheet : sheets) {
      AnswerKey key = exercise.key(sheet);
      if (key != null
          && shown.equals(
              key.form().notation().isFraction()
                  ? key.shown()
                  : AnswerKey.plain(key.centre().movePointRight(key.form().shift())))) {
        byTolerance.putIfAbsent(key.tolerance(), sheet);
      }
    }
    return byTolerance.values().stream()
        .filter(only -> byTolerance.size() == 1)
        .findFirst()
        .map(sheet -> new QuizVersion(exercise.number() - 1, sheet, 0));
  }

  /** Platforms drop the tags, and with them the spaces, between a question's paragraphs. */
  private static String letters(String text) {
    return TypedText.words(text.replaceAll("&#?\\w+;", "")).replace(" ", "");
  }

  private static Refusal foreign() {
    return Refusal.of(
        "other-quiz",
        "The question shown here is not one of this worksheet's.",
        "Grade with the YAML file that made the quiz, as it was then.");
  }
}
