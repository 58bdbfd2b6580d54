package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.count;
import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.signed;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.spelled;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.whole;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.BagHasContext;
import rollbook.internal.parse.generated.ProseParser.BagKindsContext;
import rollbook.internal.parse.generated.ProseParser.BagOfSomeContext;
import rollbook.internal.parse.generated.ProseParser.BareContentsContext;
import rollbook.internal.parse.generated.ProseParser.BareListContext;
import rollbook.internal.parse.generated.ProseParser.ContainerContext;
import rollbook.internal.parse.generated.ProseParser.ContentsContext;
import rollbook.internal.parse.generated.ProseParser.ContentsPlacedContext;
import rollbook.internal.parse.generated.ProseParser.DeviceContext;
import rollbook.internal.parse.generated.ProseParser.DeviceIsContext;
import rollbook.internal.parse.generated.ProseParser.DeviceNounContext;
import rollbook.internal.parse.generated.ProseParser.DeviceOnlyContext;
import rollbook.internal.parse.generated.ProseParser.FacesAreContext;
import rollbook.internal.parse.generated.ProseParser.FamilyContext;
import rollbook.internal.parse.generated.ProseParser.FeatureContext;
import rollbook.internal.parse.generated.ProseParser.FeaturesContext;
import rollbook.internal.parse.generated.ProseParser.InBagOfContext;
import rollbook.internal.parse.generated.ProseParser.ItIsContext;
import rollbook.internal.parse.generated.ProseParser.LettersContext;
import rollbook.internal.parse.generated.ProseParser.NumbersWrittenContext;
import rollbook.internal.parse.generated.ProseParser.PackContext;
import rollbook.internal.parse.generated.ProseParser.PackIsContext;
import rollbook.internal.parse.generated.ProseParser.PortionContext;
import rollbook.internal.parse.generated.ProseParser.RollerContext;
import rollbook.internal.parse.generated.ProseParser.SectorContext;
import rollbook.internal.parse.generated.ProseParser.SectorsContext;
import rollbook.internal.parse.generated.ProseParser.SomeAreContext;
import rollbook.internal.parse.generated.ProseParser.SomeoneHasContext;
import rollbook.internal.parse.generated.ProseParser.ThereAreContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;

/** Builds the descriptions of ProseThings.g4, and finds the thing that a sentence speaks of. */
final class ThingBuilder extends ProseBuilder<Thing> {
  private static final List<String> RANKS =
      List.of("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king");
  private static final List<String> SUITS = List.of("hearts", "diamonds", "clubs", "spades");

  ThingBuilder(Discourse story) {
    super(story);
  }

  static Thing.Sort sort(DeviceNounContext noun) {
    return noun.dieNoun() != null
        ? Thing.Sort.DIE
        : noun.coinNoun() != null ? Thing.Sort.COIN : Thing.Sort.SPINNER;
  }

  /** The latest thing that fits the words, or else a new one. */
  Thing device(DeviceContext device, @Nullable FeaturesContext features) {
    Thing.Sort sort = sort(device.deviceNoun());
    NoReading.unless(device.NUMBER() == null || sort == Thing.Sort.SPINNER);
    String tag =
        device.LETTER() != null || device.NUMBER() != null
            ? last(device).toUpperCase(Locale.ROOT)
            : device.WORD() != null ? device.WORD().getText() : "";
    NoReading.unless(device.WORD() == null || tag.equals(device.WORD().getText()));
    Long sides = device.sided().isEmpty() ? null : whole(number(device.sided(0)));
    boolean fair = !device.fair().isEmpty();
    boolean biased = says(device, "biased", "weighted", "unfair", "loaded");
    boolean lists = features != null && FeatureBuilder.listsFaces(features);
    NoReading.unless(
        lists
            || !says(device.getParent(), "another", "other", "second")
            || device.getParent() instanceof RollerContext);
    Thing thing = null;
    for (Thing known : story.things(sort)) {
      boolean differs =
          (sides != null && !sides.equals(known.total))
              || (fair && !known.fair)
              || (biased && known.fair)
              || (lists && known.isDescribed());
      thing =
          !differs
                  && (known.tag.equalsIgnoreCase(tag)
                      || (tag.isEmpty()
                          && known.tag.length() != 1
                          && story.things(sort).size() == 1))
              ? known
              : thing;
    }
    Thing named = tag.isEmpty() ? null : story.named(tag);
    if (thing == null && named != null && named.sort != Thing.Sort.BAG) {
      thing = named;
    } else if (thing == null) {
      NoReading.unless(
          !tag.isEmpty()
              || lists
              || sides != null
              || story.things(sort).stream().allMatch(known -> known.tag.isEmpty()));
      String noun =
          sort == Thing.Sort.COIN
              ? "coin"
              : sort == Thing.Sort.SPINNER ? "spinner" : sides == null ? "dice" : "dice" + sides;
      thing = story.newThing(sort, noun, tag, span(device));
      thing.total = sides;
      thing.fair = fair;
    }
    thing.biased |= biased;
    thing.singledOut |= features != null && tag.isEmpty() && first(device).equals("1");
    if (count(device.count(), span(device)) instanceof Literal many
        && device.count() != null
        && !(device.getParent() instanceof RollerContext roller && roller.more() != null)) {
      thing.copies = whole(many);
    }
    // In `two dice, one red and one blue`, the colours are not faces.
    List<PortionContext> colours =
        features == null ? List.of() : within(features, PortionContext.class);
    boolean coloured =
        thing.copies > 1
            && colours.size() == thing.copies
            && colours.stream().allMatch(one -> first(one).equals("1") && one.getChildCount() == 2);
    NoReading.unless(
        !coloured
            || (sort == Thing.Sort.DIE && features != null && features.feature().size() == 1));
    return described(thing, coloured ? null : features);
  }

