package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Snapshot;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.stats.Confidence;
import rollbook.internal.simulate.stats.Tallies;
import rollbook.internal.simulate.stats.Tally;

/** Runs the trials that were asked for, and then more until the precision, if any, is reached. */
final class FigureRule implements Series.StoppingRule {
  private static final int FIRST_SNAPSHOT = 10;

  /** The precision is tested each time that the trials have grown by this part. */
  private static final int GROWTH = 16;

  private final Simulator.Options options;
  private final Confidence confidence;
  private final Words words;
  private final long[] looks;
  private final List<Snapshot> snapshots = new ArrayList<>();
  private long nextTest;
  private long needed;

  FigureRule(Simulator.Options options, Confidence confidence, Words words) {
    this.options = options;
    this.confidence = confidence;
    this.words = words;
    this.nextTest = options.trials();
    this.needed = options.trials();
    // The last snapshot is kept for the end, wherever that will be.
    this.looks = new long[Math.max(options.snapshots() - 1, 0)];
    double growth = Math.max(1, (double) most() / FIRST_SNAPSHOT);
    for (int i = 0; i < looks.length; i++) {
      looks[i] = Math.round(FIRST_SNAPSHOT * StrictMath.pow(growth, (double) i / looks.length));
    }
  }

  @Override
  public long least() {
    return options.trials();
  }

  @Override
  public long most() {
    return Math.max(options.trials(), options.precision() > 0 ? options.maxTrials() : 0);
  }

  @Override
  public long nextLook(long trials) {
    int found = Arrays.binarySearch(looks, trials + 1);
    int next = found >= 0 ? found : -found - 1;
    return next < looks.length ? looks[next] : Long.MAX_VALUE;
  }

  @Override
  public void look(Tallies soFar) {
    List<Answer> answers = new ArrayList<>();
    for (Tally tally : soFar.each()) {
      answers.add(tally.glance(confidence, words));
    }
    snapshots.add(new Snapshot(soFar.trials(), answers));
  }

  /** The snapshots of a series that has ended, with one of its end. */
  List<Snapshot> snapshots(Tallies all) {
    long last = snapshots.isEmpty() ? 0 : snapshots.get(snapshots.size() - 1).trials();
    if (options.snapshots() > 0 && last < all.trials()) {
      look(all);
    }
    return snapshots;
  }

  @Override
  public long needed(Tallies soFar) {
    long trials = soFar.trials();
    if (options.precision() > 0 && trials >= nextTest) {
      double excess = 0;
      for (Tally tally : soFar.each()) {
        excess = Math.max(excess, tally.reach(confidence, words) / options.precision());
      }
      if (excess <= 1) {
        return trials;
      }
      nextTest = trials + trials / GROWTH + 1;
      needed = Math.max(nextTest, (long) ((double) trials * excess * excess));
    }
    return needed;
  }
}
