package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.isOne;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.whole;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.NounContext;
import rollbook.internal.parse.generated.ProseParser.PlacedSingleContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Inflection;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/**
 * What makes up the latest roll. Rolls and draws that follow one another in prose are one roll, but
 * words and numbers are kept in two, so that words read the coin and numbers the die.
 */
final class LatestRoll {
  /**
   * Some like dice or cards.
   *
   * @param thing null for dice in notation
   */
  record Part(@Nullable Thing thing, Expression count, Expression dice) {
    boolean hasWords() {
      return thing != null && !thing.words().isEmpty();
    }

    Thing.Sort sort() {
      return thing == null ? Thing.Sort.DIE : thing.sort;
    }
  }

  private final Discourse story;
  private List<Part> parts = new ArrayList<>();
  private List<Part> earlier = List.of();

  /** Whether a sentence has worked out its result. */
  boolean combined;

  /** Whether it is the last of the many that `until` made. */
  boolean repeated;

  /**
   * Whether it took the place of one just above, which the writer may think of as part of it; or is
   * not made in a trial that has already been won or lost.
   */
  boolean partial;

  /** Whether its result is something other than its sum. */
  boolean notSummed;

  /** Whether only a stake has spoken of it: `it costs £1 to roll a die`. */
  boolean offered;

  /** Whether the trial rolls or draws the same thing more than once. */
  boolean severalGoes;

