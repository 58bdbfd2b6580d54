package rollbook.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.report.Grid.Align;
import rollbook.internal.report.text.Ink;

/** The one table of a sweep or an experiment, as text. */
final class ComparisonText {
  private static final int BAR = 20;

  private final Comparison table;
  private final double confidence;
  private final Ink ink;

  /** The column that has room for a bar, fractions and words; -1 when several compete. */
  private final int featured;

  ComparisonText(Comparison table, double confidence, Ink ink) {
    this.table = table;
    this.confidence = confidence;
    this.ink = ink;
    this.featured = table.columns().size() == 1 ? 0 : -1;
  }

  String render() {
    StringBuilder below = new StringBuilder();
    remarks().forEach(remark -> below.append(AnswerText.paragraph(remark, "")));
    return grid().render("", ink) + (below.length() == 0 ? "" : "\n" + below);
  }

  Grid grid() {
    Grid grid = new Grid();
    if (table.hasVariants()) {
      grid.column("variant", Align.LEFT);
    }
    table.inputs().forEach(input -> grid.column(input, Align.RIGHT));
    for (int at = 0; at < table.columns().size(); at++) {
      Comparison.Column column = table.columns().get(at);
      grid.group(column.label() + " ".repeat(at % 2));
      if (column.kind() == null) {
        grid.column("simulated", Align.LEFT)
            .column("trials", Align.RIGHT)
            .column("exact", Align.LEFT);
      } else {
        grid.column("simulated", Align.POINT)
            .column(Figures.share(confidence) + " interval", Align.INTERVAL)
            .column("exact", Align.POINT)
            .column("", Align.BAR)
            .column("", Align.LEFT);
      }
    }
    double tallest = tallest();
    int[] decimals = decimals();
    List<Comparison.Row> rows = new ArrayList<>();
    Set<Integer> blockStarts = new HashSet<>();
    for (List<Comparison.Row> block : blocks()) {
      blockStarts.add(rows.size());
      rows.addAll(block);
    }
    for (int line = 0; line < rows.size(); line++) {
      Comparison.Row row = rows.get(line);
      if (line > 0 && blockStarts.contains(line) && !table.inputs().isEmpty()) {
        grid.row();
      }
      List<String> cells = new ArrayList<>();
      if (table.hasVariants()) {
        cells.add(row.variant());
      }
      table.inputs().forEach(input -> cells.add(row.input(input)));
      for (int at = 0; at < table.columns().size(); at++) {
        Comparison.Cell cell = row.cells().get(at);
        Answer.Figure figure = cell.figure();
        if (table.columns().get(at).kind() == null) {
          cells.addAll(verdict(cell.verdict()));
        } else if (figure == null) {
          cells.addAll(Collections.nCopies(5, ""));
        } else {
          cells.addAll(figure(figure, decimals[at]));
          cells.add(tallest > 0 ? Grid.bar(height(figure) / tallest, BAR) : "");
          cells.add(mark(cell.mark()));
        }
      }
      grid.row(cells);
    }
    return grid;
  }

  /** The rows of each long series together, so that its bars draw a curve; the rest by variant. */
  private Collection<List<Comparison.Row>> blocks() {
    Map<Integer, Integer> seriesOfRow = new HashMap<>();
    for (Comparison.Series series : table.series()) {
      if (series.rows().size() > 2) {
        series.rows().forEach(row -> seriesOfRow.put(row, series.rows().get(0)));
      }
    }
    Map<String, List<Comparison.Row>> blocks = new LinkedHashMap<>();
    for (int at = 0; at < table.rows().size(); at++) {
      Comparison.Row row = table.rows().get(at);
      String block = seriesOfRow.getOrDefault(at, -1) + " " + row.variant();
      blocks.computeIfAbsent(block, unused -> new ArrayList<>()).add(row);
    }
    return blocks.values();
  }

  private static List<String> figure(Answer.Figure figure, int decimals) {
    Estimate seen = figure.simulated();
    Exact exact = figure.exact();
    if (figure.kind() == Answer.Kind.CHANCE) {
      return List.of(
          seen == null ? "" : Figures.percent(seen, decimals),
          seen == null ? "" : Figures.percentInterval(seen, decimals),
          exact == null ? "" : Figures.percent(exact, 2));
    }
    return List.of(
        seen == null ? "" : Figures.simulated(figure.kind(), seen),
        seen == null ? "" : Figures.interval(figure.kind(), seen),
        exact == null ? "" : Figures.number(exact));
  }

  private static List<String> verdict(Answer.@Nullable Comparison verdict) {
    Answer.Evidence seen = verdict == null ? null : verdict.simulated();
    Answer.Proof proof = verdict == null ? null : verdict.exact();
    String within =
        seen != null && seen.verdict() == Answer.Verdict.EQUAL
            ? " to within " + AnswerText.within(seen.within())
            : "";
    return List.of(
        seen == null ? "" : words(seen.verdict()) + within,
        seen == null ? "" : Figures.count(seen.trials()),
        proof == null ? "" : words(proof.verdict()));
  }

  private static String words(Answer.Verdict verdict) {
    return switch (verdict) {
      case MORE -> "more likely";
      case LESS -> "less likely";
      case EQUAL -> "equal";
      case UNDECIDED -> "undecided";
    };
  }

  private String mark(Comparison.Mark mark) {
    if (!mark.isPeak()) {
      return featured < 0 ? "" : mark.words();
    }
    return featured >= 0
        ? "◀ " + mark.words()
        : mark == Comparison.Mark.LEADING ? "◀ highest?" : "◀ highest";
  }

  /** Where each series peaks, and then each caveat, once. */
  Set<String> remarks() {
    Set<String> remarks = new LinkedHashSet<>();
    for (int at = 0; at < table.columns().size(); at++) {
      for (Comparison.Series series : table.series()) {
        String name = series.name().isEmpty() ? "" : " (" + series.name() + ")";
        String subject = table.columns().get(at).label() + name;
        table.peak(at, series).ifPresent(peak -> remarks.add(subject + ": " + peak));
      }
    }
    for (Comparison.Row row : table.rows()) {
      for (int at = 0; at < table.columns().size(); at++) {
        Answer.Figure figure = row.cells().get(at).figure();
        if (figure != null && figure.caveat() != null) {
          remarks.add(table.columns().get(at).label() + ": " + figure.caveat());
        }
      }
    }
    return remarks;
  }

  /** For each column of chances, the decimals that its least certain figure supports. */
  private int[] decimals() {
    int[] decimals = new int[table.columns().size()];
    Arrays.fill(decimals, Integer.MAX_VALUE);
    for (Comparison.Row row : table.rows()) {
      for (int at = 0; at < decimals.length; at++) {
        Answer.Figure figure = row.cells().get(at).figure();
        if (figure != null && figure.simulated() != null) {
          decimals[at] = Math.min(decimals[at], Figures.percentDecimals(figure.simulated()));
        }
      }
    }
    return decimals;
  }

  /** The height of the longest bar; 0 for no bars, which cannot show a negative figure. */
  private double tallest() {
    double tallest = 0;
    for (Comparison.Row row : featured < 0 ? List.<Comparison.Row>of() : table.rows()) {
      Answer.Figure figure = row.cells().get(featured).figure();
      double height = figure == null ? 0 : height(figure);
      if (height < 0) {
        return 0;
      }
      tallest = Math.max(tallest, height);
    }
    return tallest;
  }

  private static double height(Answer.Figure figure) {
    if (figure.exact() != null) {
      return figure.exact().value();
    }
    return figure.simulated() == null ? 0 : figure.simulated().value();
  }
}
