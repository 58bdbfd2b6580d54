package rollbook.internal.cli;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.answer.Run;
import rollbook.internal.core.Monitor;
import rollbook.internal.engine.Rules;
import rollbook.internal.fit.Fit;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Source;

/** Sets recorded results beside what some rules expect. */
final class FitCommand implements Command {
  private static final Pattern FILE =
      Pattern.compile("(?is)-|.*\\.(csv|tsv|txt|xlsx?|ods|numbers)");

  @Override
  public void describe(Usage usage) {
    usage
        .arguments(
            "RULES DATA... [NAME=VALUE...]",
            "RULES is a rule file, a shipped game, or an expression such as 2d6.",
            "DATA is a spreadsheet, - for standard input, or the results themselves:",
            "a list (3 5 1 6) or a tally (1:20 2:18).")
        .option(
            "--question", "LABEL", "The question that the results answer, if there are several.")
        .option("--column", "HEADING", "The only column to read.")
        .option("--confidence", "P", "How sure to be before blaming more than luck (95%).")
        .examples("d6 1:14 2:23 3:18 4:21 5:17 6:27", "2d6 class.csv --chart fit.svg");
    Outputs.describeFormats(usage);
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    List<String> plain = arguments.plain();
    if (plain.size() < 2
        || (plain.get(0).equals("-") && plain.contains("-") && plain.lastIndexOf("-") > 0)) {
      throw arguments.wrong(
          "Name the rules, and then the results, as in `rollbook fit d6 rolls.csv`.");
    }
    String game = plain.get(0);
    Optional<Source> file = GameFiles.find(game, terminal);
    if (file.isEmpty()
        && (GameFiles.looksLikeFile(game)
            || (game.matches("[\\w-]+") && !GameFiles.looksLikeDice(game)))) {
      throw GameFiles.missing(game);
    }
    Rules rules =
        file.map(GameFiles::rules)
            .orElseGet(
                () ->
                    Rules.oddsOrRules(
                        Source.of(GameFiles.INLINE, game), Rules.Reach.FILES, Limits.STANDARD));
    terminal.report(rules.book().warnings());
    Map<Boolean, List<String>> setting =
        plain.stream()
            .skip(1)
            .collect(
                Collectors.partitioningBy(
                    word ->
                        rules.book().inputs().stream()
                            .anyMatch(
                                input ->
                                    word.regionMatches(
                                        true,
                                        0,
                                        input.name() + "=",
                                        0,
                                        input.name().length() + 1))));
    var inputs = new InputValues(rules, Objects.requireNonNull(setting.get(true))).combinations();
    if (inputs.size() > 1) {
      throw arguments.wrong("Results come from one game, so give each input one value.");
    }
    Source data = data(Objects.requireNonNull(setting.get(false)), terminal);
    Outputs outputs =
        new Outputs(
            arguments, Stream.concat(rules.sources().stream(), Stream.of(data)).toList(), terminal);
    Fit.Choices choices =
        new Fit.Choices(
            Objects.toString(arguments.text("--question"), ""),
            Objects.toString(arguments.text("--column"), ""),
            RunFlags.confidence(arguments, Run.USUAL_CONFIDENCE));
    Fit fit = Fit.of(rules, inputs.get(0), data, choices, Monitor.NONE);
    return outputs.deliver(fit.document(), fit::json);
  }

  private static Source data(List<String> words, Terminal terminal) {
    boolean named =
        words.size() == 1
            && (FILE.matcher(words.get(0)).matches() || new File(words.get(0)).isFile());
    return named
        ? SpreadsheetFiles.read(words.get(0), terminal)
        : Source.of("<results>", String.join(" ", words));
  }
}
