package rollbook.internal.report.layout;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;

/**
 * A figure with the digits that it is shown with. Tables and charts take their words from here, and
 * so agree.
 *
 * @param decimals of a simulated percentage
 * @param inColumn whether an exact percentage has the two decimals of a column, not digits of its
 *     own
 */
record Worded(
    Answer.Kind kind,
    @Nullable Exact exact,
    @Nullable Estimate seen,
    int decimals,
    boolean inColumn) {
  static final Worded NOTHING = new Worded(Answer.Kind.CHANCE, null, null, 0, false);

  private static final int COLUMN_DECIMALS = 2;

  /** A figure among others; chances of a like size are easier to compare with the same decimals. */
  static Worded among(Answer.Figure figure, List<Answer.Figure> neighbours) {
    Estimate seen = figure.simulated();
    Stream<Estimate> like =
        neighbours.stream()
            .filter(other -> other.kind() == Answer.Kind.CHANCE)
            .flatMap(other -> Stream.ofNullable(other.simulated()))
            .filter(
                other ->
                    seen != null && other.high() - other.low() < 2 * (seen.high() - seen.low()));
    return new Worded(
        figure.kind(),
        figure.exact(),
        seen,
        decimals(Stream.concat(Stream.ofNullable(seen), like)),
        false);
  }

  static Worded alone(Answer.@Nullable Figure figure) {
    return figure == null ? NOTHING : among(figure, List.of());
  }

  /** The decimals that the least certain of some chances supports. */
  static int decimals(Stream<Estimate> chances) {
    return chances.mapToInt(Figures::percentDecimals).min().orElse(0);
  }

  /** Adds the columns that {@link #sides} fills. */
  static DataTable.Builder columns(DataTable.Builder table, double confidence) {
    return table
        .column("simulated", Holds.FIGURES)
        .column(intervalName(confidence), Holds.INTERVALS)
        .column("exact", Holds.FIGURES);
  }

  static String intervalName(double confidence) {
    return Figures.share(confidence) + " interval";
  }

  static String marginName(double confidence) {
    return Figures.share(confidence) + " ±";
  }

  List<Cell> sides() {
    return List.of(simulated(), interval(), computed());
  }

  private boolean isChance() {
    return kind == Answer.Kind.CHANCE;
  }

  Cell simulated() {
    return seen == null
        ? Cell.EMPTY
        : Cell.of(
            isChance() ? Figures.percent(seen, decimals) : Figures.simulated(kind, seen),
            seen.value());
  }

  Cell interval() {
    return seen == null
        ? Cell.EMPTY
        : Cell.of(
            isChance() ? Figures.percentInterval(seen, decimals) : Figures.interval(kind, seen),
            seen.low(),
            seen.high());
  }

  /** How far the interval reaches on its longer side, for a table with no room for its ends. */
  Cell margin() {
    return seen == null
        ? Cell.EMPTY
        : Cell.of(
            isChance() ? Figures.percentReach(seen, decimals) : Figures.numberReach(seen),
            Figures.reach(seen));
  }

  Cell computed() {
    if (exact == null) {
      return Cell.EMPTY;
    }
    String text =
        isChance() && inColumn
            ? Figures.percent(exact, COLUMN_DECIMALS)
            : Figures.exact(kind, exact);
    boolean tooSmall =
        exact.value() == 0 && exact.fraction() != null && exact.fraction().signum() != 0;
    return tooSmall ? Cell.of(text) : Cell.of(text, exact.value());
  }

  Cell fraction() {
    return exact == null ? Cell.EMPTY : Cell.of(Figures.shortFraction(exact).orElse(""));
  }

  /** The exact side, or else the simulated one. */
  Cell best() {
    return exact != null ? computed() : simulated();
  }

  /** The value of {@link #best}, or 0 if there is none. */
  double value() {
    return exact != null ? exact.value() : seen != null ? seen.value() : 0;
  }

  Chart.Point at(double x, String name) {
    StringJoiner detail = new StringJoiner(", ").setEmptyValue("no figure");
    if (seen != null) {
      detail.add("simulated " + simulated().text() + " (" + interval().text() + ")");
    }
    if (exact != null) {
      detail.add("exact " + computed().text());
    }
    return new Chart.Point(
        x,
        name,
        exact == null ? Double.NaN : drawable(exact.value()),
        seen == null ? Double.NaN : drawable(seen.value()),
        seen == null ? Double.NaN : drawable(seen.low()),
        seen == null ? Double.NaN : drawable(seen.high()),
        seen == null ? 0 : seen.trials(),
        best().text(),
        detail.toString(),
        false);
  }

  private static double drawable(double value) {
    return Double.isFinite(value) ? value : Double.NaN;
  }
}
