package rollbook.internal.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Sweep;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Results of rule text, for the tests of reports. */
final class Played {
  private Played() {}

  /** Each sweep is written as on the command line: "n=1..3". */
  static Results of(Settings.Mode mode, String rules, String... sweeps) {
    Map<String, List<Long>> swept = new LinkedHashMap<>();
    for (String sweep : sweeps) {
      String[] sides = sweep.split("=", 2);
      swept.put(sides[0], Sweep.values(sides[0], sides[1], Limits.STANDARD));
    }
    Settings settings = new Settings(mode, 1000L, 42, 1, 0.95, 100_000, 0, HtmlReport.SNAPSHOTS);
    return load(rules).run(Sweep.combinations(swept, Limits.STANDARD), settings, Monitor.NONE);
  }

  static Results both(String rules, String... sweeps) {
    return of(Settings.Mode.BOTH, rules, sweeps);
  }

  static Results exact(String rules, String... sweeps) {
    return of(Settings.Mode.EXACT, rules, sweeps);
  }

  static Rules load(String rules) {
    return Rules.load(Source.of("test.dice", rules), Rules.Reach.SHIPPED_GAMES, Limits.STANDARD);
  }
}
