package rollbook.internal.check.types;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.BareWords;
import rollbook.internal.check.resolve.NameErrors;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Interval;
import rollbook.internal.core.Words;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Wording;

/** Types the expressions that make pools. */
record DiceChecker(Site site) {
  static Refusal noDice(Expression expression, ValueType type) {
    String text = expression.span().text();
    if (expression instanceof Expression.TheRoll) {
      return Refusal.at(
          "no-faces",
          expression.span(),
          "The latest roll is arithmetic, so it has a sum but no faces.",
          "Roll the dice alone, `roll 2d6`, and add to their sum afterwards: `sum + 3`.");
    }
    return Refusal.at(
        "no-dice",
        expression.span(),
        "`"
            + text
            + "` is "
            + (type.hasWords() ? "a word" : type.isTruth() ? "true or false" : "a number")
            + ", so there are no dice here.",
        expression instanceof Literal
            ? "To roll that many, write `" + text + " dice` or `" + Wording.of(expression) + "d6`."
            : expression instanceof Name
                ? "To roll that many, write `"
                    + text
                    + " d6`. Dice that are already rolled are `the roll`. A name that is ever given"
                    + " a number keeps only sums."
                : "Arithmetic leaves only a sum. To join dice, write `[2d6, d8]`.");
  }

  /** Checks a number of dice that are rolled or drawn. */
  void count(@Nullable Expression count) {
    if (count instanceof Literal) {
      requireFew(Contents.mostOf(count), count.span());
    }
    site.whole(count);
    site.findings.dicePlaces++;
  }

  private void requireFew(long dice, Span span) {
    if (dice > site.checker.limits().dice()) {
      throw Refusal.of(List.of(Fault.tooManyDice(span, site.checker.limits()).diagnostic()));
    }
  }

  /** Refuses "the highest die" and "the red dice", which speak of dice that are already rolled. */
  private void checkNotDescribed(@Nullable Expression count, Span all, String noun) {
    if (!(count instanceof Name name)
        || name.span().start() != all.start()
        || all.start() == all.end()) {
      return;
    }
    Variable variable = site.scope.variable(name);
    boolean extreme = !site.scope.isSet(name) && List.of("highest", "lowest").contains(name.key());
    if (extreme
        || noun.equals("die")
        || (noun.equals("dice") && variable != null && site.typeOf(variable).isPool())) {
      throw Refusal.at(
          "described-dice",
          all,
          "`" + all.text() + "` could mean dice that are already rolled, or that many new dice.",
          "For those already rolled, write `" + name.text() + "` alone.",
          "For that many new dice, write `(" + name.text() + ") d6`.");
    }
  }

  ValueType dice(Expression.Dice dice) {
    Span span = dice.span();
    checkNotDescribed(dice.count(), span, "");
    count(dice.count());
    Expression sides = dice.sides();
    int varying = site.variableReads + site.findings.dicePlaces;
    long top = sides == null ? 1 : top(sides, span);
    boolean constant = varying == site.variableReads + site.findings.dicePlaces;
    Suffixes all = dice.suffixes();
    String text =
        Wording.of(
            new Expression.Dice(
                null,
                sides,
                new Suffixes(all.least(), all.most(), all.reroll(), all.explode(), null),
                span));
    Contents contents =
        suffixed(
            dice,
            new Contents(
                NumberSet.of(sides == null ? -1 : 1, top),
                Set.of(),
                Contents.mostOf(dice.count()),
                null,
                "`" + text + "`",
                Contents.Layout.SIZED));
    // An input may have another value in a used file.
    String place =
        sides == null || sides instanceof Literal
            ? ""
            : " in " + span.source().name() + (constant ? "" : " at " + span.start());
    contents =
        contents.rolledBy(
            all.explode() != null ? null : new DieKind(text + place, dice, site.typed, constant));
    Suffixes.Kept kept = all.kept();
    return ValueType.pool(kept == null ? contents : contents.keeping(kept.count(), kept.drop()));
  }

  /** The highest face that so many sides can give. */
  private long top(Expression sides, Span span) {
    long top = Long.MAX_VALUE;
    if (sides instanceof Literal literal) {
      top = literal.value().min(BigDecimal.valueOf(top)).longValue();
      try {
        Fault.checkSides(top, span, site.checker.limits());
      } catch (Fault fault) {
        throw Refusal.of(List.of(fault.diagnostic()));
      }
    }
    site.whole(sides);
    return top;
  }

