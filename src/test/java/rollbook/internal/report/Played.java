package rollbook.internal.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Sweep;
import rollbook.internal.report.layout.ResultsLayout;
import rollbook.internal.report.layout.View;
import rollbook.internal.report.model.Chart;
import rollbook.internal.report.model.Document;
import rollbook.internal.report.model.Pictures;
import rollbook.internal.report.text.Ink;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Results of rule text, for the tests of reports. */
public final class Played {
  private Played() {}

  /** Each sweep is written as on the command line: "n=1..3". */
  public static Results of(Settings.Mode mode, String rules, String... sweeps) {
    Map<String, List<InputValue>> swept = new LinkedHashMap<>();
    for (String sweep : sweeps) {
      String[] sides = sweep.split("=", 2);
      swept.put(sides[0], Sweep.values(sides[0], sides[1], Limits.STANDARD));
    }
    Settings settings = new Settings(mode, 1000L, 42, 1, 0.95, 100_000, 0, Reports.SNAPSHOTS);
    return load(rules).run(Sweep.combinations(swept, Limits.STANDARD), settings, Monitor.NONE);
  }

  public static Results both(String rules, String... sweeps) {
    return of(Settings.Mode.BOTH, rules, sweeps);
  }

  public static Results exact(String rules, String... sweeps) {
    return of(Settings.Mode.EXACT, rules, sweeps);
  }

  public static Rules load(String rules) {
    return Rules.load(Source.of("test.dice", rules), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }

  public static Document document(Results results) {
    return ResultsLayout.of(results, View.EXACTLY);
  }

  public static List<Chart> charts(Results results) {
    return Pictures.of(document(results)).charts();
  }

  public static List<String> lines(Results results) {
    return lines(document(results));
  }

  /** The lines of text, without bars and with single spaces. */
  public static List<String> lines(Document document) {
    return TextRenderer.render(document, Ink.PLAIN)
        .lines()
        .map(line -> line.replaceAll("[ █-▏]+", " ").strip())
        .toList();
  }
}
