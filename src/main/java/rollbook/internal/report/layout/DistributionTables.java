package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Cell;
import rollbook.internal.report.model.DataTable;
import rollbook.internal.report.model.DataTable.Holds;

/** Distributions as tables, alone or side by side. */
final class DistributionTables {
  private static final int LONGEST_HEADING = 20;

  /**
   * Side by side, as many distributions as leave room for both sides and bars, and for "at least".
   */
  private static final int WITH_BOTH_SIDES = 2;

  private static final int WITH_BARS = 3;
  private static final int WITH_AT_LEAST = 6;

  private final double confidence;
  private final View view;

  /** A distribution under the name that tells it from those beside it. */
  record Named(String name, Answer.Table table) {}

  /** Which sides of its figures a table has. */
  private record Sides(boolean simulated, boolean exact) {}

  DistributionTables(double confidence, View view) {
    this.confidence = confidence;
    this.view = view;
  }

  /** The lines of a table that has rows. */
  List<Block> alone(Answer.Table table) {
    Shares shares = new Shares(table, confidence);
    Folding folding = Folding.of(List.of(shares));
    List<Shares.Stretch> stretches = folding.stretches(shares);
    DataTable.Builder lines = headed(table, true).column("count", Holds.COUNTS);
    Worded.columns(lines, confidence)
        .column("", Holds.FRACTIONS)
        .column("at least", Holds.FIGURES)
        .column("", Holds.BARS);
    List<Worded> figures = shares.of(stretches, view);
    List<Cell> atLeast = atLeast(table, shares, stretches);
    boolean folded = stretches.stream().anyMatch(stretch -> stretch.end() - stretch.start() > 1);
    List<String> fractions = folded ? Collections.nCopies(figures.size(), "") : fractions(figures);
    double tallest =
        figures.stream()
            .mapToDouble(DistributionTables::height)
            .reduce(Double.MIN_NORMAL, Math::max);
    for (int at = 0; at < figures.size(); at++) {
      Worded figure = figures.get(at);
      boolean gap = view == View.EXACTLY && stretches.get(at).isEmpty();
      List<Cell> cells = heads(folding.bins().get(at));
      Estimate seen = figure.seen();
      cells.add(
          seen == null ? Cell.EMPTY : Cell.of(Figures.count(seen.count()), (double) seen.count()));
      cells.addAll(gap ? List.of(Cell.EMPTY, Cell.EMPTY, figure.computed()) : figure.sides());
      cells.add(Cell.of(fractions.get(at)));
      cells.add(atLeast.get(at));
      cells.add(Cell.of("", height(figure) / tallest));
      lines.row(cells);
    }
    return withHidden(List.of(lines.build()), folding);
  }

  /**
   * Distributions of like outcomes on shared rows; the more there are, the fewer columns each has.
   */
  List<Block> sideBySide(List<Named> tables) {
    List<Shares> all = tables.stream().map(one -> new Shares(one.table(), confidence)).toList();
    Folding folding = Folding.of(all);
    boolean simulated = all.stream().anyMatch(shares -> shares.rows().get(0).simulated() != null);
    boolean exact = all.stream().anyMatch(shares -> shares.rows().get(0).exact() != null);
    List<Sides> sides =
        simulated && exact && tables.size() > WITH_BOTH_SIDES
            ? List.of(new Sides(false, true), new Sides(true, false))
            : List.of(new Sides(simulated, exact));
    return withHidden(
        sides.stream().<Block>map(side -> sideBySide(tables, all, folding, side)).toList(),
        folding);
  }

  private DataTable sideBySide(List<Named> tables, List<Shares> all, Folding folding, Sides sides) {
    boolean oneValue = tables.stream().map(one -> one.table().columns()).distinct().count() == 1;
    DataTable.Builder lines = headed(tables.get(0).table(), oneValue);
    List<List<Cell>> rows = folding.bins().stream().map(this::heads).toList();
    List<Cell> means = new ArrayList<>(List.of(Cell.of("mean")));
    List<Cell> deviations = new ArrayList<>(List.of(Cell.of("std. dev.")));
    List<List<Worded>> figures =
        all.stream().map(shares -> shares.of(folding.stretches(shares), view)).toList();
    ToDoubleFunction<Worded> height =
        sides.simulated() ? DistributionTables::height : Worded::value;
    double tallest =
        figures.stream()
            .flatMap(List::stream)
            .mapToDouble(height)
            .reduce(Double.MIN_NORMAL, Math::max);
    boolean bars = tables.size() <= (sides.simulated() ? WITH_BOTH_SIDES : WITH_BARS);
    // The chances of "at least" are exact where they can be, and so stand with the exact side.
    boolean cumulative =
        tables.size() <= WITH_AT_LEAST
            && (sides.exact()
                || all.stream().allMatch(shares -> shares.rows().get(0).exact() == null));
    for (int one = 0; one < tables.size(); one++) {
      Answer.Table table = tables.get(one).table();
      lines
          .group(tables.get(one).name())
          .column("simulated", Holds.FIGURES)
          .column(Worded.marginName(confidence), Holds.MARGINS)
          .column("exact", Holds.FIGURES)
          .column("at least", Holds.FIGURES)
          .column("", Holds.BARS);
      List<Shares.Stretch> stretches = folding.stretches(all.get(one));
      List<Cell> atLeast = atLeast(table, all.get(one), stretches);
      for (int at = 0; at < rows.size(); at++) {
        Worded figure =
            view == View.EXACTLY && stretches.get(at).isEmpty()
                ? Worded.NOTHING
                : figures.get(one).get(at);
        rows.get(at).addAll(cells(figure, sides, List.of()));
        rows.get(at).add(cumulative ? atLeast.get(at) : Cell.EMPTY);
        rows.get(at).add(bars ? Cell.of("", height.applyAsDouble(figure) / tallest) : Cell.EMPTY);
      }
      means.addAll(summary(table.mean(), sides));
      deviations.addAll(summary(table.deviation(), sides));
    }
    rows.forEach(lines::row);
    if (Shares.areOfNumbers(tables.get(0).table())) {
      lines.row().row(means).row(deviations);
    }
    return lines.build();
  }

