package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import rollbook.internal.answer.Results;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.engine.Sweep;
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
            "EXPRESSION... [NAME=VALUE...]",
            "Put each expression in quotes, so that the shell leaves it alone.",
            "NAME=VALUE gives a name in them a value, or several to compare: n=1..4.")
        .examples(
            "\"4d6kh3\" \"3d6\"",
            "\"d20 with advantage + 5 >= 15\" --exact",
            "\"n d6\" n=1..4 --view at-least");
    RunFlags.describe(usage);
    Outputs.describe(usage);
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> inputs =
        arguments.plain().stream().filter(text -> isSetting(text, arguments.plain())).toList();
    List<String> texts = arguments.plain().stream().filter(text -> !inputs.contains(text)).toList();
    if (texts.isEmpty()) {
      throw arguments.wrong("Say which dice, as in `rollbook odds 2d6`.");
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
    Rules rules =
        Rules.odds(
            expressions, inputs.stream().map(OddsCommand::declaration).toList(), Limits.STANDARD);
    InputValues values = new InputValues(rules, inputs);
    terminal.report(rules.book().warnings());
    Outputs outputs = new Outputs(arguments, List.of(), terminal);
    Settings settings = RunFlags.settings(arguments, null, null, outputs.snapshots());
    try (Watch watch = new Watch(terminal)) {
      Results results = rules.run(values.combinations(), settings, watch);
      return outputs.deliver(
          results,
          watch.finish(),
          rules,
          () ->
              Provenance.of(
                  results,
                  List.of(),
                  List.of(),
                  RunFlags.reproducing(arguments, arguments.plain(), settings)));
    }
  }

  /** Whether an argument gives a value to a name that another uses; `d6=3` is an expression. */
  private static boolean isSetting(String text, List<String> all) {
    String name = text.replaceFirst("(?s)=[^=].*|=$", "");
    Pattern use =
        Pattern.compile("(?is)(.*\\P{L})?d?" + Pattern.quote(name) + "([^\\p{L}\\d_].*)?");
    return !name.equals(text)
        && name.matches("\\p{L}[\\p{L}\\d_]*")
        && !GameFiles.looksLikeDice(name)
        && all.stream()
            .anyMatch(other -> !other.startsWith(name + "=") && use.matcher(other).matches());
  }

  /** The line that declares an input, with the first of its values. */
  private static Source declaration(String setting) {
    String[] sides = setting.split("=", 2);
    return Source.of(
        "<input>",
        "input " + sides[0] + " = " + Sweep.values(sides[0], sides[1], Limits.STANDARD).get(0));
  }
}
