package rollbook.internal.check;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;
import rollbook.internal.syntax.Statement.Selection;

/** Lowers the statements that make the roll or change it. */
final class Rolls {
  private final Frame frame;
  private final Values values;
  private final List<Stmt> out;

  Rolls(Frame frame, List<Stmt> out) {
    this.frame = frame;
    this.values = frame.values;
    this.out = out;
  }

  void roll(Statement.Roll roll) {
    Expression dice =
        roll.dice().size() == 1
            ? roll.dice().get(0)
            : new Expression.Join(roll.dice(), roll.span());
    int before = frame.dicePlaces;
    Value value = values.of(dice);
    Kind kind = value.kind();
    if (!kind.isPool()
        && !kind.isUnknown()
        && (frame.dicePlaces == before || kind.isTruth() || kind.hasWords())) {
      frame.report(
          kind.isTruth()
              ? List.of(
                  Diagnostic.error(
                      "type",
                      dice.span(),
                      "A roll is dice, and this is true or false.",
                      "Roll the dice alone, and test them on the next line: `win if sum >= 10`."))
              : Pools.noDice(dice, kind).diagnostics());
      value = Value.UNKNOWN;
    } else if (kind.isPool() && dice instanceof Name name && frame.dicePlaces == before) {
      frame.report(
          Diagnostic.error(
              "no-dice",
              dice.span(),
              "`" + name.text() + "` keeps the faces that it has, so this would roll nothing.",
              "To roll anew, write the dice again, or declare them with `define "
                  + name.text()
                  + " = 3d6`.",
              "To make those faces the roll, write `roll [" + name.text() + "]`."));
    } else if (kind.isPool() && !(dice instanceof Expression.Dice)) {
      value = value.passedOn();
    }
    Variable variable = target(roll.name());
    frame.store(variable, value, roll.span(), out);
    madeTheRoll(variable, roll.span());
    if (!(value.expr() instanceof Expr.Dice) || !variable.hidden) {
      tell(variable, "", roll.span());
    }
  }

  private Variable target(@Nullable Name name) {
    return name == null ? frame.variable(Frame.THE_ROLL) : values.names.target(name);
  }

  private void madeTheRoll(Variable variable, Span span) {
    frame.firstRoll = frame.firstRoll == null ? span : frame.firstRoll;
    frame.flow.rolls = List.of(variable);
    frame.flow.sites = new Flow.RollSites(span, List.of());
    frame.flow.scored = null;
    frame.flow.cancelled = null;
  }

  private void tell(Variable variable, String lead, Span span) {
    if (frame.narrating) {
      Value held = values.names.held(variable, span);
      frame.tell(
          out,
          span,
          Frame.told(lead + variable.name) + " is %s",
          new Shown(
              variable.name,
              held.kind().isPool() ? held.dice(span) : held.expr(),
              held.kind().style()));
    }
  }

  private Declaration.@Nullable OwnDie deck(Name name) {
    Outline outline = frame.lowering.outline;
    Declaration.Named declared = outline.declared.get(name.key());
    if (declared instanceof Declaration.OwnDie own && own.deck()) {
      return own;
    } else if (!outline.doubts(name.key())) {
      List<String> names =
          outline.declared.values().stream()
              .filter(named -> !named.equals(declared))
              .map(named -> named.name().text())
              .toList();
      frame.report(
          Diagnostic.error(
              "deck",
              name.span(),
              "There is no deck called `" + name.text() + "`.",
              Spelling.didYouMean(
                  name.text(),
                  names,
                  "Declare it with `deck "
                      + name.text()
                      + " = \"red\" weight 5, \"blue\" weight 3`.")));
    }
    return null;
  }

  void draw(Statement.Draw draw) {
    Span span = draw.span();
    Declaration.OwnDie deck = deck(draw.deck());
    Contents contents =
        deck == null ? Contents.EMPTY : frame.lowering.ownDice.die(deck, draw.deck().span(), frame);
    Variable variable = target(draw.name());
    frame.dicePlaces++;
    frame.attempt(
        () -> {
          int slot = frame.temporary(Type.POOL);
          Expr count = values.pools.count(draw.count());
          if (variable.type() == Type.POOL) {
            slot = variable.slot;
          }
          out.add(
              new Stmt.Draw(
                  slot, deck == null ? 0 : frame.lowering.ownDice.deck(deck), count, span));
          Value cards =
              Value.pool(
                  new Expr.Load(slot, Type.POOL), contents.holding(Pools.most(draw.count())));
          frame.store(variable, cards, span, slot == variable.slot ? new ArrayList<>() : out);
        });
    madeTheRoll(variable, span);
  }

  void shuffle(Statement.Shuffle shuffle) {
    Declaration.OwnDie deck = deck(shuffle.deck());
    if (deck != null) {
      frame.lowering.ownDice.die(deck, shuffle.deck().span(), frame);
      out.add(new Stmt.Shuffle(frame.lowering.ownDice.deck(deck)));
      frame.tell(
          out, shuffle.span(), "every card goes back into " + Frame.told(deck.name().text()));
    }
  }

  /** A pool that is being changed in place. */
  private record Changing(Variable variable, Expr dice, Contents contents) {}

  /** The pool that a statement changes; null if that is not yet known. */
  private @Nullable Changing changing(@Nullable Name name, Span span) {
    if (name != null && values.pools.of(name).kind().isUnknown()) {
      return null;
    }
    Variable variable = name == null ? values.names.latestRoll(span) : values.names.target(name);
    Value held = variable == null ? Value.UNKNOWN : values.names.held(variable, span);
    if (variable == null || held.kind().isUnknown()) {
      return null;
    } else if (!held.kind().isPool()) {
      throw Pools.noDice(new Expression.TheRoll(span), held.kind());
    }
    return new Changing(variable, held.dice(span), held.contents());
  }

