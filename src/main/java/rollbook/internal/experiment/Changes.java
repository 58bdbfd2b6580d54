package rollbook.internal.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import rollbook.internal.experiment.Revision.Written;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Script;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** Reads a variant's {@code replace}, {@code remove} and {@code add} as a revision of a game. */
final class Changes {
  /** Statements further apart than this many letters are not offered for each other. */
  private static final int NEAR = 12;

  private final Script script;
  private final Limits limits;
  private final Revision revision;

  Changes(Script script, Limits limits) {
    this.script = script;
    this.limits = limits;
    this.revision = new Revision(script, limits);
  }

  Revision read(Yaml.Fields changes) {
    for (Yaml pairs : changes.get("replace").map(Yaml::items).orElse(List.of())) {
      pairs.entries().forEach(pair -> replace(pair.key(), pair.value()));
    }
    changes.get("remove").map(Yaml::items).orElse(List.of()).forEach(this::remove);
    for (Yaml item : changes.get("add").map(Yaml::items).orElse(List.of())) {
      plain(item)
          .ifPresentOrElse(all -> all.forEach(revision::add), () -> revision.add(item.passage()));
    }
    return revision;
  }

  private void replace(Yaml key, Yaml value) {
    List<Yaml> items = value.items().isEmpty() ? List.of(value) : value.items();
    boolean allPlain = isStatement(key) && items.stream().allMatch(one -> plain(one).isPresent());
    Optional<Span> place = allPlain ? Optional.empty() : place(key);
    if (place.isPresent()) {
      List<Passage> passages = items.stream().map(Yaml::passage).toList();
      key.blaming(() -> revision.replace(place.get(), passages));
    } else {
      Statement old = find(key);
      List<Written> replacements = new ArrayList<>();
      items.forEach(item -> replacements.addAll(item.statements(limits)));
      key.blaming(() -> revision.replace(old, replacements));
    }
  }

  private void remove(Yaml item) {
    Optional<Span> place = isStatement(item) ? Optional.empty() : place(item);
    if (place.isPresent()) {
      item.blaming(() -> revision.remove(place.get()));
    } else {
      Statement old = find(item);
      item.blaming(() -> revision.remove(old));
    }
  }

  /** The statements of a value that needs no other line, and has words of its own for each. */
  private Optional<List<Written>> plain(Yaml value) {
    try {
      List<Written> statements = value.statements(limits);
      List<Span> spans = statements.stream().map(one -> one.statement().span()).toList();
      int length = spans.get(spans.size() - 1).end() - spans.get(0).start();
      boolean whole = length == value.passage().text().length();
      for (int at = 1; at < spans.size(); at++) {
        whole &= spans.get(at - 1).end() <= spans.get(at).start();
      }
      return whole ? Optional.of(statements) : Optional.empty();
    } catch (Refusal alone) {
      return Optional.empty();
    }
  }

  private boolean isStatement(Yaml value) {
    return plain(value)
        .filter(all -> all.size() == 1 && !revision.matching(all.get(0).statement()).isEmpty())
        .isPresent();
  }

  /** Where the game has these very words. */
  private Optional<Span> place(Yaml value) {
    List<Span> places = value.passage().placesIn(script.source());
    if (places.size() > 1) {
      throw twice(value, places);
    }
    return places.stream().findFirst();
  }

  private Statement find(Yaml value) {
    List<Written> statements = value.statements(limits);
    if (statements.size() > 1) {
      throw value.refuse("This is more than one statement.", "Name each one on its own.");
    }
    Statement wanted = statements.get(0).statement();
    List<Statement> found = revision.matching(wanted);
    if (found.isEmpty()) {
      throw value.refuse(
          "No statement of " + script.source().name() + " says `" + value.text() + "`.",
          nearest(wanted));
    }
    if (found.size() > 1) {
      throw twice(value, found.stream().map(Statement::span).toList());
    }
    return found.get(0);
  }

  private Refusal twice(Yaml value, List<Span> places) {
    return value.refuse(
        "%s says this more than once: on line %s and on line %s."
            .formatted(script.source().name(), places.get(0).line(), places.get(1).line()),
        "Word one of them differently, or replace the block that holds the one you mean.");
  }

  private String nearest(Statement wanted) {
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
}
