package rollbook.internal.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.syntax.Expression;

/**
 * Finds the pools whose faces are read, by following each such read back to where the dice come
 * from. Any other pool is stored, passed and returned as its sum.
 */
final class FaceDemand {
  private final RoutineLowerer routines;
  private final TypedBody body;
  private final Set<Expression> expressions = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Variable> variables = new HashSet<>();
  private final Map<Variable, List<Expression>> givenTo = new HashMap<>();
  private final Deque<Expression> open = new ArrayDeque<>();

  /**
   * Analyses one body.
   *
   * @param everything whether every pool that is stored keeps its faces
   * @param result whether the caller reads the faces of the result
   */
  FaceDemand(RoutineLowerer routines, TypedBody body, boolean everything, boolean result) {
    this.routines = routines;
    this.body = body;
    List<Findings.Given> stored =
        body.findings().stream()
            .flatMap(findings -> findings.given.stream())
            .filter(given -> given.type().isPool())
            .toList();
    for (Findings.Given given : stored) {
      if (given.value() != null) {
        givenTo.computeIfAbsent(given.variable(), key -> new ArrayList<>()).add(given.value());
      }
    }
    stored.stream()
        .filter(given -> everything || given.type().hasWords() || given.type().showsWords())
        .forEach(given -> demand(given.variable()));
    if (result) {
      demand(body.scope().result());
    }
    for (Findings findings : body.findings()) {
      open.addAll(findings.facesRead);
      findings.calls.forEach(call -> demandArguments(call, false));
    }
    while (!open.isEmpty()) {
      demand(body.meaning(open.pop()));
    }
  }

  boolean reads(Expression pool) {
    return expressions.contains(pool);
  }

  boolean reads(Variable variable) {
    return variables.contains(variable);
  }

  /** Whether the variable's own slot holds dice. */
  boolean holdsDice(Variable variable) {
    return reads(variable) && body.type(variable).isPool();
  }

  private void demand(Variable variable) {
    if (variables.add(variable)) {
      open.addAll(givenTo.getOrDefault(variable, List.of()));
    }
  }

  private void demand(Expression pool) {
    if (!body.type(pool).isPool() || !expressions.add(pool)) {
      return;
    }
    Variable variable = body.variable(pool);
    if (variable != null) {
      demand(variable);
    } else if (pool instanceof Expression.Conditional choice) {
      open.addAll(List.of(choice.then(), choice.otherwise()));
    } else if (pool instanceof Expression.Call call) {
      demandArguments(call, true);
    }
  }

  private void demandArguments(Expression.Call call, boolean result) {
    TypedBody callee = Objects.requireNonNull(body.callee(call));
    List<Variable> parameters = List.copyOf(callee.scope().variables());
    for (int at = 0; at < call.arguments().size(); at++) {
      if (routines.demand(callee, result).holdsDice(parameters.get(at))) {
        open.add(call.arguments().get(at));
      }
    }
  }
}