  private void finish(Changing pool, Lets lets, Expr changed, Contents contents, Span span) {
    out.addAll(lets.statements());
    frame.store(pool.variable(), Value.pool(changed, contents), span, out);
    tell(pool.variable(), "after `" + span.text() + "`, ", span);
  }

  void change(Statement.Change change) {
    Span span = change.span();
    Changing pool = changing(change.pool(), span);
    if (pool == null) {
      return;
    }
    Lets lets = new Lets(frame);
    Contents contents = pool.contents();
    boolean keepsChosen = (change.action() == Action.KEEP) != change.allBut();
    Expr kept;
    Expr removed;
    Faces again = Faces.ALL;
    long most = contents.most();
    if (change.selection() instanceof Selection.End end) {
      Readings.requireNumbers(contents, span);
      Expr.Atom count = lets.atom(values.whole(end.count()));
      kept =
          new Expr.Keep(
              pool.dice(), end.highest() ? End.HIGHEST : End.LOWEST, count, !keepsChosen, span);
      Expr size = new Expr.Measure(pool.dice(), Reading.SIZE, span);
      removed =
          keepsChosen
              ? Core.binary(
                  BinaryOp.MAX, Core.binary(BinaryOp.SUBTRACT, size, count, span), Core.ZERO, span)
              : Core.binary(BinaryOp.MIN, size, count, span);
      most = Pools.left(most, Pools.most(end.count()), !keepsChosen);
    } else {
      Faces chosen = chosen(change.selection(), pool, lets, span);
      again = keepsChosen ? chosen.negate() : chosen;
      kept = new Expr.Filter(pool.dice(), again.negate());
      removed = diceShowing(pool, again, span);
    }
    if (change.action() == Action.KEEP || change.action() == Action.DROP) {
      finish(pool, lets, kept, contents.holding(most), span);
      return;
    }
    Die die = die(contents, span);
    if (change.action() == Action.REROLL_UNTIL_NONE) {
      checkStops(contents, again, span);
      die = new Die.Rerolled(die, again, false);
    }
    frame.dicePlaces++;
    finish(
        pool,
        lets,
        new Expr.Join(List.of(kept, new Expr.Dice(removed, die, span)), span),
        contents,
        span);
  }

  private Faces chosen(Selection selection, Changing pool, Lets lets, Span span) {
    if (selection instanceof Selection.Showing showing) {
      return values.faces.of(showing.faces(), pool.contents(), lets);
    }
    Expr.Atom face = lets.atom(new Expr.Measure(pool.dice(), Reading.Shape.MOST_COMMON, span));
    return Faces.between(face, face);
  }

  /** The number of dice, in which a face with a word twice counts once. */
  private static Expr diceShowing(Changing pool, Faces faces, Span span) {
    return faces.words().isEmpty()
        ? Core.count(pool.dice(), faces, span)
        : new Expr.Measure(new Expr.Filter(pool.dice(), faces), Reading.SIZE, span);
  }

  private static void checkStops(Contents contents, Faces again, Span span) {
    if (!again.negated()) {
      FaceSets.stoppingFaces(contents, again, span);
    }
  }

  private static Die die(Contents contents, Span span) {
    Contents.OneDie die = contents.die();
    if (die == null && !contents.isBlank()) {
      throw Refusal.at(
          "one-kind",
          span,
          "This needs a pool of one kind of die, and these are mixed dice, fixed numbers, cards, or"
              + " dice with `!`.",
          "Roll each kind under its own name, change it with `in NAME`, and join them afterwards:"
              + " `roll [red, blue]`.");
    }
    return die == null ? new Die.Numbered(1, Core.ONE) : die.die();
  }

  void explode(Statement.Explode explode) {
    Span span = explode.span();
    Changing pool = changing(explode.pool(), span);
    if (pool == null) {
      return;
    }
    Lets lets = new Lets(frame);
    Contents contents = pool.contents();
    Faces faces = values.faces.of(explode.faces(), contents, lets);
    Expr.Atom limit = explode.limit() == null ? null : lets.atom(values.whole(explode.limit()));
    if (limit == null) {
      checkStops(contents, faces, span);
    }
    // The first extra die is rolled here, so its own explosions have one fewer left.
    Expr.Atom further =
        limit == null ? null : lets.atom(Core.binary(BinaryOp.SUBTRACT, limit, Core.ONE, span));
    Die plain = die(contents, span);
    Die extra =
        further != null && Core.is(further, 0)
            ? plain
            : new Die.Exploding(plain, faces, explode.sameDie(), further);
    Expr changed;
    if (explode.sameDie()) {
      Readings.requireNumbers(contents, span);
      changed = new Expr.Boost(pool.dice(), faces, extra, span);
      contents = contents.showing(contents.numbers().summed()).rolledBy(null);
    } else {
      changed =
          new Expr.Join(
              List.of(pool.dice(), new Expr.Dice(diceShowing(pool, faces, span), extra, span)),
              span);
      contents = contents.holding(Contents.MANY);
    }
    frame.dicePlaces++;
    finish(
        pool,
        lets,
        limit == null
            ? changed
            : Core.choose(
                Core.binary(BinaryOp.AT_LEAST, limit, Core.ONE, span), changed, pool.dice()),
        contents,
        span);
  }
}
