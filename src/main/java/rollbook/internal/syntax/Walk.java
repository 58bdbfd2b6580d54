package rollbook.internal.syntax;

import java.util.ArrayList;
import java.util.List;

/** Lists the statements inside statements. */
public final class Walk {
  private Walk() {}

  /** Every statement, each before those inside it; definitions are entered too. */
  public static List<Statement> statements(List<Statement> statements) {
    List<Statement> all = new ArrayList<>();
    collect(statements, all);
    return all;
  }

  private static void collect(List<Statement> statements, List<Statement> all) {
    for (Statement statement : statements) {
      all.add(statement);
      for (List<Statement> block : blocks(statement)) {
        collect(block, all);
      }
    }
  }

  /** The lists of statements directly inside one. */
  public static List<List<Statement>> blocks(Statement statement) {
    if (statement instanceof Statement.If branch) {
      return List.of(branch.then(), branch.otherwise());
    } else if (statement instanceof Statement.Repeat loop) {
      return List.of(loop.body());
    } else if (statement instanceof Statement.For loop) {
      return List.of(loop.body());
    } else if (statement instanceof Statement.Loop loop) {
      return List.of(loop.body());
    } else if (statement instanceof Declaration.Define define) {
      return List.of(define.body());
    } else if (statement instanceof Statement.Broken broken) {
      return List.of(broken.body());
    }
    return List.of();
  }
}
