package rollbook.internal.report.layout;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;

/** The share that any stretch of a table's rows has, on each side that the table has. */
final class Shares {
  /** Below this, adding doubles would lose the share. */
  private static final double VANISHING = 1e-300;

  /** A table of no more rows than this is worth adding up in fractions. */
  private static final int SHORT = 120;

  private final List<Answer.Row> rows;
  private final List<Outcome> outcomes;
  private final double confidence;
  private final @Nullable Exact anyExact;
  private final long[] countsBefore;

  /** Each tail is summed from its own end, so that a thin one keeps its digits. */
  private final double[] exactBefore;

  private final double[] exactFrom;

  /** The rows from {@code start} up to, but without, {@code end}. */
  record Stretch(int start, int end) {
    boolean isEmpty() {
      return start == end;
    }
  }

  Shares(Answer.Table table, double confidence) {
    this.rows = table.rows();
    this.outcomes = rows.stream().map(Answer.Row::outcome).toList();
    this.confidence = confidence;
    this.anyExact = rows.isEmpty() ? null : rows.get(0).exact();
    int size = rows.size();
    this.countsBefore = new long[size + 1];
    this.exactBefore = new double[size + 1];
    this.exactFrom = new double[size + 1];
    for (int at = 0; at < size; at++) {
      Estimate seen = rows.get(at).simulated();
      countsBefore[at + 1] = countsBefore[at] + (seen == null ? 0 : seen.count());
      exactBefore[at + 1] = exactBefore[at] + exact(at);
      exactFrom[size - 1 - at] = exactFrom[size - at] + exact(size - 1 - at);
    }
  }

  static boolean areOfNumbers(Answer.Table table) {
    return !table.rows().isEmpty() && table.rows().get(0).outcome() instanceof Outcome.Numeric;
  }

  /** A row's chance: the exact one, or else the simulated. */
  static double weight(Answer.Row row) {
    return row.exact() != null
        ? row.exact().value()
        : row.simulated() != null ? row.simulated().value() : 0;
  }

  List<Answer.Row> rows() {
    return rows;
  }

  boolean isApproximate() {
    return anyExact != null && anyExact.approximate();
  }

  /** The rows from one outcome to another, both included. */
  Stretch between(Outcome first, Outcome last) {
    int start = Collections.binarySearch(outcomes, first);
    int end = Collections.binarySearch(outcomes, last);
    return new Stretch(start >= 0 ? start : -start - 1, end >= 0 ? end + 1 : -end - 1);
  }

  /** The share that each stretch stands for in a view, all with the same decimals. */
  List<Worded> of(List<Stretch> stretches, View view) {
    List<Stretch> seen =
        stretches.stream()
            .map(
                stretch ->
                    switch (view) {
                      case EXACTLY -> stretch;
                      case AT_LEAST -> new Stretch(stretch.start(), rows.size());
                      case AT_MOST -> new Stretch(0, stretch.end());
                    })
            .toList();
    int decimals =
        Worded.decimals(seen.stream().flatMap(stretch -> Stream.ofNullable(simulated(stretch))));
    return seen.stream()
        .map(
            stretch ->
                new Worded(Answer.Kind.CHANCE, exact(stretch), simulated(stretch), decimals, true))
        .toList();
  }

  private @Nullable Estimate simulated(Stretch stretch) {
    long trials = countsBefore[rows.size()];
    if (trials == 0) {
      return null;
    }
    return stretch.end() == stretch.start() + 1
        ? rows.get(stretch.start()).simulated()
        : Estimate.share(
            countsBefore[stretch.end()] - countsBefore[stretch.start()], trials, confidence);
  }

  private double exact(int row) {
    Exact exact = rows.get(row).exact();
    return exact == null ? 0 : exact.value();
  }

  private @Nullable Exact exact(Stretch stretch) {
    int start = stretch.start();
    int end = stretch.end();
    if (anyExact == null) {
      return null;
    }
    if (end == start + 1) {
      return rows.get(start).exact();
    }
    double sum =
        start == 0
            ? exactBefore[end]
            : end == rows.size()
                ? exactFrom[start]
                : IntStream.range(start, end).mapToDouble(this::exact).sum();
    double share = end - start == rows.size() ? 1 : Math.min(sum, 1 - 1e-12);
    if (anyExact.approximate()) {
      return Exact.approximately(share, anyExact.unresolved());
    }
    if (share > VANISHING && rows.size() > SHORT) {
      return Exact.irrational(share);
    }
    return Exact.of(
        rows.subList(start, end).stream()
            .flatMap(row -> Stream.ofNullable(Objects.requireNonNull(row.exact()).fraction()))
            .reduce(Fraction::plus)
            .orElse(Fraction.of(0, 1)));
  }
}
