package rollbook.internal.engine;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Run;

/**
 * How to run. The defaults are those of the command line.
 *
 * @param trials null for the file's own number
 * @param confidence a share, such as 0.95
 * @param maxTrials what a comparison, or reaching the precision, may spend
 * @param precision how far an interval may reach from its figure; 0 to run just the trials
 * @param snapshots how many times, at most, to record the first run's answers along the way
 */
public record Settings(
    Mode mode,
    @Nullable Long trials,
    long seed,
    int threads,
    double confidence,
    long maxTrials,
    double precision,
    int snapshots) {
  /** Which evaluators run. */
  public enum Mode {
    BOTH,
    SIMULATE,
    EXACT
  }

  /** A seed for a run that names none; it is short enough to type again. */
  public static long freshSeed() {
    return ThreadLocalRandom.current().nextLong(1_000_000_000);
  }

  public static Settings standard(Mode mode, long seed) {
    return new Settings(
        mode,
        null,
        seed,
        Runtime.getRuntime().availableProcessors(),
        Run.USUAL_CONFIDENCE,
        200_000_000L,
        0,
        0);
  }
}
