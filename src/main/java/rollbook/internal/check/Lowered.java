package rollbook.internal.check;

import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.DecisionProblem;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Program;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Span;

/**
 * A rule file for one set of inputs.
 *
 * @param program its questions are the file's show and compare lines, then those that only a saying
 *     needs
 * @param choices null unless the program has some, which must be made before it can run
 * @param derived the answers that stand among those of the program's questions, by their places
 * @param shown how many of all those answers are show and compare lines
 */
public record Lowered(
    Program program,
    @Nullable DecisionProblem choices,
    Map<Integer, Derivation> derived,
    int shown,
    List<Saying> sayings,
    List<Expectation> expectations) {
  /** A {@code say} line. */
  public record Saying(List<Part> parts) {}

  /** A piece of a saying. A null pattern is the plain form, and {@link #FRACTION} a fraction. */
  public sealed interface Part {
    String FRACTION = "fraction";
  }

  /** Text as it stands. */
  public record Text(String text) implements Part {}

  /** An input's value. */
  public record Given(InputValue value, @Nullable String pattern) implements Part {}

  /** The number of trials. */
  public record Trials(@Nullable String pattern) implements Part {}

  /** The one number of one of the answers, counted from 0. */
  public record Asked(int question, @Nullable String pattern) implements Part {}

  /**
   * An {@code expect} line, whose question has one number and needs no simulation.
   *
   * @param within null when the value must be met exactly
   */
  public record Expectation(
      Derivation asked, BigFraction value, @Nullable BigFraction within, Span span) {}
}
