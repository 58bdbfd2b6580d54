package rollbook.fuzz;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Diagnostics;
import rollbook.internal.report.Ink;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Any bytes, taken as a rule file, must give an answer or a diagnostic that can be shown. */
public final class RuleFuzz {
  /** Small enough that whatever is accepted also runs at once. */
  static final Limits SMALL =
      new Limits(1 << 20, 200, 200, 1_000_000_000L, 300, 50, 1000, 20_000, 20_000, 20L << 20);

  private RuleFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    try {
      Source source = Source.read("fuzz.dice", new ByteArrayInputStream(bytes), SMALL);
      Rules rules = Rules.load(source, Rules.Reach.SHIPPED_GAMES, SMALL);
      Diagnostics.render(rules.book().warnings(), Ink.PLAIN);
      rules.readBack(Map.of());
      rules.roll(Map.of(), 1);
      rules.run(
          List.of(Map.of()),
          new Settings(Settings.Mode.BOTH, 5L, 1, 1, 0.95, 5, 0, 0),
          Monitor.NONE);
    } catch (Refusal refusal) {
      Diagnostics.render(refusal.diagnostics(), Ink.PLAIN);
    }
  }
}
