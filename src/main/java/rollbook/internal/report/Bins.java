package rollbook.internal.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.Plot.Point;

/**
 * The bins that some tables of numbers share: one for each whole number, unless there are too many
 * to see. Long tails too thin to see are left off.
 */
final class Bins {
  private static final int MOST = 600;
  private static final int MOST_WIDE = 120;

  /** Outcomes that span no more than this are all shown, however unlikely. */
  private static final int NEVER_TRIMMED = 40;

  private static final double THIN_TAIL = 5e-5;

  private final boolean whole;
  private final double width;
  private final double from;
  private final double to;
  private final long first;
  private final int count;
  private final boolean trimmed;

  Bins(List<Answer.Table> tables) {
    List<Answer.Row> rows = tables.stream().flatMap(table -> table.rows().stream()).toList();
    DoubleSummaryStatistics all = rows.stream().mapToDouble(Bins::place).summaryStatistics();
    boolean trim = all.getMax() - all.getMin() > NEVER_TRIMMED;
    DoubleSummaryStatistics kept = new DoubleSummaryStatistics();
    for (Answer.Table table : tables) {
      boolean thin = trim && table.rows().size() > Plots.MOST_BARS;
      kept.accept(end(table.rows(), 0, 1, thin ? THIN_TAIL : 0));
      kept.accept(end(table.rows(), table.rows().size() - 1, -1, thin ? THIN_TAIL : 0));
    }
    this.whole =
        rows.stream().allMatch(row -> ((Outcome.Numeric) row.outcome()).denominator() == 1);
    double span = kept.getMax() - kept.getMin();
    this.width = span == 0 || (whole && span < MOST) ? 1 : rounded(span / MOST_WIDE, kept.getMax());
    this.first = bin(kept.getMin());
    this.count = (int) (bin(kept.getMax()) - first + 1);
    this.from = kept.getMin();
    this.to = kept.getMax();
    this.trimmed = bin(all.getMin()) < first || bin(all.getMax()) >= first + count;
  }

  /** The outcome at which the rows, walked from one end, come to at least the given share. */
  private static double end(List<Answer.Row> rows, int start, int step, double thin) {
    int at = start;
    double passed = share(rows.get(at));
    while (passed < thin && at + step >= 0 && at + step < rows.size()) {
      at += step;
      passed += share(rows.get(at));
    }
    return place(rows.get(at));
  }

  /** The least of 1, 2 and 5 times a power of ten that reaches a width. */
  private static double rounded(double least, double near) {
    double width = Math.max(least, 1000 * Math.ulp(near));
    double power = Math.pow(10, Math.floor(Math.log10(width)));
    return power * (width <= power ? 1 : width <= 2 * power ? 2 : width <= 5 * power ? 5 : 10);
  }

  private long bin(double outcome) {
    // 0.3 / 0.1 falls just short of 3.
    double place = outcome / width;
    return (long) Math.floor(whole ? place : place + 4 * Math.ulp(place));
  }

  boolean areWholeNumbers() {
    return whole && width == 1;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (!areWholeNumbers()) {
      notes.add("Outcomes are grouped into bins " + Figures.number(width) + " wide.");
    }
    if (trimmed) {
      notes.add(
          "The chart leaves off the tails outside "
              + Figures.number(from)
              + " to "
              + Figures.number(to)
              + ", which hold under "
              + Figures.share(2 * THIN_TAIL)
              + ".");
    }
    return notes;
  }

  /** A point for every bin, empty ones too. Only a bin of one outcome has an interval. */
  List<Point> of(Answer.Table table) {
    List<List<Answer.Row>> held =
        Stream.<List<Answer.Row>>generate(ArrayList::new).limit(count).toList();
    for (Answer.Row row : table.rows()) {
      long at = bin(place(row)) - first;
      if (at >= 0 && at < count) {
        held.get((int) at).add(row);
      }
    }
    Answer.Row any = table.rows().get(0);
    long trials = any.simulated() == null ? 0 : any.simulated().trials();
    List<Point> points = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      double exact = any.exact() == null ? Double.NaN : 0;
      double simulated = any.simulated() == null ? Double.NaN : 0;
      Estimate seen = null;
      for (Answer.Row row : held.get(at)) {
        seen = row.simulated();
        exact += row.exact() == null ? 0 : row.exact().value();
        simulated += seen == null ? 0 : seen.value();
      }
      double middle = (first + at) * width + (whole ? width - 1 : width) / 2;
      Estimate lone = areWholeNumbers() ? seen : null;
      double low = lone == null ? Double.NaN : lone.low();
      double high = lone == null ? Double.NaN : lone.high();
      points.add(new Point(middle, "", exact, simulated, low, high, trials, "", false));
    }
    return points;
  }

  private static double place(Answer.Row row) {
    return ((Outcome.Numeric) row.outcome()).toDouble();
  }

  /** A row's chance: the exact one, or else the simulated. */
  static double share(Answer.Row row) {
    return row.exact() != null
        ? row.exact().value()
        : row.simulated() != null ? row.simulated().value() : 0;
  }
}
