package rollbook.internal.lower;

import java.util.List;
import java.util.Objects;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.Contents;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Selection;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;

/** Lowers the statements that make the roll or change it. */
record RollLowerer(FrameLowerer frame, List<Stmt> out) {
  private Variable target(Statement.Rolling roll) {
    return roll.name() == null
        ? frame.body.scope().unnamedRoll()
        : frame.body.scope().target(roll.name());
  }

  List<Stmt> roll(Statement.Roll roll) {
    Expression dice = frame.body.subject(roll);
    Variable variable = target(roll);
    Expr value = frame.value(dice);
    frame.store(variable, value, frame.body.type(dice), roll.span(), out);
    // The narrator tells of plain dice as it rolls them.
    return value instanceof Expr.Dice && variable.hidden()
        ? out
        : told(variable, frame.body.type(dice), "", roll.span());
  }

  private List<Stmt> told(Variable variable, ValueType type, String lead, Span span) {
    if (frame.narrating) {
      frame.tell(
          out,
          span,
          FrameLowerer.told(lead + variable.name()) + " is %s",
          new Shown(
              variable.name(),
              type.isPool() ? frame.loadDice(variable) : frame.load(variable),
              FrameLowerer.style(type)));
    }
    return out;
  }

  private OwnDie deck(Name name) {
    return (OwnDie) Objects.requireNonNull(frame.body.scope().file().declared(name));
  }

  List<Stmt> draw(Statement.Draw draw) {
    Variable variable = target(draw);
    int deck = frame.program.dice.deck(deck(draw.deck()));
    boolean direct = frame.demand.holdsDice(variable);
    int slot = direct ? frame.load(variable).slot() : frame.temporary(Type.POOL);
    out.add(new Stmt.Draw(slot, deck, frame.whole(draw.count()), draw.span()));
    if (!direct) {
      frame.store(
          variable, new Expr.Load(slot, Type.POOL), frame.body.given(draw), draw.span(), out);
    }
    return out;
  }

  List<Stmt> shuffle(Statement.Shuffle shuffle) {
    OwnDie deck = deck(shuffle.deck());
    out.add(new Stmt.Shuffle(frame.program.dice.deck(deck)));
    frame.tell(
        out, shuffle.span(), "every card goes back into " + FrameLowerer.told(deck.name().text()));
    return out;
  }

  /** What a statement makes of the pool that it changes, which is in a slot. */
  private interface Effect {
    Expr of(Expr pool, Contents contents, Bindings lets);
  }

  private List<Stmt> inPlace(Statement.InPlace statement, Effect effect) {
    Expression pool = frame.body.subject(statement);
    Variable variable = frame.body.variable(pool);
    ValueType type = frame.body.type(pool);
    if (variable == null || type.isUnknown()) {
      return out;
    }
    Bindings lets = new Bindings(frame);
    Expr changed = effect.of(frame.dice(pool), type.contents(), lets);
    frame.store(variable, lets.around(changed), type, statement.span(), out);
    return told(variable, type, "after `" + statement.span().text() + "`, ", statement.span());
  }

  List<Stmt> change(Statement.Change change) {
    Span span = change.span();
    return inPlace(
        change,
        (pool, contents, lets) -> {
          Selection chosen = selection(change, pool, contents, lets);
          Selection kept = change.keepsSelected() ? chosen : chosen.others();
          if (change.action() == Action.KEEP || change.action() == Action.DROP) {
            return kept.of(pool, span);
          }
          Die die = new DiceLowerer(frame).again(contents.die(), lets);
          if (change.action() == Action.REROLL_UNTIL_NONE
              && kept.others() instanceof Selection.Showing again) {
            die = new Die.Rerolled(die, again.faces(), false);
          }
          return new Expr.Reroll(pool, kept.others(), die, span);
        });
  }

  private Selection selection(
      Statement.Change change, Expr pool, Contents contents, Bindings lets) {
    return change
        .selection()
        .accept(
            new Statement.Selection.Visitor<>() {
              @Override
              public Selection visitEnd(Statement.Selection.End end) {
                return new Selection.Ranked(
                    ExprBuilder.end(end.highest()), lets.whole(end.count()), false);
              }

              @Override
              public Selection visitShowing(Statement.Selection.Showing showing) {
                return new Selection.Showing(
                    new FaceLowerer(frame).among(contents, showing.faces(), lets));
              }

              @Override
              public Selection visitSingles(Statement.Selection.Singles singles) {
                return new Selection.Singles(false);
              }

              @Override
              public Selection visitMostCommon(Statement.Selection.MostCommon common) {
                Expr.Atom face =
                    lets.shared(new Expr.Measure(pool, Reading.Shape.MOST_COMMON, change.span()));
                return new Selection.Showing(Faces.between(face, face));
              }
            });
  }

  List<Stmt> explode(Statement.Explode explode) {
    return inPlace(
        explode,
        (pool, contents, lets) -> {
          Faces faces = new FaceLowerer(frame).among(contents, explode.faces(), lets);
          Expr.Atom limit = explode.limit() == null ? null : lets.whole(explode.limit());
          Die die = new DiceLowerer(frame).again(contents.die(), lets);
          return new Expr.Explode(
              pool, new Die.Exploding(die, faces, explode.sameDie(), limit), explode.span());
        });
  }
}