  private Thing described(Thing thing, @Nullable FeaturesContext features) {
    story.device = thing.sort == Thing.Sort.BAG ? story.device : thing;
    if (features != null) {
      NoReading.unless(!thing.declared && !thing.settled);
      within(features, FeatureContext.class).forEach(new FeatureBuilder(story, thing)::visit);
    }
    return thing;
  }

  @Override
  public Thing visitDeviceIs(DeviceIsContext rule) {
    return device(rule.device(), rule.features());
  }

  @Override
  public Thing visitDeviceOnly(DeviceOnlyContext rule) {
    return device(rule.device(), null);
  }

  /** As textbooks have it, each child is as likely to be a boy as a girl. */
  @Override
  public Thing visitFamily(FamilyContext rule) {
    Span span = span(rule);
    Thing child = story.newThing(Thing.Sort.DIE, "child", "", span);
    Stream.of("boy", "girl").forEach(word -> child.add(new Expression.Word(word, span), null));
    story.roll.roll(
        List.of(RollBuilder.some(child, literal(rule.NUMBER()), span)), false, null, span);
    return child;
  }

  @Override
  public Thing visitSectors(SectorsContext rule) {
    Thing spinner = NoReading.ifNull(story.device);
    for (SectorContext sector : rule.sector()) {
      Span span = span(sector);
      spinner.addChance(
          new Expression.Word(spelled(sector.label()), span),
          binary(Operator.OVER, literal(sector.NUMBER()), Literal.of(360, span)));
    }
    if (rule.rest() != null) {
      NoReading.unless(spinner.sides.isEmpty() && rule.rest().labels().label().size() == 1);
      spinner.add(new Expression.Word(spelled(rule.rest().labels()), span(rule.rest())), null);
    }
    return spinner;
  }

  @Override
  public Thing visitBagOfSome(BagOfSomeContext rule) {
    Thing bag = newBag(rule.container(), span(rule));
    rule.label().forEach(label -> story.nouns.add(last(label)));
    bag.total = whole(number(rule));
    return new FeatureBuilder(story, bag).someOf(rule.portion());
  }

  /** A line of numbers below `Here are seven cards`. */
  @Override
  public Thing visitBareList(BareListContext rule) {
    Thing thing =
        NoReading.ifNull(story.things.isEmpty() ? null : story.things.get(story.things.size() - 1));
    NoReading.unless(thing.total != null && !thing.isDescribed());
    rule.signed()
        .forEach(number -> thing.add(Literal.of(whole(signed(number)), span(number)), null));
    return thing;
  }

  @Override
  public Thing visitNumbersWritten(NumbersWrittenContext rule) {
    story.nouns.add(last(rule.writtenOn()));
    return new FeatureBuilder(
            story, newBag(rule.placed() == null ? null : rule.placed().container(), span(rule)))
        .listed(rule.faceList());
  }

  /** `A bag contains red and blue counters`: how many is still to come. */
  @Override
  public Thing visitBagKinds(BagKindsContext rule) {
    Thing bag = newBag(rule.container(), span(rule));
    bag.kinds = rule.labels().size();
    return bag;
  }

  /** The bag just above if it has yet to be filled, or else a new one. */
  private Thing unfilled(@Nullable ContainerContext container, Span span) {
    Thing bag = story.bag;
    boolean same =
        bag != null
            && !bag.isDescribed()
            && (container == null || (container.article() == null && tag(container).isEmpty()));
    return bag != null && same ? bag : newBag(container, span);
  }

  @Override
  public Thing visitFacesAre(FacesAreContext rule) {
    return device(rule.device(), rule.features());
  }

  @Override
  public Thing visitItIs(ItIsContext rule) {
    return described(
        NoReading.ifNull(story.device != null ? story.device : story.bag), rule.features());
  }

