package rollbook.internal.check;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Words;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Wording;

/** Lowers the expressions that make pools. */
final class Pools {
  private final Frame frame;

  Pools(Frame frame) {
    this.frame = frame;
  }

  /** Lowers an expression that must have faces. */
  Value of(Expression expression) {
    Value value = frame.values.of(expression);
    if (!value.kind().isPool() && !value.kind().isUnknown()) {
      throw noDice(expression, value.kind());
    }
    return value;
  }

  static Refusal noDice(Expression expression, Kind kind) {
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
            + (kind.hasWords() ? "a word" : kind.isTruth() ? "true or false" : "a number")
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

  /** The most dice that a count can be, going by the text alone. */
  static long most(@Nullable Expression count) {
    if (count instanceof Literal literal) {
      return literal.value().min(BigDecimal.valueOf(Contents.MANY)).longValue();
    }
    return count == null || count instanceof Expression.Article ? 1 : Contents.MANY;
  }

  /** Lowers a number of dice, and refuses one that is past the limit as written. */
  Expr count(@Nullable Expression count) {
    if (most(count) > frame.lowering.limits.dice() && count instanceof Literal) {
      throw Refusal.of(
          List.of(Fault.tooManyDice(count.span(), frame.lowering.limits).diagnostic()));
    }
    return count == null ? Core.ONE : frame.values.whole(count);
  }

  /** Refuses "the highest die" and "the red dice", which speak of dice that are already rolled. */
  private void checkNotDescribed(@Nullable Expression count, Span all, String noun) {
    if (!(count instanceof Name name)
        || name.span().start() != all.start()
        || all.start() == all.end()) {
      return;
    }
    boolean extreme =
        !frame.values.names.isSet(name)
            && (name.key().equals("highest") || name.key().equals("lowest"));
    boolean rolled =
        frame.names.containsKey(name.key()) && frame.variable(name.key()).kind.isPool();
    if (extreme || noun.equals("die") || (rolled && noun.equals("dice"))) {
      throw Refusal.at(
          "described-dice",
          all,
          "`" + all.text() + "` could mean dice that are already rolled, or that many new dice.",
          "For those already rolled, write `" + name.text() + "` alone.",
          "For that many new dice, write `(" + name.text() + ") d6`.");
    }
  }

  Value dice(Expression.Dice dice) {
    Span span = dice.span();
    checkNotDescribed(dice.count(), span, "");
    Lets lets = new Lets(frame);
    Expr count = count(dice.count());
    Expression written = dice.sides();
    Expr sides = written == null ? new Expr.Const(3) : sides(written, span);
    boolean constant = sides instanceof Expr.Const;
    if (!constant) {
      count = lets.shared(count);
      sides = lets.in(frame.variable("sides at " + span.start() + " to " + span.end()).slot, sides);
    }
    Intervals faces =
        written == null
            ? Intervals.of(-1, 1)
            : Intervals.of(
                1,
                written instanceof Literal literal ? literal.value().longValue() : Long.MAX_VALUE);
    Suffixes all = dice.suffixes();
    String text =
        Wording.of(
            new Expression.Dice(
                null,
                written,
                new Suffixes(all.least(), all.most(), all.reroll(), all.explode(), null),
                span));
    Contents contents = new Contents(faces, Set.of(), most(dice.count()), null, "`" + text + "`");
    Suffixed suffixed =
        new Suffixed(new Die.Numbered(written == null ? -1 : 1, (Expr.Atom) sides), contents, span)
            .with(all, lets);
    String key =
        text + (sides instanceof Expr.Const size ? " of " + size.value() : " at " + span.start());
    contents =
        suffixed.contents.rolledBy(
            all.explode() != null ? null : new Contents.OneDie(key, suffixed.die, constant));
    frame.dicePlaces++;
    Expr pool = new Expr.Dice(count, suffixed.die, span);
    Suffixes.Kept kept = all.kept();
    if (kept != null) {
      pool =
          new Expr.Keep(
              pool,
              kept.highest() ? End.HIGHEST : End.LOWEST,
              new Expr.Const(kept.count()),
              kept.drop(),
              span);
      contents = contents.holding(left(contents.most(), kept.count(), kept.drop()));
    }
    return Value.pool(lets.around(pool), contents);
  }

  /**
   * The most dice that remain when so many are kept or dropped; a count that is not known is {@code
   * MANY}.
   */
  static long left(long most, long count, boolean drop) {
    return !drop
        ? Math.min(most, count)
        : most == Contents.MANY || count == Contents.MANY ? most : Math.max(most - count, 0);
  }

  private Expr sides(Expression sides, Span span) {
    if (sides instanceof Literal literal) {
      try {
        Fault.checkSides(
            literal.value().min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue(),
            span,
            frame.lowering.limits);
      } catch (Fault fault) {
        throw Refusal.of(List.of(fault.diagnostic()));
      }
    }
    return frame.values.whole(sides);
  }

  /** A die as its suffixes change it, one after another. */
  private static final class Suffixed {
    private Die die;
    private Contents contents;
    private final Span span;

    Suffixed(Die.Numbered die, Contents contents, Span span) {
      this.die = die;
      this.contents = contents;
      this.span = span;
    }

    Suffixed with(Suffixes suffixes, Lets lets) {
      Die.Numbered plain = (Die.Numbered) die;
      Expr top = plain.lowest() == 1 ? plain.sides() : Core.ONE;
      long least = Objects.requireNonNullElse(suffixes.least(), Words.LEAST_NUMBER);
      long most = Objects.requireNonNullElse(suffixes.most(), Long.MAX_VALUE);
      if (least > most) {
        throw Refusal.at(
            "backward-range",
            span,
            "The `min` of these dice is above their `max`.",
            "`min2` counts lower faces as 2, and `max5` counts higher faces as 5.");
      } else if (suffixes.least() != null || suffixes.most() != null) {
        die = new Die.Clamped(die, least, most);
        contents = contents.showing(contents.numbers().clamped(least, most));
        top =
            Core.binary(
                BinaryOp.MIN,
                Core.binary(BinaryOp.MAX, top, new Expr.Const(least), span),
                new Expr.Const(most),
                span);
      }
      Suffixes.Again reroll = suffixes.reroll();
      if (reroll != null) {
        Faces faces = faces(reroll, top, lets);
        die = new Die.Rerolled(die, faces, !reroll.doubled());
        contents = reroll.doubled() ? FaceSets.stoppingFaces(contents, faces, span) : contents;
      }
      Suffixes.Again explode = suffixes.explode();
      if (explode != null) {
        Faces faces = faces(explode, top, lets);
        FaceSets.stoppingFaces(contents, faces, span);
        die = new Die.Exploding(die, faces, explode.doubled(), null);
        contents =
            explode.doubled()
                ? contents.showing(contents.numbers().summed())
                : contents.holding(Contents.MANY);
      }
      return this;
    }

    private Faces faces(Suffixes.Again again, Expr top, Lets lets) {
      Long face = again.face();
      if (face == null) {
        Expr.Atom highest = lets.atom(top);
        return Faces.between(highest, highest);
      }
      long low = again.test() == Operator.AT_MOST ? Words.LEAST_NUMBER : face;
      long high = again.test() == Operator.AT_LEAST ? Long.MAX_VALUE : face;
      FaceSets.requireShown(
          contents,
          low,
          high,
          face + (low == high ? "" : low == face ? " or more" : " or less"),
          span);
      return Faces.between(new Expr.Const(low), new Expr.Const(high));
    }
  }

  /** So many of the user's own dice, plain dice or coins. */
  Value several(@Nullable Expression count, Name thing, Span span) {
    Declaration.Named declared = frame.lowering.outline.declared.get(thing.key());
    if (declared instanceof Declaration.OwnDie own && own.deck()) {
      throw Refusal.at(
          "deck",
          thing.span(),
          "`" + thing.text() + "` is a deck, so its cards are drawn, not rolled.",
          "Write `draw 1 from " + thing.text() + "` on a line of its own.");
    } else if (declared == null && frame.lowering.outline.namesDice(thing)) {
      checkNotDescribed(count, span, thing.key());
      Expression many =
          thing.key().equals("die") && count instanceof Expression.Article ? null : count;
      return dice(new Expression.Dice(many, Literal.of(6, thing.span()), Suffixes.NONE, span));
    }
    Contents contents =
        declared instanceof Declaration.OwnDie own
            ? frame.lowering.ownDice.die(own, thing.span(), frame)
            : frame.lowering.ownDice.coin();
    Contents.OneDie die = contents.die();
    frame.dicePlaces++;
    return die == null
        ? Value.UNKNOWN
        : Value.pool(new Expr.Dice(count(count), die.die(), span), contents.holding(most(count)));
  }

  Value join(List<Expression> parts, Span span) {
    List<Expr> pools = new ArrayList<>();
    Contents contents = Contents.EMPTY;
    long written = 0;
    for (Expression part : parts) {
      Value value = frame.values.of(part);
      if (value.kind().isPool() || value.kind().hasWords()) {
        pools.add(value.kind().isPool() ? value.dice(part.span()) : value.expr());
        contents = contents.and(value.contents().passedOn());
        written +=
            part instanceof Expression.Dice dice
                    && dice.count() instanceof Literal
                    && dice.suffixes().kept() == null
                ? most(dice.count())
                : 0;
      } else if (!value.kind().isUnknown()) {
        pools.add(value.whole(part.span()));
        contents =
            contents.and(
                Contents.ofNumbers(
                    part instanceof Literal face
                        ? Intervals.of(face.value().longValue(), face.value().longValue())
                        : Intervals.ALL));
      }
    }
    if (written > frame.lowering.limits.dice()) {
      throw Refusal.of(List.of(Fault.tooManyDice(span, frame.lowering.limits).diagnostic()));
    }
    return Value.pool(new Expr.Join(pools, span), contents);
  }

  Value without(Expression left, Expression right, Span span) {
    Value pool = of(left);
    Value other = frame.values.of(right);
    if (!other.kind().isPool() && !other.kind().isUnknown()) {
      throw Refusal.at(
          "no-dice",
          right.span(),
          "After `without` come dice, and `" + right.span().text() + "` is not dice.",
          "To take out one die that shows a number, write `without [6]`. To take out all that show"
              + " it, write `drop 6s` on a line of its own.");
    }
    return Value.pool(new Expr.Without(pool.dice(span), other.dice(span)), pool.contents());
  }
}