  /** The dice as their suffixes change them, one after another. */
  private static Contents suffixed(Expression.Dice dice, Contents plain) {
    Suffixes suffixes = dice.suffixes();
    long least = Objects.requireNonNullElse(suffixes.least(), Words.LEAST_NUMBER);
    long most = Objects.requireNonNullElse(suffixes.most(), Long.MAX_VALUE);
    if (least > most) {
      throw Refusal.at(
          "backward-range",
          dice.span(),
          "The `min` of these dice is above their `max`.",
          "`min2` counts lower faces as 2, and `max5` counts higher faces as 5.");
    }
    Contents contents = plain.showing(plain.numbers().clamped(least, most));
    // A bound on sides that are not written out is not their top face.
    boolean written = dice.sides() == null || dice.sides() instanceof Literal;
    Interval top =
        written ? Interval.of(contents.numbers().intervals().get(0).high()) : Interval.EMPTY;
    Suffixes.Again reroll = suffixes.reroll();
    if (reroll != null) {
      FaceSet again = faces(reroll, top, contents, dice.span());
      contents = reroll.doubled() ? again.stopping(contents, dice.span()) : contents;
    }
    Suffixes.Again explode = suffixes.explode();
    if (explode == null) {
      return contents;
    }
    faces(explode, top, contents, dice.span()).stopping(contents, dice.span());
    if (explode.penetrating()) {
      contents = contents.showing(contents.numbers().orOneLess());
    }
    return explode.doubled()
        ? contents.showing(contents.numbers().summed())
        : contents.holding(Contents.MANY);
  }

  private static FaceSet faces(Suffixes.Again again, Interval top, Contents contents, Span span) {
    Long face = again.face();
    Interval faces =
        face == null
            ? top
            : new Interval(
                again.test() == Operator.AT_MOST ? Words.LEAST_NUMBER : face,
                again.test() == Operator.AT_LEAST ? Long.MAX_VALUE : face);
    if (face != null) {
      contents.requireShown(faces, again.faces(), span);
    }
    return new FaceSet(List.of(faces), false, false, Set.of());
  }

  /**
   * A count before a name: so many plain dice, coins or dice of the file's own, or a side of a
   * coin.
   */
  ValueType several(Phrase.Several node) {
    Name thing = node.thing();
    Declaration.Named declared = site.file.declared(thing);
    if (node.pool() == null && declared instanceof OwnDie own) {
      if (own.deck()) {
        throw Refusal.at(
            "deck",
            thing.span(),
            "`" + thing.text() + "` is a deck, so its cards are drawn, not rolled.",
            "Write `draw "
                + Wording.of(node.count())
                + " from "
                + thing.text()
                + "` on a line of its own.");
      }
      return own(node, "die " + thing.key(), site.checker.dice.contents(own, thing.span(), site));
    } else if (node.pool() == null
        && declared == null
        && List.of("coin", "coins").contains(thing.key())) {
      return own(node, "a coin", DeclaredDice.COIN);
    } else if (node.pool() == null && site.file.namesDice(thing)) {
      checkNotDescribed(node.count(), node.span(), thing.key());
      Expression count =
          thing.key().equals("die") && node.count() instanceof Expression.Article
              ? null
              : node.count();
      return site.means(
          node,
          new Expression.Dice(count, Literal.of(6, thing.span()), Suffixes.NONE, node.span()));
    } else if (CoinSide.of(thing) != null) {
      return site.means(node, BareWords.asHas(node));
    } else if (site.file.doubts(thing.key())) {
      return ValueType.UNKNOWN;
    }
    throw NameErrors.notADie(node, site.scope);
  }

  private ValueType own(Phrase.Several node, String key, Contents one) {
    count(node.count());
    return one.isBlank()
        ? ValueType.UNKNOWN
        : ValueType.pool(
            one.rolledBy(new DieKind(key, node, site.typed, true))
                .holding(Contents.mostOf(node.count()))
                .laidOut(Contents.Layout.SIZED));
  }

  ValueType join(Expression.Join node) {
    Contents contents = Contents.EMPTY;
    long written = 0;
    for (Expression part : node.parts()) {
      ValueType type = site.type(part);
      if (type.isPool() || type.hasWords()) {
        site.findings.facesRead.add(part);
        contents = contents.and(type.contents().passedOn());
        if (part instanceof Expression.Dice dice
            && dice.count() instanceof Literal
            && dice.suffixes().kept() == null) {
          written += Contents.mostOf(dice.count());
        }
      } else if (!type.isUnknown()) {
        contents =
            contents.and(
                Contents.ofNumbers(
                    part instanceof Literal face
                        ? NumberSet.of(face.value().longValue(), face.value().longValue())
                        : NumberSet.ALL));
      }
    }
    requireFew(written, node.span());
    return ValueType.pool(contents);
  }

  ValueType without(Expression left, Expression right) {
    Contents contents = site.pool(left);
    ValueType other = site.type(right);
    if (!other.isPool() && !other.isUnknown()) {
      throw Refusal.at(
          "no-dice",
          right.span(),
          "After `without` come dice, and `" + right.span().text() + "` is not dice.",
          "To take out one die that shows a number, write `without [6]`. To take out all that show"
              + " it, write `drop 6s` on a line of its own.");
    }
    boolean byNumber =
        other.contents().words().isEmpty()
            && contents.words().stream()
                .anyMatch(
                    face ->
                        face.number() != null
                            && other.contents().numbers().meets(Interval.of(face.number())));
    if (byNumber) {
      throw Refusal.at(
          "type",
          right.span(),
          "These are bare numbers, so it is unclear which face with a number and words each takes"
              + " out.",
          "To read the numbers alone, write `highest 2 of` or `lowest 2 of` with the pool.");
    }
    site.findings.facesRead.add(right);
    return ValueType.pool(contents.loose());
  }
}
