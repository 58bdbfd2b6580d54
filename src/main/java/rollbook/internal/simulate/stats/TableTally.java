package rollbook.internal.simulate.stats;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Outcome;
import rollbook.internal.core.Question;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Words;

/** Counts each outcome, for a distribution, a median, a percentile or a mode. */
final class TableTally extends Tally {
  private static final int MOST_ROWS_IN_A_SNAPSHOT = 1000;

  private record Counted(Outcome outcome, long count) implements Comparable<Counted> {
    @Override
    public int compareTo(Counted other) {
      return outcome.compareTo(other.outcome);
    }

    double number() {
      return ((Outcome.Numeric) outcome).toDouble();
    }
  }

  private final RowCounts counts;
  private final List<Shown> shown;

  private final TrialLayout layout;

  TableTally(TrialLayout.Entry entry, TrialLayout layout) {
    super(entry);
    this.layout = layout;
    this.shown = entry.values();
    this.counts = new RowCounts(shown.size());
  }

  @Override
  void add(TrialBuffer buffer, int rows) {
    long[][] columns =
        Arrays.copyOfRange(buffer.columns, entry.start(), entry.start() + shown.size());
    for (int i = 0; buffer.hasBoxes() && i < columns.length; i++) {
      long[] cells = columns[i].clone();
      for (int row = 0; row < rows; row++) {
        if (Outcomes.isBoxed(shown.get(i), cells[row])) {
          cells[row] = layout.intern(buffer.unbox(cells[row]));
        }
      }
      columns[i] = cells;
    }
    counts.add(columns, rows);
  }

  @Override
  void merge(Tally later) {
    counts.merge(((TableTally) later).counts);
  }

  @Override
  int outcomes() {
    return counts.size();
  }

  @Override
  public Answer answer(Confidence confidence, Words words) {
    List<Counted> rows = new ArrayList<>(counts.size());
    for (long[] row : counts.rows()) {
      rows.add(new Counted(Outcomes.of(shown, row, 1, layout::interned, words), row[0]));
    }
    Collections.sort(rows);
    Question.Ask ask = entry.question().ask();
    if (ask instanceof Question.Quantile quantile) {
      Answer.Kind kind = quantile.median() ? Answer.Kind.MEDIAN : Answer.Kind.PERCENTILE;
      return figure(kind, trials == 0 ? null : quantile(rows, quantile.share(), confidence));
    } else if (ask instanceof Question.Mode) {
      return figure(Answer.Kind.MODE, trials == 0 ? null : mode(rows, confidence));
    }
    return table(rows, confidence);
  }

  @Override
  public Answer glance(Confidence confidence, Words words) {
    Answer answer = answer(confidence, words);
    return answer instanceof Answer.Table table && table.rows().size() > MOST_ROWS_IN_A_SNAPSHOT
        ? new Answer.Table(label(), table.columns(), List.of(), table.mean(), table.deviation())
        : answer;
  }

  @Override
  public double reach(Confidence confidence, Words words) {
    if (trials == 0 || !(entry.question().ask() instanceof Question.Distribution)) {
      return trials == 0 ? Double.POSITIVE_INFINITY : super.reach(confidence, words);
    }
    double widest = 0;
    for (long[] row : counts.rows()) {
      widest = Math.max(widest, reach(confidence.share(row[0], trials)));
    }
    return widest;
  }

  private Answer figure(Answer.Kind kind, @Nullable Estimate estimate) {
    if (estimate == null) {
      return noFigure(kind);
    }
    boolean unclear = kind == Answer.Kind.MODE && Double.isInfinite(estimate.low());
    String caveat = unclear ? "No value came up often enough to stand out from the rest." : null;
    return new Answer.Figure(kind, label(), null, estimate, caveat);
  }

  private Answer table(List<Counted> counted, Confidence confidence) {
    List<Answer.Row> rows = new ArrayList<>(counted.size());
    Counted likeliest = null;
    for (Counted row : counted) {
      rows.add(new Answer.Row(row.outcome(), null, confidence.share(row.count(), trials)));
      likeliest = likeliest == null || row.count() > likeliest.count() ? row : likeliest;
    }
    List<String> columns = Outcomes.labels(shown);
    if (likeliest == null || !(likeliest.outcome() instanceof Outcome.Numeric centre)) {
      return new Answer.Table(label(), columns, rows, null, null);
    }
    Moments moments = new Moments();
    moments.add(centre, likeliest.count());
    for (Counted row : counted) {
      if (row.compareTo(likeliest) != 0) {
        moments.add((Outcome.Numeric) row.outcome(), row.count());
      }
    }
    String of = " of " + columns.get(0);
    return new Answer.Table(
        label(),
        columns,
        rows,
        moments.figure(Answer.Kind.MEAN, "mean" + of, confidence),
        moments.figure(Answer.Kind.DEVIATION, "standard deviation" + of, confidence));
  }

  /**
   * The interval runs from the first value whose share, with all below it, may reach the wanted one
   * to the first whose share surely does.
   */
  private Estimate quantile(List<Counted> rows, BigFraction share, Confidence confidence) {
    BigInteger[] division =
        share
            .getNumerator()
            .abs()
            .multiply(BigInteger.valueOf(trials))
            .divideAndRemainder(share.getDenominator().abs());
    long rank = division[0].longValueExact() + division[1].signum();
    double wanted = share.doubleValue();
    double value = Double.POSITIVE_INFINITY;
    double low = Double.POSITIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    long upTo = 0;
    for (Counted row : rows) {
      upTo += row.count();
      Estimate reached = confidence.share(upTo, trials);
      value = upTo >= rank ? Math.min(value, row.number()) : value;
      low = reached.high() >= wanted ? Math.min(low, row.number()) : low;
      high = reached.low() >= wanted ? Math.min(high, row.number()) : high;
    }
    if (confidence.share(0, trials).high() >= wanted) {
      low = Double.NEGATIVE_INFINITY;
    }
    return new Estimate(value, low, high, 0, trials);
  }

  /** The interval spans each value, seen or not, that the commonest does not clearly beat. */
  private Estimate mode(List<Counted> rows, Confidence confidence) {
    Counted top = rows.get(0);
    for (Counted row : rows) {
      top = row.count() > top.count() ? row : top;
    }
    double critical = confidence.normalFor(rows.size());
    double most = (double) top.count();
    if (most <= critical * Math.sqrt(most)) {
      return new Estimate(
          top.number(), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, trials);
    }
    double low = top.number();
    double high = low;
    for (Counted row : rows) {
      double count = (double) row.count();
      if (most - count <= critical * Math.sqrt(most + count)) {
        low = Math.min(low, row.number());
        high = Math.max(high, row.number());
      }
    }
    return new Estimate(top.number(), low, high, 0, trials);
  }
}
