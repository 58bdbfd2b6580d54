package rollbook.internal.check.lint;

import java.util.Set;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Wording;

/** Warns of a rule such as {@code two 5s deal 4} where the dice can show it twice over. */
final class FiresOnce {
  private FiresOnce() {}

  static void find(TypedBody body, Set<Diagnostic> found) {
    for (FlowNode node : body.resolved().graph().nodes()) {
      for (ScoringRule rule : node.rules()) {
        if (rule.trigger() instanceof Phrase.Has has
            && rule.points() != null
            && has.quantifier() == Quantifier.PLAIN
            && has.match().groupSize() == null) {
          long dice = Contents.mostOf(has.count());
          if (dice > 0 && body.type(body.subject(has)).contents().most() >= 2 * dice) {
            found.add(warning(has, dice, rule.effect()));
          }
        }
      }
    }
  }

  private static Diagnostic warning(Phrase.Has has, long dice, String effect) {
    String each =
        dice == 1
            ? "each "
            : dice == 2 ? "pairs of " : dice == 3 ? "triples of " : "sets of " + dice + " ";
    return Diagnostic.warning(
        "fires-once",
        has.span(),
        "This fires once, even when the dice show it twice over.",
        "To fire for each, write `"
            + each
            + Wording.of(has.match().faces(), dice > 3)
            + " "
            + effect
            + "`.",
        "If once is right, write `at least "
            + has.span().text().replaceFirst("(?i)^an? ", "one ")
            + " "
            + effect
            + "`.");
  }
}
