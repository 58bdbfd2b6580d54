package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.IN;
import static rollbook.internal.parse.generated.RollbookLexer.INTO;
import static rollbook.internal.parse.generated.RollbookLexer.NUMERAL;
import static rollbook.internal.parse.generated.RollbookLexer.OF;
import static rollbook.internal.parse.generated.RollbookLexer.ONCE;
import static rollbook.internal.parse.generated.RollbookLexer.UNTIL;
import static rollbook.internal.parse.generated.RollbookLexer.UP;
import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.name;
import static rollbook.internal.parse.tree.Nodes.optionalName;
import static rollbook.internal.parse.tree.Nodes.span;
import static rollbook.internal.parse.tree.Nodes.statementSpan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.ChangeContext;
import rollbook.internal.parse.generated.RollbookParser.DrawContext;
import rollbook.internal.parse.generated.RollbookParser.ExplodeContext;
import rollbook.internal.parse.generated.RollbookParser.ExpressionContext;
import rollbook.internal.parse.generated.RollbookParser.MannerContext;
import rollbook.internal.parse.generated.RollbookParser.NamedRollContext;
import rollbook.internal.parse.generated.RollbookParser.PlainRollContext;
import rollbook.internal.parse.generated.RollbookParser.SelectionContext;
import rollbook.internal.parse.generated.RollbookParser.ShuffleContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;
import rollbook.internal.syntax.Statement.Selection;

/** Builds the statements of Rolling.g4. */
final class RollingBuilder extends Builder<Statement> {
  RollingBuilder(Builders all) {
    super(all);
  }

  @Override
  public Statement visitPlainRoll(PlainRollContext roll) {
    return new Statement.Roll(
        values(roll.expressions()), optionalName(roll.newName()), statementSpan(roll));
  }

  @Override
  public Statement visitNamedRoll(NamedRollContext roll) {
    return new Statement.Roll(
        values(roll.expressions()), name(roll.newName()), statementSpan(roll));
  }

  @Override
  public Statement visitDraw(DrawContext draw) {
    ExpressionContext count = draw.expression();
    boolean article = Nodes.isOneToken(count) && first(count).says("a", "an");
    return new Statement.Draw(
        article ? new Expression.Article(span(count)) : value(count),
        name(draw.name()),
        optionalName(draw.newName()),
        statementSpan(draw));
  }

  @Override
  public Statement visitShuffle(ShuffleContext shuffle) {
    return new Statement.Shuffle(name(shuffle.name()), statementSpan(shuffle));
  }

  @Override
  public Statement visitExplode(ExplodeContext explode) {
    Map<Integer, MannerContext> manners = manners(explode.manner(), UP, INTO);
    MannerContext limit = manners.get(UP);
    return new Statement.Explode(
        all.faces.faces(explode.faces(), false),
        limit == null ? null : value(limit.expression()),
        manners.containsKey(INTO),
        poolName(manners),
        statementSpan(explode));
  }

  @Override
  public Statement visitChange(ChangeContext change) {
    Span span = statementSpan(change);
    boolean reroll = change.REROLL() != null;
    Map<Integer, MannerContext> manners =
        reroll ? manners(change.manner(), ONCE, UNTIL) : manners(change.manner());
    boolean untilNone = manners.containsKey(UNTIL);
    SelectionContext chosen = change.selection();
    Selection selection = selection(chosen);
    if (Nodes.isOneToken(chosen) && first(chosen).is(NUMERAL)) {
      throw faceOrCount(change, !reroll ? "" : untilNone ? " until none" : " once");
    } else if (reroll && chosen.faces() != null && untilNone == manners.containsKey(ONCE)) {
      String start = first(change).span().to(span(chosen)).text();
      throw Refusal.at(
          "how-often",
          span,
          "A reroll must say how often it happens.",
          "To keep whatever comes, write `" + start + " once`.",
          "To go on until those faces are gone, write `" + start + " until none`.");
    } else if (untilNone && chosen.SINGLES() != null) {
      throw Refusal.at(
          "endless-die",
          span,
          "One die alone would be rerolled for ever, so `singles` are rerolled once.",
          "To go on, put `reroll singles` in a loop that says when to stop.");
    } else if (untilNone && chosen.faces() == null) {
      throw Refusal.at(
          "endless-die",
          span,
          "This can never end: there is always such a die.",
          "Leave out `until none`, or name faces: `reroll 1s until none`.");
    }
    Action action =
        reroll
            ? (untilNone ? Action.REROLL_UNTIL_NONE : Action.REROLL_ONCE)
            : (change.KEEP() != null ? Action.KEEP : Action.DROP);
    return new Statement.Change(action, change.BUT() != null, selection, poolName(manners), span);
  }

  private Selection selection(SelectionContext chosen) {
    if (chosen.faces() != null) {
      return new Selection.Showing(all.faces.faces(chosen.faces(), false));
    } else if (chosen.SINGLES() != null) {
      return new Selection.Singles();
    } else if (chosen.COMMON() != null) {
      return new Selection.MostCommon();
    }
    return new Selection.End(
        ReadingBuilder.isHighest(chosen.extreme()),
        chosen.count() == null
            ? Expression.Literal.of(1, span(chosen))
            : all.readings.kept(chosen.extreme(), chosen.count()));
  }

  private static Refusal faceOrCount(ChangeContext change, String howOften) {
    String number = first(change.selection()).word();
    String start = first(change).word() + (change.BUT() == null ? " " : " all but ");
    return Refusal.at(
        "face-or-count",
        statementSpan(change),
        "`" + span(change.selection()).text() + "` could be a face or a number of dice.",
        "For that many dice, write `%1$shighest %2$s` or `%1$slowest %2$s`."
            .formatted(start, number),
        "For the dice that show it, write `" + start + number + "s" + howOften + "`.");
  }

  /** Each manner by its first token; {@code in} is always allowed. */
  private static Map<Integer, MannerContext> manners(List<MannerContext> written, int... allowed) {
    Map<Integer, MannerContext> manners = new HashMap<>();
    for (MannerContext manner : written) {
      Lexeme word = first(manner);
      if (!(word.is(allowed) || word.is(IN, OF))
          || manners.put(word.is(OF) ? IN : word.getType(), manner) != null) {
        throw Refusal.at(
            "syntax",
            span(manner),
            "`" + span(manner).text() + "` does not belong here.",
            "Leave it out. To do something several times, put it inside `repeat 2 times` and"
                + " `end`.");
      }
    }
    return manners;
  }

  private static Expression.@Nullable Name poolName(Map<Integer, MannerContext> manners) {
    MannerContext in = manners.get(IN);
    return in == null ? null : optionalName(in.name());
  }
}
