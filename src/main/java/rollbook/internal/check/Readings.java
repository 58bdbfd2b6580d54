package rollbook.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Reading;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Wording;

/** Lowers the phrases that read a pool. */
final class Readings {
  private final Frame frame;

  /**
   * In the expression at hand, the first phrase that reads the roll unsaid, and the first that
   * names another pool.
   */
  private @Nullable Phrase bare;

  private @Nullable Expression otherPool;

  Readings(Frame frame) {
    this.frame = frame;
  }

  void startExpression() {
    bare = null;
    otherPool = null;
  }

  Value of(Phrase phrase) {
    Span span = phrase.span();
    if (phrase instanceof Phrase.Several several) {
      return several(several);
    } else if (phrase instanceof Phrase.Read read && read.what() == Phrase.Read.What.SUM) {
      noteSource(phrase);
      Expression pool = read.pool();
      return Value.number(pool == null ? frame.values.names.theRoll(span).number(span) : sum(pool));
    }
    Value pool = pool(phrase);
    Lets lets = new Lets(frame);
    Value value = read(phrase, pool.dice(span), pool.contents(), lets);
    return new Value(value.kind(), lets.around(value.expr()), null);
  }

  /** The sum of dice, or of a name that once held dice; an input never did. */
  private Expr sum(Expression pool) {
    Value value = frame.values.of(pool);
    if (pool instanceof Name name
        && !value.kind().isPool()
        && !value.kind().isUnknown()
        && (name.key().equals("dice") || !frame.names.containsKey(name.key()))) {
      throw Pools.noDice(pool, value.kind());
    }
    return value.number(pool.span());
  }

  private Value pool(Phrase phrase) {
    noteSource(phrase);
    Expression pool = phrase.pool();
    return frame.values.pools.of(pool == null ? new Expression.TheRoll(phrase.span()) : pool);
  }

  private void noteSource(Phrase phrase) {
    Expression pool = phrase.pool();
    boolean warned = bare != null && otherPool != null;
    if (pool == null) {
      bare = bare == null ? phrase : bare;
    } else if (otherPool == null && !isTheRoll(pool)) {
      otherPool = pool;
    }
    if (!warned && bare != null && otherPool != null) {
      String text = bare.span().text();
      String joint = bare instanceof Phrase.Read || bare instanceof Phrase.Ranked ? " of " : " in ";
      frame.report(
          Diagnostic.warning(
              "two-pools",
              bare.span(),
              "`"
                  + text
                  + "` reads the latest roll, while another part of this expression reads `"
                  + otherPool.span().text()
                  + "`.",
              "If both should read that, write `" + text + joint + otherPool.span().text() + "`.",
              "If not, write `" + text + joint + "the roll`."));
    }
  }

  /** Whether a pool is the latest roll, or a phrase whose own pool decides. */
  private boolean isTheRoll(Expression pool) {
    if (pool instanceof Name name) {
      return frame.names.containsKey(name.key())
          && frame.flow.rolls.contains(frame.variable(name.key()));
    }
    return pool instanceof Expression.TheRoll
        || (pool instanceof Phrase && !(pool instanceof Phrase.Several));
  }

