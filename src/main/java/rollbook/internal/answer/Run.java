package rollbook.internal.answer;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers for one set of inputs.
 *
 * @param inputs every input, in the file's order and spelling
 * @param variant the experiment's variant; null for the rules as written
 * @param sampling null when nothing was simulated
 * @param answers in the order of the file's show and compare lines
 * @param notes a line each, such as why there is no exact column
 */
public record Run(
    Map<String, Long> inputs,
    @Nullable String variant,
    @Nullable Sampling sampling,
    List<Answer> answers,
    List<String> said,
    List<String> notes) {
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
      long seed, long trials, double confidence, boolean partial, List<Snapshot> convergence) {}

  public Run asVariant(@Nullable String name) {
    return new Run(inputs, name, sampling, answers, said, notes);
  }

  public String variantName() {
    return variant == null ? ORIGINAL : variant;
  }

  public double confidence() {
    return sampling == null ? USUAL_CONFIDENCE : sampling.confidence();
  }
}
