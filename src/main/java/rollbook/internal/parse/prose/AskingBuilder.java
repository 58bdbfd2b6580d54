package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.count;
import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.isOne;
import static rollbook.internal.parse.prose.Sentences.joined;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.AmountContext;
import rollbook.internal.parse.generated.ProseParser.AskChanceContext;
import rollbook.internal.parse.generated.ProseParser.AskDistributionContext;
import rollbook.internal.parse.generated.ProseParser.AskEContext;
import rollbook.internal.parse.generated.ProseParser.AskEstimateContext;
import rollbook.internal.parse.generated.ProseParser.AskGameValueContext;
import rollbook.internal.parse.generated.ProseParser.AskHouseContext;
import rollbook.internal.parse.generated.ProseParser.AskHowManyContext;
import rollbook.internal.parse.generated.ProseParser.AskHowOftenContext;
import rollbook.internal.parse.generated.ProseParser.AskMeanContext;
import rollbook.internal.parse.generated.ProseParser.AskOneGoContext;
import rollbook.internal.parse.generated.ProseParser.AskPContext;
import rollbook.internal.parse.generated.ProseParser.AskSpreadContext;
import rollbook.internal.parse.generated.ProseParser.AskedContext;
import rollbook.internal.parse.generated.ProseParser.DeviceSingleContext;
import rollbook.internal.parse.generated.ProseParser.FormContext;
import rollbook.internal.parse.generated.ProseParser.MeasureContext;
import rollbook.internal.parse.generated.ProseParser.OnlySingleContext;
import rollbook.internal.parse.generated.ProseParser.PlacedSingleContext;
import rollbook.internal.parse.generated.ProseParser.QuestionContext;
import rollbook.internal.parse.generated.ProseParser.SettingContext;
import rollbook.internal.parse.generated.ProseParser.SingleValueContext;
import rollbook.internal.parse.generated.ProseParser.TimesContext;
import rollbook.internal.parse.generated.ProseParser.ValueContext;
import rollbook.internal.parse.generated.ProseParser.WorkingContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** Builds the questions of ProseQuestions.g4. */
final class AskingBuilder extends ProseBuilder<Query> {
  AskingBuilder(Discourse story) {
    super(story);
  }

  Statement working(WorkingContext rule) {
    if (rule.question() != null) {
      Declaration.Show show = question(rule.question());
      return new Declaration.WorkingFor(show.query(), "working for " + show.label(), span(rule));
    }
    story.people.requireOne(rule);
    String label = rule.STRING() == null ? null : rule.STRING().getText();
    Expression condition = rule.condition() == null ? null : condition(rule.condition());
    return says(rule, "tree")
        ? new Declaration.Tree(condition, label, span(rule))
        : new Declaration.SampleSpace(
            rule.value() == null ? null : said(rule.value(), rule), condition, label, span(rule));
  }

  Declaration.Show question(QuestionContext question) {
    AskedContext asked = question.asked();
    // A premise may or may not hold for a second question.
    NoReading.unless(!story.premisesUsed);
    story.premisesUsed = !story.premises.isEmpty();
    List<Expression> givens = new ArrayList<>(story.premises);
    if (question.setting() != null) {
      setting(question.setting(), asked);
    } else if (story.roll.isEmpty()) {
      implyOneGo(asked);
    }
    story.people.requireOne(asked);
    story.roll.requireNounsOfAll(question);
    // Where a result has been worked out, `it` could be that, or the die just named.
    NoReading.unless(
        !story.roll.combined
            || !mentions(question, "it", "it's")
            || (within(question, PlacedSingleContext.class).isEmpty()
                && within(question, DeviceSingleContext.class).isEmpty()));
    Stream.of(question.before, question.given() == null ? null : question.given().condition())
        .filter(Objects::nonNull)
        .forEach(
            given -> {
              story.people.requireOne(given);
              givens.add(condition(given));
            });
    Query query = visit(asked);
    Stream.ofNullable(query.given()).forEach(givens::add);
    Expression value = inUnits(query.values().get(0), question.form(), query.kind());
    Declaration.Show show =
        new Declaration.Show(
            new Query(
                query.kind(),
                null,
                List.of(value),
                givens.isEmpty() ? null : joined(Operator.AND, givens),
                span(question)),
            label(question),
            span(question));
    story.roll.requireWhole(Walk.expressions(show));
    story.asked |= !story.roll.isEmpty();
    return show;
  }

