package rollbook.internal.simulate;

import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.core.Question;
import rollbook.internal.core.Words;

/** What is remembered of many trials to answer one question. */
abstract class Tally {
  final Sheet.Entry entry;

  /** The trials that {@code given} did not discard. */
  long trials;

  Tally(Sheet.Entry entry) {
    this.entry = entry;
  }

  static Tally of(Sheet.Entry entry) {
    Question.Ask ask = entry.question().ask();
    if (ask instanceof Question.Chance || ask instanceof Question.Times) {
      return new ChanceTally(entry);
    } else if (ask instanceof Question.Mean || ask instanceof Question.Spread) {
      return new MomentTally(entry);
    } else if (ask instanceof Question.First first) {
      return new FirstTally(entry, first);
    } else if (ask instanceof Question.Compare compare) {
      return new CompareTally(entry, compare);
    }
    return new TableTally(entry);
  }

  /** Takes in the first rows of this question's columns; the caller counts them afterwards. */
  abstract void add(long[][] columns, int rows);

  /** Takes in a tally of later trials; the caller counts them afterwards. */
  abstract void merge(Tally later);

  abstract Answer answer(Confidence confidence, Words words);

  /** The answer for a snapshot, which may leave out what is bulky. */
  Answer glance(Confidence confidence, Words words) {
    return answer(confidence, words);
  }

  /** How far the widest interval of the answer reaches from its figure. */
  double reach(Confidence confidence, Words words) {
    Estimate estimate = ((Answer.Figure) answer(confidence, words)).simulated();
    return estimate == null ? Double.POSITIVE_INFINITY : reach(estimate);
  }

  static double reach(Estimate estimate) {
    return Math.max(estimate.value() - estimate.low(), estimate.high() - estimate.value());
  }

  /** The outcomes that it holds, if it grows with them. */
  int outcomes() {
    return 0;
  }

  final String label() {
    return entry.question().label();
  }

  /** Why there is nothing to show, when no trial counts. */
  final String whyEmpty() {
    return entry.question().given() == null
        ? "No trial was finished."
        : "No simulated trial met the condition after `given`.";
  }

  final Answer.Figure noFigure(Answer.Kind kind) {
    return new Answer.Figure(kind, label(), null, null, whyEmpty());
  }
}
