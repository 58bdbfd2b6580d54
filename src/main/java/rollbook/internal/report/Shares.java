package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;

/** The share that any stretch of a table's rows has, on each side that the table has. */
final class Shares {
  /** Below this, adding doubles would lose the share. */
  private static final double VANISHING = 1e-300;

  private final List<Answer.Row> rows;
  private final List<Outcome> outcomes = new ArrayList<>();
  private final double[] exact;
  private final long[] countsBefore;
  private final double confidence;
  private final @Nullable Exact anyExact;
  private final long trials;
  private int decimals;

  Shares(Answer.Table table, double confidence) {
    this.rows = table.rows();
    this.confidence = confidence;
    this.exact = new double[rows.size()];
    this.countsBefore = new long[rows.size() + 1];
    for (int at = 0; at < rows.size(); at++) {
      Answer.Row row = rows.get(at);
      outcomes.add(row.outcome());
      exact[at] = row.exact() == null ? 0 : row.exact().value();
      countsBefore[at + 1] =
          countsBefore[at] + (row.simulated() == null ? 0 : row.simulated().count());
    }
    this.anyExact = rows.isEmpty() ? null : rows.get(0).exact();
    this.trials = countsBefore[rows.size()];
  }

  List<Outcome> outcomes() {
    return outcomes;
  }

  boolean isApproximate() {
    return anyExact != null && anyExact.approximate();
  }

  /** A row's share as well as it is known. */
  double weight(int row) {
    return anyExact != null
        ? exact[row]
        : (countsBefore[row + 1] - countsBefore[row]) / (double) trials;
  }

  /** What a bar shows: the trials, if there were any. */
  double height(Bin bin) {
    Estimate seen = simulated(bin);
    return seen != null ? seen.value() : sum(start(bin), end(bin));
  }

  /** Gives all simulated shares the decimals that the least certain of these supports. */
  void settleDecimals(List<Bin> bins) {
    decimals = Integer.MAX_VALUE;
    for (Bin bin : bins) {
      Estimate seen = simulated(bin);
      if (seen != null) {
        decimals = Math.min(decimals, Figures.percentDecimals(seen));
      }
    }
  }

  int decimals() {
    return decimals;
  }

  boolean isEmpty(Bin bin) {
    return start(bin) == end(bin);
  }

  @Nullable Estimate simulated(Bin bin) {
    int start = start(bin);
    int end = end(bin);
    if (trials == 0) {
      return null;
    }
    return end == start + 1
        ? rows.get(start).simulated()
        : Estimate.share(countsBefore[end] - countsBefore[start], trials, confidence);
  }

  @Nullable Exact exact(Bin bin) {
    return exact(start(bin), end(bin));
  }

  /** The share of the bin and all above it: exact if the table is, else simulated. */
  String atLeast(Bin bin) {
    int start = start(bin);
    Exact share = exact(start, rows.size());
    return share != null
        ? Figures.percent(share, 2)
        : Figures.percent(
            Estimate.share(trials - countsBefore[start], trials, confidence), decimals);
  }

  private @Nullable Exact exact(int start, int end) {
    if (anyExact == null) {
      return null;
    }
    if (end == start + 1) {
      return rows.get(start).exact();
    }
    boolean all = start == 0 && end == rows.size();
    double share = all ? 1 : Math.min(sum(start, end), 1 - 1e-12);
    if (anyExact.approximate()) {
      return Exact.approximately(share, anyExact.unresolved());
    }
    if (share > VANISHING) {
      return Exact.irrational(share);
    }
    Fraction total = Fraction.of(0, 1);
    for (Answer.Row row : rows.subList(start, end)) {
      Fraction part = Objects.requireNonNull(row.exact()).fraction();
      total = part == null ? total : total.signum() == 0 ? part : total.plus(part);
    }
    return Exact.of(total);
  }

  private double sum(int start, int end) {
    double sum = 0;
    for (int at = start; at < end; at++) {
      sum += exact[at];
    }
    return sum;
  }

  private int start(Bin bin) {
    int found = Collections.binarySearch(outcomes, bin.first());
    return found >= 0 ? found : -found - 1;
  }

  private int end(Bin bin) {
    int found = Collections.binarySearch(outcomes, bin.last());
    return found >= 0 ? found + 1 : -found - 1;
  }
}
