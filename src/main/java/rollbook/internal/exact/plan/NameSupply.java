package rollbook.internal.exact.plan;

import rollbook.internal.core.Expr;
import rollbook.internal.core.Type;

/** Hands out the variables and labels of one plan. */
final class NameSupply {
  private int variables;
  private int labels = Step.Exit.DISCARD;

  Expr.Load variable(Type type) {
    return new Expr.Load(variables++, type);
  }

  int label() {
    return ++labels;
  }

  int variables() {
    return variables;
  }
}
