package rollbook.internal.check.resolve;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;

/** What names mean in one trial, definition or table. */
public final class NameScope {
  /** What a bare name can be. Each hides those after it. */
  public enum Meaning {
    VARIABLE,
    INPUT,
    DIE,
    DEFINITION,
    PHRASE,
    UNKNOWN
  }

  private final FileSymbols file;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Variable unnamedRoll;
  private final Variable result;

  public NameScope(FileSymbols file, List<Name> parameters, List<Statement> statements) {
    this.file = file;
    parameters.forEach(this::declare);
    for (Statement statement : Walk.statements(statements)) {
      Name name = nameSetBy(statement);
      Declaration.Named other = name == null ? null : file.declared(name);
      if (name != null
          && file.input(name) == null
          && (other == null || !FileSymbols.standsAlone(other))) {
        declare(name);
      }
    }
    unnamedRoll = new Variable("the roll", variables.size(), true);
    result = new Variable("the result", variables.size() + 1, true);
  }

  private void declare(Name name) {
    variables.putIfAbsent(name.key(), new Variable(name.text(), variables.size(), false));
  }

  public FileSymbols file() {
    return file;
  }

  /** Those with names, in the order in which they are first set. */
  public Collection<Variable> variables() {
    return variables.values();
  }

  public @Nullable Variable variable(Name name) {
    return variables.get(name.key());
  }

  public Variable unnamedRoll() {
    return unnamedRoll;
  }

  public Variable result() {
    return result;
  }

  public Meaning meaning(Name name) {
    Declaration.Named declared = file.declared(name);
    if (isSet(name)) {
      return variable(name) != null ? Meaning.VARIABLE : Meaning.INPUT;
    } else if (declared != null) {
      return declared instanceof Declaration.OwnDie ? Meaning.DIE : Meaning.DEFINITION;
    } else if (name.key().equals("coin")) {
      return Meaning.DIE;
    }
    return BareWords.phrase(name) != null ? Meaning.PHRASE : Meaning.UNKNOWN;
  }

  /** Whether the name is a variable or an input, and so hides a phrase. */
  public boolean isSet(Name name) {
    return variable(name) != null || file.input(name) != null;
  }

  /** A name as the file first spells it. */
  public String spelled(Name name) {
    Variable variable = variable(name);
    Declaration.InputLine input = file.input(name);
    Declaration.Named declared = file.declared(name);
    if (variable != null) {
      return variable.name();
    }
    return input != null
        ? input.name().text()
        : declared != null ? declared.name().text() : name.key();
  }

  /** The variable that a statement sets by this name, or a {@link Refusal}. */
  public Variable target(Name name) {
    Variable variable = variable(name);
    if (variable == null) {
      throw NameErrors.cannotBeSet(name, file);
    }
    return variable;
  }

  /** The name to which a statement gives a new value, if any. */
  public @Nullable Name nameSetBy(Statement statement) {
    return statement instanceof Rule rule
        ? ScoringRule.tally(rule, file)
        : statement instanceof Statement.Setter setter ? setter.name() : null;
  }
}
