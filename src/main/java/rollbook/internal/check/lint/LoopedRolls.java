package rollbook.internal.check.lint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/**
 * Warns of a counted loop whose passes replace one another, or that reads a roll and never makes it
 * again.
 */
final class LoopedRolls {
  private LoopedRolls() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    List<Statement> all = Walk.statements(body.resolved().statements());
    for (Statement.Repeat loop : Walk.only(all, Statement.Repeat.class)) {
      if (Contents.mostOf(loop.count()) > 1) {
        check(body, loop, loop.body(), found);
      }
    }
    Walk.only(all, Statement.For.class).forEach(loop -> check(body, loop, loop.body(), found));
  }

  private static void check(
      TypedBody body, Statement loop, List<Statement> steps, Set<Diagnostic> found) {
    if (steps.isEmpty()) {
      return;
    }
    Span block = steps.get(0).span().to(loop.span());
    List<Findings> inside =
        body.findings().stream()
            .filter(findings -> findings.roots.stream().anyMatch(root -> holds(block, root.span())))
            .toList();
    if (inside.stream().anyMatch(findings -> findings.dicePlaces() > 0)) {
      if (forgets(body, steps, inside)) {
        found.add(
            Diagnostic.warning(
                "last-pass",
                steps.get(0).span(),
                "Each pass replaces what the one before set, so only the last is read.",
                "To read all the dice, roll them together with no loop, as in `roll 3d6`.",
                "To keep a total, start it above the loop, and `add` to it inside."));
      }
    } else if (loop instanceof Statement.Repeat
        && Walk.statements(steps).stream()
            .noneMatch(
                step -> step instanceof Statement.InPlace || step instanceof Statement.Choose)) {
      inside.stream()
          .flatMap(findings -> findings.roots.stream())
          .flatMap(root -> Walk.expressions(root).stream())
          .filter(node -> readsDice(body, node))
          .findFirst()
          .ifPresent(read -> found.add(neverRolled(read)));
    }
  }

  /** Whether the steps only set names, and read nothing that an earlier pass has set. */
  private static boolean forgets(TypedBody body, List<Statement> steps, List<Findings> inside) {
    Set<Variable> stale = new HashSet<>();
    inside.forEach(findings -> findings.given.forEach(given -> stale.add(given.variable())));
    for (Statement step : steps) {
      if (!(step instanceof Statement.Rolling
          || step instanceof Statement.Assign
          || step instanceof Statement.Add)) {
        return false;
      }
      for (Findings findings : inside) {
        if (step.equals(findings.node.statement())) {
          List<Variable> set = findings.given.stream().map(Findings.Given::variable).toList();
          List<Variable> read = new ArrayList<>(findings.namesRead);
          read.addAll(step instanceof Statement.Add ? set : List.of());
          read.addAll(
              findings.readsTheRoll() ? body.resolved().rollVariables(findings.node) : List.of());
          if (!Collections.disjoint(read, stale)) {
            return false;
          }
          set.forEach(stale::remove);
        }
      }
    }
    return true;
  }

  private static boolean holds(Span outer, Span inner) {
    return outer.source().equals(inner.source())
        && outer.start() <= inner.start()
        && inner.end() <= outer.end();
  }

  private static boolean readsDice(TypedBody body, Expression node) {
    return (body.meaning(node) instanceof Phrase phrase && phrase.pool() == null)
        || (body.variable(node) != null && body.type(node).isPool());
  }

  private static Diagnostic neverRolled(Expression read) {
    return Diagnostic.warning(
        "never-rolled",
        read.span(),
        "This loop rolls nothing, so `" + read.span().text() + "` is the same in every pass.",
        "For new dice in each pass, move the roll inside the loop.");
  }
}
