package rollbook.internal.simulate;

import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.core.Program;
import rollbook.internal.source.Limits;

/** Answers a program's questions by running trials. */
public final class Simulator {
  private Simulator() {}

  /**
   * How to simulate.
   *
   * @param confidence a share, such as 0.95
   * @param maxTrials what a comparison, or reaching the precision, may spend
   * @param precision go on until each interval reaches no further than this from its figure; 0 to
   *     run just the trials
   * @param snapshots how many times, at most, to record the answers along the way
   */
  public record Options(
      long trials,
      long seed,
      int threads,
      double confidence,
      long maxTrials,
      double precision,
      int snapshots) {}

  /** One answer for each question, in order; "ways" is unanswered. */
  public record Result(List<Answer> answers, Run.Sampling sampling, List<String> notes) {}

  /** Throws a {@link Refusal} when a trial fails. */
  public static Result run(Program program, Options options, Limits limits, Monitor monitor) {
    throw new UnsupportedOperationException();
  }
}
