package rollbook.internal.web.api;

import org.jspecify.annotations.Nullable;
import rollbook.internal.engine.Recipes;
import rollbook.internal.engine.Shipped;
import rollbook.internal.parse.Vocabulary;
import rollbook.internal.source.Source;

/** What the page needs once, when it loads: things to open, and phrases to complete. */
public final class Opening {
  private Opening() {}

  /** The file is the one that a server was started with. */
  public static Reply with(@Nullable Source file, Quota quota) {
    return Reply.json(
        "file",
        file == null ? null : entry(file, file.text()),
        "games",
        Shipped.games().stream()
            .flatMap(name -> Shipped.find(name).stream())
            .map(game -> entry(game, withoutCommands(game.text())))
            .toList(),
        "recipes",
        Recipes.all().stream()
            .map(
                one ->
                    JsonValues.object(
                        "name",
                        one.name(),
                        "description",
                        one.title(),
                        "rules",
                        withoutCommands(one.source().text())))
            .toList(),
        "plans",
        Shipped.yamlFiles().stream()
            .flatMap(name -> Shipped.find(name).stream())
            .map(plan -> entry(plan, plan.text()))
            .toList(),
        "phrases",
        Vocabulary.phrases(),
        "mostBytes",
        quota.limits().fileBytes());
  }

  private static Object entry(Source source, String rules) {
    String name = source.name().replaceFirst("^.*[/\\\\]", "").replaceFirst("(?i)\\.dice$", "");
    return JsonValues.object(
        "name", name, "description", Shipped.description(source), "rules", rules);
  }

  /** A shipped game's comments show commands, each on an indented line, that a page cannot take. */
  private static String withoutCommands(String rules) {
    return rules.replaceAll("(?m)(^#\n)?(^# {2,}rollbook .*\n)+", "");
  }
}
