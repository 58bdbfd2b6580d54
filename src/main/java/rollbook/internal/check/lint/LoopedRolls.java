package rollbook.internal.check.lint;

import java.util.List;
import java.util.Set;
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
 * Warns of {@code repeat N times} around a roll that it never reads, or below one that it never
 * makes again.
 */
final class LoopedRolls {
  private LoopedRolls() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    for (Statement.Repeat loop :
        Walk.statements(body.resolved().statements(), Statement.Repeat.class)) {
      if (loop.body().isEmpty() || Contents.mostOf(loop.count()) < 2) {
        continue;
      }
      Span block = loop.body().get(0).span().to(loop.span());
      List<Findings> inside =
          body.findings().stream()
              .filter(
                  findings -> findings.roots.stream().anyMatch(root -> holds(block, root.span())))
              .toList();
      List<Statement> all = Walk.statements(loop.body());
      if (inside.stream().allMatch(findings -> findings.dicePlaces() == 0)
          && Walk.only(all, Statement.InPlace.class).isEmpty()) {
        inside.stream()
            .flatMap(findings -> findings.roots.stream())
            .flatMap(root -> Walk.expressions(root).stream())
            .filter(node -> readsDice(body, node))
            .findFirst()
            .ifPresent(read -> found.add(neverRolled(read)));
      } else if (loop.body().size() == 1
          && loop.body().get(0) instanceof Statement.Setter only
          && !(only instanceof Statement.Add)
          && Walk.blocks(only).isEmpty()
          && inside.stream()
              .noneMatch(findings -> findings.readsTheRoll() || !findings.namesRead.isEmpty())) {
        found.add(
            Diagnostic.warning(
                "last-pass",
                only.span(),
                "Each pass replaces the dice of the one before, so only the last are read.",
                "To read them all, roll them together with no loop, as in `roll 3d6`; or count"
                    + " inside the loop: `add 1 to sixes if any 6`."));
      }
    }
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
