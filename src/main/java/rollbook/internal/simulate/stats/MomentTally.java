package rollbook.internal.simulate.stats;

import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.simulate.value.Fractions;

/** Answers "mean", "variance" and "standard deviation". */
final class MomentTally extends Tally {
  private final Moments moments = new Moments();
  private final Answer.Kind kind;

  MomentTally(TrialLayout.Entry entry, Answer.Kind kind) {
    super(entry);
    this.kind = kind;
  }

  @Override
  void add(TrialBuffer buffer, int rows) {
    long[] cells = buffer.columns[entry.start()];
    if (entry.values().get(0).value().type() == Type.WHOLE) {
      moments.addWholes(cells, rows);
      return;
    }
    for (int row = 0; row < rows; row++) {
      long cell = cells[row];
      if (Fractions.isSmall(cell)) {
        moments.add(0, (double) Fractions.top(cell) / (double) Fractions.bottom(cell), 1);
      } else {
        moments.add((Outcome.Numeric) buffer.unbox(cell), 1);
      }
    }
  }

  @Override
  void merge(Tally later) {
    moments.merge(((MomentTally) later).moments);
  }

  @Override
  public Answer answer(Confidence confidence, Words words) {
    return trials == 0 ? noFigure(kind) : moments.figure(kind, label(), confidence);
  }
}
