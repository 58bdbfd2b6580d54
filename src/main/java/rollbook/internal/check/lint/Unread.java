package rollbook.internal.check.lint;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import rollbook.internal.check.resolve.Assignment;
import rollbook.internal.check.resolve.NameScope;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Findings;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;
import rollbook.internal.syntax.Walk;

/** Warns of each roll and tally that nothing reads. */
final class Unread {
  private static final int MOST_SUGGESTIONS = 50;

  private Unread() {}

  /** The variables that something reads by name, in the order of the scope. */
  static Set<Variable> namesRead(TypedBody body) {
    Set<Variable> read = new TreeSet<>(Comparator.comparingInt(Variable::index));
    body.findings().forEach(findings -> read.addAll(findings.namesRead));
    return read;
  }

  /** The statements whose roll something may read as the roll. */
  private static Set<Span> rollsRead(TypedBody body) {
    Deque<Assignment> open = new ArrayDeque<>();
    body.findings().stream()
        .filter(Findings::readsTheRoll)
        .map(findings -> body.resolved().latestRoll(findings.node))
        .filter(Objects::nonNull)
        .forEach(open::push);
    Set<Assignment> seen = new HashSet<>();
    Set<Span> read = new HashSet<>();
    while (!open.isEmpty()) {
      Assignment roll = open.pop();
      if (seen.add(roll)) {
        open.addAll(roll.parts());
      }
      if (roll.node() != null && roll.node().statement() != null) {
        read.add(roll.node().statement().span());
      }
    }
    return read;
  }

  static void find(TypedBody trial, Set<Diagnostic> found) {
    NameScope scope = trial.scope();
    if (scope.file().questions().stream()
        .anyMatch(
            line -> line instanceof Declaration.SampleSpace || line instanceof Declaration.Tree)) {
      // A sample space or a tree shows the dice themselves.
      return;
    }
    // A file that asks nothing may be there to be narrated, which shows every name.
    boolean namesShown = !scope.file().asks() && scope.file().outcomes().isEmpty();
    Set<Variable> read = namesRead(trial);
    Set<Span> rolls = rollsRead(trial);
    List<String> names = read.stream().map(Variable::name).toList();
    Set<String> seen = new HashSet<>();
    for (Statement statement : Walk.statements(trial.resolved().statements())) {
      Name name = scope.nameSetBy(statement);
      if (name != null && (namesShown || read.contains(scope.target(name)))) {
        continue;
      }
      if (statement instanceof Statement.Roll && !rolls.contains(statement.span())) {
        found.add(
            Diagnostic.warning(
                "unread-roll",
                statement.span(),
                "Nothing reads this roll: dice that are written again are rolled again.",
                name == null
                    ? "To use it, write `sum`, `highest`, `any 6` or the like in place of the dice."
                    : "To use it, write `" + name.text() + "` in place of the dice."));
      } else if (statement instanceof Statement.Draw
          && name == null
          && !rolls.contains(statement.span())) {
        found.add(
            Diagnostic.warning(
                "unread-roll",
                statement.span(),
                "Nothing reads this draw: a phrase reads only the latest one.",
                "To read several together, draw them on one line, as in `draw 2`.",
                "If these are only put aside, end the line with `as aside`."));
      } else if (name != null
          && seen.size() < MOST_SUGGESTIONS
          && seen.add(name.key())
          && (statement instanceof Rule
              || (statement instanceof Statement.Add
                  && Spelling.nearest(name.text(), names).isPresent()))) {
        found.add(
            Diagnostic.warning(
                "unread-tally",
                name.span(),
                "Nothing reads the tally `" + name.text() + "`.",
                Spelling.didYouMean(
                    name.text(),
                    names,
                    "Ask about it, `show mean of "
                        + name.text()
                        + "`, or name the tally that you mean after the amount.")));
      }
    }
  }
}
