package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;
import rollbook.internal.report.Comparison.Cell;
import rollbook.internal.report.Comparison.Mark;

/** Finds the highest figure of a series, and claims no more than the figures show. */
final class Peaks {
  /** How far, as a share of itself, an approximate figure may be from the truth by rounding. */
  private static final double ROUNDING = 1e-9;

  private Peaks() {}

  /** What is known of one row's figure: the truth lies from {@code low} to {@code high}. */
  private record Known(
      int row, double value, double low, double high, @Nullable Fraction fraction, boolean sure) {
    int compareTo(Known other) {
      return fraction != null && other.fraction != null
          ? fraction.compareTo(other.fraction)
          : Double.compare(value, other.value);
    }
  }

  /** Marks the given rows of a column. */
  static void mark(List<Cell> column, List<Integer> rows) {
    List<Known> figures = new ArrayList<>();
    for (int row : rows) {
      Answer.Figure figure = column.get(row).figure();
      // A count of trials is its chance with noise added, and has no exact side to settle it.
      if (figure != null && figure.kind() != Answer.Kind.TIMES) {
        known(row, figure).ifPresent(figures::add);
      }
    }
    if (figures.isEmpty()) {
      return;
    }
    Known best = Collections.max(figures, Known::compareTo);
    if (figures.stream().allMatch(figure -> figure.compareTo(best) == 0)) {
      return;
    }
    List<Known> top = figures.stream().filter(figure -> figure.compareTo(best) == 0).toList();
    List<Known> close =
        figures.stream()
            .filter(figure -> figure.compareTo(best) < 0 && !(figure.sure() && best.sure()))
            .filter(figure -> figure.high() >= best.low())
            .toList();
    boolean certain = close.isEmpty() && (top.size() == 1 || top.stream().allMatch(Known::sure));
    Mark mark = !certain ? Mark.LEADING : top.size() > 1 ? Mark.TIED : Mark.HIGHEST;
    top.forEach(figure -> set(column, figure.row(), mark));
    close.forEach(figure -> set(column, figure.row(), Mark.CLOSE));
  }

  private static void set(List<Cell> column, int row, Mark mark) {
    column.set(row, new Cell(column.get(row).figure(), null, mark));
  }

  private static Optional<Known> known(int row, Answer.Figure figure) {
    Exact exact = figure.exact();
    if (exact != null && !Double.isNaN(exact.value())) {
      double value = exact.value();
      double slack = exact.approximate() ? exact.unresolved() + ROUNDING * Math.abs(value) : 0;
      return Optional.of(
          new Known(
              row, value, value - slack, value + slack, exact.fraction(), !exact.approximate()));
    }
    return Optional.ofNullable(figure.simulated())
        .filter(seen -> !Double.isNaN(seen.value()))
        .map(seen -> new Known(row, seen.value(), seen.low(), seen.high(), null, false));
  }
}
