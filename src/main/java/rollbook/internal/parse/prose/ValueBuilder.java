package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.isOne;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.lexeme;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;

import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import rollbook.internal.parse.generated.ProseParser.BothContext;
import rollbook.internal.parse.generated.ProseParser.CountOfContext;
import rollbook.internal.parse.generated.ProseParser.DeviceNounContext;
import rollbook.internal.parse.generated.ProseParser.DeviceSingleContext;
import rollbook.internal.parse.generated.ProseParser.EarningsContext;
import rollbook.internal.parse.generated.ProseParser.ExplodingContext;
import rollbook.internal.parse.generated.ProseParser.ExtremeContext;
import rollbook.internal.parse.generated.ProseParser.ExtremeOfContext;
import rollbook.internal.parse.generated.ProseParser.FormulaValueContext;
import rollbook.internal.parse.generated.ProseParser.MeasureContext;
import rollbook.internal.parse.generated.ProseParser.MeasureValueContext;
import rollbook.internal.parse.generated.ProseParser.NounContext;
import rollbook.internal.parse.generated.ProseParser.OfRollContext;
import rollbook.internal.parse.generated.ProseParser.OnlySingleContext;
import rollbook.internal.parse.generated.ProseParser.OrdinalContext;
import rollbook.internal.parse.generated.ProseParser.PlacedAtContext;
import rollbook.internal.parse.generated.ProseParser.PlacedSingleContext;
import rollbook.internal.parse.generated.ProseParser.ShownOnContext;
import rollbook.internal.parse.generated.ProseParser.SingleValueContext;
import rollbook.internal.parse.generated.ProseParser.TestedContext;
import rollbook.internal.parse.generated.ProseParser.TurnCountContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;

/** Builds the numbers and single dice of ProseValues.g4. */
final class ValueBuilder extends ProseBuilder<Expression> {
  ValueBuilder(Discourse story) {
    super(story);
  }

  static boolean isHighest(ExtremeContext extreme) {
    return !says(extreme, "lowest", "lower", "smallest", "smaller", "minimum");
  }

  static Expression exploding(Expression written, Span span) {
    NoReading.unless(
        written instanceof Expression.Dice dice && dice.suffixes().equals(Suffixes.NONE));
    Expression.Dice dice = (Expression.Dice) written;
    return new Expression.Dice(
        dice.count(),
        dice.sides(),
        new Suffixes(null, null, null, new Suffixes.Again(false, Operator.EQUAL, null), null),
        span);
  }

  /** The value, for a roll that must have as many dice as the rule's own `both` or number says. */
  static Expression sized(ParserRuleContext rule, Expression value) {
    Expression size = number(rule);
    if (size == null
        && (says(rule, "both", "neither", "either")
            || rule.getRuleContexts(BothContext.class).stream()
                .anyMatch(word -> says(word, "both")))) {
      size = Literal.of(2, span(rule));
    }
    return size == null ? value : idiom(Idiom.Form.SIZED, span(rule), size, value);
  }

  @Override
  public Expression visitExtremeOf(ExtremeOfContext rule) {
    List<Expression> both = rule.formula().stream().map(this::formula).toList();
    if (both.stream()
        .anyMatch(
            one ->
                one instanceof Expression.Dice dice
                    && dice.count() != null
                    && !isOne(dice.count()))) {
      throw unclear(
          span(rule),
          "This could pick one die, or one of the two totals.",
          "For a die, write `highest of [2d6, d12]`.",
          "For a total, write `max(2d6, d12)`.");
    }
    return new Expression.Call(
        new Name(isHighest(rule.extreme()) ? "max" : "min", span(rule)), both, span(rule));
  }

  @Override
  public Expression visitExploding(ExplodingContext rule) {
    return exploding(story.plain(lexeme(rule.NOTATION()).span()), span(rule));
  }

  Expression tries(Span span) {
    NoReading.unless(story.roll.repeated);
    return new Name(Discourse.TRIES, span);
  }

  @Override
  public Expression visitTurnCount(TurnCountContext rule) {
    return tries(span(rule));
  }

  @Override
  public Expression visitCountOf(CountOfContext rule) {
    return TraitBuilder.count(new TraitBuilder(story).trait(rule.trait()));
  }

  @Override
  public Expression visitEarnings(EarningsContext rule) {
    return story.money.earnings(rule);
  }

  @Override
  public Expression visitMeasureValue(MeasureValueContext rule) {
    return visit(rule.measure());
  }

  @Override
  public Expression visitSingleValue(SingleValueContext rule) {
    return visit(rule.single());
  }

  @Override
  public Expression visitFormulaValue(FormulaValueContext rule) {
    return formula(rule.formula());
  }

