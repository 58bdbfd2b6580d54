package rollbook.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import rollbook.internal.answer.Results;
import rollbook.internal.engine.Rules;
import rollbook.internal.engine.Settings;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.Provenance;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Answers a rule file's questions, or runs an experiment. */
final class RunCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE [NAME=VALUE...]",
            "FILE is a .dice or .yaml file, the name of a shipped game, or - for standard input.",
            "NAME=VALUE sets an input; dice=1..30, dice=2..20:2 and health=2,3,5 try each value.")
        .option("-e", "TEXT", "Take the rules from TEXT, in place of FILE.")
        .flag("--ask", "Ask for each input that is not set.")
        .examples(
            "koffing dice=8 health=3",
            "koffing dice=1..30 --chart dice.svg",
            "-e 'roll 4d6; show chance of any 6s' --exact");
    RunFlags.describe(usage);
    Outputs.describe(usage);
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    String inline = arguments.text("-e");
    List<String> plain = arguments.plain();
    if (inline == null && plain.isEmpty()) {
      throw arguments.wrong("Say what to run: a file, or a shipped game such as `koffing`.");
    }
    if (inline == null && plain.get(0).equals("-") && arguments.has("--ask")) {
      throw arguments.wrong(
          "The rules and the answers to `--ask` cannot both come from standard input.");
    }
    Source source =
        inline == null
            ? GameFiles.read(plain.get(0), terminal)
            : Source.of(GameFiles.INLINE, inline);
    Experiment experiment =
        Experiment.isNamed(source.name())
            ? Experiment.load(source, Rules.Reach.FILES, Limits.STANDARD)
            : null;
    Rules rules =
        experiment == null
            ? Rules.load(source, Rules.Reach.FILES, Limits.STANDARD)
            : experiment.rules();
    terminal.report(experiment == null ? rules.book().warnings() : experiment.warnings());

    Outputs outputs =
        new Outputs(
            arguments, experiment == null ? rules.sources() : experiment.sources(), terminal);
    InputValues values =
        new InputValues(rules, plain.subList(inline == null ? 1 : 0, plain.size()));
    if (arguments.has("--ask")) {
      values.askForTheRest(terminal);
    }
    List<Map<String, InputValue>> inputs = values.combinations();
    Settings settings =
        RunFlags.settings(
            arguments,
            experiment == null ? null : experiment.trials(),
            experiment == null ? null : experiment.seed(),
            outputs.snapshots());
    List<String> subject =
        new ArrayList<>(inline == null ? plain.subList(0, 1) : List.of("-e", inline));
    subject.addAll(values.typed());

    try (Watch watch = new Watch(terminal)) {
      List<Diagnostic> warnings = new ArrayList<>();
      Results results =
          experiment == null
              ? rules.run(inputs, settings, watch, warnings)
              : experiment.run(inputs, settings, watch);
      boolean stopped = watch.finish();
      terminal.report(warnings);
      return outputs.deliver(
          results,
          stopped,
          rules,
          () ->
              Provenance.of(
                  results,
                  experiment == null ? List.of(rules) : experiment.games(),
                  experiment == null ? List.of() : List.of(source),
                  RunFlags.reproducing(arguments, subject, settings)));
    }
  }
}