  @Override
  public Thing visitLetters(LettersContext rule) {
    Thing bag = newBag(rule.placed() == null ? null : rule.placed().container(), span(rule));
    if (rule.writtenOn() != null) {
      story.nouns.add(last(rule.writtenOn()));
    }
    return new FeatureBuilder(story, bag).letters(rule.spelling());
  }

  @Override
  public Thing visitPackIs(PackIsContext rule) {
    return pack(rule.pack(), span(rule));
  }

  @Override
  public Thing visitBagHas(BagHasContext rule) {
    return filled(rule.container(), rule.contents());
  }

  @Override
  public Thing visitInBagOf(InBagOfContext rule) {
    return filled(rule.container(), rule.contents());
  }

  @Override
  public Thing visitThereAre(ThereAreContext rule) {
    return filled(
        rule.inside() != null ? rule.inside().container() : rule.container(), rule.contents());
  }

  @Override
  public Thing visitSomeoneHas(SomeoneHasContext rule) {
    return filled(rule.inside() == null ? null : rule.inside().container(), rule.contents());
  }

  @Override
  public Thing visitContentsPlaced(ContentsPlacedContext rule) {
    return filled(rule.placed().container(), rule.contents());
  }

  @Override
  public Thing visitSomeAre(SomeAreContext rule) {
    Thing thing =
        NoReading.ifNull(story.things.isEmpty() ? null : story.things.get(story.things.size() - 1));
    return new FeatureBuilder(story, thing).shares(rule.shares());
  }

  @Override
  public Thing visitBareContents(BareContentsContext rule) {
    FeatureBuilder bag = new FeatureBuilder(story, unfilled(null, span(rule)));
    return rule.numberedItems() != null
        ? bag.numbered(rule.numberedItems())
        : bag.portions(rule.portion());
  }

  Thing filled(@Nullable ContainerContext container, ContentsContext contents) {
    return new FeatureBuilder(story, unfilled(container, span(contents.getParent())))
        .visit(contents);
  }

  private static String tag(ContainerContext container) {
    return container.tag() != null
        ? spelled(container.tag())
        : says(container, "first")
            ? "1"
            : says(container, "second")
                ? "2"
                : container.WORD() != null ? container.WORD().getText() : "";
  }

  Thing newBag(@Nullable ContainerContext container, Span span) {
    String noun = container == null ? "bag" : last(container.containerNoun());
    story.bag = story.newThing(Thing.Sort.BAG, noun, container == null ? "" : tag(container), span);
    return story.bag;
  }

  /** The bag that has the container's tag, or else its noun, or else is the only one. */
  Thing bag(ContainerContext container) {
    List<Thing> bags = story.things(Thing.Sort.BAG);
    String tag = tag(container);
    String noun = last(container.containerNoun());
    List<Thing> fitting =
        bags.stream()
            .filter(
                bag ->
                    tag.isEmpty() ? bag.name.key().startsWith(noun) : bag.tag.equalsIgnoreCase(tag))
            .toList();
    if (fitting.isEmpty() && says(container, "first", "second") && bags.size() == 2) {
      return bags.get(says(container, "first") ? 0 : 1);
    }
    NoReading.unless(tag.isEmpty() || !fitting.isEmpty());
    return only(fitting.isEmpty() ? bags : fitting, span(container));
  }

  static Thing only(List<Thing> bags, Span span) {
    NoReading.unless(!bags.isEmpty());
    if (bags.size() > 1) {
      throw unclear(
          span,
          "There are several to draw from.",
          bags.stream()
              .limit(4)
              .map(bag -> "For one of them, write `from " + bag.name.text() + "`.")
              .toArray(String[]::new));
    }
    return bags.get(0);
  }

  /** The standard pack; or a deck that the file has described, if the words do not say standard. */
  Thing pack(@Nullable PackContext words, Span span) {
    List<Thing> bags = story.things(Thing.Sort.BAG);
    Thing pack = story.named(Idiom.STANDARD_PACK);
    if (words != null) {
      words.NUMBER().forEach(number -> NoReading.unless(literal(number).is(52)));
    }
    if (pack == null
        && !bags.isEmpty()
        && (words == null || (words.fair().isEmpty() && words.NUMBER().isEmpty()))) {
      return only(bags, span);
    } else if (pack == null) {
      pack = story.newThing(Thing.Sort.BAG, Idiom.STANDARD_PACK, "", span);
      for (String suit : SUITS) {
        for (String rank : RANKS) {
          String colour = SUITS.indexOf(suit) < 2 ? "red" : "black";
          pack.add(
              FeatureBuilder.face(
                  RANKS.indexOf(rank) < 10
                      ? List.of(rank, suit, colour)
                      : List.of(rank, suit, colour, "picture"),
                  span),
              null);
        }
      }
    }
    story.bag = pack;
    return pack;
  }
}
