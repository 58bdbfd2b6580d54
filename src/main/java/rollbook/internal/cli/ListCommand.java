package rollbook.internal.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import rollbook.internal.engine.Recipes;
import rollbook.internal.engine.Shipped;
import rollbook.internal.report.text.Ink;

/** Lists the shipped games, or the recipes. */
final class ListCommand implements Command {
  @Override
  public void describe(Usage usage) {
    usage
        .flag("--recipes", "List the recipes: a few lines each, to start from.")
        .examples("", "--recipes");
  }

  @Override
  public int run(Arguments arguments, Terminal terminal) {
    if (arguments.has("--recipes")) {
      for (Recipes.Recipe recipe : Recipes.all()) {
        terminal.print(
            terminal.ink().bold(String.format(Locale.ROOT, "%-18s", recipe.name()))
                + recipe.title()
                + "\n");
      }
      terminal.note("");
      terminal.note("`rollbook new mine --from NAME` copies one.");
      return DONE;
    }
    List<String> games = Shipped.games();
    List<String> yaml = Shipped.yamlFiles();
    int width =
        Stream.concat(games.stream(), yaml.stream()).mapToInt(String::length).max().orElse(0);
    terminal.print(
        lines(games, width, terminal.ink())
            + (yaml.isEmpty() ? "" : "\n")
            + lines(yaml, width, terminal.ink()));
    terminal.note("");
    terminal.note("`rollbook run NAME` runs one, and `rollbook new mine --from NAME` copies it.");
    terminal.note("`rollbook list --recipes` shows shorter files to start from.");
    return DONE;
  }

  private static String lines(List<String> names, int width, Ink ink) {
    StringBuilder lines = new StringBuilder();
    for (String name : names) {
      lines.append(ink.bold(name)).append(" ".repeat(width - name.length() + 2));
      lines.append(Shipped.description(Shipped.find(name).orElseThrow())).append('\n');
    }
    return lines.toString();
  }
}
