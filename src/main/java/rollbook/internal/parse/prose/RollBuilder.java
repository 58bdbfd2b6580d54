package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.count;
import static rollbook.internal.parse.prose.Sentences.isOne;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.lexeme;
import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.times;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.whole;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.DeviceContext;
import rollbook.internal.parse.generated.ProseParser.RepeatsContext;
import rollbook.internal.parse.generated.ProseParser.RolledContext;
import rollbook.internal.parse.generated.ProseParser.RollerContext;
import rollbook.internal.parse.generated.ProseParser.TimesContext;
import rollbook.internal.parse.generated.ProseParser.UntilContext;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;

/** Builds a roll: which dice, coins or spinners, and how many of each. */
record RollBuilder(Discourse story, ThingBuilder things) {
  /** Rolls; with nothing said to be rolled, what was last spoken of. */
  void roll(
      @Nullable RolledContext rolled,
      boolean they,
      @Nullable RepeatsContext repeats,
      @Nullable Name name,
      Span span) {
    List<LatestRoll.Part> parts = new ArrayList<>();
    boolean another = says(repeats, "again", "more", "second");
    TimesContext times = repeats == null ? null : repeats.times();
    List<RollerContext> rollers = rolled == null ? List.of() : rolled.roller();
    for (RollerContext roller : rollers) {
      another |= parts.isEmpty() && (roller.more() != null || says(roller, "another", "again"));
      for (LatestRoll.Part part : parts(roller)) {
        // `a biased coin and a coin` could be two of a kind, or not.
        NoReading.unless(
            roller.more() != null
                || part.thing() == null
                || (!part.thing().isDescribed() && part.thing().total == null)
                || parts.stream().noneMatch(other -> Objects.equals(other.thing(), part.thing())));
        parts.add(roller.times() == null ? part : repeated(part, roller.times(), span));
      }
    }
    if (parts.isEmpty()) {
      boolean several =
          says(rolled, "them")
              || (rolled != null && rolled.both() != null)
              || (rolled == null && they);
      for (Thing thing : several ? story.things : List.of(NoReading.ifNull(story.device))) {
        NoReading.unless(
            thing.sort != Thing.Sort.BAG && (several || rolled == null || thing.copies == 1));
        parts.add(some(thing, Literal.of(thing.copies, span), span));
      }
      NoReading.unless(!parts.isEmpty());
      NoReading.unless(
          rolled == null
              || !says(rolled.both(), "both")
              || parts.stream().mapToLong(part -> whole(part.count())).sum() == 2);
    }
    long repeating = rollers.stream().filter(roller -> isSeveral(roller.times())).count();
    boolean lastOfSeveral = repeating == 1 && rollers.get(rollers.size() - 1).times() != null;
    if (parts.size() > 1 && (isSeveral(times) || lastOfSeveral)) {
      throw severalTimes(span);
    }
    boolean again = isSeveral(times) || repeating > 0;
    boolean definite =
        rollers.stream()
            .allMatch(
                one ->
                    one.NOTATION() == null
                        && (one.device() != null ? one.device().count() : one.count()) == null);
    for (LatestRoll.Part part : another ? List.<LatestRoll.Part>of() : parts) {
      story.roll.refuseIfSaidBefore(part.thing(), again || definite, span);
    }
    // In `roll a die twice until a double`, a try could be a roll or a pair of them.
    NoReading.unless(
        !again || rolled == null || within(rolled.getParent(), UntilContext.class).isEmpty());
    story.roll.severalGoes |= again;
    story.roll.roll(
        times == null || isOne(times(times)) ? parts : List.of(repeated(parts.get(0), times, span)),
        another,
        name,
        span);
  }

  private static boolean isSeveral(@Nullable TimesContext times) {
    return times != null && !isOne(times(times));
  }

  private static Refusal severalTimes(Span span) {
    return unclear(
        span,
        "This could be one roll of all those dice, or several totals.",
        "For one roll, say how many dice there are in all: `roll 4d6`.",
        "For totals, give each a name: `first = 2d6; second = 2d6`, or use `repeat 2 times` and"
            + " `end`.");
  }

  private LatestRoll.Part repeated(LatestRoll.Part part, TimesContext times, Span span) {
    Expression count = times(times);
    if (isOne(count)) {
      return part;
    } else if (isOne(part.count()) && part.thing() != null) {
      return some(part.thing(), count, span);
    } else if (isOne(part.count())
        && part.dice() instanceof Expression.Dice dice
        && dice.suffixes().kept() == null) {
      return new LatestRoll.Part(
          null, count, new Expression.Dice(count, dice.sides(), dice.suffixes(), span));
    }
    throw severalTimes(span);
  }

  static LatestRoll.Part some(Thing thing, Expression count, Span span) {
    NoReading.unless(!(count instanceof Literal unknown && unknown.is(0) && thing.copies == 0));
    return new LatestRoll.Part(
        thing, count, new Phrase.Several(count, new Name(thing.name.text(), span), null, span));
  }

  private List<LatestRoll.Part> parts(RollerContext roller) {
    Span span = span(roller);
    DeviceContext device = roller.device();
    Expression count =
        Objects.requireNonNullElseGet(
            number(roller.more()),
            () -> count(device != null ? device.count() : roller.count(), span));
    if (device != null) {
      List<Thing> all = story.things(ThingBuilder.sort(device.deviceNoun()));
      boolean plural =
          roller.both() != null
              || says(roller, "each")
              || (last(device).endsWith("s")
                  && device.count() == null
                  && number(roller.more()) == null);
      if (all.size() > 1
          && roller.features() == null
          && device.WORD() == null
          && (plural || (count instanceof Literal each && each.is(all.size())))) {
        return all.stream().map(thing -> some(thing, Literal.of(1, span), span)).toList();
      }
      Thing thing = things.device(device, roller.features());
      thing.requireLikeOthers(count, span);
      if (device.count() != null || roller.more() != null) {
        return List.of(some(thing, count, span));
      }
      // `roll the dice` says how many only if the file has.
      long copies = mentions(roller.both(), "both") ? 2 : thing.copies;
      NoReading.unless(
          last(device).equals("dice")
              ? all.contains(thing) || copies > 1 || device.getChildCount() > 1
              : plural == copies > 1);
      return List.of(some(thing, Literal.of(copies, span), span));
    } else if (roller.NOTATION() != null) {
      Span written = lexeme(roller.NOTATION()).span();
      Expression dice =
          story.plain(
              roller.term().isEmpty()
                  ? written
                  : written.to(span(roller.term(roller.term().size() - 1))));
      if (says(roller, "exploding")) {
        dice = ValueBuilder.exploding(dice, span);
      }
      LatestRoll.Part part = story.roll.part(dice);
      if (isOne(count)) {
        return List.of(part);
      }
      NoReading.unless(isOne(part.count()) && dice instanceof Expression.Dice);
      return List.of(
          new LatestRoll.Part(
              null,
              count,
              new Expression.Dice(
                  count,
                  ((Expression.Dice) dice).sides(),
                  ((Expression.Dice) dice).suffixes(),
                  span)));
    } else if (roller.LETTER() == null && roller.WORD() == null) {
      Thing thing = NoReading.ifNull(story.device);
      return List.of(
          some(thing, says(roller, "again") ? Literal.of(thing.copies, span) : count, span));
    }
    String word = last(roller);
    Thing thing =
        story.things.stream()
            .filter(
                known ->
                    known.sort != Thing.Sort.BAG
                        && (known.tag.equals(word) || known.name.key().equals(word)))
            .findFirst()
            .orElseThrow(NoReading::new);
    return List.of(some(thing, count, span));
  }
}
