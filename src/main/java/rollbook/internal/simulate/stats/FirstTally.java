package rollbook.internal.simulate.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Words;

/** Keeps the first trials. */
final class FirstTally extends Tally {
  private static final class Kept {
    final long[] cells;
    final Map<Long, Outcome> boxes = new HashMap<>();

    Kept(int width) {
      cells = new long[width];
    }
  }

  private final int wanted;
  private final List<Kept> kept = new ArrayList<>();

  FirstTally(TrialLayout.Entry entry, int wanted) {
    super(entry);
    this.wanted = wanted;
  }

  @Override
  void add(TrialBuffer buffer, int rows) {
    for (int row = 0; row < rows && kept.size() < wanted; row++) {
      Kept trial = new Kept(entry.values().size());
      for (int i = 0; i < trial.cells.length; i++) {
        trial.cells[i] = buffer.columns[entry.start() + i][row];
        if (Outcomes.isBoxed(entry.values().get(i), trial.cells[i])) {
          trial.boxes.put(trial.cells[i], buffer.unbox(trial.cells[i]));
        }
      }
      kept.add(trial);
    }
  }

  @Override
  void merge(Tally later) {
    List<Kept> more = ((FirstTally) later).kept;
    kept.addAll(more.subList(0, Math.min(more.size(), wanted - kept.size())));
  }

  @Override
  int outcomes() {
    return kept.size();
  }

  @Override
  public Answer answer(Confidence confidence, Words words) {
    List<Outcome> samples = new ArrayList<>();
    for (Kept trial : kept) {
      LongFunction<Outcome> boxes = cell -> Objects.requireNonNull(trial.boxes.get(cell));
      samples.add(Outcomes.of(entry.values(), trial.cells, 0, boxes, words));
    }
    return new Answer.Samples(label(), Outcomes.labels(entry.values()), samples);
  }

  @Override
  public Answer glance(Confidence confidence, Words words) {
    return new Answer.Samples(label(), Outcomes.labels(entry.values()), List.of());
  }

  @Override
  public double reach(Confidence confidence, Words words) {
    return 0;
  }
}
