package rollbook.internal.simulate.stats;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.answer.Outcome;
import rollbook.internal.simulate.value.Fractions;

/**
 * What one thread's latest trials wrote: a row a trial, and a column for each value. A whole number
 * is itself, and a small fraction is as {@link Fractions} holds it. A large fraction or a pool is
 * boxed, and its cell refers to the box as a large fraction does.
 */
public final class TrialBuffer {
  public final long[][] columns;
  private final List<Outcome> boxes = new ArrayList<>();

  TrialBuffer(int width, int rows) {
    this.columns = new long[width][rows];
  }

  public void clear() {
    boxes.clear();
  }

  public long box(Outcome value) {
    boxes.add(value);
    return Fractions.large(boxes.size() - 1);
  }

  Outcome unbox(long cell) {
    return boxes.get((int) (cell >>> 32));
  }

  boolean hasBoxes() {
    return !boxes.isEmpty();
  }
}
