package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;

/** A resolved body with the annotations of its tree, which are keyed by each node's identity. */
public final class TypedBody {
  /** An expression's type, and how many places in it roll dice. */
  record Annotation(ValueType type, int dicePlaces) {}

  private final ResolvedBody resolved;
  private final Declaration.@Nullable Named declaration;
  final List<Findings> findings = new ArrayList<>();
  final Map<Variable, ValueType> variableTypes = new HashMap<>();
  final IdentityHashMap<Expression, Annotation> annotations = new IdentityHashMap<>();
  final IdentityHashMap<Expression, Expression> meanings = new IdentityHashMap<>();
  final IdentityHashMap<Face, FaceMatcher.Matched> matches = new IdentityHashMap<>();
  final IdentityHashMap<Face, Face> faceMeanings = new IdentityHashMap<>();
  final IdentityHashMap<Object, Expression> subjects = new IdentityHashMap<>();
  final IdentityHashMap<Statement, ValueType> rolled = new IdentityHashMap<>();
  final IdentityHashMap<Expression, Variable> variables = new IdentityHashMap<>();
  final IdentityHashMap<Expression.Call, TypedBody> callees = new IdentityHashMap<>();

  TypedBody(ResolvedBody resolved, Declaration.@Nullable Named declaration) {
    this.resolved = resolved;
    this.declaration = declaration;
  }

  public ResolvedBody resolved() {
    return resolved;
  }

  public NameScope scope() {
    return resolved.scope();
  }

  /** Null for the trial. */
  public Declaration.@Nullable Named declaration() {
    return declaration;
  }

  /** One for each node of the flow graph, and then one for each question, row or face. */
  public List<Findings> findings() {
    return findings;
  }

  /** Covers every value that the variable is ever given. */
  public ValueType type(Variable variable) {
    return variableTypes.getOrDefault(variable, ValueType.UNKNOWN);
  }

  public ValueType type(Expression expression) {
    Annotation known = annotations.get(expression);
    return known == null ? ValueType.UNKNOWN : known.type;
  }

  /** How many places in the expression roll dice. */
  public int dicePlaces(Expression expression) {
    Annotation known = annotations.get(expression);
    return known == null ? 0 : known.dicePlaces;
  }

  /** How many places in the body's statements roll dice. */
  public int dicePlaces() {
    return findings
        .subList(0, declaration == null ? resolved.graph().nodes().size() : findings.size())
        .stream()
        .mapToInt(Findings::dicePlaces)
        .sum();
  }

  /**
   * The plainest form of an expression: a bare {@code sum} that no name hides is the phrase, and so
   * on.
   */
  public Expression meaning(Expression expression) {
    Expression plainer = meanings.get(expression);
    return plainer == null ? expression : meaning(plainer);
  }

  /** The next step toward that. */
  public Expression plainer(Expression expression) {
    return Objects.requireNonNull(meanings.get(expression));
  }

  /** Likewise for a face, which is then never a bare name. */
  public Face meaning(Face face) {
    return faceMeanings.getOrDefault(face, face);
  }

  /** Whether it is {@code faces}, of which a table shows the sorted hands and not their sums. */
  public boolean isHand(Expression column) {
    return meaning(column) instanceof Phrase.Read read && read.what() == Phrase.Read.What.FACES;
  }

  /** The pool that a phrase reads, which is the roll if it names none. */
  public Expression subject(Phrase phrase) {
    return Objects.requireNonNull(subjects.get(phrase));
  }

  /** What a statement rolls or changes. */
  public Expression subject(Statement statement) {
    return Objects.requireNonNull(subjects.get(statement));
  }

  /** The type of the roll that a statement makes. */
  public ValueType given(Statement.Rolling roll) {
    return Objects.requireNonNull(rolled.get(roll));
  }

  /** The faces that fit a list, if they had to be tried one by one; else null. */
  public FaceMatcher.@Nullable Matched matched(List<Face> faces) {
    return matches.get(faces.get(0));
  }

  /** The variable that a name or {@code the roll} reads; null for any other expression. */
  public @Nullable Variable variable(Expression expression) {
    return variables.get(expression);
  }

  /** What a call runs; null for a built-in function. */
  public @Nullable TypedBody callee(Expression.Call call) {
    return callees.get(call);
  }

  /** This body, and all that it uses directly or not. */
  public List<TypedBody> withAllUsed() {
    List<TypedBody> all = new ArrayList<>(List.of(this));
    Set<TypedBody> seen = new HashSet<>(all);
    for (int at = 0; at < all.size(); at++) {
      all.get(at)
          .findings
          .forEach(found -> found.uses.stream().filter(seen::add).forEach(all::add));
    }
    return all;
  }

  /** The errors of this body and of all that it uses. */
  public Set<Diagnostic> errors() {
    Set<Diagnostic> errors = new LinkedHashSet<>();
    for (TypedBody body : withAllUsed()) {
      errors.addAll(body.resolved.graph().mistakes());
      body.findings.forEach(found -> errors.addAll(found.diagnostics));
    }
    return errors;
  }
}
