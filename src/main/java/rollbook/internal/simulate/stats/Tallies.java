package rollbook.internal.simulate.stats;

import java.util.List;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** A tally for each question, over the same trials. */
public final class Tallies {
  /** All tables together may hold this many times the numbers that one of a single column may. */
  private static final int TABLES_AT_THE_LIMIT = 3;

  private final TrialLayout layout;
  private final Limits limits;
  private final List<Tally> each;
  private long trials;

  public Tallies(TrialLayout layout, Limits limits) {
    this.layout = layout;
    this.limits = limits;
    this.each = layout.newTallies();
  }

  /** The outcomes that it holds. */
  public long outcomes() {
    return each.stream().mapToLong(Tally::outcomes).sum();
  }

  public long trials() {
    return trials;
  }

  public List<Tally> each() {
    return each;
  }

  public Tallies copy() {
    Tallies copy = new Tallies(layout, limits);
    copy.merge(this);
    return copy;
  }

  /** Moves the rows that each {@code given} keeps to the top of its question's columns. */
  public static void discard(TrialLayout layout, long[][] columns, int rows) {
    for (TrialLayout.Entry entry : layout.entries()) {
      if (entry.question().given() == null) {
        continue;
      }
      long[] given = columns[entry.start() - 1];
      for (int column = entry.start(); column < entry.start() + entry.values().size(); column++) {
        long[] values = columns[column];
        int kept = 0;
        for (int row = 0; row < rows; row++) {
          values[kept] = values[row];
          kept += (int) given[row];
        }
      }
    }
  }

  /** Takes in the first trials of columns that have been through {@link #discard}. */
  public void add(TrialBuffer buffer, int rows) {
    for (Tally tally : each) {
      int kept =
          tally.entry.question().given() == null
              ? rows
              : (int) ChanceTally.sum(buffer.columns[tally.entry.start() - 1], rows);
      tally.add(buffer, kept);
      tally.trials += kept;
    }
    trials += rows;
    checkSize();
  }

  public void merge(Tallies later) {
    for (int i = 0; i < each.size(); i++) {
      each.get(i).merge(later.each.get(i));
      each.get(i).trials += later.each.get(i).trials;
    }
    trials += later.trials;
    checkSize();
  }

  private void checkSize() {
    long numbers = 0;
    for (Tally tally : each) {
      Span span = tally.entry.question().span();
      if (tally.outcomes() > limits.tableRows()) {
        throw Fault.tooManyRows(span, limits).refusal("");
      }
      numbers += (long) tally.outcomes() * tally.entry.values().size();
      long most = (long) TABLES_AT_THE_LIMIT * limits.tableRows();
      if (numbers > most) {
        throw Refusal.running(
            Diagnostic.error(
                "limit",
                span,
                "The questions up to this one have more than the limit of "
                    + Limits.grouped(most)
                    + " different values between them.",
                "Ask fewer at a time, or group the values: `x / 1000 rounded down`."));
      }
    }
  }
}
