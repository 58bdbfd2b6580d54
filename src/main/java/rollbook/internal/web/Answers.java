package rollbook.internal.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Story;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Charts;
import rollbook.internal.report.CsvReport;
import rollbook.internal.report.HtmlReport;
import rollbook.internal.report.JsonReport;
import rollbook.internal.report.PageView;
import rollbook.internal.report.Provenance;
import rollbook.internal.source.Diagnostic;

/** Runs the rules of a request, or rolls them once. */
final class Answers {
  private static final int FRAMES = 48;

  /**
   * A run as the page gets it.
   *
   * @param partial what the figures lack; empty if the run came to its end
   */
  record Shown(PageView view, String partial, List<Problem> problems) {}

  /** One trial as the page gets it. */
  record Told(String conditions, List<Step> steps, List<List<String>> ending) {}

  /** What happened at a line of the rules; dice that fell have faces. */
  record Step(int line, String text, List<String> faces) {}

  private Answers() {}

  static Reply run(Request request, Lane.Turn turn) {
    List<Map<String, Long>> sweep = request.sweep();
    Rules rules = request.rules(1);
    int tables =
        Budgets.tables(rules.book().lower(rules.inputs(sweep.get(0))).program().questions());
    if (!Budgets.limits(tables * sweep.size()).equals(Budgets.LIMITS)) {
      rules = request.rules(tables * sweep.size());
    }
    List<Diagnostic> warnings = new ArrayList<>(rules.book().warnings());
    Results results = rules.run(sweep, settings(request, tables), turn, warnings);
    boolean forPage =
        request.format() == Request.Format.PAGE || request.format() == Request.Format.FRAMES;
    if (turn.wasCutShort() && (!forPage || results.runs().isEmpty())) {
      throw Lane.outOfTime();
    }
    return switch (request.format()) {
      case JSON -> Reply.text(Reply.JSON, JsonReport.render(Budgets.writable(results)));
      case CSV -> Reply.text("text/csv", CsvReport.of(Budgets.writable(results)));
      case SVG -> new Reply(200, "image/svg+xml", Charts.svg(results));
      case PNG -> new Reply(200, "image/png", Charts.png(results));
      case HTML ->
          Reply.text("text/html", HtmlReport.of(results, provenance(request, rules, results)));
      case PAGE, FRAMES ->
          Reply.json(
              new Shown(
                  PageView.of(results),
                  turn.wasCutShort() ? partial(results.runs().size(), sweep.size()) : "",
                  Problem.of(warnings)));
    };
  }

  private static Settings settings(Request request, int tables) {
    Settings standard = Settings.standard(request.mode(), request.seed());
    int snapshots =
        switch (request.format()) {
          case HTML -> HtmlReport.SNAPSHOTS;
          case FRAMES -> FRAMES;
          default -> 0;
        };
    return new Settings(
        standard.mode(),
        null,
        standard.seed(),
        1,
        standard.confidence(),
        standard.maxTrials(),
        0,
        Budgets.snapshots(snapshots, tables));
  }

  private static String partial(int done, int wanted) {
    return "Partial: the playground's time ran out, so these are only the figures so far"
        + (done < wanted ? ", from " + done + " of " + wanted + " runs." : ".");
  }

  private static Provenance provenance(Request request, Rules rules, Results results) {

    StringJoiner command = new StringJoiner(" ").add("rollbook run " + Provenance.TYPED);
    request
        .inputs()
        .forEach(
            (name, text) ->
                command.add(rules.input(name).name() + "=" + text.replaceAll("\\s", "")));
    if (request.mode() != Settings.Mode.BOTH) {
      command.add("--" + request.mode().name().toLowerCase(Locale.ROOT));
    }
    if (request.mode() != Settings.Mode.EXACT) {
      command.add("--seed " + request.seed());
    }
    return Provenance.of(results, List.of(rules), List.of(), command.toString());
  }

  /** One trial; of a sweep, with the inputs of its first run. */
  static Reply roll(Request request, Lane.Turn turn) {
    Rules rules = request.rules(1);
    Map<String, Long> inputs = rules.inputs(request.sweep().get(0));
    Story story = rules.roll(inputs, request.seed(), turn::refuseIfOver);
    StringJoiner given = new StringJoiner(", ", "", "; ").setEmptyValue("");
    inputs.forEach((name, value) -> given.add(name + " = " + value));
    List<Step> steps = new ArrayList<>();
    for (Story.Step step : story.steps()) {
      steps.add(
          step instanceof Story.Rolled rolled
              ? new Step(
                  step.line(),
                  rolled.dice() + (rolled.faces().isEmpty() ? ": no dice" : ""),
                  rolled.faces())
              : new Step(step.line(), ((Story.Told) step).text(), List.of()));
    }
    List<List<String>> ending = new ArrayList<>();
    story.ending().forEach((name, value) -> ending.add(List.of(name, value)));
    return Reply.json(new Told(given + "seed " + request.seed(), steps, ending));
  }
}
