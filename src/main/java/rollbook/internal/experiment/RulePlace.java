package rollbook.internal.experiment;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** Finds where a new scoring rule goes, so as to be one of the last roll's rules. */
final class RulePlace {
  private RulePlace() {}

  /** The offset after the last roll's rules or, if it has none, after the changes to its dice. */
  static Optional<Integer> in(List<Statement> statements) {
    return afterRules(statements).or(() -> afterRoll(statements));
  }

  private static Optional<Integer> afterRules(List<Statement> block) {
    int roll = lastRoll(block);
    Optional<Integer> here = afterLast(block, roll, s -> s instanceof Statement.Rule);
    return roll < 0 ? here : inner(block.get(roll)).flatMap(RulePlace::afterRules).or(() -> here);
  }

  private static Optional<Integer> afterRoll(List<Statement> block) {
    int roll = lastRoll(block);
    if (roll < 0) {
      return Optional.empty();
    }
    Statement last = block.get(roll);
    // After a choice between rolls, the rule is for whichever was made.
    boolean choice = Walk.blocks(last).stream().filter(branch -> lastRoll(branch) >= 0).count() > 1;
    return inner(last)
        .filter(unused -> !choice)
        .flatMap(RulePlace::afterRoll)
        .or(() -> afterLast(block, roll, RulePlace::changesDice))
        .or(() -> Optional.of(last.span().end()));
  }

  /** The block, directly inside a statement, that holds its last roll. */
  private static Optional<List<Statement>> inner(Statement statement) {
    if (statement instanceof Statement.If branch && !branch.block()) {
      return Optional.empty();
    }
    return Walk.blocks(statement).stream()
        .filter(block -> lastRoll(block) >= 0)
        .reduce((earlier, later) -> later);
  }

  private static Optional<Integer> afterLast(
      List<Statement> block, int roll, Predicate<Statement> wanted) {
    return block.subList(roll + 1, block.size()).stream()
        .filter(wanted)
        .map(statement -> statement.span().end())
        .reduce((earlier, later) -> later);
  }

  private static int lastRoll(List<Statement> block) {
    int at = block.size() - 1;
    while (at >= 0
        && !holds(block.get(at), s -> s instanceof Statement.Roll || s instanceof Statement.Draw)) {
      at--;
    }
    return at;
  }

  private static boolean changesDice(Statement statement) {
    return holds(statement, s -> s instanceof Statement.Change || s instanceof Statement.Explode);
  }

  private static boolean holds(Statement statement, Predicate<Statement> wanted) {
    return !(statement instanceof Declaration)
        && Walk.statements(List.of(statement)).stream().anyMatch(wanted);
  }
}
