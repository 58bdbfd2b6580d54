package rollbook.internal.engine;

import java.nio.file.Path;
import java.util.HashMap;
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
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;

/** Finds what {@code use} names: beside the file that names it, or else among the shipped games. */
final class UsedFiles implements Imports {
  private final Rules.Reach reach;
  private final Limits limits;
  private final Script root;

  /** By real path or shipped name, so that a file is one script however it is reached. */
  private final Map<Object, Script> scripts = new LinkedHashMap<>();

  /** What each file declares, and then what it borrows. */
  private final Map<Object, List<Declaration.Named>> lent = new HashMap<>();

  UsedFiles(Script root, Rules.Reach reach, Limits limits) {
    this.reach = reach;
    this.limits = limits;
    this.root = register(root, 0);
  }

  /** The rule file, as it reads once the names that it borrows are known. */
  Script root() {
    return root;
  }

  @Override
  public synchronized Script load(String name, Source from) {
    Source source = find(name, from);
    return script(source, 0);
  }

  private Script script(Source source, int depth) {
    Script known = scripts.get(identity(source));
    return known != null ? known : register(RuleParser.read(source, limits), depth);
  }

  /** Reads a file again if it borrows names, since those hide words as its own do. */
  private Script register(Script alone, int depth) {
    Source source = alone.source();
    scripts.put(identity(source), alone);
    Map<String, Declaration.Named> names = new LinkedHashMap<>();
    for (Statement statement : alone.statements()) {
      if (statement instanceof Declaration.Use use && depth < limits.nesting()) {
        borrowed(use, source, depth).forEach(named -> names.put(named.name().key(), named));
      }
    }
    Script script =
        names.isEmpty() ? alone : RuleParser.read(source, List.copyOf(names.values()), limits);
    for (Statement statement : script.statements()) {
      if (statement instanceof Declaration.Named named) {
        names.put(named.name().key(), named);
      }
    }
    scripts.put(identity(source), script);
    lent.put(identity(source), List.copyOf(names.values()));
    return script;
  }

  private List<Declaration.Named> borrowed(Declaration.Use use, Source from, int depth) {
    try {
      return lent.getOrDefault(
          identity(script(find(use.file(), from), depth + 1).source()), List.of());
    } catch (Refusal refusal) {
      // The checker reports it, at its line.
      return List.of();
    }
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
