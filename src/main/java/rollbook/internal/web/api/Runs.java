package rollbook.internal.web.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Watcher;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.Provenance;
import rollbook.internal.report.Reports;
import rollbook.internal.report.export.CsvReport;
import rollbook.internal.report.export.JsonReport;
import rollbook.internal.report.export.PageJson;
import rollbook.internal.report.layout.View;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Runs the rules of a request. */
final class Runs implements Watcher {
  private static final int FRAMES = 48;

  /** A plan's runs are not known until it is loaded, so its tables get the share of this many. */
  private static final int PLAN_RUNS = 50;

  private final Request request;
  private final Job job;
  private final List<Map<String, InputValue>> sweep;
  private final int tables;
  private final Rules rules;
  private final @Nullable Experiment experiment;
  private final List<Diagnostic> warnings;

  /** Gives a run in one format. */
  private interface Format {
    Reply of(Runs runs);
  }

  private static final Map<String, Format> FOR_PROGRAMS =
      Map.of(
          "json", Runs::json,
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
          Runs::pageReport,
          "json",
          Runs::json);

  private Runs(Request request, Job job) {
    this.request = request;
    this.job = job;
    this.sweep = request.sweep();
    Quota quota = job.quota();
    Rules first = request.rules(1);
    this.tables =
        quota.tables(first.book().lower(first.inputs(sweep.get(0))).program().questions());
    if (request.hasPlan()) {
      Limits limits = quota.limitsFor((long) tables * PLAN_RUNS);
      this.experiment = Experiment.load(request.plan(), Rules.Reach.FILES, limits);
      this.rules = experiment.rules();
      this.warnings = new ArrayList<>(experiment.warnings());
    } else {
      long all = (long) tables * sweep.size();
      this.experiment = null;
      this.rules = quota.limitsFor(all).equals(quota.limitsFor(1)) ? first : request.rules(all);
      this.warnings = new ArrayList<>(rules.book().warnings());
    }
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

  private Results run(int snapshots, Monitor monitor) {
    Settings standard = Settings.standard(request.mode(), request.seed());
    Settings settings =
        new Settings(
            standard.mode(),
            experiment == null ? null : experiment.trials(),
            standard.seed(),
            1,
            standard.confidence(),
            standard.maxTrials(),
            0,
            Quota.snapshots(snapshots, tables));
    return experiment == null
        ? rules.run(sweep, settings, monitor, warnings)
        : experiment.run(sweep, settings, monitor);
  }

  /** A file has no way to say that it is partial. */
  private Results whole(int snapshots) {
    Results results = run(snapshots, job);
    if (job.wasCutShort()) {
      throw Job.outOfTime();
    }
    return results;
  }

  private Results writable() {
    return job.quota().writable(whole(0));
  }

  private Reply json() {
    return Reply.text(Reply.JSON, JsonReport.render(writable()));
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
    Results results = run(snapshots, snapshots == 0 ? this : job);
    if (job.wasCutShort() && results.runs().isEmpty()) {
      throw Job.outOfTime();
    }
    return Reply.json(
        "view",
        new JsonValues.Literal(Reports.page(results)),
        "partial",
        job.wasCutShort() ? partial(results.runs().size()) : "",
        "problems",
        Problems.of(warnings, request.rulesName()));
  }

  @Override
  public boolean cancelled() {
    return job.cancelled();
  }

  @Override
  public void grown(Supplier<List<Run>> runs) {
    job.offer(
        () ->
            Reply.json(
                "view",
                new JsonValues.Literal(Reports.page(new Results(rules.title(), runs.get())))));
  }

  private String partial(int done) {
    return "Partial: the playground's time ran out, so these are only the figures so far"
        + (done < sweep.size() ? ", from " + done + " of " + sweep.size() + " runs." : ".");
  }

  private Provenance provenance(Results results) {
    List<Source> plans =
        experiment == null
            ? List.of()
            : List.of(Source.of(request.text("name") + "-variants.yaml", request.plan().text()));
    String file = plans.isEmpty() ? Provenance.TYPED : plans.get(0).name();
    StringJoiner command = new StringJoiner(" ").add("rollbook run " + file);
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
    return Provenance.of(results, List.of(rules), plans, command.toString());
  }
}
