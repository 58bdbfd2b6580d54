package rollbook.internal.simulate.stats;

import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.Words;

/** Counts the trials in which a condition holds, for "chance" and "times". */
final class ChanceTally extends Tally {
  private final boolean times;
  private long count;

  ChanceTally(TrialLayout.Entry entry, boolean times) {
    super(entry);
    this.times = times;
  }

  static long sum(long[] column, int rows) {
    long sum = 0;
    for (int row = 0; row < rows; row++) {
      sum += column[row];
    }
    return sum;
  }

  @Override
  void add(TrialBuffer buffer, int rows) {
    count += sum(buffer.columns[entry.start()], rows);
  }

  @Override
  void merge(Tally later) {
    count += ((ChanceTally) later).count;
  }

  @Override
  public Answer answer(Confidence confidence, Words words) {
    Answer.Kind kind = times ? Answer.Kind.TIMES : Answer.Kind.CHANCE;
    if (trials == 0) {
      return noFigure(kind);
    }
    Estimate share = confidence.share(count, trials);
    double all = (double) trials;
    Estimate estimate =
        times
            ? new Estimate((double) count, share.low() * all, share.high() * all, count, trials)
            : share;
    return new Answer.Figure(kind, label(), null, estimate, null);
  }

  /** For "times" too this is of the share, since the interval of a count only widens. */
  @Override
  public double reach(Confidence confidence, Words words) {
    return reach(confidence.share(count, trials));
  }
}
