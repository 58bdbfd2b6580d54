package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.lexeme;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.optionalWord;
import static rollbook.internal.parse.tree.Nodes.span;
import static rollbook.internal.parse.tree.Nodes.statementSpan;
import static rollbook.internal.parse.tree.Nodes.whole;
import static rollbook.internal.parse.tree.Nodes.word;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;
import rollbook.internal.parse.generated.RollbookParser.DefineContext;
import rollbook.internal.parse.generated.RollbookParser.InputContext;
import rollbook.internal.parse.generated.RollbookParser.NewNameContext;
import rollbook.internal.parse.generated.RollbookParser.OwnDieContext;
import rollbook.internal.parse.generated.RollbookParser.RowContext;
import rollbook.internal.parse.generated.RollbookParser.SideContext;
import rollbook.internal.parse.generated.RollbookParser.SumContext;
import rollbook.internal.parse.generated.RollbookParser.TableContext;
import rollbook.internal.parse.generated.RollbookParser.TitleContext;
import rollbook.internal.parse.generated.RollbookParser.TrialsContext;
import rollbook.internal.parse.generated.RollbookParser.UseContext;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.InputForms;
import rollbook.internal.syntax.Statement;

/** Builds the statements of Declarations.g4. */
final class DeclarationBuilder extends Builder<Declaration> {
  DeclarationBuilder(Builders all) {
    super(all);
  }

  @Override
  public Declaration visitTitle(TitleContext title) {
    return new Declaration.Title(word(title.STRING()), statementSpan(title));
  }

  @Override
  public Declaration visitInput(InputContext input) {
    boolean range = input.FROM() != null;
    return new Declaration.InputLine(
        name(input.newName()),
        inputValue(input.sum(0), !range),
        range ? inputValue(input.sum(1), false) : null,
        range ? inputValue(input.sum(2), false) : null,
        optionalWord(input.STRING()),
        statementSpan(input));
  }

  @Override
  public Declaration visitTrials(TrialsContext trials) {
    Span number = lexeme(trials.NUMERAL(0)).span().to(span(trials));
    StringBuilder digits = new StringBuilder();
    for (TerminalNode group : trials.NUMERAL()) {
      if (digits.length() > 0 && !word(group).matches("\\d{3}")) {
        throw Refusal.at(
            "syntax",
            number,
            "Commas in a number part groups of three digits.",
            "Write it like `trials 10,000`.");
      }
      digits.append(word(group));
    }
    return new Declaration.Trials(whole(digits.toString(), false, number), statementSpan(trials));
  }

  @Override
  public Declaration visitUse(UseContext use) {
    return new Declaration.Use(word(use.STRING()), statementSpan(use));
  }

  @Override
  public Declaration visitOwnDie(OwnDieContext die) {
    List<Declaration.Side> sides = new ArrayList<>();
    for (SideContext side : die.side()) {
      sides.add(
          new Declaration.Side(
              value(side.first), optional(side.last), optional(side.weight), span(side)));
    }
    return new Declaration.OwnDie(
        name(die.newName()), die.DECK() != null, List.copyOf(sides), statementSpan(die));
  }

  @Override
  public Declaration visitDefine(DefineContext define) {
    Statement give = new Statement.Give(value(define.expression()), span(define.expression()));
    return define(define, List.of(give), statementSpan(define));
  }

  static Declaration define(DefineContext define, List<Statement> body, Span span) {
    List<Expression.Name> names = new ArrayList<>();
    for (NewNameContext node : define.newName()) {
      names.add(name(node));
    }
    return new Declaration.Define(
        names.get(0), List.copyOf(names.subList(1, names.size())), body, span);
  }

  @Override
  public Declaration visitTable(TableContext table) {
    List<Declaration.Row> rows = new ArrayList<>();
    for (RowContext row : table.row()) {
      rows.add(new Declaration.Row(all.faces.faces(row.faces(), false), value(row.expression())));
    }
    return new Declaration.Table(
        name(table.newName(0)),
        name(table.newName(1)),
        List.copyOf(rows),
        optional(table.expression()),
        statementSpan(table));
  }

  /** What an input is set to; a range is of numbers, so beside one there are no dice. */
  InputValue inputValue(SumContext written, boolean mayRoll) {
    InputValue value = InputForms.value(value(written));
    if (value == null) {
      throw Refusal.at(
          "input-value",
          span(written),
          "An input is a number or dice, written out: `6`, `0.25`, `1/3`, `10%` or `2d6 + 1`.",
          "For a value that is worked out, write `define` in place of `input`.");
    } else if (value.number() == null && !mayRoll) {
      throw Refusal.at(
          "input-value",
          span(written),
          "A range is of numbers, so an input that is dice has none.",
          "Leave out `from` and `to`.");
    } else if (!value.fits()) {
      throw Refusal.at(
          "limit",
          span(written),
          "This number is too large, or has too many decimals: the limit is "
              + Limits.grouped(Long.MAX_VALUE)
              + ".");
    }
    return value;
  }
}
