package rollbook.internal.simulate.stats;

import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.Words;

/** What is remembered of many trials to answer one question. */
public abstract class Tally {
  public final TrialLayout.Entry entry;

  /** The trials that {@code given} did not discard. */
  public long trials;

  Tally(TrialLayout.Entry entry) {
    this.entry = entry;
  }

  /** Takes in the first rows of this question's columns; the caller counts them afterwards. */
  abstract void add(TrialBuffer buffer, int rows);

  /** Takes in a tally of later trials; the caller counts them afterwards. */
  abstract void merge(Tally later);

  public abstract Answer answer(Confidence confidence, Words words);

  /** The answer for a snapshot, which may leave out what is bulky. */
  public Answer glance(Confidence confidence, Words words) {
    return answer(confidence, words);
  }

  /** How far the widest interval of the answer reaches from its figure. */
  public double reach(Confidence confidence, Words words) {
    Estimate estimate = ((Answer.Figure) answer(confidence, words)).simulated();
    return estimate == null ? Double.POSITIVE_INFINITY : reach(estimate);
  }

  public static double reach(Estimate estimate) {
    return Math.max(estimate.value() - estimate.low(), estimate.high() - estimate.value());
  }

  /** The outcomes that it holds, if it grows with them. */
  int outcomes() {
    return 0;
  }

  public final String label() {
    return entry.question().label();
  }

  /** Why there is nothing to show, when no trial counts. */
  public final String whyEmpty() {
    return entry.question().given() == null
        ? "No trial was finished."
        : "No simulated trial met the condition after `given`.";
  }

  final Answer.Figure noFigure(Answer.Kind kind) {
    return new Answer.Figure(kind, label(), null, null, whyEmpty());
  }
}
