package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.name;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.when;

import java.math.BigDecimal;
import java.util.List;
import rollbook.internal.parse.generated.ProseParser.ConditionContext;
import rollbook.internal.parse.generated.ProseParser.EventBranchContext;
import rollbook.internal.parse.generated.ProseParser.EventChanceContext;
import rollbook.internal.parse.generated.ProseParser.EventCountContext;
import rollbook.internal.parse.generated.ProseParser.EventEndingContext;
import rollbook.internal.parse.generated.ProseParser.EventIfContext;
import rollbook.internal.parse.generated.ProseParser.EventNameContext;
import rollbook.internal.parse.generated.ProseParser.EventThenContext;
import rollbook.internal.parse.generated.ProseParser.HappeningContext;
import rollbook.internal.parse.generated.ProseParser.StatedChanceContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Inflection;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;

/**
 * Builds the events of ProseActions.g4: truths and counts with names, which do not end the trial.
 */
final class EventBuilder extends ProseBuilder<Statement> {
  EventBuilder(Discourse story) {
    super(story);
  }

  private Name named(Name name) {
    story.names.add(name.key());
    return name;
  }

  private Name named(EventNameContext name) {
    return named(name((Lexeme) name.getStart()));
  }

  Statement chance(Name name, Expression share, Span span) {
    return new Statement.Assign(named(name), idiom(Idiom.Form.CHANCE, span, share), span);
  }

  private Statement happening(HappeningContext rule) {
    Span span = span(rule);
    if (rule.eventName() == null) {
      return when(
          idiom(Idiom.Form.CHANCE, span, share(rule.share())),
          new Statement.Finish(first(rule), span),
          span);
    }
    // The faces of one spinner are no separate events.
    NoReading.unless(story.word(first(rule)) == null || story.things.isEmpty());
    return chance(named(rule.eventName()), share(rule.share()), span);
  }

  @Override
  public Statement visitEventChance(EventChanceContext rule) {
    return happening(rule.happening());
  }

  @Override
  public Statement visitEventBranch(EventBranchContext rule) {
    return new Statement.If(
        condition(rule.condition()),
        List.of(happening(rule.yes)),
        rule.no == null ? List.of() : List.of(happening(rule.no)),
        true,
        span(rule));
  }

  @Override
  public Statement visitEventEnding(EventEndingContext rule) {
    Span span = span(rule);
    if (rule.pronoun() != null) {
      story.people.winner(first(rule));
    }
    return when(
        condition(rule.condition()),
        new Statement.Finish(says(rule, "win") ? "win" : "lose", span),
        span);
  }

  @Override
  public Statement visitEventIf(EventIfContext rule) {
    return event(rule.eventName(), rule.condition(), span(rule));
  }

  @Override
  public Statement visitEventThen(EventThenContext rule) {
    return event(rule.eventName(), rule.condition(), span(rule));
  }

  private Statement event(EventNameContext name, ConditionContext condition, Span span) {
    Expression holds = condition(condition);
    return event(named(name), holds, span);
  }

  /** Lines for one name that stand together join with `or`. */
  Statement event(Name name, Expression condition, Span span) {
    int last = story.body.size() - 1;
    if (last >= 0
        && story.body.get(last) instanceof Statement.Assign above
        && above.name().key().equals(name.key())
        && above.value() instanceof Idiom event
        && event.form() == Idiom.Form.EVENT) {
      story.body.remove(last);
      Span both = above.span().to(span);
      return new Statement.Assign(
          above.name(),
          idiom(Idiom.Form.EVENT, both, binary(Operator.OR, event.operands().get(0), condition)),
          both);
    }
    return new Statement.Assign(named(name), idiom(Idiom.Form.EVENT, span, condition), span);
  }

  @Override
  public Statement visitEventCount(EventCountContext rule) {
    Span span = span(rule);
    Name name = name((Lexeme) rule.getStop());
    Match match = new Match(null, new TraitBuilder(story).faces(rule.faces()), span(rule.faces()));
    return new Statement.Assign(
        named(
            rule.article() == null ? name : new Name(Inflection.plural(name.text()), name.span())),
        idiom(Idiom.Form.COUNTED, span, new Phrase.Count(match, null, span)),
        span);
  }

  /** The probability of a face of the latest die, coin or spinner; with none, of an event. */
  void stated(StatedChanceContext rule) {
    Expression share = share(rule.share());
    NoReading.unless(
        !(share instanceof Literal number) || number.value().compareTo(BigDecimal.ONE) < 0);
    Thing thing =
        rule.device().isEmpty()
            ? story.device
            : new ThingBuilder(story).device(rule.device(0), null);
    if (thing != null) {
      NoReading.unless(!rule.device().isEmpty() || story.things.size() == 1);
      thing.addChance(new FeatureBuilder(story, thing).item(rule.item()), share);
    } else {
      NoReading.unless(
          story.things.isEmpty()
              && rule.item().label() != null
              && rule.lands() == null
              && rule.item().label().STRING() == null
              && !says(rule.item().label(), "win", "lose"));
      NoReading.unless(story.word(last(rule.item())) == null);
      NoReading.unless(story.tales.mayAddRoot(span(rule)));
      Name name = name((Lexeme) rule.item().getStart());
      story.tales.known(name);
      story.body.add(chance(name, share, span(rule)));
    }
  }
}
