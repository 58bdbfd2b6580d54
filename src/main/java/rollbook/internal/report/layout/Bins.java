package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.model.Chart;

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
      boolean thin = trim && table.rows().size() > Chart.MOST_BARS;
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
    double passed = Shares.weight(rows.get(at));
    while (passed < thin && at + step >= 0 && at + step < rows.size()) {
      at += step;
      passed += Shares.weight(rows.get(at));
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

  /** A point for every bin, empty ones too. */
  List<Chart.Point> points(Shares table, View view) {
    List<Answer.Row> rows = table.rows();
    List<Shares.Stretch> stretches = new ArrayList<>();
    int row = 0;
    for (long bin = first - 1; bin < first + count; bin++) {
      int start = row;
      while (row < rows.size() && bin(place(rows.get(row))) <= bin) {
        row++;
      }
      stretches.add(new Shares.Stretch(start, row));
    }
    // The first stretch is the tail that is left off.
    List<Worded> figures = table.of(stretches.subList(1, stretches.size()), view);
    List<Chart.Point> points = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      double start = (first + at) * width;
      double end = start + (whole ? width - 1 : width);
      String name =
          switch (view) {
            case EXACTLY ->
                Figures.number(start)
                    + (end == start ? "" : (whole ? " to " : " to under ") + Figures.number(end));
            case AT_LEAST -> "at least " + Figures.number(start);
            case AT_MOST -> (whole ? "at most " : "under ") + Figures.number(end);
          };
      double x =
          switch (view) {
            case EXACTLY -> (start + end) / 2;
            case AT_LEAST -> start;
            case AT_MOST -> end;
          };
      points.add(figures.get(at).at(x, name));
    }
    return points;
  }

  static double place(Answer.Row row) {
    return ((Outcome.Numeric) row.outcome()).toDouble();
  }
}
