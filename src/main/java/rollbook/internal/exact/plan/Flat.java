package rollbook.internal.exact.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;

/**
 * Steps, with what goes in and comes out.
 *
 * @param parameters by argument, the variable that takes it; null where none reads it
 */
record Flat(
    List<Step> steps, List<Expr.@Nullable Load> parameters, List<Expr.Load> results, Names names) {
  Flat with(List<Step> others) {
    return new Flat(others, parameters, results, names);
  }
}