  private static String label(QuestionContext question) {
    if (question.STRING() != null) {
      return question.STRING().getText();
    }
    Span asked = span(question.asked());
    String text =
        (question.given() == null ? asked : asked.to(span(question.given()))).text()
            + (question.before == null ? "" : " given " + span(question.before).text());
    return text.replaceAll("#.*", "").replaceAll("\\s+", " ");
  }

  /** `The probability that the spinner lands on 3`, with no spin said, is about one spin. */
  private void implyOneGo(AskedContext asked) {
    boolean once =
        asked instanceof AskChanceContext
            || asked instanceof AskPContext
            || asked instanceof AskMeanContext;
    if (once && story.things.size() == 1 && story.body.isEmpty() && story.names.isEmpty()) {
      Thing thing = story.things.get(0);
      Span span = span(asked);
      List<AmountContext> amounts = within(asked, AmountContext.class);
      NoReading.unless(
          thing.copies > 1
              || (amounts.isEmpty()
                  && within(asked, TimesContext.class).isEmpty()
                  && within(asked, MeasureContext.class).isEmpty()
                  && !mentions(asked, "and", "row", "same", "different")));
      if (thing.sort == Thing.Sort.BAG) {
        story.roll.draw(thing, Literal.of(1, span), false, false, null, span);
      } else {
        story.roll.roll(
            List.of(RollBuilder.some(thing, Literal.of(thing.copies, span), span)),
            false,
            null,
            span);
      }
    }
  }

  private void setting(SettingContext setting, AskedContext asked) {
    Span span = span(setting);
    NoReading.unless(story.roll.isEmpty());
    if (setting.action() != null) {
      new ActionBuilder(story).visit(setting.action());
    } else if (setting.device() != null) {
      Expression count = count(setting.device().count(), span);
      NoReading.unless(setting.NUMBER() == null || isOne(count));
      Thing thing = new ThingBuilder(story).device(setting.device(), null);
      story.roll.roll(
          List.of(
              RollBuilder.some(
                  thing, setting.NUMBER() == null ? count : literal(setting.NUMBER()), span)),
          false,
          null,
          span);
    } else {
      new DrawBuilder(story).bags(setting.source(), true, false, span);
      implyOneGo(asked);
    }
  }

  private Expression inUnits(Expression value, @Nullable FormContext form, Query.Kind kind) {
    if (form == null || !says(form, "in")) {
      return value;
    }
    NoReading.unless(kind == Query.Kind.MEAN);
    boolean small = says(form, "pence", "cents");
    return small != story.money.inLargeUnits()
        ? value
        : binary(small ? Operator.TIMES : Operator.OVER, value, Literal.of(100, span(form)));
  }

  private static Query query(Query.Kind kind, Expression value, ParserRuleContext rule) {
    return new Query(kind, null, List.of(value), null, span(rule));
  }

  private Expression said(@Nullable ValueContext value, ParserRuleContext rule) {
    return value == null
        ? new Phrase.Read(Phrase.Read.What.SUM, null, span(rule))
        : idiom(Idiom.Form.SAID, span(value), value(value));
  }

  /** With nothing after it, a question is about the result. */
  private Query about(Query.Kind kind, @Nullable ValueContext value, ParserRuleContext rule) {
    if (value == null) {
      NoReading.unless(
          !story.roll.isEmpty()
              && story.names.isEmpty()
              && !story.implied.contains(MoneyBuilder.PRIZES));
    }
    // `value` may be a name that the writer forgot to set.
    NoReading.unless(
        story.roll.combined
            || !story.hasOwnValues()
            || !(value instanceof SingleValueContext single
                && single.single() instanceof OnlySingleContext one
                && one.noun() != null
                && one.noun().valueNoun() != null));
    return query(
        kind,
        value == null && story.roll.combined
            ? new Name(Discourse.RESULT, span(rule))
            : said(value, rule),
        rule);
  }