  private static List<Cell> summary(Answer.@Nullable Figure figure, Sides sides) {
    List<String> caveats = figure == null ? List.of() : Stream.ofNullable(figure.caveat()).toList();
    return Stream.concat(
            cells(Worded.alone(figure), sides, caveats).stream(), Stream.of(Cell.EMPTY, Cell.EMPTY))
        .toList();
  }

  private static List<Cell> cells(Worded figure, Sides sides, List<String> warnings) {
    boolean onExact = sides.exact() && (figure.seen() == null || !sides.simulated());
    return List.of(
        (sides.simulated() ? figure.simulated() : Cell.EMPTY)
            .warned(onExact ? List.of() : warnings),
        sides.simulated() ? figure.margin() : Cell.EMPTY,
        (sides.exact() ? figure.computed() : Cell.EMPTY).warned(onExact ? warnings : List.of()));
  }

  /** A table with a column for each part of an outcome. */
  private DataTable.Builder headed(Answer.Table table, boolean named) {
    DataTable.Builder lines = new DataTable.Builder();
    List<Outcome> parts = table.rows().get(0).outcome().parts();
    for (int at = 0; at < parts.size(); at++) {
      // A long expression is in the label above already.
      String name =
          table.columns().get(at).length() > LONGEST_HEADING ? "value" : table.columns().get(at);
      lines.column(
          view.after(named ? name : ""),
          parts.get(at) instanceof Outcome.Numeric ? Holds.COUNTS : Holds.WORDS);
    }
    return lines;
  }

  private List<Cell> heads(Folding.Bin bin) {
    List<Outcome> parts =
        switch (view) {
          case EXACTLY, AT_LEAST -> bin.first().parts();
          case AT_MOST -> bin.last().parts();
        };
    List<Cell> cells = new ArrayList<>();
    if (view == View.EXACTLY && bin.first().compareTo(bin.last()) != 0) {
      cells.add(Cell.of(bin.text()));
    } else {
      parts.forEach(part -> cells.add(cell(part)));
    }
    return cells;
  }

  /**
   * An outcome, of which a spreadsheet gets a decimal where it would read the fraction as a date.
   */
  static Cell cell(Outcome outcome) {
    return outcome instanceof Outcome.Numeric number && number.text().contains("/")
        ? Cell.of(number.text(), number.toDouble())
        : Cell.of(outcome.text());
  }

  private List<Cell> atLeast(Answer.Table table, Shares shares, List<Shares.Stretch> stretches) {
    if (view != View.EXACTLY || !Shares.areOfNumbers(table)) {
      return Collections.nCopies(stretches.size(), Cell.EMPTY);
    }
    List<Worded> figures = shares.of(stretches, View.AT_LEAST);
    return IntStream.range(0, figures.size())
        .mapToObj(at -> stretches.get(at).isEmpty() ? Cell.EMPTY : figures.get(at).best())
        .toList();
  }

  /**
   * A column in which only a few fractions happen to be short would be noise, so it has all or
   * none.
   */
  private static List<String> fractions(List<Worded> figures) {
    List<Fraction> fractions = new ArrayList<>();
    for (Worded figure : figures) {
      Exact exact = figure.exact();
      if (exact == null
          || exact.fraction() == null
          || (figure.fraction().isEmpty() && !exact.fraction().isWhole())) {
        return Collections.nCopies(figures.size(), "");
      }
      fractions.add(exact.fraction());
    }
    return Figures.overOneDenominator(fractions).stream()
        .map(text -> text.contains("/") ? text : "")
        .toList();
  }

  /** What a bar shows: the trials, if there were any. */
  private static double height(Worded figure) {
    return figure.seen() != null ? figure.seen().value() : figure.value();
  }

  private static List<Block> withHidden(List<Block> tables, Folding folding) {
    List<Block> blocks = new ArrayList<>(tables);
    if (folding.hidden() > 0) {
      blocks.add(
          Block.text(
              "… and "
                  + Figures.count(folding.hidden(), "more row")
                  + ", none likelier than these; the full CSV has them all."));
    }
    return blocks;
  }
}