  private Value read(Phrase phrase, Expr dice, Contents contents, Lets lets) {
    Span span = phrase.span();
    if (phrase instanceof Phrase.Count count) {
      return Value.number(count(count.match(), dice, contents, lets));
    } else if (phrase instanceof Phrase.Has has) {
      return Value.truth(has(has, dice, contents, lets));
    } else if (phrase instanceof Phrase.OfAKind alike) {
      return Value.truth(
          compared(
              BinaryOp.AT_LEAST,
              new Expr.Measure(dice, Reading.Shape.LARGEST_SET, span),
              alike.count(),
              lets));
    } else if (phrase instanceof Phrase.Read read
        && read.what() != Phrase.Read.What.LONGEST_STRAIGHT) {
      return shape(read.what(), dice, contents, span);
    } else if (phrase instanceof Phrase.SumOf sum) {
      Faces faces = frame.values.faces.of(sum.faces(), contents, lets);
      requireNumbers(faces.words().isEmpty() ? Contents.EMPTY : contents, span);
      return Value.number(new Expr.Measure(dice, new Reading.Sum(faces), span));
    }
    requireNumbers(contents, span);
    if (phrase instanceof Phrase.Ranked ranked) {
      return Value.number(
          new Expr.Measure(
              dice,
              new Reading.Rank(ranked.highest() ? End.HIGHEST : End.LOWEST, ranked.place()),
              span));
    } else if (phrase instanceof Phrase.Best best) {
      Expr kept =
          new Expr.Keep(
              dice,
              best.highest() ? End.HIGHEST : End.LOWEST,
              lets.atom(frame.values.whole(best.count())),
              false,
              span);
      return Value.pool(
          kept, contents.holding(Math.min(contents.most(), Pools.most(best.count()))));
    }
    Expr straight = new Expr.Measure(dice, Reading.Shape.LONGEST_STRAIGHT, span);
    return phrase instanceof Phrase.Straight wanted
        ? Value.truth(compared(BinaryOp.AT_LEAST, straight, wanted.length(), lets))
        : Value.number(straight);
  }

  static void requireNumbers(Contents contents, Span span) {
    if (!contents.words().isEmpty()) {
      throw Refusal.at(
          "type",
          span,
          "Words have no order and no sum, so this cannot read dice with words.",
          "Count a word instead: `count of \"word\"`.");
    }
  }

  private static Value shape(Phrase.Read.What what, Expr dice, Contents contents, Span span) {
    return switch (what) {
      case SIZE -> Value.number(new Expr.Measure(dice, Reading.SIZE, span));
      case DISTINCT_FACES -> Value.pool(new Expr.Distinct(dice), contents);
      case FULL_HOUSE -> Value.truth(new Expr.Measure(dice, Reading.Shape.FULL_HOUSE, span));
      case MOST_COMMON -> {
        requireNumbers(contents.numbers().isEmpty() ? Contents.EMPTY : contents, span);
        yield new Value(
            contents.words().isEmpty() ? Kind.WHOLE : Kind.word(contents.words()),
            new Expr.Measure(dice, Reading.Shape.MOST_COMMON, span),
            null);
      }
      default -> Value.number(new Expr.Measure(dice, Reading.Shape.LARGEST_SET, span));
    };
  }

  /** Compares what was read with a count, which is worked out first, as it is written first. */
  private Expr compared(BinaryOp op, Expr read, Expression count, Lets lets) {
    return Core.binary(op, read, lets.atom(frame.values.whole(count)), count.span());
  }

  private Expr count(Match match, Expr dice, Contents contents, Lets lets) {
    Expression size = match.groupSize();
    if (size == null) {
      return Core.count(dice, frame.values.faces.of(match.faces(), contents, lets), match.span());
    } else if (size instanceof Literal literal && literal.is(0)) {
      throw Refusal.of(List.of(Fault.emptyGroup(size.span(), 0).diagnostic()));
    }
    Expr.Atom dicePerGroup = lets.atom(frame.values.whole(size));
    Faces faces =
        match.faces().isEmpty() ? Faces.ALL : frame.values.faces.of(match.faces(), contents, lets);
    return new Expr.Measure(dice, new Reading.Groups(faces, dicePerGroup), match.span());
  }

  private Expr has(Phrase.Has has, Expr dice, Contents contents, Lets lets) {
    Span span = has.span();
    Match match = has.match();
    Expression written = has.count();
    checkCount(has);
    if (has.quantifier() == Quantifier.ALL) {
      return Core.binary(
          BinaryOp.EQUAL,
          Core.count(dice, frame.values.faces.of(match.faces(), contents, lets).negate(), span),
          Core.ZERO,
          span);
    }
    Expr wanted =
        written != null
            ? lets.atom(frame.values.whole(written))
            : has.quantifier() == Quantifier.NO ? Core.ZERO : Core.ONE;
    BinaryOp op =
        switch (has.quantifier()) {
          case AT_MOST -> BinaryOp.AT_MOST;
          case EXACTLY, NO -> BinaryOp.EQUAL;
          case MORE_THAN -> BinaryOp.MORE;
          case FEWER_THAN -> BinaryOp.LESS;
          default -> BinaryOp.AT_LEAST;
        };
    return Core.binary(op, count(match, dice, contents, lets), wanted, span);
  }

