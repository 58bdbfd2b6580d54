package rollbook.internal.cli;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.classroom.key.AnswerKey;
import rollbook.internal.classroom.mistakes.MistakeReport;
import rollbook.internal.classroom.mistakes.MistakeSurvey;
import rollbook.internal.classroom.worksheet.Homework;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.text.TextRenderer;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;
import rollbook.internal.spreadsheet.SpreadsheetBytes;

/** Shows which likely misreadings of the rules would go unnoticed. */
final class MistakesCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "FILE [NAME=VALUE...]",
            "FILE is a .dice file, a shipped game, or a worksheet's YAML file.")
        .option("--trials", "N", "How many trials students simulate (the file's own number).")
        .examples("koffing dice=6 health=2", "koffing-homework.yaml dice=9 health=5");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    if (plain.isEmpty()) {
      throw arguments.wrong("Name a rule file, or a shipped game such as `koffing`.");
    }
    Long trials = arguments.count("--trials", AnswerKey.MOST_TRIALS);
    Source source = GameFiles.read(plain.get(0), terminal);
    Homework homework =
        Experiment.isNamed(source.name())
            ? Homework.load(source, SpreadsheetBytes::read, Limits.STANDARD)
            : null;
    if (homework != null && trials != null) {
      throw arguments.wrong("A worksheet sets its own `trials`, so `--trials` has no use here.");
    }
    Rules rules =
        homework == null ? Rules.load(source, Rules.Reach.FILES, Limits.STANDARD) : homework.game();
    terminal.report(rules.book().warnings());
    List<Map<String, InputValue>> given =
        new InputValues(rules, plain.subList(1, plain.size())).combinations();
    if (given.size() > 1) {
      throw arguments.wrong("`mistakes` looks at one set of inputs, so each takes one value.");
    }
    MistakeSurvey survey =
        homework == null
            ? MistakeSurvey.of(rules, given.get(0), trials, Limits.STANDARD)
            : homework.survey(given.get(0));
    terminal.print(
        TextRenderer.render(new MistakeReport(survey, replay(rules)).document(), terminal.ink()));
    return DONE;
  }

  /** Makes the command that plays a roll, from the arguments that follow the rule file's name. */
  static Function<List<String>, String> replay(Rules rules) {
    Source file = rules.sources().get(0);
    String name = file.path() != null ? file.name() : file.name().replaceFirst("\\.dice$", "");
    return rest ->
        Stream.concat(Stream.of("rollbook", "roll", name), rest.stream())
            .map(Arguments::quoted)
            .collect(Collectors.joining(" "));
  }
}
