package rollbook.internal.check.lint;

import java.util.HashSet;
import java.util.Set;
import rollbook.internal.check.resolve.BareWords;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Statement;

/** Refuses {@code add 2 to total} below a roll, unless the name has been given a value. */
final class WhoseTotal {
  private WhoseTotal() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    Set<String> assigned = new HashSet<>();
    boolean rolled = false;
    for (FlowNode node : body.resolved().graph().nodes()) {
      rolled |= node.statement() instanceof Statement.Rolling;
      if (node.statement() instanceof Statement.Assign assign) {
        assigned.add(assign.name().key());
      } else if (node.statement() instanceof Statement.Add add
          && rolled
          && BareWords.totals().contains(add.name().key())
          && !assigned.contains(add.name().key())) {
        Variable variable = body.scope().variable(add.name());
        boolean parameter =
            body.declaration() != null
                && variable != null
                && body.resolved().values().before(node, variable) != null;
        String text = add.name().text();
        if (!parameter) {
          found.add(
              Diagnostic.error(
                  "whose-total",
                  add.name().span(),
                  "`" + text + "` could be that of the roll above, or a new name that starts at 0.",
                  "For the roll's, first write `" + text + " = " + text + " of the roll`.",
                  "For a new name, write `" + text + " = 0` at the top, or choose another name."));
        }
      }
    }
  }
}
