package rollbook.internal.experiment;

import java.util.List;
import java.util.Optional;
import rollbook.internal.answer.Run;
import rollbook.internal.engine.Rules;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Script;

/**
 * A game's rules with the changes that an experiment makes to them under one name.
 *
 * @param base the game before the changes: the experiment's first, or one from another file
 */
record Variant(String name, Rules base, Rules rules, Revision.Revised revised) {
  static Variant load(Yaml.Entry entry, Rules original, Rules.Reach reach, Limits limits) {
    String name = entry.name();
    if (name.equalsIgnoreCase(Run.ORIGINAL)) {
      throw entry
          .key()
          .refuse(
              "The rules as written always run first, and are called `original`.",
              "Give this variant another name.");
    }
    if (entry.value().isEmpty()) {
      throw changesNothing(entry);
    }
    Yaml.Fields changes = entry.value().fields("rules", "replace", "remove", "add");
    Optional<Rules> other = changes.get("rules").map(file -> GameKeys.rules(file, reach, limits));
    Rules base = other.orElse(original);
    Script script = base.script();
    Revision.Revised revised =
        new Changes(script, limits).read(changes).apply(script.source().name() + " (" + name + ")");
    if (revised.source().text().equals(script.source().text())) {
      return whole(name, other.orElseThrow(() -> changesNothing(entry)));
    }
    try {
      return new Variant(name, base, Rules.load(revised.source(), reach, limits), revised);
    } catch (Refusal refusal) {
      throw traced(name, revised, refusal);
    }
  }

  /** A game from another file, as it is written. */
  static Variant whole(String name, Rules game) {
    return new Variant(
        name, game, game, new Revision.Revised(game.script().source(), span -> span));
  }

  /** How it differs from the experiment's first game, in sentences. */
  List<String> explained(Rules first) {
    return base.equals(first) ? Differences.between(first, rules) : Differences.whole(rules);
  }

  private static Refusal changesNothing(Yaml.Entry entry) {
    return entry
        .key()
        .refuse(
            "The variant `" + entry.name() + "` changes nothing.",
            "Give it a `replace`, `remove`, `add` or `rules`, indented under its name.");
  }

  /** The same refusal, said of this variant and shown in a file that the user can open. */
  Refusal traced(Refusal refusal) {
    return traced(name, revised, refusal);
  }

  private static Refusal traced(String name, Revision.Revised revised, Refusal refusal) {
    return refusal.map(one -> named(name, revised.traced(one)));
  }

  static Diagnostic named(String variant, Diagnostic one) {
    return one.saying("In the variant `" + variant + "`: " + one.message());
  }
}
