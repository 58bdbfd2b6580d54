package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.report.Provenance;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;

/** Shows the distributions of expressions. */
final class OddsCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "EXPRESSION...",
            "Put each expression in single quotes, so that the shell leaves it alone.")
        .examples("'4d6kh3' '3d6'", "'d20 with advantage + 5 >= 15' --exact");
    RunFlags.describe(usage);
    Outputs.describe(usage);
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> texts = arguments.plain();
    if (texts.isEmpty()) {
      throw arguments.wrong("Say which dice, as in `rollbook odds '2d6'`.");
    }
    List<Source> expressions = new ArrayList<>();
    for (String text : texts) {
      if (texts.size() > 1 && text.matches("[-+*/=<>]+|with|of|and|or")) {
        throw Refusal.of(
            "usage",
            "`" + text + "` came as an expression of its own, because spaces part arguments.",
            "Put each whole expression in quotes: `rollbook odds "
                + Arguments.quoted(String.join(" ", texts))
                + "`.");
      }
      String number = texts.size() == 1 ? "" : " " + (expressions.size() + 1);
      expressions.add(Source.of("<expression" + number + ">", text));
    }
    Rules rules = Rules.odds(expressions, Limits.STANDARD);
    terminal.report(rules.book().warnings());
    Outputs outputs = new Outputs(arguments, List.of(), terminal);
    Settings settings = RunFlags.settings(arguments, null, null, outputs.snapshots());
    try (Watch watch = new Watch(terminal)) {
      Results results = rules.run(List.of(Map.of()), settings, watch);
      return outputs.deliver(
          results,
          watch.finish(),
          rules,
          () ->
              Provenance.of(
                  results, List.of(), List.of(), RunFlags.reproducing(arguments, texts, settings)));
    }
  }
}
