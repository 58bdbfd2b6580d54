package rollbook.internal.engine;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rollbook.internal.check.Imports;
import rollbook.internal.parse.RuleParser;
import rollbook.internal.source.Disk;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Script;

/** Finds what {@code use} names: beside the file that names it, or else among the shipped games. */
final class UsedFiles implements Imports {
  private final Rules.Reach reach;
  private final Limits limits;

  /** By real path or shipped name, so that a file is one script however it is reached. */
  private final Map<Object, Script> scripts = new LinkedHashMap<>();

  UsedFiles(Script root, Rules.Reach reach, Limits limits) {
    this.reach = reach;
    this.limits = limits;
    scripts.put(identity(root.source()), root);
  }

  @Override
  public synchronized Script load(String name, Source from) {
    Source source = find(name, from);
    return scripts.computeIfAbsent(identity(source), unused -> RuleParser.read(source, limits));
  }

  /** The rule file, and then each file that it uses. */
  synchronized List<Script> scripts() {
    return List.copyOf(scripts.values());
  }

  private Source find(String name, Source from) {
    Optional<Source> shipped = Shipped.find(name).filter(found -> found.name().endsWith(".dice"));
    if (reach == Rules.Reach.SHIPPED_GAMES || Shipped.holds(from)) {
      return shipped.orElseThrow(
          () ->
              Refusal.of(
                  "no-file",
                  "Here `use` reaches only the shipped games, and " + name + " is not one of them.",
                  Spelling.didYouMean(
                      name.replaceFirst("\\.dice$", ""),
                      Shipped.games(),
                      "Copy what you need from it into these rules.")));
    }
    return shipped.isPresent() && !from.folder().has(name)
        ? shipped.get()
        : from.folder().read(name, limits);
  }

  private static Object identity(Source source) {
    Path path = source.path();
    if (path != null) {
      return Disk.identity(path);
    }
    return source.isFile() || Shipped.holds(source) ? source.name() : source;
  }
}