  LatestRoll(Discourse story) {
    this.story = story;
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  boolean isSplit() {
    return !earlier.isEmpty();
  }

  boolean isOneDie() {
    return parts.size() == 1 && isOne(parts.get(0).count);
  }

  /** Whether it is of several sorts of thing, as a die and a spinner are. */
  private boolean isMixed() {
    return isSplit() || parts.stream().anyMatch(part -> part.sort() != parts.get(0).sort());
  }

  /** Whether a thing is all that has been rolled, or is still to be rolled. */
  boolean isOnlyOrNotOf(@Nullable Thing thing) {
    return !has(thing)
        || (!isSplit() && parts.stream().allMatch(part -> Objects.equals(part.thing, thing)));
  }

  List<Part> parts() {
    return parts;
  }

  /** The index of the roll or draw that the block ends with, if it has no name; else -1. */
  private int unread() {
    int at = story.body.size() - 1;
    while (at >= 0 && story.body.get(at) instanceof Statement.Shuffle) {
      at--;
    }
    return at >= 0 && story.body.get(at) instanceof Statement.Rolling roll && roll.name() == null
        ? at
        : -1;
  }

  /**
   * Notes dice that are about to be rolled or drawn, and says whether they join the roll.
   *
   * @param joins whether they do so if they are of its sort
   */
  private boolean start(List<Part> more, boolean joins) {
    int at = unread();
    boolean alike = !parts.isEmpty() && parts.get(0).hasWords() == more.get(0).hasWords();
    combined = false;
    partial =
        !joins
            && alike
            && !story.body.isEmpty()
            && story.body.get(story.body.size() - 1) instanceof Statement.Rolling above
            && (above.name() == null || story.people.isNamed(above.name().key()));
    partial |= !Walk.statements(story.body, Statement.Finish.class).isEmpty();
    repeated = false;
    offered = false;
    if (joins && alike) {
      severalGoes |= more.stream().anyMatch(part -> has(part.thing));
      parts.addAll(more);
      return true;
    }
    boolean apart = at >= 0 && !parts.isEmpty() && !alike;
    NoReading.unless(!(apart && joins && !earlier.isEmpty()));
    earlier = apart ? parts : List.of();
    if (apart) {
      story.body.set(
          at,
          ((Statement.Rolling) story.body.get(at))
              .called(new Name(Idiom.EARLIER_ROLL, story.body.get(at).span())));
    }
    parts = new ArrayList<>(more);
    return false;
  }

  private boolean has(@Nullable Thing thing) {
    return parts.stream().anyMatch(part -> Objects.equals(part.thing, thing));
  }

  /**
   * Refuses a go that could be the one above, said again: `Tom flips a coin. He flips it 3 times.`
   *
   * @param refers whether its words could tell more of that go
   */
  void refuseIfSaidBefore(@Nullable Thing thing, boolean refers, Span span) {
    if ((refers || offered) && unread() >= 0 && has(thing) && !story.people.areSeveral()) {
      throw unclear(
          span,
          "This could be the go above, said again, or one more.",
          "For the same go, say it only once.",
          "For more, say so: `roll it again`, `roll it 3 times more`, `take another`.");
    }
  }

  /** A question reads the trial as it ends, so one above a later roll would be about that roll. */
  private void requireNoQuestionYet(Span span) {
    if (story.asked) {
      throw Refusal.at(
          "after-question",
          span,
          "A file describes one trial, and its questions are about how that ends.",
          "If this is part of the same trial, move it above the first question.",
          "If it starts another problem, put that in a file of its own.");
    }
  }

  void roll(List<Part> dice, boolean another, @Nullable Name name, Span span) {
    requireNoQuestionYet(span);
    for (boolean words : List.of(true, false)) {
      List<Part> some = dice.stream().filter(part -> part.hasWords() == words).toList();
      if (!some.isEmpty()) {
        NoReading.unless(name == null || some.size() == dice.size());
        List<Expression> all = new ArrayList<>(some.stream().map(Part::dice).toList());
        if (start(some, another || (name == null && unread() >= 0))) {
          all.add(0, new Expression.TheRoll(span));
        }
        story.body.add(new Statement.Roll(all, name, span));
      }
    }
  }

  void draw(
      Thing bag,
      Expression count,
      boolean another,
      boolean replaced,
      @Nullable Name name,
      Span span) {
    requireNoQuestionYet(span);
    boolean adds =
        start(List.of(new Part(bag, count, count)), another || (name == null && unread() >= 0));
    bag.drawsOut += replaced ? 0 : 1;
    story.body.add(
        new Statement.Draw(count, new Name(bag.name.text(), span), name, adds, replaced, span));
  }

  void change(Statement.InPlace change) {
    noteChange(change);
    story.body.add(change);
  }

  /** Refuses to change dice whose result is worked out, since it would not change with them. */
  void noteChange(Statement.InPlace change) {
    if (combined && change.pool() == null) {
      throw unclear(
          change.span(),
          "The result is worked out above, so this could count towards it, or not.",
          "If it counts, move it above the sentence that works out the result.",
          "If not, give that value a name in its place, as in `before = sum`.");
    }
  }

  /** Notes a roll or a draw in plain words, which starts a new roll. */
  void notePlain(Statement.Rolling statement) {
    if (!parts.isEmpty()) {
      requireNoQuestionYet(statement.span());
    }
    List<Part> dice = new ArrayList<>();
    if (statement instanceof Statement.Draw draw) {
      Thing bag = story.named(draw.deck().key());
      dice.add(new Part(bag, one(draw.count()), draw.count()));
      if (bag != null) {
        bag.drawsOut++;
        story.bag = bag;
      }
    } else {
      ((Statement.Roll) statement).dice().forEach(written -> dice.add(part(written)));
    }
    if (statement.name() != null && Character.isUpperCase(statement.name().text().charAt(0))) {
      story.people.add(statement.name().key());
    }
    start(dice, false);
  }

  /** Notes a one-line {@code if}, whose plain roll takes the place of this one in some trials. */
  void noteBranch(Statement.If branch) {
    for (Statement.Rolling step : Walk.statements(List.of(branch), Statement.Rolling.class)) {
      Thing.Sort sort =
          step instanceof Statement.Roll roll ? part(roll.dice().get(0)).sort() : Thing.Sort.BAG;
      partial |= step.name() == null && parts.stream().anyMatch(part -> part.sort() == sort);
    }
  }

  /** If not, `the first spinner` could be the first that was described, or the first spun. */
  private boolean isInOrderDescribed() {
    List<Integer> places =
        parts.stream()
            .filter(part -> part.thing != null && part.thing.isDescribed())
            .map(part -> story.things.indexOf(part.thing))
            .toList();
    return places.equals(places.stream().sorted().toList());
  }

  /** Refuses a noun that is of only some of the roll, since a claim would read it all. */
  void requireNounsOfAll(ParserRuleContext rule) {
    for (NounContext noun : within(rule, NounContext.class)) {
      if (noun.getParent() instanceof PlacedSingleContext) {
        NoReading.unless(noun.turnNoun() == null || !isMixed());
        NoReading.unless(noun.deviceNoun() == null || isInOrderDescribed());
      }
    }
    List<String> nouns =
        parts.stream()
            .map(part -> part.thing == null ? "" : part.thing.noun)
            .filter(noun -> !noun.isEmpty())
            .toList();
    boolean differ = nouns.stream().anyMatch(noun -> !Inflection.same(noun, nouns.get(0)));
    NoReading.unless(
        !differ
            || Stream.of(span(rule).text().split("\\W+", -1))
                .noneMatch(word -> nouns.stream().anyMatch(noun -> Inflection.same(noun, word))));
  }

  private static Expression one(Expression count) {
    return count instanceof Expression.Article ? Literal.of(1, count.span()) : count;
  }

  Part part(Expression dice) {
    Name noun =
        dice instanceof Phrase.Several several
            ? several.thing()
            : dice instanceof Name name ? name : null;
    Expression count =
        dice instanceof Phrase.Several several
            ? several.count()
            : dice instanceof Expression.Dice usual ? usual.count() : null;
    Thing thing = noun == null ? null : story.named(noun.key());
    if (thing == null
        && noun != null
        && List.of("coin", "coins", "die", "dice").contains(noun.key())) {
      boolean coin = noun.key().startsWith("c");
      thing = story.named(coin ? "coin" : "dice");
      thing =
          thing != null
              ? thing
              : story.newThing(
                  coin ? Thing.Sort.COIN : Thing.Sort.DIE, coin ? "coin" : "dice", "", dice.span());
    }
    story.device = thing == null ? story.device : thing;
    if (thing != null && !thing.declared) {
      thing.requireLikeOthers(count == null ? Literal.of(1, dice.span()) : one(count), dice.span());
      thing.copies =
          count == null ? 1 : one(count) instanceof Literal many ? many.value().longValue() : 0;
      thing.settled |= noun != null && noun.key().equals("die");
    }
    return new Part(thing, count == null ? Literal.of(1, dice.span()) : one(count), dice);
  }

  /** The die or card at a place, counted from 1, or the last for 0. */
  Expression place(long place, Span span) {
    NoReading.unless(earlier.isEmpty() && !parts.isEmpty());
    return idiom(Idiom.Form.PLACE, span, Literal.of(place, span), new Expression.TheRoll(span));
  }

  /** The one die, coin or spinner that fits; null unless there is just one. */
  @Nullable Expression only(Predicate<Part> fits, Span span) {
    List<Expression> found = new ArrayList<>();
    for (List<Part> pool : List.of(parts, earlier)) {
      long before = 0;
      for (Part part : pool) {
        Expression dice =
            pool.equals(parts) ? new Expression.TheRoll(span) : new Name(Idiom.EARLIER_ROLL, span);
        if (!(part.count instanceof Literal) || (fits.test(part) && !isOne(part.count))) {
          return null;
        } else if (fits.test(part)) {
          found.add(
              pool.size() == 1
                  ? dice
                  : idiom(Idiom.Form.PLACE, span, Literal.of(before + 1, span), dice));
        }
        before += whole(part.count);
      }
    }
    return found.size() == 1 ? found.get(0) : null;
  }

  /** Where the roll is only the last of several, words that read it may be meant for them all. */
  void requireWhole(List<Expression> said) {
    NoReading.unless(
        !(repeated || partial)
            || said.stream()
                .noneMatch(
                    part ->
                        part instanceof Phrase
                            || part instanceof Expression.TheRoll
                            || (part instanceof Idiom idiom && idiom.form() != Idiom.Form.SAID)));
  }
}
