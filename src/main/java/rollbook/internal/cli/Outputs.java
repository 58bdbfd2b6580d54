package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Results;
import rollbook.internal.engine.Rules;
import rollbook.internal.report.Provenance;
import rollbook.internal.report.Reports;
import rollbook.internal.report.chart.Charts;
import rollbook.internal.report.export.CsvRenderer;
import rollbook.internal.report.export.CsvReport;
import rollbook.internal.report.export.HtmlRenderer;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.report.export.MarkdownRenderer;
import rollbook.internal.report.layout.ResultsLayout;
import rollbook.internal.report.layout.View;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.Source;

/** Where results go: standard output in one format, and perhaps a chart and a report. */
final class Outputs {
  private static final List<String> FORMATS = List.of("text", "json", "csv", "markdown");

  private static final List<String> VIEWS = List.of("exactly", "at-least", "at-most");

  private final Terminal terminal;
  private final Arguments arguments;
  private final String format;
  private final View view;
  private final @Nullable OutputFile chart;
  private final @Nullable OutputFile report;

  static void describe(Usage usage) {
    describeFormats(usage);
    usage
        .flag("--wide", "CSV in the shape of the tables on the screen.")
        .option(
            "--view",
            "VIEW",
            "What a row of a distribution counts: exactly, at-least or at-most.",
            VIEWS.toArray(new String[0]));
  }

  /** The flags that go with any document. */
  static void describeFormats(Usage usage) {
    usage
        .option(
            "--format", "FORMAT", "text, json, csv or markdown.", FORMATS.toArray(new String[0]))
        .option("--chart", "FILE", "Also draw a chart, as FILE.svg or FILE.png.")
        .option("--report", "FILE", "Also write a page to hand out, as FILE.html.");
  }

  /** Refuses at once what could not be written later. */
  Outputs(Arguments arguments, Collection<Source> read, Terminal terminal) {
    this.terminal = terminal;
    this.arguments = arguments;
    boolean wide = arguments.has("--wide");
    this.format =
        wide && arguments.text("--format") == null ? "csv" : arguments.choice("--format", FORMATS);
    this.view =
        List.of(View.EXACTLY, View.AT_LEAST, View.AT_MOST)
            .get(VIEWS.indexOf(arguments.choice("--view", VIEWS)));
    if (wide && !format.equals("csv")) {
      throw arguments.wrong(
          "`--wide` is a shape of CSV, so it does not go with `--format " + format + "`.");
    }
    this.chart = file("--chart", "svg|png", "odds.svg or odds.png", read);
    this.report = file("--report", "html|htm", "odds.html", read);
    if (chart != null && report != null && chart.collidesWith(report)) {
      throw arguments.wrong("`--chart` and `--report` name the same file.");
    }
  }

  private @Nullable OutputFile file(
      String flag, String endings, String example, Collection<Source> read) {
    String name = arguments.text(flag);
    if (name == null) {
      return null;
    }
    OutputFile file = OutputFile.at(Arguments.path(name), GameFiles.paths(read));
    if (!name.matches("(?is).*\\.(" + endings + ")")) {
      throw arguments.invalid(
          flag, "a file whose name ends in ." + endings.replace("|", " or ."), example);
    }
    return file;
  }

  /** How many snapshots a simulation should record for these outputs. */
  int snapshots() {
    return report != null ? Reports.SNAPSHOTS : 0;
  }

  /**
   * Shows the results, and gives the exit code.
   *
   * @param provenance asked for only if a report is written
   */
  int deliver(Results results, boolean stopped, Rules rules, Supplier<Provenance> provenance) {
    List<String> remarks = new ArrayList<>(rules.book().notes());
    Results shown = results;
    if (stopped) {
      String partial = "PARTIAL: stopped before the end, so these are only the figures so far.";
      remarks.add(0, partial);
      shown =
          results.withRuns(
              results.runs().stream()
                  .map(
                      run ->
                          run.withNotes(
                              Stream.concat(run.notes().stream(), Stream.of(partial)).toList()))
                  .toList());
    }
    print(shown, remarks);
    for (String note : ResultsLayout.notes(shown)) {
      if (!format.equals("text") || !remarks.contains(note)) {
        terminal.note("note: " + note);
      }
    }
    if (stopped) {
      if (chart != null || report != null) {
        terminal.note("note: No file is written from partial figures.");
      }
      return Command.INTERRUPTED;
    }
    return write(
        () -> ResultsLayout.of(results, view),
        () -> Reports.handout(results, provenance.get(), view));
  }

  /** Shows a document that is not of a run, and gives the exit code. */
  int deliver(Document document, Supplier<String> json) {
    terminal.print(format.equals("json") ? json.get() : rendered(document));
    return write(() -> document, () -> document);
  }

  private String rendered(Document document) {
    return switch (format) {
      case "csv" -> CsvRenderer.render(document);
      case "markdown" -> MarkdownRenderer.render(document);
      default -> TextRenderer.render(document, terminal.ink());
    };
  }

  private int write(Supplier<Document> shown, Supplier<Document> handout) {
    if (report != null) {
      report.write(HtmlRenderer.page(handout.get(), new Charts.Inline()));
      terminal.note("Wrote " + arguments.text("--report"));
    }
    if (chart != null) {
      String name = String.valueOf(arguments.text("--chart"));
      chart.write(name.matches("(?is).*png") ? Charts.png(shown.get()) : Charts.svg(shown.get()));
      terminal.note("Wrote " + name);
    }
    return Command.DONE;
  }

  private void print(Results results, List<String> remarks) {
    if (format.equals("text")) {
      // The other notes go to standard error.
      Results remarked =
          results.withRuns(results.runs().stream().map(run -> run.withNotes(remarks)).toList());
      terminal.print(rendered(ResultsLayout.of(remarked, view)));
    } else if (format.equals("json")) {
      printedInFull();
      terminal.print(out -> JsonReport.write(results, out));
    } else if (results.runs().isEmpty()) {
      terminal.note("note: Stopped before there was any figure.");
    } else if (format.equals("markdown") || arguments.has("--wide")) {
      terminal.print(rendered(ResultsLayout.of(results, view)));
    } else {
      printedInFull();
      terminal.print(CsvReport.of(results));
    }
  }

  private void printedInFull() {
    if (view != View.EXACTLY) {
      terminal.note(
          "note: These rows are the chances of exactly each outcome. For a CSV that follows"
              + " `--view`, use `--wide`.");
    }
  }
}
