package rollbook.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Figures;
import rollbook.internal.answer.Outcome;
import rollbook.internal.report.Grid.Align;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.Printable;

/** Distributions as histograms in text. */
final class TableText {
  private static final int BAR = 20;
  private static final int SHORT_BAR = 10;
  private static final int DECIMALS = 2;

  private final double confidence;
  private final Ink ink;

  TableText(double confidence, Ink ink) {
    this.confidence = confidence;
    this.ink = ink;
  }

  static boolean isOfNumbers(Answer answer) {
    return answer instanceof Answer.Table table
        && !table.rows().isEmpty()
        && table.rows().get(0).outcome() instanceof Outcome.Numeric;
  }

  String alone(Answer.Table table) {
    if (table.rows().isEmpty()) {
      return "  No simulated trial met the condition.\n";
    }
    StringBuilder rest = new StringBuilder();
    String rows =
        grid(table, line -> rest.append("  ").append(line).append('\n')).render("  ", ink);
    return rows + rest;
  }

  /** The lines of a table that has rows; {@code leftOut} is told of any that find no room. */
  Grid grid(Answer.Table table, Consumer<String> leftOut) {
    Shares shares = new Shares(table, confidence);
    Folding folding = Folding.of(List.of(shares));
    shares.settleDecimals(folding.bins());
    boolean numbers = isOfNumbers(table);
    Grid grid = new Grid();
    List<Outcome> model = parts(table.rows().get(0).outcome());
    for (int at = 0; at < model.size(); at++) {
      boolean number = model.get(at) instanceof Outcome.Numeric;
      grid.column(heading(table.columns().get(at)), number ? Align.RIGHT : Align.LEFT);
    }
    grid.column("count", Align.RIGHT)
        .column("simulated", Align.POINT)
        .column(Figures.share(confidence) + " interval", Align.INTERVAL)
        .column("exact", Align.POINT)
        .column("", Align.STROKE)
        .column("at least", Align.POINT)
        .column("", Align.BAR);
    double tallest = tallest(List.of(shares), folding);
    boolean fractions = haveShortFractions(shares, folding);
    for (Bin bin : folding.bins()) {
      List<String> cells = new ArrayList<>();
      for (Outcome part : parts(bin.first())) {
        cells.add(model.size() == 1 ? bin.text() : part.text());
      }
      Estimate seen = shares.simulated(bin);
      Exact exact = shares.exact(bin);
      boolean gap = shares.isEmpty(bin);
      cells.add(seen == null ? "" : Figures.count(seen.count()));
      cells.add(seen == null || gap ? "" : Figures.percent(seen, shares.decimals()));
      cells.add(seen == null || gap ? "" : Figures.percentInterval(seen, shares.decimals()));
      cells.add(exact == null ? "" : Figures.percent(exact, DECIMALS));
      cells.add(exact == null || !fractions ? "" : Figures.shortFraction(exact).orElse(""));
      cells.add(numbers && !gap ? shares.atLeast(bin) : "");
      cells.add(Grid.bar(shares.height(bin) / tallest, BAR));
      grid.row(cells);
    }
    if (folding.hidden() > 0) {
      leftOut.accept(
          "… and "
              + Figures.count(folding.hidden(), "more row")
              + ", none likelier than these; --format csv has them all.");
    }
    return grid;
  }

  /** Tables of numbers on shared rows; the more there are, the fewer columns each has. */
  String sideBySide(List<Answer.Table> tables) {
    List<Shares> all = new ArrayList<>();
    Grid grid = new Grid().column("", Align.RIGHT);
    for (Answer.Table table : tables) {
      all.add(new Shares(table, confidence));
      // An invisible difference keeps two like expressions from sharing one heading.
      grid.group(table.columns().get(0) + " ".repeat(all.size() % 2))
          .column("simulated", Align.POINT)
          .column("", Align.POINT)
          .column("exact", Align.POINT)
          .column("at least", Align.POINT)
          .column("", Align.BAR);
    }
    Folding folding = Folding.of(all);
    all.forEach(shares -> shares.settleDecimals(folding.bins()));
    double tallest = tallest(all, folding);
    Answer.Row model = tables.get(0).rows().get(0);
    boolean bars = tables.size() <= (model.simulated() == null ? 3 : 2);
    for (Bin bin : folding.bins()) {
      List<String> cells = new ArrayList<>(List.of(bin.text()));
      for (Shares shares : all) {
        boolean gap = shares.isEmpty(bin);
        Estimate seen = gap ? null : shares.simulated(bin);
        Exact exact = gap ? null : shares.exact(bin);
        cells.add(seen == null ? "" : Figures.percent(seen, shares.decimals()));
        cells.add(seen == null ? "" : Figures.percentReach(seen, shares.decimals()));
        cells.add(exact == null ? "" : Figures.percent(exact, DECIMALS));
        cells.add(gap ? "" : shares.atLeast(bin));
        cells.add(bars ? Grid.bar(shares.height(bin) / tallest, SHORT_BAR) : "");
      }
      grid.row(cells);
    }
    return grid.render("  ", ink);
  }

  /** A long expression is in the label above already. */
  private static String heading(String column) {
    return Printable.width(column) > BAR ? "value" : column;
  }

  static List<Outcome> parts(Outcome outcome) {
    return outcome instanceof Outcome.Joint joint ? joint.parts() : List.of(outcome);
  }

  private static double tallest(List<Shares> tables, Folding folding) {
    double tallest = Double.MIN_NORMAL;
    for (Shares shares : tables) {
      for (Bin bin : folding.bins()) {
        tallest = Math.max(tallest, shares.height(bin));
      }
    }
    return tallest;
  }

  /** A column in which only a few fractions happen to be short would be noise. */
  private static boolean haveShortFractions(Shares shares, Folding folding) {
    for (Bin bin : folding.bins()) {
      Exact exact = shares.exact(bin);
      if (exact != null
          && exact.fraction() != null
          && exact.fraction().signum() != 0
          && Figures.shortFraction(exact).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
