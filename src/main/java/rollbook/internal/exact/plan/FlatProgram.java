package rollbook.internal.exact.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Expr;

/**
 * Steps, with what goes in and comes out.
 *
 * @param parameters by argument, the variable that takes it; null where none reads it
 */
record FlatProgram(
    List<Step> steps,
    List<Expr.@Nullable Load> parameters,
    List<Expr.Load> results,
    NameSupply names) {
  FlatProgram with(List<Step> others) {
    return new FlatProgram(others, parameters, results, names);
  }
}
