package rollbook.internal.check.lint;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Rewriter;

/** Warns of an expression that reads the roll without saying so, and another pool by name. */
final class TwoPools extends Rewriter {
  private final TypedBody body;
  private final List<Variable> rolls;
  private @Nullable Phrase bare;
  private @Nullable Expression other;

  private TwoPools(TypedBody body, FlowNode node) {
    this.body = body;
    this.rolls = body.resolved().rollVariables(node);
  }

  static void find(TypedBody body, Set<Diagnostic> found) {
    for (Findings findings : body.findings()) {
      for (Expression root : findings.readsTheRoll() ? findings.roots : List.<Expression>of()) {
        TwoPools pools = new TwoPools(body, findings.node);
        pools.expression(root);
        if (pools.bare != null && pools.other != null) {
          found.add(warning(pools.bare, pools.other.span().text()));
        }
      }
    }
  }

  @Override
  public Expression expression(Expression written) {
    Expression node = body.meaning(written);
    if (node instanceof Phrase phrase && !(phrase instanceof Phrase.Several)) {
      Expression pool = phrase.pool();
      if (pool == null) {
        bare = bare == null ? phrase : bare;
      } else if (other == null && !isTheRoll(pool)) {
        other = pool;
      }
    }
    return super.expression(node);
  }

  @Override
  public Face face(Face node) {
    return super.face(body.meaning(node));
  }

  /** Whether a pool is the latest roll, or a phrase whose own pool decides. */
  private boolean isTheRoll(Expression pool) {
    Variable variable = body.variable(pool);
    return (variable != null && rolls.contains(variable))
        || (pool instanceof Phrase && !(pool instanceof Phrase.Several));
  }

  private static Diagnostic warning(Phrase bare, String other) {
    String text = bare.span().text();
    String joint = bare instanceof Phrase.Read || bare instanceof Phrase.Ranked ? " of " : " in ";
    return Diagnostic.warning(
        "two-pools",
        bare.span(),
        "`"
            + text
            + "` reads the latest roll, while another part of this expression reads `"
            + other
            + "`.",
        "If both should read that, write `" + text + joint + other + "`.",
        "If not, write `" + text + joint + "the roll`.");
  }
}
