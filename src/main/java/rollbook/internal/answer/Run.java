package rollbook.internal.answer;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.InputValue;

/**
 * The answers for one set of inputs.
 *
 * @param inputs every input, in the file's order and spelling
 * @param variant the experiment's variant; null for the rules as written
 * @param sampling null when nothing was simulated
 * @param answers in the order of the file's show and compare lines
 * @param notes a line each, such as why there is no exact column
 * @param isCase whether it is one of an experiment's cases, which stand apart from its sweep
 */
public record Run(
    Map<String, InputValue> inputs,
    @Nullable String variant,
    @Nullable Sampling sampling,
    List<Answer> answers,
    List<String> said,
    List<String> notes,
    List<Warning> warnings,
    boolean isCase) {
  /** What the rules as written are called beside their variants. */
  public static final String ORIGINAL = "original";

  /** The confidence of intervals, unless another is asked for. */
  public static final double USUAL_CONFIDENCE = 0.95;

  /**
   * How a simulation went.
   *
   * @param partial whether it was stopped before its end
   * @param convergence the answers along the way; empty unless they were asked for
   */
  public record Sampling(
      long seed, long trials, double confidence, boolean partial, List<Snapshot> convergence) {
    /** The same, with each snapshot changed. */
    public Sampling withSnapshots(UnaryOperator<Snapshot> change) {
      return new Sampling(
          seed, trials, confidence, partial, convergence.stream().map(change).toList());
    }
  }

  /**
   * A doubt about what the rules mean, which every format shows with the figures that it touches.
   *
   * @param answers their places among the run's answers; none for all of them
   */
  public record Warning(String message, List<Integer> answers) {}

  public Run(
      Map<String, ?> inputs,
      @Nullable String variant,
      @Nullable Sampling sampling,
      List<Answer> answers,
      List<String> said,
      List<String> notes) {
    this(InputValue.all(inputs), variant, sampling, answers, said, notes, List.of(), false);
  }

  public Run asVariant(@Nullable String name) {
    return new Run(inputs, name, sampling, answers, said, notes, warnings, isCase);
  }

  public Run asCase() {
    return new Run(inputs, variant, sampling, answers, said, notes, warnings, true);
  }

  public Run withNotes(List<String> others) {
    return new Run(inputs, variant, sampling, answers, said, others, warnings, isCase);
  }

  public Run withWarnings(List<Warning> others) {
    return new Run(inputs, variant, sampling, answers, said, notes, others, isCase);
  }

  /** The warnings that travel with the answer at a place. */
  public List<String> warningsOf(int answer) {
    return warnings.stream()
        .filter(warning -> warning.answers().isEmpty() || warning.answers().contains(answer))
        .map(Warning::message)
        .toList();
  }

  public String variantName() {
    return variant == null ? ORIGINAL : variant;
  }

  public double confidence() {
    return sampling == null ? USUAL_CONFIDENCE : sampling.confidence();
  }
}
