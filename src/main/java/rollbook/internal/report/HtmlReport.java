package rollbook.internal.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.report.export.Template;
import rollbook.internal.report.text.Printable;

/** Results as one page that needs no other file, no network and no script, and prints well. */
public final class HtmlReport {
  /** How many snapshots a run should record, for the convergence plot. */
  public static final int SNAPSHOTS = 120;

  private static final int MOST_CHARTS = 12;

  /** A table with more columns than this is set smaller, to fit the paper. */
  private static final int NARROW = 9;

  private final Results results;
  private int charts;

  private HtmlReport(Results results) {
    this.results = results;
  }

  public static String of(Results results, Provenance provenance) {
    Charts.prepare();
    return Template.render(
        HtmlReport.class, "report.html", new HtmlReport(results).page(provenance));
  }

  private Map<String, Object> page(Provenance provenance) {
    Sheet sheet = Sheet.of(results);
    Map<String, Object> page = new HashMap<>();
    page.put("title", Printable.of(sheet.title()));
    page.put("conditions", sheet.conditions());
    page.put("notes", printable(sheet.notes()));
    page.put("parts", parts(sheet));
    page.put("convergence", convergence());

    page.put("hasReadBack", !provenance.readBack().isEmpty());
    page.put(
        "readBack",
        provenance.readBack().stream()
            .map(
                line ->
                    Map.of("depth", Math.min(line.depth(), 10), "text", Printable.of(line.text())))
            .toList());
    page.put("texts", provenance.files().stream().map(HtmlReport::listing).toList());
    page.put("command", String.join("\n", printable(provenance.command().lines().toList())));
    Run.Sampling sampling = results.runs().isEmpty() ? null : results.runs().get(0).sampling();
    page.put("seed", sampling == null ? "" : Long.toString(sampling.seed()));
    return page;
  }

  private static Map<String, Object> listing(Provenance.File file) {
    return Map.of(
        "name",
        Printable.of(file.name()),
        "text",
        String.join("\n", printable(file.text().lines().toList())));
  }

  private List<Map<String, Object>> parts(Sheet sheet) {
    List<Map<String, Object>> parts = new ArrayList<>();
    if (results.runs().size() > 1) {
      // Where the series peak is said before the table, which may take pages.
      List<String> lines = sheet.parts().stream().flatMap(part -> part.lines().stream()).toList();
      List<Sheet.Table> tables =
          sheet.parts().stream().flatMap(part -> part.tables().stream()).toList();
      return List.of(
          part("", Plots.all(Comparison.of(results)), List.of(), lines),
          part("", List.of(), tables, List.of()));
    }
    sheet.parts().stream()
        .filter(part -> part.answer() == null)
        .forEach(part -> parts.add(part(part)));
    if (results.runs().size() == 1) {
      Run run = results.runs().get(0);
      List<Plot> chances = Plots.figures(run).stream().filter(Plot::chance).toList();
      List<Plot> plots = Stream.concat(chances.stream(), Plots.overlay(run).stream()).toList();
      parts.add(part("", plots, List.of(), List.of()));
    }
    sheet.parts().stream()
        .filter(part -> part.answer() != null)
        .forEach(part -> parts.add(part(part)));
    return parts;
  }

  private Map<String, Object> part(Sheet.Part part) {
    List<Plot> plots =
        part.answer() instanceof Answer.Table table
            ? TablePlots.of(table).stream().toList()
            : List.of();
    return part(part.title(), plots, part.tables(), part.lines());
  }

  private Map<String, Object> part(
      String title, List<Plot> plots, List<Sheet.Table> tables, List<String> lines) {
    return Map.of(
        "heading", Printable.of(title),
        "charts", drawn(plots, title.isEmpty()),
        "tables", tables.stream().map(table -> table(table.withoutBars())).toList(),
        "lines", printable(lines));
  }

  /** For the first run only. */
  private List<Map<String, Object>> convergence() {
    List<Plot> plots =
        results.runs().stream().findFirst().map(ConvergencePlots::of).orElse(List.of());
    if (plots.isEmpty()) {
      return List.of();
    }
    Results first = new Results(results.game(), results.runs().subList(0, 1));
    List<String> drawn = plots.stream().map(plot -> svg(new Panel(plot, "", first))).toList();
    return List.of(Map.of("charts", drawn, "exact", plots.stream().anyMatch(Plot::hasExact)));
  }

  private List<String> drawn(List<Plot> plots, boolean titled) {
    return Charts.atMost(MOST_CHARTS, plots).stream()
        .map(plot -> new Panel(plot, "", results))
        .map(panel -> svg(titled ? panel : panel.untitled()))
        .toList();
  }

  private String svg(Panel panel) {
    return Svg.of(List.of(panel), "chart" + ++charts + "-");
  }

  private static Map<String, Object> table(Sheet.Table table) {
    List<Map<String, Object>> groups = new ArrayList<>();
    List<Grid.Column> columns = table.columns();
    for (int at = 0, next = 0; at < columns.size(); at = next) {
      String group = columns.get(at).group();
      while (next < columns.size() && columns.get(next).group().equals(group)) {
        next++;
      }
      groups.add(Map.of("text", group.strip(), "span", next - at));
    }
    List<Map<String, Object>> rows = new ArrayList<>();
    for (List<String> row : table.rows()) {
      boolean peak = row.stream().anyMatch(cell -> cell.startsWith("◀"));
      rows.add(Map.of("peak", peak, "cells", cells(table, row)));
    }
    return Map.of(
        "wide",
        columns.size() > NARROW,
        "short",
        rows.size() <= Plots.MOST_BARS,
        "grouped",
        columns.stream().anyMatch(column -> !column.group().isEmpty()),
        "groups",
        groups,
        "headings",
        cells(table, IntStream.range(0, columns.size()).mapToObj(table::heading).toList()),
        "rows",
        rows);
  }

  private static List<Map<String, Object>> cells(Sheet.Table table, List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(
            at -> Map.<String, Object>of("text", texts.get(at), "number", table.isOfNumbers(at)))
        .toList();
  }

  private static List<String> printable(List<String> lines) {
    return lines.stream().map(Printable::of).toList();
  }
}
