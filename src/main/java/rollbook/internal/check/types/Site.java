package rollbook.internal.check.types;

import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Assignment;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;

/**
 * One place that is being checked, with what each topic's checker needs there. A faulty expression
 * is reported and has the type {@link ValueType#UNKNOWN}, so that one mistake makes one message.
 */
final class Site {
  final TypeChecker checker;
  final TypedBody typed;
  final NameScope scope;
  final FileSymbols file;
  final Findings findings;

  private final TypeInference inference;
  private final ExpressionChecker expressions = new ExpressionChecker(this);
  private int depth;

  /** How many times it has read something that differs from trial to trial, apart from dice. */
  int variableReads;

  Site(TypeInference inference, FlowNode node) {
    this.inference = inference;
    checker = inference.checker;
    typed = inference.typed;
    scope = typed.scope();
    file = scope.file();
    findings = new Findings(node);
  }

  /** Checks an expression, and annotates it. */
  ValueType type(Expression expression) {
    if (depth++ == 0) {
      findings.roots.add(expression);
    }
    int before = findings.dicePlaces;
    ValueType type = ValueType.UNKNOWN;
    typed.meanings.remove(expression);
    try {
      type = expression.accept(expressions);
    } catch (Refusal refusal) {
      findings.diagnostics.addAll(refusal.diagnostics());
    }
    depth--;
    typed.annotations.put(expression, new TypedBody.Annotation(type, findings.dicePlaces - before));
    if (type.showsWords()) {
      findings.facesRead.add(expression);
    }
    return type;
  }

  /** Takes an expression to stand for a plainer one, which later stages see in its place. */
  ValueType means(Expression written, Expression plainer) {
    typed.meanings.put(written, plainer);
    return type(plainer);
  }

  ValueType number(Expression expression) {
    return type(expression).asNumber(expression.span());
  }

  void whole(@Nullable Expression expression) {
    if (expression != null) {
      requireWhole(expression);
      number(expression);
    }
  }

  static void requireWhole(Expression expression) {
    if (expression instanceof Literal literal && literal.value().stripTrailingZeros().scale() > 0) {
      throw Refusal.at(
          "not-whole",
          literal.span(),
          "A whole number is needed here.",
          "Faces and counts are whole; divide the result instead.");
    }
  }

  void truth(@Nullable Expression expression) {
    truth(expression, null);
  }

  /** Checks a truth that follows {@code left or}. */
  void truth(@Nullable Expression expression, @Nullable Expression left) {
    ValueType type = expression == null ? ValueType.TRUTH : type(expression);
    if (expression != null && !type.isTruth() && !type.isUnknown()) {
      report(NotATruth.error(expression, type, left));
    }
  }

  /** Checks an expression whose faces are read. */
  Contents pool(Expression expression) {
    ValueType type = type(expression);
    if (!type.isPool() && !type.isUnknown()) {
      throw DiceChecker.noDice(expression, type);
    }
    findings.facesRead.add(expression);
    return type.contents();
  }

  /** The type of all that a variable is given. */
  ValueType typeOf(Variable variable) {
    return inference.read(variable, findings.node);
  }

  /** The type of what a variable holds here; null if nothing can have set it. */
  @Nullable ValueType held(Variable variable) {
    variableReads++;
    Assignment value = typed.resolved().values().before(findings.node, variable);
    return value == null ? null : inference.read(value, findings.node);
  }

  void give(Variable variable, ValueType type, @Nullable Expression value, Span span) {
    findings.given.add(new Findings.Given(variable, type, value, span));
  }

  void report(Diagnostic diagnostic) {
    findings.diagnostics.add(diagnostic);
  }

  /** Does the work, and reports what it refuses. */
  void attempt(Runnable work) {
    try {
      work.run();
    } catch (Refusal refusal) {
      findings.diagnostics.addAll(refusal.diagnostics());
    }
  }

  /** Refuses ends that are written the wrong way round. */
  static void requireAscending(
      @Nullable Expression low, @Nullable Expression high, Span span, String message, String form) {
    if (low instanceof Literal from
        && high instanceof Literal to
        && from.value().compareTo(to.value()) > 0) {
      throw Refusal.at(
          "backward-range",
          span,
          message,
          "Write `" + form.formatted(to.span().text(), from.span().text()) + "`.");
    }
  }
}
