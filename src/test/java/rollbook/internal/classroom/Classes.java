package rollbook.internal.classroom;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Small worksheets for the tests. */
public final class Classes {
  public static final String KOFFING =
      """
      rules: koffing
      seed: 7
      vary: {dice: 6..12, health: 2..6}
      require: {chance of win: 20%..80%}
      trials: 1000
      questions:
        - ask: Pikachu rolls {dice} dice against {health} health. How likely is he to win?
          answer: chance of win
      """;

  private Classes() {}

  public static Homework load(String yaml) {
    return Homework.load(
        Source.of("homework.yaml", yaml),
        (folder, name) -> folder.read(name, Limits.STANDARD),
        Limits.STANDARD);
  }

  public static byte[] file(Homework homework, String name) {
    return Objects.requireNonNull(new Classroom(homework).handouts().files().get(name));
  }

  /** Koffing with 6 dice and 2 health for everybody. */
  public static Homework plain(String students, String trials, String... answers) {
    return load(
        "rules: koffing\nseed: 1\nstudents: "
            + students
            + "\n"
            + trials
            + "\nquestions:\n"
            + Arrays.stream(answers)
                .map(answer -> "  - {ask: Well, answer: '" + answer + "'}\n")
                .collect(Collectors.joining()));
  }

  public static Rules rules(String text) {
    return Rules.load(Source.of("game.dice", text), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  public static String refusal(Runnable work) {
    Diagnostic first = catchThrowableOfType(Refusal.class, work::run).diagnostics().get(0);
    return (first.span() == null ? "" : first.span().line() + ": ")
        + first.message()
        + " "
        + String.join(" ", first.fixes());
  }
}
