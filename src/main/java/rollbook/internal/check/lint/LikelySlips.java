package rollbook.internal.check.lint;

import java.util.List;
import java.util.Set;
import rollbook.internal.check.resolve.FileSymbols;
import rollbook.internal.check.resolve.FlowNode;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;

/** Warns of what is legal, but is far more often written to mean something else. */
final class LikelySlips {
  private static final int LIKE_TRIALS = 1000;

  private LikelySlips() {}

  static void find(TypedBody trial, Set<Diagnostic> found) {
    FileSymbols file = trial.scope().file();
    Set<Variable> read = Unread.namesRead(trial);
    for (FlowNode node : trial.resolved().graph().nodes()) {
      addsNothing(node.rules(), found);
      if (node.statement() instanceof Statement.Assign assign
          && List.of("trials", "game").contains(assign.name().key())
          && !assign.span().equals(assign.name().span())
          && !read.contains(trial.scope().target(assign.name()))) {
        found.add(
            slip(
                assign.span(),
                "This sets a name that nothing reads.",
                "To declare it, leave out the `=`: `"
                    + assign.name().key()
                    + " "
                    + assign.value().span().text()
                    + "`."));
      } else if (node.statement() instanceof Statement.Roll roll
          && roll.dice().get(0) instanceof Expression.Binary sum
          && sum.left() instanceof Name name
          && file.input(name) != null
          && sum.right() instanceof Expression.Dice dice
          && dice.count() instanceof Literal count
          && count.span().end() < dice.span().end()) {
        String many = name.text() + " " + sum.operator().symbol() + " " + count.span().text();
        found.add(
            slip(
                sum.span(),
                "Only the `" + count.span().text() + "` counts these dice.",
                "If `" + many + "` should, put it in brackets: `(" + many + ") d6`.",
                "If not, write the dice with no space, as in `2d6`."));
      }
    }
    if (file.steps().size() == 1
        && file.steps().get(0) instanceof Statement.Repeat loop
        && loop.count() instanceof Literal count
        && Contents.mostOf(count) >= LIKE_TRIALS
        && !file.outcomes().isEmpty()) {
      found.add(
          slip(
              count.span(),
              "All these passes are one trial, which ends at its first outcome.",
              "To play the game that many times, remove the loop and write `trials "
                  + count.span().text()
                  + "`."));
    }
  }

  /** A rule that adds 0 does nothing, unless one below gives way to it. */
  private static void addsNothing(List<ScoringRule> rules, Set<Diagnostic> found) {
    for (int at = rules.size() - 1; at >= 0 && !rules.get(at).rule().otherwise(); at--) {
      if (rules.get(at).rule().amount() instanceof Literal amount && amount.is(0)) {
        found.add(
            slip(
                rules.get(at).span(),
                "Scoring rules add up, so adding 0 changes nothing.",
                "To void the other rules, write `cancel` in place of the verb and the 0."));
      }
    }
  }

  private static Diagnostic slip(Span span, String message, String... fixes) {
    return Diagnostic.warning("likely-slip", span, message, fixes);
  }
}
