package rollbook.internal.check.types;

import java.util.List;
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
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;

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

  /** What {@link #roll} last gave. */
  @Nullable Expression rollRead;

  /** Which sort of face a phrase looks at. */
  enum Reads {
    WORDS,
    NUMBERS,
    EITHER
  }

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

  Reads reads(List<Face> faces) {
    List<Face> leaves = faces.stream().flatMap(Face::leaves).toList();
    if (leaves.stream()
        .anyMatch(
            face ->
                face.word() != null
                    || (face instanceof Face.Bare bare && !scope.isSet(bare.name())))) {
      return Reads.WORDS;
    }
    return leaves.stream()
            .anyMatch(
                face ->
                    face instanceof Face.Bare
                        || (face instanceof Face.Single single
                            && !(single.value() instanceof Literal)))
        ? Reads.EITHER
        : Reads.NUMBERS;
  }

  boolean hasEarlierRoll() {
    Variable earlier = scope.variable(new Name(Idiom.EARLIER_ROLL, file.start()));
    return earlier != null && held(earlier) != null;
  }

  /**
   * The latest roll; or, where a coin and a die were rolled together, the one that has such faces.
   */
  Expression roll(Span span, Reads reads) {
    Expression.TheRoll latest = new Expression.TheRoll(span);
    Contents contents =
        reads != Reads.EITHER && hasEarlierRoll()
            ? new NameChecker(this).theRoll(latest).contents()
            : null;
    boolean lacks =
        contents != null
            && (reads == Reads.WORDS
                ? contents.words().isEmpty()
                : contents.numbers().isEmpty() && !contents.words().isEmpty());
    rollRead = lacks ? new Name(Idiom.EARLIER_ROLL, span) : latest;
    return rollRead;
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
