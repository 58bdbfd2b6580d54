package rollbook.internal.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.engine.Recipes;
import rollbook.internal.engine.Shipped;
import rollbook.internal.experiment.Experiment;
import rollbook.internal.report.text.Printable;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;

/** Writes a starter file, or a copy of a recipe or of a shipped file. */
final class NewCommand implements Command {
  private static final String STARTER =
      """
      # Anything after a # is a note for people. Change a line, save, and run the file again.
      game "%s"

      # An input is a number that you can set from outside: target=10, or target=2..12 to try each.
      input target = 8 from 2 to 12 asks "What total do you need?"

      # The rules describe one trial of the game, from top to bottom.
      roll 2d6
      win if the total is at least target

      # Questions are about many trials.
      trials 10,000
      show chance of win
      show distribution of the total
      say "You won {times win} of {trials} games."

      # `rollbook test` checks these: one worked roll, and one answer that you know.
      example rolling 3, 5 gives win
      expect chance of win to be 15/36
      """;

  @Override
  public void describe(Usage usage) {
    usage
        .arguments("NAME", "Writes NAME.dice, and never over a file that is there.")
        .option(
            "--from",
            "NAME",
            "Copy a recipe or a shipped game, in place of the starter.",
            models().toArray(new String[0]))
        .examples("mygame", "counters --from bag", "attack --from koffing");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    if (arguments.plain().size() != 1 || arguments.plain().get(0).matches("(.*/)?[ .-]*")) {
      throw arguments.wrong(
          "Give the new file one name, as in `rollbook new mygame`. To start from a recipe, add"
              + " `--from` and one of "
              + Recipes.all().stream().map(Recipes.Recipe::name).collect(Collectors.joining(", "))
              + ".");
    }
    String name = arguments.plain().get(0);
    String from = arguments.text("--from");
    Source model =
        from == null
            ? null
            : Shipped.find(from)
                .or(() -> Recipes.find(from).map(Recipes.Recipe::source))
                .orElseThrow(() -> notShipped(from));
    boolean yaml = model != null && Experiment.isNamed(model.name());
    if (Experiment.isNamed(name) && !yaml) {
      throw Refusal.of(
          "usage",
          "A .yaml file starts as a copy of a shipped one.",
          "Add `--from` with one of " + String.join(", ", Shipped.yamlFiles()) + ".");
    }
    boolean ended = yaml ? Experiment.isNamed(name) : name.matches("(?is).*\\.dice");
    Path path = Arguments.path(ended ? name : name + (yaml ? ".yaml" : ".dice"));
    String title =
        path.getFileName()
            .toString()
            .replaceFirst("\\.[^.]*$", "")
            .replaceAll("[^\\p{L}\\p{M}\\p{N} '-]", " ")
            .strip();
    OutputFile.at(path, List.of()).create(model == null ? STARTER.formatted(title) : model.text());
    String file = Arguments.quoted(path.toString());
    boolean worksheet = model != null && model.text().contains("\nstudents:");
    String next = worksheet ? "worksheet " + file + " --out sheets" : "run " + file;
    terminal.print(
        Printable.of("Wrote " + path + ". Open it in any text editor.")
            + "\n"
            + Printable.of("To run it: rollbook " + next)
            + "\n");
    return DONE;
  }

  private static List<String> models() {
    return Stream.concat(Recipes.all().stream().map(Recipes.Recipe::name), Shipped.names().stream())
        .toList();
  }

  private static Refusal notShipped(String name) {

    return Refusal.of(
        "no-file",
        "There is no recipe or shipped game called `" + name + "`.",
        Spelling.didYouMean(name, models(), "`rollbook list` shows them all."));
  }
}
