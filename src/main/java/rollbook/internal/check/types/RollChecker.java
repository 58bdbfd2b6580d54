package rollbook.internal.check.types;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;

/** Checks the statements that make the roll or change it. */
record RollChecker(Site site) {
  void roll(Statement.Roll roll) {
    Expression dice =
        roll.dice().size() == 1
            ? roll.dice().get(0)
            : new Expression.Join(roll.dice(), roll.span());
    site.typed.subjects.put(roll, dice);
    ValueType type = site.type(dice);
    boolean rolls = site.typed.dicePlaces(dice) > 0;
    if (type.isTruth()) {
      throw Refusal.at(
          "type",
          dice.span(),
          "A roll is dice, and this is true or false.",
          "Roll the dice alone, and test them on the next line: `win if sum >= 10`.");
    } else if (!type.isPool() && !type.isUnknown() && (!rolls || type.hasWords())) {
      throw DiceChecker.noDice(dice, type);
    } else if (type.isPool() && dice instanceof Name name && !rolls) {
      site.report(
          Diagnostic.error(
              "no-dice",
              dice.span(),
              "`" + name.text() + "` keeps the faces that it has, so this would roll nothing.",
              "To roll anew, write the dice again, or declare them with `define "
                  + name.text()
                  + " = 3d6`.",
              "To make those faces the roll, write `roll [" + name.text() + "]`."));
    }
    type = dice instanceof Expression.Dice ? type : type.passedOn();
    Variable variable = target(roll);
    List<Expression> parts = dice instanceof Expression.Join join ? join.parts() : List.of(dice);
    boolean ordered =
        type.isPool()
            && !parts.isEmpty()
            && (fallsInOrder(parts.get(0)) || isInOrder(parts.get(0), variable))
            && parts.stream().skip(1).allMatch(this::fallsInOrder);
    store(
        roll,
        variable,
        ordered ? ValueType.pool(type.contents().laidOut(Contents.Layout.ORDERED)) : type,
        dice);
  }

  private void store(
      Statement.Rolling roll, Variable variable, ValueType type, @Nullable Expression value) {
    site.typed.rolled.put(roll, type);
    site.give(variable, type, value, roll.span());
  }

  /** Whether these dice could as well be rolled one by one. */
  private boolean fallsInOrder(Expression written) {
    Expression dice = site.typed.meaning(written);
    Contents contents = site.typed.type(dice).contents();
    return dice instanceof Phrase.Several
        || (dice instanceof Expression.Dice usual
            && usual.suffixes().kept() == null
            && contents.die() != null
            && contents.die().constant());
  }

  /** Whether these are the dice that the variable already holds, in their order. */
  private boolean isInOrder(Expression dice, Variable variable) {
    return variable.equals(site.typed.variable(dice))
        && site.typed.type(dice).contents().layout() == Contents.Layout.ORDERED;
  }

  private Variable target(Statement.Rolling roll) {
    return roll.name() == null ? site.scope.unnamedRoll() : site.scope.target(roll.name());
  }

  void draw(Statement.Draw draw) {
    Contents cards = deck(draw.deck());
    Variable variable = target(draw);
    new DiceChecker(site).count(draw.count());
    Contents drawn = cards.holding(Contents.mostOf(draw.count())).laidOut(Contents.Layout.ORDERED);
    if (draw.adds()) {
      Expression before = new Expression.TheRoll(draw.span());
      site.typed.subjects.put(draw, before);
      drawn =
          site.pool(before)
              .and(drawn)
              .atMost(
                  isInOrder(before, variable) ? Contents.Layout.ORDERED : Contents.Layout.SIZED);
    }
    store(draw, variable, ValueType.pool(drawn), null);
  }

  Contents deck(Name name) {
    if (site.file.declared(name) instanceof OwnDie own && own.deck()) {
      return site.checker.dice.contents(own, name.span(), site);
    } else if (!site.file.doubts(name.key())) {
      List<String> others =
          site.file.declaredNames().stream()
              .filter(other -> !other.equalsIgnoreCase(name.text()))
              .toList();
      site.report(
          Diagnostic.error(
              "deck",
              name.span(),
              "There is no deck called `" + name.text() + "`.",
              Spelling.didYouMean(
                  name.text(),
                  others,
                  "Declare it with `deck "
                      + name.text()
                      + " = \"red\" weight 5, \"blue\" weight 3`.")));
    }
    return Contents.EMPTY;
  }

  /** Checks a statement that changes a pool in place, which does not count as reading the roll. */
  void change(Statement.InPlace statement, UnaryOperator<Contents> effect) {
    Name name = statement.pool();
    Expression pool = name == null ? new Expression.TheRoll(statement.span()) : name;
    site.typed.subjects.put(statement, pool);
    Contents before = site.pool(pool);
    site.findings.readsTheRoll = false;
    if (!site.typed.type(pool).isUnknown()) {
      Variable variable =
          name == null
              ? Objects.requireNonNull(site.typed.variable(pool))
              : site.scope.target(name);
      site.give(
          variable,
          ValueType.pool(effect.apply(before).atMost(Contents.Layout.SIZED)),
          null,
          statement.span());
    }
  }

  Contents selected(Statement.Change change, Contents contents) {
    Span span = change.span();
    Contents kept =
        change
            .selection()
            .accept(
                new Statement.Selection.Visitor<>() {
                  @Override
                  public Contents visitEnd(Statement.Selection.End end) {
                    contents.requireNoWordsBesideNumbers(span);
                    contents.requireNumbers(span);
                    site.whole(end.count());
                    return contents.keeping(Contents.mostOf(end.count()), !change.keepsSelected());
                  }

                  @Override
                  public Contents visitShowing(Statement.Selection.Showing showing) {
                    FaceSet faces = new FaceChecker(site).among(contents, showing.faces());
                    if (change.action() == Action.REROLL_UNTIL_NONE
                        && !change.allBut()
                        && contents.die() != null) {
                      faces.stopping(contents, span);
                    }
                    return contents;
                  }

                  @Override
                  public Contents visitSingles(Statement.Selection.Singles singles) {
                    contents.requireNoWordsBesideNumbers(span);
                    return contents;
                  }

                  @Override
                  public Contents visitMostCommon(Statement.Selection.MostCommon common) {
                    contents.requireNoWordsBesideNumbers(span);
                    return contents;
                  }
                });
    return switch (change.action()) {
      case KEEP, DROP ->
          change.selection() instanceof Statement.Selection.End ? kept : kept.loose();
      case REROLL_ONCE, REROLL_UNTIL_NONE -> rolledAgain(contents, span);
    };
  }

  Contents exploded(Statement.Explode explode, Contents contents) {
    Span span = explode.span();
    FaceSet faces = new FaceChecker(site).among(contents, explode.faces());
    site.whole(explode.limit());
    if (explode.limit() == null) {
      faces.stopping(contents, span);
    }
    rolledAgain(contents, span);
    if (!explode.sameDie()) {
      return contents.holding(Contents.MANY);
    }
    contents.requireNoWordsBesideNumbers(span);
    contents.requireNumbers(span);
    return contents.showing(contents.numbers().summed()).rolledBy(null);
  }

  private Contents rolledAgain(Contents contents, Span span) {
    if (contents.die() == null && !contents.isBlank()) {
      throw Refusal.at(
          "one-kind",
          span,
          "This needs a pool of one kind of die, and these are mixed dice, fixed numbers, cards, or"
              + " dice with `!`.",
          "Roll each kind under its own name, change it with `in NAME`, and join them afterwards:"
              + " `roll [red, blue]`.");
    }
    site.findings.dicePlaces++;
    return contents;
  }
}
