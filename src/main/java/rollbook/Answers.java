package rollbook;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Run;

/**
 * The answers to a game's {@code show} and {@code compare} lines, found by the labels that reports
 * give them, in any letter case.
 *
 * <p>Each lookup throws {@link NoSuchElementException}, saying why, if no question of its kind has
 * the label, or if the question has no answer, as a mean that does not exist has none.
 */
public final class Answers {
  private final Run run;

  Answers(Run run) {
    this.run = run;
  }

  /** The labels, in the file's order. */
  public List<String> labels() {
    return run.answers().stream().map(Answer::label).toList();
  }

  /** The lines that {@code say} prints. */
  public List<String> said() {
    return List.copyOf(run.said());
  }

  /** The answer to a question with one number, such as "chance of win". */
  public Figure figure(String label) {
    Answer.Figure figure = find(label, Answer.Figure.class, "one number");
    return Figure.of(figure.exact(), figure.simulated(), figure.caveat());
  }

  /** The share of each outcome, in order, by its text: "7", "7/2", "miss", "true" or "1, 4". */
  public Map<String, Figure> distribution(String label) {
    Map<String, Figure> rows = new LinkedHashMap<>();
    for (Answer.Row row : find(label, Answer.Table.class, "a distribution").rows()) {
      rows.put(row.outcome().text(), Figure.of(row.exact(), row.simulated(), null));
    }
    return Collections.unmodifiableMap(rows);
  }

  /** The answer to a comparison, such as "sum = 9 versus sum = 10". */
  public Verdict verdict(String label) {
    Answer.Comparison comparison = find(label, Answer.Comparison.class, "a comparison");
    Answer.Proof proof = comparison.exact();
    return Verdict.valueOf(
        (proof != null ? proof.verdict() : Objects.requireNonNull(comparison.simulated()).verdict())
            .name());
  }

  private <T extends Answer> T find(String label, Class<T> kind, String wanted) {
    for (Answer answer : run.answers()) {
      if (!answer.label().equalsIgnoreCase(label)) {
        continue;
      } else if (!kind.isInstance(answer)) {
        throw new NoSuchElementException(
            "\""
                + label
                + "\" "
                + (answer instanceof Answer.Unanswered none
                    ? "has no answer: " + none.reason()
                    : "is not " + wanted + "."));
      }
      return kind.cast(answer);
    }
    throw new NoSuchElementException(
        "No question is labelled \"" + label + "\". The labels are " + labels() + ".");
  }
}
