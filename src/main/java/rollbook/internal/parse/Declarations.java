package rollbook.internal.parse;

import static rollbook.internal.parse.Nodes.name;
import static rollbook.internal.parse.Nodes.span;
import static rollbook.internal.parse.Nodes.whole;
import static rollbook.internal.parse.Nodes.word;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.TerminalNode;
import rollbook.internal.parse.generated.RollbookParser.CompareContext;
import rollbook.internal.parse.generated.RollbookParser.DeclarationContext;
import rollbook.internal.parse.generated.RollbookParser.DefineContext;
import rollbook.internal.parse.generated.RollbookParser.ExampleContext;
import rollbook.internal.parse.generated.RollbookParser.ExpectContext;
import rollbook.internal.parse.generated.RollbookParser.InputContext;
import rollbook.internal.parse.generated.RollbookParser.OwnDieContext;
import rollbook.internal.parse.generated.RollbookParser.QueryContext;
import rollbook.internal.parse.generated.RollbookParser.QuestionContext;
import rollbook.internal.parse.generated.RollbookParser.RolledContext;
import rollbook.internal.parse.generated.RollbookParser.RowContext;
import rollbook.internal.parse.generated.RollbookParser.SayContext;
import rollbook.internal.parse.generated.RollbookParser.SettingContext;
import rollbook.internal.parse.generated.RollbookParser.ShowContext;
import rollbook.internal.parse.generated.RollbookParser.SideContext;
import rollbook.internal.parse.generated.RollbookParser.TableContext;
import rollbook.internal.parse.generated.RollbookParser.TitleContext;
import rollbook.internal.parse.generated.RollbookParser.TrialsContext;
import rollbook.internal.parse.generated.RollbookParser.UseContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;

/** Builds declarations and questions. */
final class Declarations {
  private Declarations() {}

  static Declaration of(DeclarationContext declaration, Span span) {
    if (declaration instanceof TitleContext title) {
      return new Declaration.Title(word(title.STRING()), span);
    } else if (declaration instanceof InputContext input) {
      boolean range = input.FROM() != null;
      return new Declaration.InputLine(
          name(input.NAME()),
          whole(input.whole(0)),
          range ? whole(input.whole(1)) : null,
          range ? whole(input.whole(2)) : null,
          Nodes.optionalWord(input.STRING()),
          span);
    } else if (declaration instanceof TrialsContext trials) {
      return new Declaration.Trials(
          whole(word(trials.NUMBER()), false, Nodes.lexeme(trials.NUMBER()).span()), span);
    } else if (declaration instanceof UseContext use) {
      return new Declaration.Use(word(use.STRING()), span);
    } else if (declaration instanceof OwnDieContext die) {
      List<Declaration.Side> sides = new ArrayList<>();
      for (SideContext side : die.side()) {
        sides.add(
            new Declaration.Side(
                Expressions.of(side.first),
                Expressions.optional(side.last),
                Expressions.optional(side.weight),
                span(side)));
      }
      return new Declaration.OwnDie(name(die.NAME()), die.DECK() != null, List.copyOf(sides), span);
    } else if (declaration instanceof DefineContext define) {
      return define(
          define,
          List.of(
              new Statement.Give(Expressions.of(define.expression()), span(define.expression()))),
          span);
    }
    TableContext table = (TableContext) declaration;
    List<Declaration.Row> rows = new ArrayList<>();
    for (RowContext row : table.row()) {
      rows.add(
          new Declaration.Row(Phrases.faces(row.faces(), false), Expressions.of(row.expression())));
    }
    return new Declaration.Table(
        name(table.NAME(0)),
        name(table.NAME(1)),
        List.copyOf(rows),
        Expressions.optional(table.expression()),
        span);
  }

  static Declaration define(DefineContext define, List<Statement> body, Span span) {
    List<Expression.Name> names = new ArrayList<>();
    for (TerminalNode node : define.NAME()) {
      names.add(name(node));
    }
    return new Declaration.Define(
        names.get(0), List.copyOf(names.subList(1, names.size())), body, span);
  }

  static Declaration of(QuestionContext question, Span span, Grammar grammar) {
    if (question instanceof ShowContext show) {
      return new Declaration.Show(query(show.query()), Nodes.optionalWord(show.STRING()), span);
    } else if (question instanceof CompareContext compare) {
      return new Declaration.Compare(
          Expressions.of(compare.expression(0)),
          Expressions.of(compare.expression(1)),
          Expressions.optional(compare.expression(2)),
          Nodes.optionalWord(compare.STRING()),
          span);
    } else if (question instanceof SayContext say) {
      return new Declaration.Say(SayText.pieces(Nodes.lexeme(say.STRING()).span(), grammar), span);
    } else if (question instanceof ExpectContext expect) {
      return new Declaration.Expect(
          query(expect.query()),
          Expressions.of(expect.expression(0)),
          Expressions.optional(expect.expression(1)),
          span);
    }
    ExampleContext example = (ExampleContext) question;
    List<Declaration.Setting> inputs = new ArrayList<>();
    for (SettingContext setting : example.setting()) {
      inputs.add(new Declaration.Setting(name(setting.NAME()), whole(setting.whole())));
    }
    List<String> faces = new ArrayList<>();
    for (RolledContext rolled : example.rolled()) {
      faces.add(face(rolled));
    }
    return new Declaration.ExampleLine(
        List.copyOf(inputs), List.copyOf(faces), Expressions.of(example.expression()), span);
  }

  private static String face(RolledContext rolled) {
    if (rolled.whole() != null) {
      return Long.toString(whole(rolled.whole()));
    } else if (rolled.NAME() != null) {
      Expression.Name bare = name(rolled.NAME());
      return Objects.requireNonNullElse(
          CoinSide.of(bare), bare.key().equals("blank") ? "blank" : bare.text());
    }
    return rolled.STRING().stream().map(Nodes::word).collect(Collectors.joining(" + "));
  }

  static Query query(QueryContext query) {
    Query.Kind kind = Query.Kind.valueOf(Nodes.first(query).word());
    List<Expression> values = Expressions.list(query.expressions());
    if (values.size() > 1 && kind != Query.Kind.DISTRIBUTION && kind != Query.Kind.FIRST) {
      throw Refusal.at(
          "one-value",
          span(query.expressions()),
          "This question takes one value.",
          "Ask it once for each. In a list of faces, the last comma is an `or`: `sum is 2, 3 or"
              + " 12`.");
    }
    return new Query(
        kind,
        query.count() == null ? null : Phrases.count(query.count()),
        values,
        Expressions.optional(query.expression()),
        span(query));
  }
}
