package rollbook.internal.lower;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
import rollbook.internal.syntax.Phrase;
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
    OrderLowerer order = order(roll);
    if (order != null) {
      List<Expression> parts = dice instanceof Expression.Join join ? join.parts() : List.of(dice);
      boolean adds = frame.body.variable(parts.get(0)) != null;
      List<Expression> fresh = parts.stream().skip(adds ? 1 : 0).map(frame.body::meaning).toList();
      // A count may read the roll that this one replaces.
      List<Expr> counts =
          fresh.stream()
              .map(
                  part ->
                      part instanceof Phrase.Several several
                          ? several.count()
                          : ((Expression.Dice) part).count())
              .map(this::countFirst)
              .toList();
      if (!adds) {
        order.clear(roll.span(), out);
      }
      for (int at = 0; at < fresh.size(); at++) {
        Expression part = fresh.get(at);
        order.add(
            counts.get(at),
            (some, code) -> new DiceLowerer(frame).dice(part, some),
            roll.span(),
            out);
      }
      return storedInOrder(roll);
    }
    Expr value = frame.value(dice);
    frame.store(variable, value, frame.body.type(dice), roll.span(), out);
    // The narrator tells of plain dice as it rolls them.
    return value instanceof Expr.Dice && variable.hidden()
        ? out
        : told(variable, frame.body.type(dice), "", roll.span());
  }

  private Expr countFirst(@Nullable Expression written) {
    Expr count = written == null ? ExprBuilder.ONE : frame.whole(written);
    return count instanceof Expr.Const ? count : frame.stored(count, out);
  }

  /** Null unless the statement's dice fall in an order that something reads. */
  private @Nullable OrderLowerer order(Statement.Rolling roll) {
    return frame.body.given(roll).contents().layout() == Contents.Layout.ORDERED
        ? frame.order(target(roll))
        : null;
  }

  /** Gives a variable that is otherwise a number the sum of its dice. */
  private List<Stmt> storedInOrder(Statement.Rolling roll) {
    Variable variable = target(roll);
    if (!frame.demand.holdsDice(variable)) {
      frame.store(variable, frame.loadDice(variable), frame.body.given(roll), roll.span(), out);
    }
    return told(variable, frame.body.given(roll), "", roll.span());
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
    OrderLowerer order = order(draw);
    if (order != null) {
      Expr count = countFirst(draw.count());
      if (!draw.adds()) {
        order.clear(draw.span(), out);
      }
      order.add(count, (some, code) -> cards(draw, some, code), draw.span(), out);
      return storedInOrder(draw);
    } else if (draw.adds() || draw.replaced()) {
      Expr cards = cards(draw, frame.whole(draw.count()), out);
      frame.store(
          variable,
          draw.adds()
              ? new Expr.Join(List.of(frame.dice(frame.body.subject(draw)), cards), draw.span())
              : cards,
          frame.body.given(draw),
          draw.span(),
          out);
      return out;
    }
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

  /** Cards that each go back before the next are rolls of a die with the deck's weights. */
  private Expr cards(Statement.Draw draw, Expr count, List<Stmt> code) {
    if (draw.replaced()) {
      return new Expr.Dice(count, frame.program.dice.die(deck(draw.deck())), draw.span());
    }
    int slot = frame.temporary(Type.POOL);
    code.add(new Stmt.Draw(slot, frame.program.dice.deck(deck(draw.deck())), count, draw.span()));
    return new Expr.Load(slot, Type.POOL);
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
