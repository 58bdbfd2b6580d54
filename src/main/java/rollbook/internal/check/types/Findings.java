package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Idiom;

/** What checking one statement or question has found, beside the types of its expressions. */
public final class Findings {
  /**
   * A value that a variable is given.
   *
   * @param value null if the statement works it out itself
   */
  public record Given(Variable variable, ValueType type, @Nullable Expression value, Span span) {}

  public final FlowNode node;
  public final List<Diagnostic> diagnostics = new ArrayList<>();
  public final List<Given> given = new ArrayList<>();

  /** Its outermost expressions. */
  public final List<Expression> roots = new ArrayList<>();

  /** The pools of which it needs more than the sum. */
  public final List<Expression> facesRead = new ArrayList<>();

  /** What it reads of the order in which dice fell. */
  public final List<Idiom> orderRead = new ArrayList<>();

  public final List<Variable> namesRead = new ArrayList<>();
  public final List<Expression.Call> calls = new ArrayList<>();

  /** The definitions, tables and dice that it uses. */
  final List<TypedBody> uses = new ArrayList<>();

  boolean readsTheRoll;
  int dicePlaces;

  Findings(FlowNode node) {
    this.node = node;
  }

  public boolean readsTheRoll() {
    return readsTheRoll;
  }

  /** How many places in it roll dice. */
  public int dicePlaces() {
    return dicePlaces;
  }
}
