package rollbook.internal.web.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Results;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Provenance;
import rollbook.internal.report.Reports;
import rollbook.internal.report.export.CsvReport;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.report.export.PageJson;
import rollbook.internal.report.layout.View;
import rollbook.internal.source.Diagnostic;

/** Runs the rules of a request. */
final class Runs {
  private static final int FRAMES = 48;

  private final Request request;
  private final Job job;
  private final List<Map<String, Long>> sweep;
  private final int tables;
  private final Rules rules;
  private final List<Diagnostic> warnings;

  /** Gives a run in one format. */
  private interface Format {
    Reply of(Runs runs);
  }

  private static final Map<String, Format> FOR_PROGRAMS =
      Map.of(
          "json", runs -> Reply.text(Reply.JSON, JsonReport.render(runs.writable())),
          "csv", runs -> Reply.text("text/csv", CsvReport.of(runs.writable())),
          "svg", runs -> Drawings.svg(runs.whole(0)),
          "png", runs -> Drawings.png(runs.whole(0)),
          "html", Runs::report);

  private static final Map<String, Format> FOR_PAGE =
      Map.of(
          "page",
          runs -> runs.page(0),
          "frames",
          runs -> runs.page(FRAMES),
          "report",
          Runs::pageReport);

  private Runs(Request request, Job job) {
    this.request = request;
    this.job = job;
    this.sweep = request.sweep();
    Quota quota = job.quota();
    Rules first = request.rules(1);
    this.tables =
        quota.tables(first.book().lower(first.inputs(sweep.get(0))).program().questions());
    long all = (long) tables * sweep.size();
    this.rules = quota.limitsFor(all).equals(quota.limitsFor(1)) ? first : request.rules(all);
    this.warnings = new ArrayList<>(rules.book().warnings());
  }

  static Reply forProgram(Request request, Job job) {
    request.text("rules");
    request.allowOnly("rules", "inputs", "mode", "seed", "format");
    return answer(request, job, request.choice("format", "json", FOR_PROGRAMS));
  }

  static Reply forPage(Request request, Job job) {
    return answer(request, job, request.choice("format", "page", FOR_PAGE));
  }

  private static Reply answer(Request request, Job job, Format format) {
    // A malformed request is told so, whatever its rules are.
    request.mode();
    request.seed();
    return format.of(new Runs(request, job));
  }

  private Results run(int snapshots) {
    Settings standard = Settings.standard(request.mode(), request.seed());
    Settings settings =
        new Settings(
            standard.mode(),
            null,
            standard.seed(),
            1,
            standard.confidence(),
            standard.maxTrials(),
            0,
            Quota.snapshots(snapshots, tables));
    return rules.run(sweep, settings, job, warnings);
  }

  /** A file has no way to say that it is partial. */
  private Results whole(int snapshots) {
    Results results = run(snapshots);
    if (job.wasCutShort()) {
      throw Job.outOfTime();
    }
    return results;
  }

  private Results writable() {
    return job.quota().writable(whole(0));
  }

  private Reply report() {
    Results results = whole(Reports.SNAPSHOTS);
    return Drawings.report(results, provenance(results));
  }

  /** The page draws this report's charts itself. */
  private Reply pageReport() {
    View view =
        request.choice(
            "view",
            View.EXACTLY.words(),
            Stream.of(View.values()).collect(Collectors.toMap(View::words, one -> one)));
    Results results = whole(Reports.SNAPSHOTS);
    return Reply.text(
        Reply.JSON, PageJson.report(Reports.handout(results, provenance(results), view)));
  }

  private Reply page(int snapshots) {
    Results results = run(snapshots);
    if (job.wasCutShort() && results.runs().isEmpty()) {
      throw Job.outOfTime();
    }
    return Reply.json(
        "view",
        new JsonTree.Literal(Reports.page(results)),
        "partial",
        job.wasCutShort() ? partial(results.runs().size()) : "",
        "problems",
        Problems.of(warnings, request.rulesName()));
  }

  private String partial(int done) {
    return "Partial: the playground's time ran out, so these are only the figures so far"
        + (done < sweep.size() ? ", from " + done + " of " + sweep.size() + " runs." : ".");
  }

  private Provenance provenance(Results results) {
    StringJoiner command = new StringJoiner(" ").add("rollbook run " + Provenance.TYPED);
    request
        .texts("inputs")
        .forEach(
            (name, text) ->
                command.add(rules.input(name).name() + "=" + text.replaceAll("\\s", "")));
    String seed = "--seed " + request.seed();
    command.add(
        switch (request.mode()) {
          case BOTH -> seed;
          case SIMULATE -> "--simulate " + seed;
          case EXACT -> "--exact";
        });
    return Provenance.of(results, List.of(rules), List.of(), command.toString());
  }
}
