package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.isOne;
import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.AdjustingContext;
import rollbook.internal.parse.generated.ProseParser.CombineActiveContext;
import rollbook.internal.parse.generated.ProseParser.CombinePassiveContext;
import rollbook.internal.parse.generated.ProseParser.CombineVerbContext;
import rollbook.internal.parse.generated.ProseParser.ContainerContext;
import rollbook.internal.parse.generated.ProseParser.CountedContext;
import rollbook.internal.parse.generated.ProseParser.DoerContext;
import rollbook.internal.parse.generated.ProseParser.ExplodeContext;
import rollbook.internal.parse.generated.ProseParser.FormulaValueContext;
import rollbook.internal.parse.generated.ProseParser.KeepOrDropContext;
import rollbook.internal.parse.generated.ProseParser.NoteContext;
import rollbook.internal.parse.generated.ProseParser.NotedContext;
import rollbook.internal.parse.generated.ProseParser.NounContext;
import rollbook.internal.parse.generated.ProseParser.QuestionContext;
import rollbook.internal.parse.generated.ProseParser.ReplaceContext;
import rollbook.internal.parse.generated.ProseParser.RerollContext;
import rollbook.internal.parse.generated.ProseParser.RollActiveContext;
import rollbook.internal.parse.generated.ProseParser.RollPassiveContext;
import rollbook.internal.parse.generated.ProseParser.RollerContext;
import rollbook.internal.parse.generated.ProseParser.ScoreIsContext;
import rollbook.internal.parse.generated.ProseParser.SetAsideContext;
import rollbook.internal.parse.generated.ProseParser.ShuffleContext;
import rollbook.internal.parse.generated.ProseParser.TakeActiveContext;
import rollbook.internal.parse.generated.ProseParser.TakePassiveContext;
import rollbook.internal.parse.generated.ProseParser.UnsaidRollContext;
import rollbook.internal.parse.generated.ProseParser.UntilContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Change.Action;
import rollbook.internal.syntax.Walk;

/**
 * Builds the steps of ProseActions.g4. Each method adds to the story's block, and gives the story.
 */
final class ActionBuilder extends ProseBuilder<Discourse> {
  private final ThingBuilder things;
  private final RollBuilder rolls;

  ActionBuilder(Discourse story) {
    super(story);
    things = new ThingBuilder(story);
    rolls = new RollBuilder(story, things);
  }

  private void actor(@Nullable DoerContext doer, ParserRuleContext verb) {
    boolean bare = !first(verb).matches(".*([^s]s|es|ed)|threw|spun|took|drew|dealt|chose");
    story.people.actor(
        doer == null ? null : doer.who(),
        bare && !(doer != null && mentions(doer.getParent(), "keeps")));
  }

  private static @Nullable Name name(ParserRuleContext rule) {
    return says(rule, "as") ? Sentences.name((Lexeme) rule.getStop()) : null;
  }

  @Override
  public Discourse visitRollActive(RollActiveContext rule) {
    actor(rule.doer(), rule.rollVerb());
    NoReading.unless(rule.until() != null || !says(rule, "keep", "keeps"));
    // After a die and a spinner, `it` or `again` could be of either.
    NoReading.unless(
        !first(rule.rolled()).matches("it|again") || story.roll.isOnlyOrNotOf(story.device));
    return until(
        rule.until(),
        span(rule),
        () -> rolls.roll(rule.rolled(), false, rule.repeats(), name(rule), span(rule)));
  }

  @Override
  public Discourse visitRollPassive(RollPassiveContext rule) {
    return until(
        rule.until(),
        span(rule),
        () -> rolls.roll(rule.rolled(), says(rule, "they"), rule.repeats(), null, span(rule)));
  }

  @Override
  public Discourse visitUnsaidRoll(UnsaidRollContext rule) {
    NoReading.unless(!rule.rolled().roller().isEmpty());
    boolean asked = !within(sentence(rule), QuestionContext.class).isEmpty();
    for (RollerContext roller : rule.rolled().roller()) {
      NoReading.unless(roller.device() != null || (asked && roller.NOTATION() != null));
      if (!asked) {
        things.device(roller.device(), roller.features());
      }
    }
    if (asked) {
      rolls.roll(rule.rolled(), false, null, null, span(rule));
    }
    return story;
  }

  private static ParserRuleContext sentence(ParserRuleContext rule) {
    return rule.getParent() == null ? rule : sentence(rule.getParent());
  }

  /** Does the step once, or else again and again, counting the tries. */
  private Discourse until(@Nullable UntilContext until, Span span, Runnable step) {
    if (until == null) {
      step.run();
      return story;
    }
    // A second wait would add to the count of the first.
    NoReading.unless(
        Walk.statements(story.body, Statement.Loop.class).isEmpty()
            || !story.implied.contains(Discourse.TRIES));
    List<Statement> outer = story.body;
    story.body = new ArrayList<>();
    try {
      step.run();
      boolean several =
          mentions(until, "total", "sum", "row", "consecutive", "twice", "thrice", "times", "both")
              || within(until, CountedContext.class).stream()
                  .anyMatch(counted -> !first(counted).equals("1"));
      if (story.roll.isOneDie() && several) {
        throw unclear(
            span(until),
            "This could be about the latest roll, or about all the rolls so far.",
            "For the latest, write `until it is 6`.",
            "For all, add them up in a loop: `repeat`, `add d6 to points`, `until points >= 10`.");
      }
      story.body.add(
          new Statement.Add(false, Literal.of(1, span), story.imply(Discourse.TRIES, span), span));
      outer.add(
          new Statement.Loop(
              Statement.Loop.Test.UNTIL_AFTER,
              condition(until.condition()),
              List.copyOf(story.body),
              span));
      story.roll.repeated = true;
    } finally {
      story.body = outer;
    }
    return story;
  }

