package rollbook.internal.check.lint;

import java.util.ArrayList;
import java.util.List;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Rewriter;

/** Lists an expression and all inside it, each as what it means. */
final class Meanings extends Rewriter {
  private final TypedBody body;
  private final List<Expression> found = new ArrayList<>();

  private Meanings(TypedBody body) {
    this.body = body;
  }

  static List<Expression> within(TypedBody body, Expression root) {
    Meanings meanings = new Meanings(body);
    meanings.expression(root);
    return meanings.found;
  }

  @Override
  public Expression expression(Expression written) {
    Expression meant = body.meaning(written);
    found.add(meant);
    return super.expression(meant);
  }
}
