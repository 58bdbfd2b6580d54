package rollbook.internal.check.resolve;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;

/** A trial, a definition or a table, with its names, its flow, and what reaches each statement. */
public final class ResolvedBody {
  private final NameScope scope;
  private final List<Statement> statements;
  private final FlowGraph graph;
  private final ReachingAssignments rolls;
  private final ReachingAssignments values;
  private final Map<Variable, Span> firstSet = new HashMap<>();

  private ResolvedBody(
      FileSymbols file, List<Name> parameters, List<Statement> statements, boolean definition) {
    this.statements = statements;
    scope = new NameScope(file, parameters, statements);
    graph = new FlowGraph(file, statements, definition);
    rolls = new ReachingAssignments(graph, ReachingAssignments.Mode.LATEST, this::rolledBy);
    List<Variable> given = parameters.stream().map(scope::target).toList();
    values =
        new ReachingAssignments(
            graph,
            ReachingAssignments.Mode.VALUES,
            node -> node.index() == 0 ? given : setBy(node));
  }

  public static ResolvedBody trial(FileSymbols file) {
    return new ResolvedBody(file, List.of(), file.steps(), false);
  }

  /** A definition; or, with no statements, the place of a table's rows or of a die's faces. */
  public static ResolvedBody definition(
      FileSymbols file, List<Name> parameters, List<Statement> statements) {
    return new ResolvedBody(file, parameters, statements, true);
  }

  public NameScope scope() {
    return scope;
  }

  public List<Statement> statements() {
    return statements;
  }

  public FlowGraph graph() {
    return graph;
  }

  public ReachingAssignments values() {
    return values;
  }

  /** The latest roll on the way into a node. */
  public @Nullable Assignment latestRoll(FlowNode node) {
    return rolls.latest(node);
  }

  /** The variables that may hold the latest roll there. */
  public List<Variable> rollVariables(FlowNode node) {
    Assignment roll = latestRoll(node);
    return roll == null ? List.of() : roll.sources().stream().map(Assignment::variable).toList();
  }

  /** The first statement in the text that sets a variable; null for a parameter that none sets. */
  public @Nullable Span firstSet(Variable variable) {
    return firstSet.get(variable);
  }

  /** The variable that a node makes the latest roll, if any. */
  public List<Variable> rolledBy(FlowNode node) {
    Statement statement = node.statement();
    if (statement instanceof Statement.Rolling roll) {
      Variable named = roll.name() == null ? null : scope.variable(roll.name());
      return List.of(named == null ? scope.unnamedRoll() : named);
    }
    return statement instanceof Statement.Broken broken && FileSymbols.mayRoll(broken)
        ? List.of(scope.unnamedRoll())
        : List.of();
  }

  private List<Variable> setBy(FlowNode node) {
    Set<Variable> set = new LinkedHashSet<>(rolledBy(node));
    node.rules().forEach(rule -> setBy(rule.rule(), set));
    if (node.statement() instanceof Statement.InPlace change) {
      List<Variable> latest = rollVariables(node);
      Variable changed =
          change.pool() != null
              ? scope.variable(change.pool())
              : latest.size() == 1 ? latest.get(0) : null;
      return changed == null ? List.of() : List.of(changed);
    } else if (node.statement() != null && !(node.statement() instanceof Statement.For)) {
      setBy(node.statement(), set);
    }
    return List.copyOf(set);
  }

  private void setBy(Statement statement, Set<Variable> set) {
    Name name = scope.nameSetBy(statement);
    Variable variable = name == null ? null : scope.variable(name);
    if (variable != null) {
      set.add(variable);
      firstSet.putIfAbsent(variable, statement.span());
    }
  }
}
