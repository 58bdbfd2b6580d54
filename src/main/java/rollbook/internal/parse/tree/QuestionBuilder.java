package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.lexeme;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.optionalWord;
import static rollbook.internal.parse.tree.Nodes.statementSpan;
import static rollbook.internal.parse.tree.Nodes.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rollbook.internal.parse.generated.RollbookParser.ChoiceQuestionContext;
import rollbook.internal.parse.generated.RollbookParser.CompareContext;
import rollbook.internal.parse.generated.RollbookParser.ExampleContext;
import rollbook.internal.parse.generated.RollbookParser.ExpectContext;
import rollbook.internal.parse.generated.RollbookParser.QueryContext;
import rollbook.internal.parse.generated.RollbookParser.RolledContext;
import rollbook.internal.parse.generated.RollbookParser.SayContext;
import rollbook.internal.parse.generated.RollbookParser.SettingContext;
import rollbook.internal.parse.generated.RollbookParser.ShowContext;
import rollbook.internal.parse.generated.RollbookParser.ShowSampleSpaceContext;
import rollbook.internal.parse.generated.RollbookParser.ShowTreeContext;
import rollbook.internal.parse.generated.RollbookParser.ShowWorkingContext;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;

/** Builds the statements of Questions.g4. */
final class QuestionBuilder extends Builder<Declaration> {
  QuestionBuilder(Builders all) {
    super(all);
  }

  Query query(QueryContext query) {
    return new QueryBuilder(all).query(query);
  }

  @Override
  public Declaration visitShow(ShowContext show) {
    return new Declaration.Show(
        query(show.query()), optionalWord(show.STRING()), statementSpan(show));
  }

  @Override
  public Declaration visitChoiceQuestion(ChoiceQuestionContext line) {
    return (Declaration) new ChoiceBuilder(all).only(line);
  }

  @Override
  public Declaration visitShowSampleSpace(ShowSampleSpaceContext show) {
    return new Declaration.SampleSpace(
        optional(show.cell),
        optional(show.marked),
        optionalWord(show.STRING()),
        statementSpan(show));
  }

  @Override
  public Declaration visitShowTree(ShowTreeContext show) {
    return new Declaration.Tree(
        optional(show.expression()), optionalWord(show.STRING()), statementSpan(show));
  }

  @Override
  public Declaration visitShowWorking(ShowWorkingContext show) {
    return new Declaration.WorkingFor(
        query(show.query()), optionalWord(show.STRING()), statementSpan(show));
  }

  @Override
  public Declaration visitCompare(CompareContext compare) {
    return new Declaration.Compare(
        value(compare.expression(0)),
        value(compare.expression(1)),
        optional(compare.expression(2)),
        optionalWord(compare.STRING()),
        statementSpan(compare));
  }

  @Override
  public Declaration visitSay(SayContext say) {
    return new Declaration.Say(
        SayText.pieces(lexeme(say.STRING()).span(), all), statementSpan(say));
  }

  @Override
  public Declaration visitExpect(ExpectContext expect) {
    return new Declaration.Expect(
        query(expect.query()),
        value(expect.expression(0)),
        optional(expect.expression(1)),
        statementSpan(expect));
  }

  @Override
  public Declaration visitExample(ExampleContext example) {
    List<Declaration.Setting> inputs = new ArrayList<>();
    for (SettingContext setting : example.setting()) {
      inputs.add(
          new Declaration.Setting(
              name(setting.name()), all.declarations.inputValue(setting.sum(), true)));
    }
    List<String> faces = new ArrayList<>();
    for (RolledContext rolled : example.rolled()) {
      faces.add(face(rolled));
    }
    return new Declaration.ExampleLine(
        List.copyOf(inputs),
        List.copyOf(faces),
        value(example.expression()),
        statementSpan(example));
  }

  private static String face(RolledContext rolled) {
    if (rolled.name() != null) {
      Expression.Name bare = name(rolled.name());
      return Objects.requireNonNullElse(
          CoinSide.of(bare), bare.key().equals("blank") ? "blank" : bare.text());
    }
    Stream<String> number =
        Stream.ofNullable(rolled.whole()).map(written -> Long.toString(whole(written)));
    return Stream.concat(number, rolled.STRING().stream().map(Nodes::word))
        .collect(Collectors.joining(" + "));
  }
}
