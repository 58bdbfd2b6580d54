package rollbook.fuzz;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import rollbook.internal.check.Rulebook;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.report.text.Diagnostics;
import rollbook.internal.report.text.Ink;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.syntax.Script;

/** Any bytes, taken as a rule file, must give an answer or a diagnostic that can be shown. */
public final class RuleFuzz {
  /** Small enough that whatever is accepted also runs at once. */
  static final Limits SMALL =
      new Limits(1 << 20, 200, 200, 1_000_000_000L, 300, 50, 1000, 20_000, 20_000, 20L << 20);

  private RuleFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    try {
      Source source = Source.read("fuzz.dice", new ByteArrayInputStream(bytes), SMALL);
      // Rewording and the evaluators are slow, so they see only a share of the inputs.
      if (bytes.length % 16 != 0) {
        Rulebook book = Rulebook.check(RuleParser.read(source, SMALL), RuleFuzz::noFile, SMALL);
        book.readBack(Map.of());
        book.lower(Map.of());
        book.narrate(Map.of(), null);
        return;
      }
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

  private static Script noFile(String name, Source from) {
    throw Refusal.of("no-file", "There is no file " + name + ".");
  }
}
