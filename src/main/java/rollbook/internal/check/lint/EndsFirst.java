package rollbook.internal.check.lint;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ResolvedBody;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.TypedFile;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Statement;

/** Refuses a name that a question reads, if the trial can be decided above its first setting. */
final class EndsFirst {
  private EndsFirst() {}

  static void find(TypedFile file, Set<Diagnostic> found) {
    ResolvedBody trial = file.trial().resolved();
    List<FlowNode> finishes =
        trial.graph().nodes().stream()
            .filter(node -> node.statement() instanceof Statement.Finish)
            .toList();
    for (Variable variable : new LinkedHashSet<>(file.asked().namesRead)) {
      Span set =
          Objects.requireNonNull(
              trial.firstSet(variable) == null ? file.symbols().start() : trial.firstSet(variable));
      for (FlowNode node : finishes) {
        Span finish = Objects.requireNonNull(node.statement()).span();
        if (finish.start() >= set.start()) {
          break;
        } else if (trial.values().before(node, variable) == null) {
          found.add(error(variable.name(), file.trial().type(variable), set, finish));
          break;
        }
      }
    }
  }

  private static Diagnostic error(String name, ValueType type, Span set, Span finish) {
    String start =
        switch (type.sort()) {
          case TRUTH -> "false";
          case WORD -> "\"none\"";
          case POOL -> "[]";
          case WHOLE, FRACTION, UNKNOWN, CLASH -> "0";
        };
    return Diagnostic.error(
        "ends-first",
        set,
        "The `"
            + finish.text()
            + "` on line "
            + finish.line()
            + " ends the trial before `"
            + name
            + "` is set, yet a question reads `"
            + name
            + "`.",
        "Move this above line " + finish.line() + ".",
        "Or, if it should be "
            + start
            + " in those trials, write `"
            + name
            + " = "
            + start
            + "` at the top.");
  }
}
