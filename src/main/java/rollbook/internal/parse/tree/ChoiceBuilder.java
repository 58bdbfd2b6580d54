package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.optionalWord;
import static rollbook.internal.parse.tree.Nodes.statementSpan;

import java.util.List;
import rollbook.internal.parse.generated.RollbookParser.AimContext;
import rollbook.internal.parse.generated.RollbookParser.BestChoicesContext;
import rollbook.internal.parse.generated.RollbookParser.ChoiceContext;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Statement;

/** Builds the statements of Choices.g4. */
final class ChoiceBuilder extends Builder<Statement> {
  ChoiceBuilder(Builders all) {
    super(all);
  }

  @Override
  public Statement visitChoice(ChoiceContext choice) {
    List<Expression> options =
        choice.expressions() != null
            ? values(choice.expressions())
            : List.of(value(choice.expression(0)));
    return new Statement.Choose(
        name(choice.newName()),
        choice.OPPONENT() != null,
        options,
        optional(choice.expression(1)),
        statementSpan(choice));
  }

  @Override
  public Statement visitAim(AimContext aim) {
    return new Declaration.Aim(
        aim.HIGHEST() != null, new QueryBuilder(all).plain(aim.plainQuery()), statementSpan(aim));
  }

  @Override
  public Statement visitBestChoices(BestChoicesContext line) {
    return new Declaration.BestChoices(optionalWord(line.STRING()), statementSpan(line));
  }
}
