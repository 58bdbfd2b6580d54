package rollbook.internal.simulate;

import rollbook.internal.answer.Answer;
import rollbook.internal.core.Question;
import rollbook.internal.core.Words;

/** Answers "mean", "variance" and "standard deviation". */
final class MomentTally extends Tally {
  private final Moments moments = new Moments();

  MomentTally(Sheet.Entry entry) {
    super(entry);
  }

  @Override
  void add(long[][] columns, int rows) {
    long[] values = columns[entry.start()];
    if (entry.end() == entry.start() + 1) {
      moments.addWholes(values, rows);
    } else {
      for (int row = 0; row < rows; row++) {
        moments.addFraction(values[row], columns[entry.start() + 1][row], 1);
      }
    }
  }

  @Override
  void merge(Tally later) {
    moments.merge(((MomentTally) later).moments);
  }

  @Override
  Answer answer(Confidence confidence, Words words) {
    Answer.Kind kind = Answer.Kind.MEAN;
    if (entry.question().ask() instanceof Question.Spread spread) {
      kind = spread.root() ? Answer.Kind.DEVIATION : Answer.Kind.VARIANCE;
    }
    return trials == 0 ? noFigure(kind) : moments.figure(kind, label(), confidence);
  }
}