  @Override
  public Discourse visitTakeActive(TakeActiveContext rule) {
    actor(rule.doer(), rule.takeVerb());
    return until(
        rule.until(),
        span(rule),
        () -> new DrawBuilder(story).draw(rule.taken(), null, rule.manner(), span(rule)));
  }

  @Override
  public Discourse visitTakePassive(TakePassiveContext rule) {
    return until(
        rule.until(),
        span(rule),
        () -> new DrawBuilder(story).draw(rule.taken(), rule.source(), rule.manner(), span(rule)));
  }

  @Override
  public Discourse visitReplace(ReplaceContext rule) {
    within(rule, NounContext.class).forEach(story::requireNoun);
    Thing bag = NoReading.ifNull(story.bag);
    // Only all that is out can go back, and only to where it came from.
    NoReading.unless(
        bag.drawsOut == 1
            && within(rule, ContainerContext.class).stream()
                .allMatch(container -> things.bag(container).equals(bag)));
    NoReading.unless(
        !story.body.isEmpty()
            && story.body.get(story.body.size() - 1) instanceof Statement.Draw draw
            && (isOne(story.roll.parts().get(story.roll.parts().size() - 1).count())
                || mentions(rule, "them", "they"))
            && !draw.replaced());
    // `them` could take in what came from another bag.
    NoReading.unless(
        !within(rule, ContainerContext.class).isEmpty()
            || story.things.stream().allMatch(other -> other.equals(bag) || other.drawsOut == 0));
    bag.drawsOut = 0;
    story.body.add(new Statement.Shuffle(new Name(bag.name.text(), span(rule)), span(rule)));
    return story;
  }

  @Override
  public Discourse visitSetAside(SetAsideContext rule) {
    NoReading.unless(story.bag != null && story.bag.drawsOut > 0);
    return story;
  }

  private Discourse combine(CombineVerbContext verb, ParserRuleContext rule) {
    within(rule, NounContext.class).forEach(story::requireNoun);
    Phrase.Read.What what =
        first(verb).startsWith("multipl") ? Phrase.Read.What.PRODUCT : Phrase.Read.What.SUM;
    NoReading.unless(what == Phrase.Read.What.SUM || !mentions(rule, "total"));
    return result(ValueBuilder.sized(rule, new Phrase.Read(what, null, span(rule))), span(rule));
  }

  private Discourse result(Expression value, Span span) {
    story.body.add(new Statement.Assign(story.imply(Discourse.RESULT, span), value, span));
    story.roll.combined = true;
    story.roll.notSummed =
        Walk.only(Walk.expressions(value), Phrase.Read.class).stream()
            .noneMatch(read -> read.what() == Phrase.Read.What.SUM);
    return story;
  }

  @Override
  public Discourse visitCombineActive(CombineActiveContext rule) {
    return combine(rule.combineVerb(), rule);
  }

  @Override
  public Discourse visitCombinePassive(CombinePassiveContext rule) {
    return combine(rule.combineVerb(), rule);
  }

  @Override
  public Discourse visitScoreIs(ScoreIsContext rule) {
    NoReading.unless(!(rule.value() instanceof FormulaValueContext));
    return result(value(rule.value()), span(rule));
  }

  @Override
  public Discourse visitAdjusting(AdjustingContext rule) {
    return visit(rule.adjustment());
  }

  @Override
  public Discourse visitKeepOrDrop(KeepOrDropContext rule) {
    story.requireNoun(rule.noun());
    NoReading.unless(rule.NUMBER().size() < 2);
    Expression count = Objects.requireNonNullElse(number(rule), Literal.of(1, span(rule)));
    story.roll.change(
        new Statement.Change(
            says(rule, "keep", "keeps", "take") ? Action.KEEP : Action.DROP,
            false,
            new Statement.Selection.End(ValueBuilder.isHighest(rule.extreme()), count),
            null,
            span(rule)));
    return story;
  }

  @Override
  public Discourse visitReroll(RerollContext rule) {
    if (!says(rule, "once", "until")) {
      String start = span(rule).text();
      throw Refusal.at(
          "how-often",
          span(rule),
          "A reroll must say how often it happens.",
          "To keep whatever comes, write `" + start + " once`.",
          "To go on until those faces are gone, write `" + start + " until none`.");
    }
    NoReading.unless(
        rule.faces().face().size() > 1
            || rule.faces().face(0).NUMBER() == null
            || rule.faces().face(0).getChildCount() > 1);
    story.roll.change(
        new Statement.Change(
            says(rule, "once") ? Action.REROLL_ONCE : Action.REROLL_UNTIL_NONE,
            false,
            new Statement.Selection.Showing(new TraitBuilder(story).faces(rule.faces())),
            null,
            span(rule)));
    return story;
  }

  @Override
  public Discourse visitExplode(ExplodeContext rule) {
    story.roll.change(
        new Statement.Explode(
            new TraitBuilder(story).faces(rule.faces()), null, false, null, span(rule)));
    return story;
  }

  @Override
  public Discourse visitNote(NoteContext rule) {
    return story;
  }

  @Override
  public Discourse visitNoted(NotedContext rule) {
    return story;
  }

  /** Shuffling what is left changes nothing. */
  @Override
  public Discourse visitShuffle(ShuffleContext rule) {
    return story;
  }
}
