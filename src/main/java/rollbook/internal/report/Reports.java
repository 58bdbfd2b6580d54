package rollbook.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.report.export.PageJson;
import rollbook.internal.report.layout.Convergence;
import rollbook.internal.report.layout.ResultsLayout;
import rollbook.internal.report.layout.View;
import rollbook.internal.report.model.Block;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Document;

/** Results as documents: alone, as a page to hand out, and for the playground. */
public final class Reports {
  /** How many snapshots a run should record, for a handout's chart of how it settled. */
  public static final int SNAPSHOTS = 120;

  private Reports() {}

  /** The results between the rules in plain words and what it takes to get them again. */
  public static Document handout(Results results, Provenance provenance, View view) {
    Document figures = ResultsLayout.of(results, view);
    List<Block> blocks = new ArrayList<>();
    if (!provenance.readBack().isEmpty()) {
      List<Block.Item> rules =
          provenance.readBack().stream()
              .map(line -> new Block.Item(line.depth(), line.text()))
              .toList();
      blocks.add(new Block.Section("The rules, in plain words", List.of(new Block.Outline(rules))));
    }
    blocks.add(new Block.Section("Results", figures.blocks()));
    List<Chart> settling = results.runs().isEmpty() ? List.of() : new Convergence(results).charts();
    if (!settling.isEmpty()) {
      List<Block> own = new ArrayList<>(settling);
      own.add(
          0,
          Block.text(
              "The line is the estimate after each number of trials. The band round it narrows as"
                  + " the trials add up: four times the trials make it about half as wide."
                  + (settling.stream().anyMatch(Chart::hasExact)
                      ? " The dashed line is the exact value, which may now and then lie outside"
                          + " the band."
                      : "")));
      blocks.add(new Block.Section("How the simulation settled", own));
    }
    List<Block> again = new ArrayList<>();
    again.add(Block.text("With the same release of Rollbook, run:"));
    again.add(new Block.Listing(provenance.command()));
    provenance
        .files()
        .forEach(
            file ->
                again.add(new Block.Section(file.name(), List.of(new Block.Listing(file.text())))));
    blocks.add(new Block.Section("To get these results again", again));
    return new Document(figures.title(), figures.subtitle(), blocks);
  }

  /**
   * The JSON of every view of the results, and of a lone run as its trials added up if it kept
   * snapshots.
   */
  public static String page(Results results) {
    Results shown =
        results.withRuns(
            results.runs().stream()
                .map(run -> run.withNotes(run.notes().stream().map(Reports::withoutFlags).toList()))
                .toList());
    Map<String, Document> views = new LinkedHashMap<>();
    for (View view :
        ResultsLayout.hasViews(results) ? List.of(View.values()) : List.of(View.EXACTLY)) {
      views.put(view.words(), ResultsLayout.of(shown, view));
    }
    return PageJson.of(
        views, results.runs().size() == 1 ? new Convergence(results).frames() : List.of());
  }

  /** A note without its clause on a flag, since the playground has no command line. */
  private static String withoutFlags(String note) {
    return note.replaceAll("; --[a-z][^;.]*+", "");
  }
}
