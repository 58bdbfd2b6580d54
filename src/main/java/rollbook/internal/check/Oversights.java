package rollbook.internal.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** The traps that show only once the whole file has been read. */
final class Oversights {
  private static final int MOST_SUGGESTIONS = 50;

  private Oversights() {}

  /** Refuses a name that a question reads, if the trial can be decided above its first setting. */
  static void endedBeforeSet(
      Set<Variable> asked, Map<Statement.Finish, Flow> finishes, Frame frame) {
    for (Variable variable : asked) {
      Span set = variable.firstSet;
      for (Map.Entry<Statement.Finish, Flow> entry : finishes.entrySet()) {
        Span finish = entry.getKey().span();
        if (set == null || finish.start() > set.start()) {
          break;
        } else if (entry.getValue().get(variable) == null) {
          String start =
              variable.kind.isTruth()
                  ? "false"
                  : variable.kind.sort() == Kind.Sort.WORD
                      ? "\"none\""
                      : variable.kind.isPool() ? "[]" : "0";
          frame.report(
              Diagnostic.error(
                  "ends-first",
                  set,
                  "The `"
                      + finish.text()
                      + "` on line "
                      + finish.line()
                      + " ends the trial before `"
                      + variable.name
                      + "` is set, yet a question reads `"
                      + variable.name
                      + "`.",
                  "Move this above line " + finish.line() + ".",
                  "Or, if it should be "
                      + start
                      + " in those trials, write `"
                      + variable.name
                      + " = "
                      + start
                      + "` at the top."));
          break;
        }
      }
    }
  }

  /** Warns of each roll and tally that nothing reads. */
  static void unread(Frame frame) {
    Outline outline = frame.lowering.outline;
    List<String> read =
        frame.variables().stream()
            .filter(variable -> variable.read)
            .map(variable -> variable.name)
            .toList();
    Set<String> seen = new HashSet<>();
    for (Statement statement : Walk.statements(outline.steps)) {
      Name name = outline.nameSetBy(statement);
      if (name != null
          && (!frame.names.containsKey(name.key()) || frame.variable(name.key()).read)) {
        continue;
      }
      if (statement instanceof Statement.Roll && !frame.readRolls.contains(statement.span())) {
        frame.report(
            Diagnostic.warning(
                "unread-roll",
                statement.span(),
                "Nothing reads this roll: dice that are written again are rolled again.",
                name == null
                    ? "To use it, write `sum`, `highest`, `any 6` or the like in place of the dice."
                    : "To use it, write `" + name.text() + "` in place of the dice."));
      } else if (name != null && seen.size() < MOST_SUGGESTIONS && seen.add(name.key())) {
        unreadName(statement, name, read, frame);
      }
    }
  }

  private static void unreadName(Statement statement, Name name, List<String> read, Frame frame) {
    if (statement instanceof Statement.Rule
        || (statement instanceof Statement.Add
            && Spelling.nearest(name.text(), read).isPresent())) {
      frame.report(
          Diagnostic.warning(
              "unread-tally",
              name.span(),
              "Nothing reads the tally `" + name.text() + "`.",
              Spelling.didYouMean(
                  name.text(),
                  read,
                  "Ask about it, `show mean of "
                      + name.text()
                      + "`, or name the tally that you mean after the amount.")));
    } else if (statement instanceof Statement.Assign assign && name.key().equals("trials")) {
      frame.report(
          Diagnostic.warning(
              "unread-tally",
              statement.span(),
              "This sets a name, not the number of trials.",
              "Write `trials " + assign.value().span().text() + "`."));
    }
  }
}
