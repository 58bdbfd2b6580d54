package rollbook.internal.check;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;

/** Says dice, and the phrases that read them, in English. */
final class PhraseEnglish {
  private final English english;
  private final Outline outline;

  PhraseEnglish(English english, Outline outline) {
    this.english = english;
    this.outline = outline;
  }

  String dice(Expression.Dice dice) {
    String count = english.count(dice.count());
    Expression sides = dice.sides() == null ? null : english.resolved(dice.sides());
    String noun = count.equals("one") ? "die" : "dice";
    StringBuilder text = new StringBuilder(count + " ");
    if (sides == null) {
      text.append("Fate ").append(noun).append(" (-1, 0 or 1)");
    } else {
      text.append(
          sides instanceof Expression.Literal
              ? english.of(sides) + "-sided " + noun
              : noun + " with (" + english.of(sides) + ") sides");
    }
    Suffixes suffixes = dice.suffixes();
    text.append(
        suffixes.least() == null
            ? ""
            : ", counting anything below " + suffixes.least() + " as " + suffixes.least());
    text.append(
        suffixes.most() == null
            ? ""
            : ", counting anything above " + suffixes.most() + " as " + suffixes.most());
    Suffixes.Again reroll = suffixes.reroll();
    text.append(
        reroll == null
            ? ""
            : ", rerolling each "
                + face(reroll)
                + (reroll.doubled() ? " until there is none" : " once"));
    Suffixes.Again explode = suffixes.explode();
    text.append(
        explode == null
            ? ""
            : ", where each "
                + face(explode)
                + (explode.doubled()
                    ? " is rolled again and added into the same die"
                    : " adds another such die")
                + ", without limit");
    Suffixes.Kept kept = suffixes.kept();
    if (kept != null) {
      text.append(kept.drop() ? ", dropping the " : ", keeping the ")
          .append(kept.highest() ? "highest " : "lowest ")
          .append(NumberWords.count(BigDecimal.valueOf(kept.count())));
    }
    return text.toString();
  }

  private static String face(Suffixes.Again again) {
    return again.face() == null
        ? "top face"
        : again.face()
            + (again.test() == Operator.AT_MOST
                ? " or less"
                : again.test() == Operator.AT_LEAST ? " or more" : "");
  }

  String of(Phrase phrase) {
    String pool = phrase.pool() == null ? "the roll" : english.pool(phrase.pool());
    String in = in(phrase.pool());
    if (phrase instanceof Phrase.Read read) {
      return switch (read.what()) {
        case SUM -> "the total of " + pool;
        case SIZE -> "the number of dice in " + pool;
        case LARGEST_SET -> "the size of the largest set of equal dice in " + pool;
        case LONGEST_STRAIGHT -> "the length of the longest run of consecutive faces in " + pool;
        case MOST_COMMON -> "the most common face in " + pool + " (the highest on a tie)";
        case DISTINCT_FACES -> "one die for each different face in " + pool;
        case FULL_HOUSE -> "exactly three dice" + in + " show one face and exactly two another";
      };
    } else if (phrase instanceof Phrase.Ranked ranked) {
      return "the " + NumberWords.rank(ranked.place(), ranked.highest()) + " die of " + pool;
    } else if (phrase instanceof Phrase.Best best) {
      return "the "
          + (best.highest() ? "highest " : "lowest ")
          + english.count(best.count())
          + " of "
          + pool;
    } else if (phrase instanceof Phrase.Count count) {
      return "the number of " + match(count.match(), count.pool(), true);
    } else if (phrase instanceof Phrase.SumOf sum) {
      return "the total of the dice" + in + " that show " + english.faces(sum.faces());
    } else if (phrase instanceof Phrase.OfAKind alike) {
      return "at least " + english.count(alike.count()) + " dice" + in + " show the same face";
    } else if (phrase instanceof Phrase.Straight straight) {
      return "at least " + english.count(straight.length()) + " consecutive faces show" + in;
    }
    return phrase instanceof Phrase.Several several ? several(several) : has((Phrase.Has) phrase);
  }

  String in(@Nullable Expression pool) {
    return pool == null ? "" : " in " + english.pool(pool);
  }

  private String several(Phrase.Several several) {
    Declaration.Named declared = outline.declared.get(several.thing().key());
    if (declared == null && CoinSide.of(several.thing()) != null) {
      return has(Readings.asHas(several));
    }
    String count = english.count(several.count());
    boolean one = count.equals("one");
    String kind =
        declared != null
            ? declared.name().text() + " "
            : outline.namesDice(several.thing()) ? "6-sided " : "";
    return count
        + " "
        + kind
        + (kind.isEmpty() ? (one ? "coin" : "coins") : (one ? "die" : "dice"));
  }

  /** "die that shows 6", "pairs of equal dice that show 5 (no die in two)". */
  String match(Match match, @Nullable Expression pool, boolean plural) {
    Expression size = match.groupSize();
    String faces = english.faces(match.faces());
    if (size == null) {
      if (isCoinSide(match)) {
        return (plural ? "coins" : "coin")
            + in(pool)
            + (plural ? " that show " : " that shows ")
            + faces;
      }
      return countsWords(match)
          ? faces + (plural ? " words" : "") + " showing" + in(pool)
          : (plural ? "dice" : "die")
              + in(pool)
              + (plural ? " that show " : " that shows ")
              + faces;
    }
    String count = english.count(size);
    String group =
        count.equals("two")
            ? "pair" + (plural ? "s" : "") + " of"
            : "set" + (plural ? "s" : "") + " of " + count;
    return "separate "
        + group
        + " equal dice"
        + in(pool)
        + (faces.isEmpty() ? "" : " that show " + faces);
  }

  /** Whether it looks for a word, of which one face may have several copies. */
  private static boolean countsWords(Match match) {
    return match.faces().get(0) instanceof Face.Single single
        && single.value() instanceof Expression.Word;
  }

  private static boolean isCoinSide(Match match) {
    return match.faces().get(0) instanceof Face.Bare bare && CoinSide.of(bare.name()) != null;
  }

  private String has(Phrase.Has has) {
    Match match = has.match();
    String count = english.count(has.count());
    String howMany =
        switch (has.quantifier()) {
          case NO -> "no";
          case ALL -> "every";
          case PLAIN, ANY -> "at least " + count;
          default ->
              has.quantifier().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + count;
        };
    if (match.groupSize() != null) {
      return "there is "
          + howMany
          + " "
          + match(match, has.pool(), false).replaceFirst("^separate ", "");
    } else if (countsWords(match) && has.count() != null) {
      return english.faces(match.faces())
          + " shows "
          + howMany
          + (count.equals("one") ? " time" : " times")
          + in(has.pool());
    }
    boolean one = count.equals("one");
    String things = isCoinSide(match) ? (one ? " coin" : " coins") : (one ? " die" : " dice");
    return howMany
        + things
        + in(has.pool())
        + (one ? " shows " : " show ")
        + english.faces(match.faces());
  }
}
