package rollbook.internal.simulate;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** A tally for each question, over the same trials. */
final class Tallies {
  /** All tables together may hold this many times the numbers that one of a single column may. */
  private static final int TABLES_AT_THE_LIMIT = 3;

  private final Sheet sheet;
  private final Limits limits;
  private final List<Tally> each = new ArrayList<>();
  private long trials;

  Tallies(Sheet sheet, Limits limits) {
    this.sheet = sheet;
    this.limits = limits;
    for (Sheet.Entry entry : sheet.entries()) {
      each.add(Tally.of(entry));
    }
  }

  long trials() {
    return trials;
  }

  List<Tally> each() {
    return each;
  }

  Tallies copy() {
    Tallies copy = new Tallies(sheet, limits);
    copy.merge(this);
    return copy;
  }

  /** Moves the rows that each {@code given} keeps to the top of its question's columns. */
  static void discard(Sheet sheet, long[][] columns, int rows) {
    for (Sheet.Entry entry : sheet.entries()) {
      if (entry.question().given() == null) {
        continue;
      }
      long[] given = columns[entry.start() - 1];
      for (int column = entry.start(); column < entry.end(); column++) {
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
  void add(long[][] columns, int rows) {
    for (Tally tally : each) {
      int kept =
          tally.entry.question().given() == null
              ? rows
              : (int) ChanceTally.sum(columns[tally.entry.start() - 1], rows);
      tally.add(columns, kept);
      tally.trials += kept;
    }
    trials += rows;
    checkSize();
  }

  void merge(Tallies later) {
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
      numbers += (long) tally.outcomes() * (tally.entry.end() - tally.entry.start());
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