  private static void checkCount(Phrase.Has has) {
    Expression count = has.count();
    String faces = has.match().span().text();
    if (has.quantifier() == Quantifier.PLAIN && count instanceof Literal literal && literal.is(0)) {
      throw Refusal.at(
          "always-true",
          has.span(),
          "A count before faces means at least so many, so this is always true.",
          "Write `no " + faces + "`.");
    }
    boolean plainGroup =
        has.quantifier() == Quantifier.NO
            || has.quantifier() == Quantifier.ANY
            || (has.quantifier() == Quantifier.PLAIN && count instanceof Expression.Article);
    if (has.match().groupSize() != null && !plainGroup) {
      String test =
          switch (has.quantifier()) {
            case EXACTLY -> " = ";
            case AT_MOST -> " <= ";
            case MORE_THAN -> " > ";
            case FEWER_THAN -> " < ";
            default -> " >= ";
          };
      String number = test + (count == null ? "1" : Wording.of(count));
      throw Refusal.at(
          "count-of-groups",
          has.span(),
          "Games differ on whether four equal dice are two pairs, so groups are counted in the"
              + " open.",
          "To count them so, write `"
              + Wording.of(new Phrase.Count(has.match(), has.pool(), has.span()))
              + number
              + "`.",
          "To leave them out, add `and largest set = 2`.");
    }
  }

  private Value several(Phrase.Several several) {
    Name thing = several.thing();
    Outline outline = frame.lowering.outline;
    Declaration.Named declared = outline.declared.get(thing.key());
    boolean coins = declared == null && List.of("coin", "coins").contains(thing.key());
    if (several.pool() == null
        && (coins || outline.namesDice(thing) || declared instanceof Declaration.OwnDie)) {
      return frame.values.pools.several(several.count(), thing, several.span());
    } else if (CoinSide.of(thing) != null) {
      return of(asHas(several));
    } else if (outline.doubts(thing.key())) {
      return Value.UNKNOWN;
    }
    String count = several.count().span().text();
    String text = thing.text();
    if (declared instanceof Declaration.Define) {
      throw Refusal.at(
          "not-a-die",
          several.span(),
          "`" + text + "` is a definition, not a die.",
          "To roll it several times, make a die of it: `die Each = "
              + text
              + "`, then `"
              + count
              + " Each`.",
          "To multiply one result, write `" + count + " * " + text + "`.");
    } else if (List.of("second", "third").contains(count.toLowerCase(Locale.ROOT))
        && Names.ROLL_NUMBERS.contains(thing.key())) {
      throw Refusal.at(
          "not-a-die",
          several.span(),
          "A place is written in digits.",
          "Write `2nd " + text + "` or `3rd " + text + "`.");
    } else if (frame.values.names.isSet(thing)) {
      throw Refusal.at(
          "not-a-die",
          several.span(),
          "`" + text + "` is not a kind of die.",
          "For dice that show it, write `" + count + " of " + text + "`.",
          "To multiply, write `" + count + " * " + text + "`.");
    }
    List<String> dice = new ArrayList<>(List.of("dice", "coins"));
    outline.declared.values().forEach(named -> dice.add(0, named.name().text()));
    throw Refusal.at(
        "not-a-die",
        thing.span(),
        "`" + text + "` is not a kind of die.",
        Spelling.didYouMean(
            text,
            dice,
            "Leave it out if `"
                + count
                + "` is all you mean. A face that is a word goes in quotes: `"
                + count
                + " \""
                + text
                + "\"`."));
  }

  /** Reads {@code two heads} as it would {@code two "heads"}. */
  static Phrase.Has asHas(Phrase.Several several) {
    Span side = several.thing().span();
    return new Phrase.Has(
        Quantifier.PLAIN,
        several.count(),
        new Match(null, List.of(new Face.Bare(several.thing(), false, side)), side),
        several.pool(),
        several.span());
  }
}
