package rollbook.internal.explain;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.resolve.BareWords;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;

/** Says dice, and the phrases that read them, in English. */
record PhraseEnglish(English english) implements Phrase.Visitor<String> {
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
                + reroll.faces()
                + (reroll.doubled() ? " until there is none" : " once"));
    Suffixes.Again explode = suffixes.explode();
    text.append(
        explode == null
            ? ""
            : ", where each "
                + explode.faces()
                + (explode.doubled()
                    ? " is rolled again and added into the same die"
                    : " adds another such die")
                + (explode.penetrating() ? ", which counts one less than it shows" : "")
                + ", without limit"
                + (reroll == null ? "" : "; the extra rolls are rerolled in the same way"));
    Suffixes.Kept kept = suffixes.kept();
    if (kept != null) {
      text.append(kept.drop() ? ", dropping the " : ", keeping the ")
          .append(kept.highest() ? "highest " : "lowest ")
          .append(NumberWords.count(BigDecimal.valueOf(kept.count())));
    }
    return text.toString();
  }

  private String pool(Phrase phrase) {
    return phrase.pool() == null ? "the roll" : english.pool(phrase.pool());
  }

  @Override
  public String visitRead(Phrase.Read node) {
    String pool = pool(node);
    return switch (node.what()) {
      case SUM -> "the total of " + pool;
      case SIZE -> "the number of dice in " + pool;
      case RANGE -> "the highest die less the lowest of " + pool;
      case PRODUCT -> "the product of the dice in " + pool;
      case LARGEST_SET -> "the size of the largest set of equal dice in " + pool;
      case LONGEST_STRAIGHT -> "the length of the longest run of consecutive faces in " + pool;
      case MOST_COMMON -> "the most common face in " + pool + " (the highest on a tie)";
      case SET_SIZES ->
          "a die for each different face in " + pool + ", showing how many there are of it";
      case FACES -> "the faces of " + pool + ", in order";
      case DISTINCT_FACES -> "one die for each different face in " + pool;
      case FULL_HOUSE ->
          "exactly three dice" + in(node.pool()) + " show one face and exactly two another";
    };
  }

  @Override
  public String visitRanked(Phrase.Ranked node) {
    return "the " + NumberWords.rank(node.place(), node.highest()) + " die of " + pool(node);
  }

  @Override
  public String visitPlaced(Phrase.Placed node) {
    return "the ("
        + english.of(node.place())
        + ")th "
        + (node.highest() ? "highest" : "lowest")
        + " die of "
        + pool(node)
        + " (0 if there is none)";
  }

  @Override
  public String visitPairedOff(Phrase.PairedOff node) {
    String beside =
        switch (node.counted()) {
          case WINS -> "higher than";
          case TIES -> "equal to";
          case LOSSES -> "lower than";
        };
    return "the number of dice in "
        + pool(node)
        + " that are "
        + beside
        + " their partners in "
        + english.pool(node.other())
        + " (paired off from the highest; a die with no partner does not count)";
  }

  @Override
  public String visitBest(Phrase.Best node) {
    return "the "
        + (node.highest() ? "highest " : "lowest ")
        + english.count(node.count())
        + " of "
        + pool(node);
  }

  @Override
  public String visitCount(Phrase.Count node) {
    return "the number of " + match(node.match(), node.pool(), true);
  }

  @Override
  public String visitSumOf(Phrase.SumOf node) {
    return "the total of the dice" + in(node.pool()) + " that show " + english.faces(node.faces());
  }

  @Override
  public String visitOfAKind(Phrase.OfAKind node) {
    return "at least "
        + english.count(node.count())
        + " dice"
        + in(node.pool())
        + " show the same face";
  }

  @Override
  public String visitStraight(Phrase.Straight node) {
    return "at least " + english.count(node.length()) + " consecutive faces show" + in(node.pool());
  }

  String in(@Nullable Expression pool) {
    return pool == null ? "" : " in " + english.pool(pool);
  }

  @Override
  public String visitSeveral(Phrase.Several several) {
    Declaration.Named declared = english.file.declared(several.thing());
    if (declared == null && CoinSide.of(several.thing()) != null) {
      return visitHas(BareWords.asHas(several));
    }
    String count = english.count(several.count());
    if (declared != null && declared.name().key().matches("(coin|spinner|dice)(\\d|_|$).*")) {
      return count + " of " + declared.name().text();
    }
    boolean one = count.equals("one");
    String kind =
        declared != null
            ? declared.name().text() + " "
            : english.file.namesDice(several.thing()) ? "6-sided " : "";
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

  @Override
  public String visitHas(Phrase.Has has) {
    Match match = has.match();
    String count = english.count(has.count());
    String howMany =
        switch (has.quantifier()) {
          case NO -> "no";
          case ALL -> "every";
          case PLAIN, ANY -> "at least " + count;
          case AT_LEAST, AT_MOST, EXACTLY, MORE_THAN, FEWER_THAN ->
              has.quantifier().words() + " " + count;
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
