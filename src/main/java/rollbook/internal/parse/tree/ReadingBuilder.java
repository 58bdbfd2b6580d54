package rollbook.internal.parse.tree;

import static rollbook.internal.parse.tree.Nodes.first;
import static rollbook.internal.parse.tree.Nodes.lexeme;
import static rollbook.internal.parse.tree.Nodes.span;
import static rollbook.internal.parse.tree.Nodes.whole;
import static rollbook.internal.parse.tree.Nodes.word;

import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.generated.RollbookParser.BestContext;
import rollbook.internal.parse.generated.RollbookParser.CountContext;
import rollbook.internal.parse.generated.RollbookParser.CountOfContext;
import rollbook.internal.parse.generated.RollbookParser.CountOfPluralContext;
import rollbook.internal.parse.generated.RollbookParser.CountOfWordContext;
import rollbook.internal.parse.generated.RollbookParser.DistinctFacesContext;
import rollbook.internal.parse.generated.RollbookParser.ExtremeContext;
import rollbook.internal.parse.generated.RollbookParser.FullHouseContext;
import rollbook.internal.parse.generated.RollbookParser.LargestSetContext;
import rollbook.internal.parse.generated.RollbookParser.LongestStraightContext;
import rollbook.internal.parse.generated.RollbookParser.MostCommonContext;
import rollbook.internal.parse.generated.RollbookParser.OfPoolContext;
import rollbook.internal.parse.generated.RollbookParser.PairedOffContext;
import rollbook.internal.parse.generated.RollbookParser.ProductOfContext;
import rollbook.internal.parse.generated.RollbookParser.RangeOfContext;
import rollbook.internal.parse.generated.RollbookParser.RankedContext;
import rollbook.internal.parse.generated.RollbookParser.ReadingContext;
import rollbook.internal.parse.generated.RollbookParser.SetSizesContext;
import rollbook.internal.parse.generated.RollbookParser.SizeContext;
import rollbook.internal.parse.generated.RollbookParser.StraightContext;
import rollbook.internal.parse.generated.RollbookParser.SumOfFacesContext;
import rollbook.internal.parse.generated.RollbookParser.SumOfPoolContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.PairedOff.Contest;
import rollbook.internal.syntax.Phrase.Read.What;

/** Builds the phrases of Readings.g4. */
final class ReadingBuilder extends Builder<Expression> {
  ReadingBuilder(Builders all) {
    super(all);
  }

  @Override
  public Expression visitCountOf(CountOfContext phrase) {
    return new Phrase.Count(
        all.faces.match(phrase.match(), false), pool(phrase.inPool()), span(phrase));
  }

  @Override
  public Expression visitCountOfPlural(CountOfPluralContext phrase) {
    return new Phrase.Count(
        all.faces.match(phrase.pluralMatch(), false), pool(phrase.inPool()), span(phrase));
  }

  @Override
  public Expression visitCountOfWord(CountOfWordContext phrase) {
    ParserRuleContext word = phrase.groups() != null ? phrase.groups() : phrase.pluralWord();
    return new Phrase.Count(all.faces.match(word, false), pool(phrase.inPool()), span(phrase));
  }

  @Override
  public Expression visitSumOfFaces(SumOfFacesContext phrase) {
    ParserRuleContext faces = phrase.faceList() != null ? phrase.faceList() : phrase.literalFaces();
    return new Phrase.SumOf(all.faces.faces(faces, false), pool(phrase.inPool()), span(phrase));
  }

  private Expression read(What what, ReadingContext phrase) {
    return new Phrase.Read(what, pool(phrase.getRuleContext(OfPoolContext.class, 0)), span(phrase));
  }

  @Override
  public Expression visitSumOfPool(SumOfPoolContext phrase) {
    return read(What.SUM, phrase);
  }

  @Override
  public Expression visitSize(SizeContext phrase) {
    return read(What.SIZE, phrase);
  }

  @Override
  public Expression visitRangeOf(RangeOfContext phrase) {
    return read(What.RANGE, phrase);
  }

  @Override
  public Expression visitProductOf(ProductOfContext phrase) {
    return read(What.PRODUCT, phrase);
  }

  @Override
  public Expression visitLargestSet(LargestSetContext phrase) {
    return read(What.LARGEST_SET, phrase);
  }

  @Override
  public Expression visitLongestStraight(LongestStraightContext phrase) {
    return read(What.LONGEST_STRAIGHT, phrase);
  }

  @Override
  public Expression visitMostCommon(MostCommonContext phrase) {
    return read(What.MOST_COMMON, phrase);
  }

  @Override
  public Expression visitDistinctFaces(DistinctFacesContext phrase) {
    return read(What.DISTINCT_FACES, phrase);
  }

  @Override
  public Expression visitSetSizes(SetSizesContext phrase) {
    return read(What.SET_SIZES, phrase);
  }

  @Override
  public Expression visitPairedOff(PairedOffContext phrase) {
    Contest counted =
        phrase.WINS() != null
            ? Contest.WINS
            : phrase.TIES() != null ? Contest.TIES : Contest.LOSSES;
    return new Phrase.PairedOff(
        counted, value(phrase.phrase(0)), value(phrase.phrase(1)), span(phrase));
  }

  @Override
  public Expression visitFullHouse(FullHouseContext phrase) {
    return read(What.FULL_HOUSE, phrase);
  }

  @Override
  public Expression visitStraight(StraightContext phrase) {
    return new Phrase.Straight(value(phrase.count()), pool(phrase.ofPool()), span(phrase));
  }

  @Override
  public Expression visitRanked(RankedContext phrase) {
    int place = phrase.ORDINAL() == null ? 1 : place(first(phrase));
    return new Phrase.Ranked(
        isHighest(phrase.extreme()), place, pool(phrase.ofPool()), span(phrase));
  }

  @Override
  public Expression visitBest(BestContext phrase) {
    Expression count =
        phrase.count() != null
            ? kept(phrase.extreme(), phrase.count())
            : Nodes.literal(word(phrase.NUMERAL()), false, lexeme(phrase.NUMERAL()).span());
    return new Phrase.Best(isHighest(phrase.extreme()), count, pool(phrase.ofPool()), span(phrase));
  }

  static boolean isHighest(ExtremeContext extreme) {
    return extreme.HIGHEST() != null;
  }

  private static int place(Lexeme ordinal) {
    String digits = ordinal.word().substring(0, ordinal.word().length() - 2);
    long place = whole(digits, false, ordinal.span());
    if (place < 1) {
      throw Refusal.at(
          "place",
          ordinal.span(),
          "Places are counted from 1.",
          "Write `highest`, `2nd highest`, and so on.");
    }
    return (int) Math.min(place, Integer.MAX_VALUE);
  }

  /** The count after {@code highest} or {@code lowest}, which a bare "dice" may not be. */
  Expression kept(ExtremeContext extreme, CountContext count) {
    if (first(count).says("die", "dice")) {
      String end = first(extreme).word();
      throw Refusal.at(
          "described-dice",
          span(extreme).to(span(count)),
          "This could mean one die, or as many as a name `" + first(count).word() + "` says.",
          "For one, write `" + end + "` alone; for several, `" + end + " 2`.",
          "For the name, write `" + end + " (" + first(count).word() + ")`.");
    }
    return value(count);
  }
}
