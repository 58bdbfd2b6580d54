package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import rollbook.internal.answer.Run;
import rollbook.internal.engine.Rules;
import rollbook.internal.experiment.Revision.Written;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/**
 * A game's rules with the changes that an experiment makes to them under one name.
 *
 * @param base the game before the changes: the experiment's first, or one from another file
 */
record Variant(String name, Rules base, Rules rules, Revision.Revised revised) {
  /** Statements further apart than this many letters are not offered for each other. */
  private static final int NEAR = 12;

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
        revision(changes, script, limits).apply(script.source().name() + " (" + name + ")");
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

  private static Revision revision(Yaml.Fields changes, Script script, Limits limits) {
    Revision revision = new Revision(script, limits);
    for (Yaml pairs : changes.get("replace").map(Yaml::items).orElse(List.of())) {
      for (Yaml.Entry pair : pairs.entries()) {
        Statement old = find(pair.key(), revision, script, limits);
        List<Written> replacements = statements(pair.value(), limits);
        pair.key().blaming(() -> revision.replace(old, replacements));
      }
    }
    for (Yaml item : changes.get("remove").map(Yaml::items).orElse(List.of())) {
      Statement old = find(item, revision, script, limits);
      item.blaming(() -> revision.remove(old));
    }
    changes
        .get("add")
        .filter(added -> !added.items().isEmpty())
        .ifPresent(added -> statements(added, limits).forEach(revision::add));
    return revision;
  }

  private static List<Written> statements(Yaml written, Limits limits) {
    List<Written> statements = new ArrayList<>();
    for (Yaml item : written.items().isEmpty() ? List.of(written) : written.items()) {
      statements.addAll(item.statements(limits));
    }
    return statements;
  }

  private static Statement find(Yaml written, Revision revision, Script script, Limits limits) {
    List<Written> statements = written.statements(limits);
    if (statements.size() > 1) {
      throw written.refuse("This is more than one statement.", "Name each one on its own.");
    }
    Statement wanted = statements.get(0).statement();
    List<Statement> found = revision.matching(wanted);
    String file = script.source().name();
    if (found.isEmpty()) {
      throw written.refuse(
          "No statement of " + file + " says `" + written.text() + "`.", nearest(wanted, script));
    }
    if (found.size() > 1) {
      throw written.refuse(
          file
              + " says this more than once: on line "
              + found.get(0).span().line()
              + " and on line "
              + found.get(1).span().line()
              + ".",
          "Word one of them differently, or replace the block that holds the one you mean.");
    }
    return found.get(0);
  }

  private static String nearest(Statement wanted, Script script) {
    String wording = Wording.of(wanted);
    String advice = "Copy the whole statement from the rule file.";
    int best = Math.min(NEAR, wording.length() / 2);
    for (Statement statement : Walk.statements(script.statements())) {
      int distance = new LevenshteinDistance(best).apply(wording, Wording.of(statement));
      if (distance > 0 && !statement.span().text().contains("\n")) {
        best = distance - 1;
        advice = "Did you mean `" + statement.span().text() + "`?";
      }
    }
    return advice;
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
