package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.engine.Rules;
import rollbook.internal.report.Charts;
import rollbook.internal.report.CsvReport;
import rollbook.internal.report.HtmlReport;
import rollbook.internal.report.JsonReport;
import rollbook.internal.report.MarkdownReport;
import rollbook.internal.report.Provenance;
import rollbook.internal.report.TextReport;
import rollbook.internal.source.Source;

/** Where results go: standard output in one format, and perhaps a chart and a report. */
final class Outputs {
  private static final List<String> FORMATS = List.of("text", "json", "csv", "markdown");

  private final Terminal terminal;
  private final Arguments arguments;
  private final String format;
  private final @Nullable OutputFile chart;
  private final @Nullable OutputFile report;

  static void describe(Usage usage) {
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
    this.format = arguments.choice("--format", FORMATS);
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
    return report != null ? HtmlReport.SNAPSHOTS : 0;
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
      remarks.add(0, results.runs().isEmpty() ? "Stopped before there was any figure." : partial);
      shown = noted(results, partial);
    }
    print(shown, remarks);
    for (String note : TextReport.notes(shown)) {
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
    if (report != null) {
      report.write(HtmlReport.of(results, provenance.get()));
      terminal.note("Wrote " + arguments.text("--report"));
    }
    if (chart != null) {
      String name = String.valueOf(arguments.text("--chart"));
      chart.write(name.matches("(?is).*png") ? Charts.png(results) : Charts.svg(results));
      terminal.note("Wrote " + name);
    }
    return Command.DONE;
  }

  private void print(Results results, List<String> remarks) {
    if (format.equals("json")) {
      terminal.print(out -> JsonReport.write(results, out));
    } else if (format.equals("text")) {
      terminal.print(
          arguments.command().equals("odds")
              ? TextReport.sideBySide(results, remarks, terminal.ink())
              : TextReport.of(results, remarks, terminal.ink()));
    } else if (!results.runs().isEmpty()) {
      terminal.print(format.equals("csv") ? CsvReport.of(results) : MarkdownReport.of(results));
    }
  }

  private static Results noted(Results results, String note) {
    List<Run> runs = new ArrayList<>();
    for (Run run : results.runs()) {
      List<String> notes = new ArrayList<>(run.notes());
      notes.add(note);
      runs.add(run.withNotes(notes));
    }
    return results.withRuns(runs);
  }
}