  @Override
  public Expression visitMeasure(MeasureContext rule) {
    Span span = span(rule);
    Expression value;
    if (rule.extreme() != null) {
      value = new Phrase.Ranked(isHighest(rule.extreme()), 1, null, span);
    } else if (says(rule, "range", "difference")) {
      value = new Phrase.Read(Phrase.Read.What.RANGE, null, span);
      value =
          says(rule, "range") ? value : idiom(Idiom.Form.SIZED, span, Literal.of(2, span), value);
    } else if (says(rule, "total") && story.roll.combined && story.roll.notSummed) {
      throw unclear(
          span,
          "This could be what was worked out above, or the dice added up.",
          "For what was worked out, write `the result`.",
          "For the dice added up, write `the sum`.");
    } else if (says(rule, "total", "sum", "product")) {
      value =
          new Phrase.Read(
              says(rule, "product") ? Phrase.Read.What.PRODUCT : Phrase.Read.What.SUM, null, span);
    } else {
      NoReading.unless(
          !story.roll.isEmpty()
              && (story.roll.combined || says(rule, "result") || !story.hasOwnValues()));
      value =
          story.roll.combined
              ? new Name(Discourse.RESULT, span)
              : new Phrase.Read(Phrase.Read.What.SUM, null, span);
    }
    for (OfRollContext of : rule.ofRoll()) {
      story.requireNoun(of.noun());
      // `the total on the spinner` would be only part of the roll.
      NoReading.unless(
          of.noun().deviceNoun() == null
              || story.roll.parts().stream().allMatch(part -> isOf(of.noun().deviceNoun(), part)));
      value = sized(of, value);
    }
    return value;
  }

  static boolean isOf(DeviceNounContext noun, LatestRoll.Part part) {
    return part.sort() == ThingBuilder.sort(noun);
  }

  @Override
  public Expression visitShownOn(ShownOnContext rule) {
    return visit(rule.single());
  }

  static long place(OrdinalContext ordinal) {
    List<String> places =
        List.of(
            "last", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth",
            "ninth", "tenth");
    if (ordinal.ORDINAL() == null) {
      return Math.max(places.indexOf(first(ordinal)), 0);
    }
    String digits = first(ordinal).replaceAll("\\D", "");
    NoReading.unless(digits.length() < 8 && Long.parseLong(digits) > 0);
    return Long.parseLong(digits);
  }

  @Override
  public Expression visitPlacedSingle(PlacedSingleContext rule) {
    story.requireNoun(rule.noun());
    NoReading.unless(rule.NUMBER() == null || literal(rule.NUMBER()).is(1));
    NoReading.unless(
        rule.noun() == null
            || rule.noun().deviceNoun() == null
            || story.roll.parts().stream().allMatch(part -> isOf(rule.noun().deviceNoun(), part)));
    return story.roll.place(place(rule.ordinal()), span(rule));
  }

  @Override
  public Expression visitDeviceSingle(DeviceSingleContext rule) {
    String tag =
        rule.LETTER() != null || rule.NUMBER() != null
            ? last(rule)
            : rule.WORD() != null ? rule.WORD().getText() : "";
    Expression only =
        story.roll.only(
            part ->
                (rule.deviceNoun() == null || isOf(rule.deviceNoun(), part))
                    && (tag.isEmpty() || (part.thing() != null && part.thing().tag.equals(tag))),
            span(rule));
    NoReading.unless(
        only != null
            || (tag.isEmpty()
                && !story.roll.isEmpty()
                && !(rule.getParent() instanceof PlacedAtContext)));
    return only != null ? only : idiom(Idiom.Form.ONE, span(rule));
  }

  @Override
  public Expression visitOnlySingle(OnlySingleContext rule) {
    NounContext noun = rule.noun();
    String word =
        noun == null || noun.WORD() == null || story.isNoun(last(noun))
            ? null
            : story.word(last(noun));
    if (word != null && last(noun).endsWith("s")) {
      return TraitBuilder.count(new Face.Single(new Expression.Word(word, span(rule)), span(rule)));
    }
    story.requireNoun(noun);
    NoReading.unless(!story.roll.isEmpty());
    NoReading.unless(rule.kindNoun() == null || !last(rule.kindNoun()).endsWith("s"));
    if (noun != null
        && last(noun).matches(".*[^s]s")
        && !(rule.getParent().getParent() instanceof TestedContext)) {
      NoReading.unless(noun.turnNoun() != null);
      return tries(span(rule));
    }
    boolean result =
        story.roll.combined && (says(rule, "it") || (noun != null && noun.valueNoun() != null));
    return result ? new Name(Discourse.RESULT, span(rule)) : idiom(Idiom.Form.ONE, span(rule));
  }
}
