package rollbook.internal.check.lint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Assignment;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ReachingAssignments;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Statement;

/** Refuses a draw with replacement while other cards of the deck may be out. */
final class CardsOut {
  private static final Variable OUT = new Variable("out", 0, true);
  private static final Variable BACK = new Variable("back", 1, true);

  private CardsOut() {}

  static void find(ResolvedBody body, Set<Diagnostic> found) {
    Map<String, ReachingAssignments> decks = new HashMap<>();
    for (FlowNode node : body.graph().nodes()) {
      if (node.statement() instanceof Statement.Draw draw && draw.replaced()) {
        Assignment latest =
            decks
                .computeIfAbsent(
                    draw.deck().key(),
                    deck ->
                        new ReachingAssignments(
                            body.graph(),
                            ReachingAssignments.Mode.LATEST,
                            step -> effect(step.statement(), deck)))
                .latest(node);
        if (latest != null
            && latest.sources().stream().anyMatch(source -> source.variable().equals(OUT))) {
          found.add(
              Diagnostic.error(
                  "two-readings",
                  draw.span(),
                  "Some have already been taken out, and it is unclear whether those go back too.",
                  "If they do, put `shuffle " + draw.deck().text() + "` above this line.",
                  "If not, declare a second bag with what is left."));
        }
      }
    }
  }

  private static List<Variable> effect(@Nullable Statement statement, String deck) {
    if (statement instanceof Statement.Draw draw
        && !draw.replaced()
        && draw.deck().key().equals(deck)) {
      return List.of(OUT);
    }
    return statement instanceof Statement.Shuffle shuffle && shuffle.deck().key().equals(deck)
        ? List.of(BACK)
        : List.of();
  }
}
