package rollbook.internal.simulate.stats;

import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Fraction;
import rollbook.internal.core.Question;
import rollbook.internal.core.Words;

/** Counts two conditions in the same trials, to tell which is likelier. */
public final class CompareTally extends Tally {
  private final Question.Compare compare;
  private long first;
  private long second;
  private long both;

  CompareTally(TrialLayout.Entry entry, Question.Compare compare) {
    super(entry);
    this.compare = compare;
  }

  @Override
  void add(TrialBuffer buffer, int rows) {
    long[] firsts = buffer.columns[entry.start()];
    long[] seconds = buffer.columns[entry.start() + 1];
    first += ChanceTally.sum(firsts, rows);
    second += ChanceTally.sum(seconds, rows);
    long together = 0;
    for (int row = 0; row < rows; row++) {
      together += firsts[row] & seconds[row];
    }
    both += together;
  }

  @Override
  void merge(Tally later) {
    CompareTally other = (CompareTally) later;
    first += other.first;
    second += other.second;
    both += other.both;
  }

  private ConfidenceSequence sequence(Confidence confidence) {
    return new ConfidenceSequence(first - both, second - both, trials, confidence.risk());
  }

  private Fraction within() {
    return Fraction.of(compare.within().getNumerator(), compare.within().getDenominator());
  }

  public Answer.Verdict verdict(Confidence confidence) {
    return sequence(confidence).verdict(within().toDouble());
  }

  @Override
  public Answer answer(Confidence confidence, Words words) {
    return answer(confidence, trials);
  }

  /** The answer after so many trials, of which {@code given} may have discarded some. */
  public Answer answer(Confidence confidence, long spent) {
    ConfidenceSequence sequence = sequence(confidence);
    double difference = (double) (first - second) / (double) Math.max(trials, 1);
    return new Answer.Comparison(
        label(),
        compare.first().label(),
        compare.second().label(),
        null,
        new Answer.Evidence(
            verdict(confidence),
            spent,
            confidence.share(first, trials),
            confidence.share(second, trials),
            new Estimate(difference, sequence.low(), sequence.high(), 0, trials),
            within()));
  }

  /** Of the difference, as a guide to how many more trials a verdict needs. */
  @Override
  public double reach(Confidence confidence, Words words) {
    ConfidenceSequence sequence = sequence(confidence);
    return (sequence.high() - sequence.low()) / 2;
  }

  /** The reach at which there will be a verdict, if the difference stays as it is. */
  public double decisiveReach() {
    double difference = Math.abs((double) (first - second)) / (double) Math.max(trials, 1);
    return Math.max(difference, within().toDouble() - difference);
  }
}
