package rollbook.internal.web;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.engine.Shipped;
import rollbook.internal.parse.Vocabulary;
import rollbook.internal.source.Source;

/**
 * What the page needs once, when it loads.
 *
 * @param file the one that the server was started with
 * @param phrases what the editor offers to complete
 */
record Opening(@Nullable Game file, List<Game> games, List<String> phrases, int mostBytes) {
  /** A rule file; its name has no folder and no ending. */
  record Game(String name, String description, String rules) {
    static Game of(Source source) {
      String name = source.name().replaceFirst("^.*[/\\\\]", "").replaceFirst("(?i)\\.dice$", "");
      return new Game(name, Shipped.description(source), source.text());
    }
  }

  static Opening with(@Nullable Source file) {
    return new Opening(
        file == null ? null : Game.of(file),
        Shipped.games().stream()
            .flatMap(name -> Shipped.find(name).stream())
            .map(Game::of)
            .toList(),
        Vocabulary.phrases(),
        Budgets.RULES_BYTES);
  }
}
