package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Question;
import rollbook.internal.core.Words;

/** Keeps the first trials. */
final class FirstTally extends Tally {
  private final Question.First first;
  private final List<long[]> kept = new ArrayList<>();

  FirstTally(Sheet.Entry entry, Question.First first) {
    super(entry);
    this.first = first;
  }

  @Override
  void add(long[][] columns, int rows) {
    for (int row = 0; row < rows && kept.size() < first.count(); row++) {
      long[] values = new long[entry.end() - entry.start()];
      for (int i = 0; i < values.length; i++) {
        values[i] = columns[entry.start() + i][row];
      }
      kept.add(values);
    }
  }

  @Override
  void merge(Tally later) {
    List<long[]> more = ((FirstTally) later).kept;
    kept.addAll(more.subList(0, Math.min(more.size(), first.count() - kept.size())));
  }

  @Override
  int outcomes() {
    return kept.size();
  }

  @Override
  Answer answer(Confidence confidence, Words words) {
    List<Outcome> samples = new ArrayList<>();
    for (long[] row : kept) {
      samples.add(Outcomes.of(first.columns(), row, 0, words));
    }
    return new Answer.Samples(label(), Outcomes.labels(first.columns()), samples);
  }

  @Override
  Answer glance(Confidence confidence, Words words) {
    return new Answer.Samples(label(), Outcomes.labels(first.columns()), List.of());
  }

  @Override
  double reach(Confidence confidence, Words words) {
    return 0;
  }
}
