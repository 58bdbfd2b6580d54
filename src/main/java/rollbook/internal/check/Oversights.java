package rollbook.internal.check;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** The traps that show only once the whole file has been read. */
final class Oversights {
  private static final int MOST_SUGGESTIONS = 50;
  private static final int LIKE_TRIALS = 1000;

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
    }
  }

  /** Warns of what is legal, but is far more often written to mean something else. */
  static void likelySlips(Frame frame) {
    List<Statement> steps = frame.lowering.outline.steps;
    List<Statement> all = Walk.statements(steps);
    for (int at = 0; at < all.size(); at++) {
      Statement statement = all.get(at);
      if (statement instanceof Statement.Assign assign
          && List.of("trials", "game").contains(assign.name().key())
          && !frame.variable(assign.name().key()).read) {
        warn(
            frame,
            statement.span(),
            "This sets a name that nothing reads.",
            "To declare it, leave out the `=`: `"
                + assign.name().key()
                + " "
                + assign.value().span().text()
                + "`.");
      } else if (statement instanceof Statement.Rule rule
          && rule.amount() instanceof Expression.Literal amount
          && amount.is(0)
          && !rule.otherwise()
          && !givesWay(all, at + 1)) {
        warn(
            frame,
            statement.span(),
            "Scoring rules add up, so adding 0 changes nothing.",
            "To void the other rules, write `cancel` in place of the verb and the 0.");
      } else if (statement instanceof Statement.Roll roll
          && roll.dice().get(0) instanceof Expression.Binary sum
          && sum.left() instanceof Name name
          && sum.right() instanceof Expression.Dice dice
          && dice.count() instanceof Expression.Literal count
          && count.span().end() < dice.span().end()
          && frame.lowering.input(name) != null) {
        String many = name.text() + " " + sum.operator().symbol() + " " + count.span().text();
        warn(
            frame,
            sum.span(),
            "Only the `" + count.span().text() + "` counts these dice.",
            "If `" + many + "` should, put it in brackets: `(" + many + ") d6`.",
            "If not, write the dice with no space, as in `2d6`.");
      }
    }
    if (steps.size() == 1
        && steps.get(0) instanceof Statement.Repeat loop
        && loop.count() instanceof Expression.Literal count
        && Pools.most(count) >= LIKE_TRIALS
        && !frame.lowering.outline.outcomes.isEmpty()) {
      warn(
          frame,
          count.span(),
          "All these passes are one trial, which ends at its first outcome.",
          "To play the game that many times, remove the loop and write `trials "
              + count.span().text()
              + "`.");
    }
  }

  /** Whether a rule with {@code otherwise} follows among the rules from there on. */
  private static boolean givesWay(List<Statement> statements, int from) {
    for (Statement statement : statements.subList(from, statements.size())) {
      Statement.Rule rule = Scoring.ruleOf(statement);
      if (rule == null || rule.otherwise()) {
        return rule != null;
      }
    }
    return false;
  }

  private static void warn(Frame frame, Span span, String message, String... fixes) {
    frame.report(Diagnostic.warning("likely-slip", span, message, fixes));
  }
}
