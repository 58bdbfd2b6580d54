package rollbook.internal.simulate;

import rollbook.internal.answer.Answer;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.stats.CompareTally;
import rollbook.internal.simulate.stats.Confidence;
import rollbook.internal.simulate.stats.Tallies;

/** Runs the trials of one comparison until there is a verdict. */
final class CompareRule implements Series.StoppingRule {
  /** The verdict is tested each time that the trials have grown by this part. */
  private static final int GROWTH = 32;

  /** What a verdict will need is estimated each time that they have doubled, from here on. */
  private static final int FIRST_ESTIMATE = 4 * Series.BLOCK;

  private final long most;
  private final Confidence confidence;
  private final Words words;
  private long nextTest;
  private long nextEstimate = FIRST_ESTIMATE;
  private long estimate;

  CompareRule(long most, Confidence confidence, Words words) {
    this.most = most;
    this.confidence = confidence;
    this.words = words;
  }

  @Override
  public long least() {
    return 0;
  }

  @Override
  public long most() {
    return most;
  }

  @Override
  public long needed(Tallies soFar) {
    CompareTally tally = (CompareTally) soFar.each().get(0);
    long trials = soFar.trials();
    if (trials >= nextTest) {
      if (tally.verdict(confidence) != Answer.Verdict.UNDECIDED) {
        return trials;
      }
      nextTest = trials + trials / GROWTH + 1;
    }
    if (trials >= nextEstimate) {
      double excess = tally.reach(confidence, words) / tally.decisiveReach();
      estimate = (long) ((double) trials * excess * excess);
      nextEstimate = 2 * trials;
    }
    return Math.max(nextTest, estimate);
  }
}