  @Override
  public Query visitAskP(AskPContext rule) {
    return new Query(
        Query.Kind.CHANCE,
        null,
        List.of(condition(rule.condition(0))),
        rule.condition().size() > 1 ? condition(rule.condition(1)) : null,
        span(rule));
  }

  @Override
  public Query visitAskChance(AskChanceContext rule) {
    return query(Query.Kind.CHANCE, condition(rule.condition()), rule);
  }

  private Query howMany(Face face, ParserRuleContext rule) {
    // Of one roll of several dice, `how many times` could count dice or totals.
    NoReading.unless(story.roll.parts().size() == 1 && !story.roll.combined);
    return query(Query.Kind.MEAN, TraitBuilder.count(face), rule);
  }

  @Override
  public Query visitAskHowMany(AskHowManyContext rule) {
    TraitBuilder traits = new TraitBuilder(story);
    boolean noun = rule.trait() == null || story.isNoun(span(rule.trait()).text());
    NoReading.unless(noun == (rule.traits() != null) && !ClaimBuilder.isNegated(rule.link()));
    return howMany(noun ? traits.traits(rule.traits()) : traits.trait(rule.trait()), rule);
  }

  @Override
  public Query visitAskHowOften(AskHowOftenContext rule) {
    NoReading.unless(
        !ClaimBuilder.isNegated(rule.link())
            && (rule.expecting() != null || mentions(rule.getParent(), "estimate", "expected")));
    return howMany(new TraitBuilder(story).traits(rule.traits()), rule);
  }

  @Override
  public Query visitAskMean(AskMeanContext rule) {
    if (story.roll.severalGoes
        && !story.roll.combined
        && rule.value() != null
        && first(rule.value()).matches("score|result")
        && !story.names.contains(first(rule.value()))) {
      throw unclear(
          span(rule),
          "This could be the score of one go, or of them all.",
          "For them all, ask for `the expected total`.",
          "For one, ask for `the mean of the first`.");
    }
    boolean money =
        rule.value() == null
            && story.implied.contains(MoneyBuilder.PROFIT)
            && says(rule, "expected");
    return money
        ? query(Query.Kind.MEAN, profit(rule), rule)
        : about(Query.Kind.MEAN, rule.value(), rule);
  }

  @Override
  public Query visitAskOneGo(AskOneGoContext rule) {
    NoReading.unless(
        story.roll.isEmpty() && (rule.NUMBER() == null || literal(rule.NUMBER()).is(1)));
    Thing thing = new ThingBuilder(story).device(rule.device(), null);
    return query(
        Query.Kind.MEAN,
        RollBuilder.some(thing, count(rule.device().count(), span(rule)), span(rule)).dice(),
        rule);
  }

  private Name profit(ParserRuleContext rule) {
    NoReading.unless(story.implied.contains(MoneyBuilder.PROFIT));
    return new Name(MoneyBuilder.PROFIT, span(rule));
  }

  @Override
  public Query visitAskGameValue(AskGameValueContext rule) {
    return query(Query.Kind.MEAN, profit(rule), rule);
  }

  @Override
  public Query visitAskHouse(AskHouseContext rule) {
    return query(
        Query.Kind.MEAN,
        new Expression.Unary(Expression.Unary.Kind.NEGATIVE, profit(rule), span(rule)),
        rule);
  }

  @Override
  public Query visitAskEstimate(AskEstimateContext rule) {
    NoReading.unless(
        !ClaimBuilder.isNegated(rule.link())
            && (mentions(rule.getParent(), "estimate")
                || says(rule, "about", "approximately", "should")));
    return howMany(new TraitBuilder(story).traits(rule.traits()), rule);
  }

  @Override
  public Query visitAskE(AskEContext rule) {
    return about(Query.Kind.MEAN, rule.value(), rule);
  }

  @Override
  public Query visitAskSpread(AskSpreadContext rule) {
    Query.Kind kind =
        says(rule, "variance")
            ? Query.Kind.VARIANCE
            : says(rule, "deviation")
                ? Query.Kind.DEVIATION
                : says(rule, "median") ? Query.Kind.MEDIAN : Query.Kind.MODE;
    return about(kind, rule.value(), rule);
  }

  @Override
  public Query visitAskDistribution(AskDistributionContext rule) {
    return about(Query.Kind.DISTRIBUTION, rule.value(), rule);
  }
}
