package rollbook.fuzz;

import java.io.ByteArrayInputStream;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.text.Diagnostics;
import rollbook.internal.report.text.Ink;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Any bytes, taken as an experiment, must load or give a diagnostic that can be shown. */
public final class YamlFuzz {
  private YamlFuzz() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    try {
      Source source = Source.read("fuzz.yaml", new ByteArrayInputStream(bytes), RuleFuzz.SMALL);
      Experiment.load(source, Rules.Reach.SHIPPED_GAMES, RuleFuzz.SMALL);
    } catch (Refusal refusal) {
      Diagnostics.render(refusal.diagnostics(), Ink.PLAIN);
    }
  }
}
