package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.isOne;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.name;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.signed;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.times;
import static rollbook.internal.parse.prose.Sentences.whole;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.MannerContext;
import rollbook.internal.parse.generated.ProseParser.NounContext;
import rollbook.internal.parse.generated.ProseParser.SourceContext;
import rollbook.internal.parse.generated.ProseParser.TakenContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Inflection;

/** Builds a draw: what is taken, from where, and whether it goes back. */
record DrawBuilder(Discourse story) {
  /** Draws; with nothing said to be taken, as many as before. */
  void draw(
      @Nullable TakenContext taken,
      @Nullable SourceContext from,
      List<MannerContext> manners,
      Span span) {
    SourceContext source = from;
    Name name = null;
    Expression count = count(taken, span);
    for (MannerContext manner : manners) {
      if (manner.source() != null) {
        NoReading.unless(source == null);
        source = manner.source();
      } else if (manner.times() != null) {
        NoReading.unless(isOne(count));
        count = times(manner.times());
      } else if (says(manner, "as")) {
        name = name((Lexeme) manner.getStop());
      }
    }
    boolean replaced =
        manners.stream()
            .anyMatch(
                manner -> says(manner, "with", "replacing") && !says(manner, "without", "no"));
    boolean another = taken == null || taken.more() != null || says(taken, "another");
    List<NounContext> nouns = taken == null ? List.of() : taken.noun();
    for (Thing bag :
        bags(source, nouns.stream().anyMatch(noun -> says(noun, "card", "cards")), another, span)) {
      for (NounContext noun : nouns) {
        // `take a red counter` is no random draw.
        NoReading.unless(noun.WORD() == null || Inflection.among(last(noun), bag.words()) == null);
        story.nouns.add(last(noun));
      }
      if (bag.ratio
          && !replaced
          && !(bag.sides.get(0).last() != null
              && manners.stream().anyMatch(manner -> says(manner, "without")))
          && (bag.drawsOut > 0 || !isOne(count))) {
        throw Refusal.at(
            "incomplete",
            span,
            "The file does not say what is left once one has been taken.",
            "Give the numbers in the bag, or add `with replacement`.");
      }
      if (!another) {
        story.roll.refuseIfSaidBefore(
            bag, manners.stream().anyMatch(manner -> manner.times() != null), span);
      }
      story.roll.severalGoes |= !isOne(count);
      story.bag = bag;
      story.roll.draw(bag, count, another, replaced, name, span);
    }
  }

  private Expression count(@Nullable TakenContext taken, Span span) {
    if (taken == null) {
      NoReading.unless(!story.roll.isEmpty() && story.bag != null);
      return Literal.of(whole(story.roll.parts().get(story.roll.parts().size() - 1).count()), span);
    }
    Expression number = taken.more() != null ? number(taken.more()) : number(taken);
    return number != null ? number : Sentences.count(taken.count(), span);
  }

  List<Thing> bags(@Nullable SourceContext source, boolean cards, boolean another, Span span) {
    ThingBuilder things = new ThingBuilder(story);
    List<Thing> bags = story.things(Thing.Sort.BAG);
    if (source == null || says(source, "it", "them")) {
      return List.of(
          bags.isEmpty() && cards
              ? things.pack(null, span)
              : another && story.bag != null && bags.size() == 1
                  ? story.bag
                  : ThingBuilder.only(bags, span));
    } else if (says(source, "each")) {
      NoReading.unless(bags.size() > 1);
      return bags;
    } else if (source.pack() != null) {
      return List.of(things.pack(source.pack(), span(source)));
    } else if (source.container() != null) {
      return List.of(
          source.contents() != null
              ? things.filled(source.container(), source.contents())
              : things.bag(source.container()));
    } else if (source.low != null) {
      Thing numbers = things.newBag(null, span(source));
      numbers.sides.add(
          new Declaration.Side(
              Literal.of(whole(signed(source.low)), span),
              Literal.of(whole(signed(source.high)), span),
              null,
              span(source)));
      // Two numbers that are chosen from a range may be the same, or not.
      numbers.ratio = true;
      return List.of(numbers);
    } else if (!source.portion().isEmpty()) {
      return List.of(
          new FeatureBuilder(story, things.newBag(null, span(source))).portions(source.portion()));
    } else if (source.spelling() != null) {
      return List.of(
          new FeatureBuilder(story, things.newBag(null, span(source))).letters(source.spelling()));
    }
    return List.of(
        bags.stream()
            .filter(bag -> bag.tag.equals(last(source)) || bag.name.key().equals(last(source)))
            .findFirst()
            .orElseThrow(NoReading::new));
  }
}
