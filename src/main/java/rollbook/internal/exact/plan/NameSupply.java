package rollbook.internal.exact.plan;

import java.util.HashMap;
import java.util.Map;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Type;

/** Hands out the variables and labels of one plan. */
final class NameSupply {
  /** By variable, bounds that it keeps to unless a pool passes the limit on dice. */
  final Map<Integer, Interval> withinLimits = new HashMap<>();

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
