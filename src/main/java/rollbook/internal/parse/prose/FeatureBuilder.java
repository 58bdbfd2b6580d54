package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.lexeme;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.signed;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.spelled;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.whole;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.FaceListContext;
import rollbook.internal.parse.generated.ProseParser.FeaturesContext;
import rollbook.internal.parse.generated.ProseParser.HasBareFacesContext;
import rollbook.internal.parse.generated.ProseParser.HasChanceContext;
import rollbook.internal.parse.generated.ProseParser.HasFacesContext;
import rollbook.internal.parse.generated.ProseParser.HasFractionsContext;
import rollbook.internal.parse.generated.ProseParser.HasListedFacesContext;
import rollbook.internal.parse.generated.ProseParser.HasPortionsContext;
import rollbook.internal.parse.generated.ProseParser.HasSectionsContext;
import rollbook.internal.parse.generated.ProseParser.HasSharesContext;
import rollbook.internal.parse.generated.ProseParser.HasStatedChanceContext;
import rollbook.internal.parse.generated.ProseParser.IsBiasedContext;
import rollbook.internal.parse.generated.ProseParser.ItemContext;
import rollbook.internal.parse.generated.ProseParser.LabelContext;
import rollbook.internal.parse.generated.ProseParser.LabelsContext;
import rollbook.internal.parse.generated.ProseParser.LandsWithContext;
import rollbook.internal.parse.generated.ProseParser.MayLandOnContext;
import rollbook.internal.parse.generated.ProseParser.NumberedContentsContext;
import rollbook.internal.parse.generated.ProseParser.NumberedItemsContext;
import rollbook.internal.parse.generated.ProseParser.PortionContentsContext;
import rollbook.internal.parse.generated.ProseParser.PortionContext;
import rollbook.internal.parse.generated.ProseParser.RatioContentsContext;
import rollbook.internal.parse.generated.ProseParser.SharedContentsContext;
import rollbook.internal.parse.generated.ProseParser.SharesContext;
import rollbook.internal.parse.generated.ProseParser.SomeOfContext;
import rollbook.internal.parse.generated.ProseParser.SpelledContentsContext;
import rollbook.internal.parse.generated.ProseParser.SpellingContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Inflection;
import rollbook.internal.syntax.Operator;

/** Gives one thing the faces or the contents that ProseThings.g4 reads. */
final class FeatureBuilder extends ProseBuilder<Thing> {
  private static final String GENERAL_NOUN =
      "people|children|(fruit|vegetable|animal|pet|student|pupil|member|sweet|chocolate|drink|item"
          + "|shape|toy|flower|vehicle|book)s?";

  private final Thing thing;

  FeatureBuilder(Discourse story, Thing thing) {
    super(story);
    this.thing = thing;
  }

  static boolean listsFaces(FeaturesContext features) {
    return !within(features, FaceListContext.class).isEmpty()
        || !within(features, PortionContext.class).isEmpty();
  }

  static Expression face(List<String> words, Span span) {
    return words.stream()
        .<Expression>map(word -> new Expression.Word(word, span))
        .reduce((left, right) -> new Expression.Binary(Operator.PLUS, left, right, span))
        .orElseThrow();
  }

  /** A number, or a word as the thing already spells it. */
  Expression item(ItemContext item) {
    if (item.signed() != null) {
      return signed(item.signed());
    }
    String word = spelled(item.label());
    String known =
        thing.sort == Thing.Sort.COIN && word.length() == 1
            ? Map.of("H", "heads", "T", "tails").get(word)
            : Inflection.among(word, thing.words());
    return new Expression.Word(known != null ? known : word, span(item));
  }

  private Thing total(@Nullable Expression number) {
    if (number != null) {
      NoReading.unless(thing.total == null || thing.total == whole(number));
      thing.total = whole(number);
    }
    return thing;
  }

  Thing listed(FaceListContext list) {
    NoReading.unless(thing.sides.isEmpty());
    if (list.low != null) {
      thing.sides.add(new Declaration.Side(signed(list.low), signed(list.high), null, span(list)));
    }
    for (ItemContext item : list.item()) {
      // Words with nothing between them could be one face or several.
      NoReading.unless(
          item.signed() != null
              || item.label().LETTER() != null
              || list.getChildCount() >= 2 * list.item().size() - 1);
      thing.add(
          item.label() == null
              ? item(item)
              : new Expression.Word(spelled(item.label()), span(item)),
          null);
    }
    thing.sides.forEach(
        side ->
            Stream.of(side.face(), side.last())
                .filter(Literal.class::isInstance)
                .forEach(Sentences::whole));
    return thing;
  }

  Thing numbered(NumberedItemsContext items) {
    items.label().forEach(label -> story.nouns.add(last(label)));
    total(number(items));
    return listed(items.faceList());
  }

  Thing letters(SpellingContext spelling) {
    String word = last(spelling).toUpperCase(Locale.ROOT);
    word.codePoints()
        .filter(Character::isLetter)
        .forEach(
            letter ->
                thing.add(new Expression.Word(Character.toString(letter), span(spelling)), null));
    story.nouns.addAll(List.of("letter", "tile"));
    return thing;
  }

  /** Takes out the noun that the faces share, as in `3 red and 5 blue counters`. */
  private List<List<String>> withoutNoun(List<List<String>> faces) {
    List<String> last = faces.get(faces.size() - 1);
    String noun = last.get(last.size() - 1);
    boolean shared =
        last.size() > 1
            && faces.stream()
                .allMatch(
                    words ->
                        words.size() == 1
                            ? !Inflection.same(words.get(0), noun)
                            : Inflection.same(words.get(words.size() - 1), noun));
    if (!shared) {
      return faces;
    }
    story.nouns.add(noun);
    thing.noun = noun;
    return faces.stream()
        .map(words -> words.size() == 1 ? words : words.subList(0, words.size() - 1))
        .toList();
  }

  /** Adds faces with their numbers of copies, spelling each word in one way. */
  private Thing add(List<List<String>> faces, List<Expression> copies, Span span) {
    List<List<String>> plain = withoutNoun(faces);
    for (int at = 0; at < plain.size(); at++) {
      thing.add(
          face(
              plain.get(at).stream()
                  .map(
                      word ->
                          Objects.requireNonNullElse(Inflection.among(word, thing.words()), word))
                  .toList(),
              span),
          copies.get(at));
    }
    return thing;
  }

  Thing portions(List<PortionContext> portions) {
    return portions(portions, false);
  }

  /** Some of a total that has been said: `a box of 10 bulbs has 3 faulty`. */
  Thing someOf(List<PortionContext> portions) {
    return portions(portions, true);
  }

  private Thing portions(List<PortionContext> portions, boolean some) {
    NoReading.unless(thing.sides.isEmpty());
    List<List<String>> faces = new ArrayList<>();
    List<Expression> copies = new ArrayList<>();
    for (PortionContext portion : portions) {
      Expression count = Objects.requireNonNull(number(portion));
      List<String> words =
          portion.getRuleContexts(ParserRuleContext.class).stream()
              .filter(part -> part instanceof LabelContext)
              .map(Sentences::spelled)
              .toList();
      NoReading.unless(portion.ones == null || portion.ones.getText().equals("1"));
      NoReading.unless(!runsOn(portion));
      if (portion.MONEY() != null || (portion.ones == null && !portion.PLURAL().isEmpty())) {
        NoReading.unless(words.isEmpty());
        thing.add(
            portion.MONEY() != null
                ? story.money.amount(lexeme(portion.MONEY()))
                : literal(portion.PLURAL(0)),
            count);
      } else if (portions.size() == 1 && portion.getChildCount() == 2 && !some) {
        story.nouns.add(last(portion));
        return total(count);
      } else {
        NoReading.unless(!words.isEmpty());
        faces.add(words);
        copies.add(count);
      }
    }
    if (mayStartWithTotal(faces, copies)) {
      throw unclear(
          span(portions.get(0)),
          "This could be how many there are in all, or one kind among the others.",
          "For how many in all, write as in `A box has 10 sweets. 4 are milk and 6 are dark.`",
          "For one kind, list it last.");
    }
    if (thing.sort == Thing.Sort.DIE && thing.total == null) {
      thing.total = 6L;
    }
    return faces.isEmpty() ? thing : add(faces, copies, span(portions.get(0)));
  }

  /** `10 bulbs, 2 faulty` and `10 fruits, 4 apples and 6 pears`. */
  private static boolean mayStartWithTotal(List<List<String>> faces, List<Expression> copies) {
    if (faces.size() < 2 || !copies.stream().allMatch(Literal.class::isInstance)) {
      return false;
    }
    List<String> nouns = faces.stream().map(words -> words.get(words.size() - 1)).toList();
    long spare = whole(copies.get(0)) - copies.stream().skip(1).mapToLong(Sentences::whole).sum();
    boolean addsUp = spare == 0 && faces.size() > 2;
    boolean onlyNoun =
        nouns.get(0).endsWith("s") && nouns.stream().skip(1).noneMatch(noun -> noun.endsWith("s"));
    return onlyNoun
        ? addsUp || (spare >= 0 && faces.get(0).size() == 1)
        : addsUp && nouns.get(0).matches(GENERAL_NOUN);
  }

  /** Whether another portion follows with no comma, so that a stray word could pass for a face. */
  private static boolean runsOn(PortionContext portion) {
    List<ParseTree> parts = portion.getParent().children;
    int next = parts.indexOf(portion) + 1;
    return next < parts.size()
        && parts.get(next) instanceof PortionContext following
        && portion.getChildCount() > 2
        && !Inflection.same(last(portion), last(following));
  }

  private static List<String> words(LabelsContext labels) {
    return labels.label().stream().map(Sentences::spelled).toList();
  }

  /** `5 are milk and the rest are white`, of a total that has been said. */
  Thing shares(SharesContext shares) {
    // After a draw, `one is red` would be about what was drawn.
    NoReading.unless(
        story.roll.isEmpty()
            && thing.total != null
            && thing.sides.stream().allMatch(side -> side.weight() != null));
    for (SomeOfContext some : shares.someOf()) {
      NoReading.unless(some.label() == null || story.isNoun(last(some.label())));
      boolean colour = Thing.COLOURS.containsAll(words(some.labels()));
      // In `8 are red. 5 of these are large`, they are among the 8.
      NoReading.unless(colour || thing.sides.isEmpty() || !says(some, "these", "which"));
      thing.mayOverlap |= !colour && thing.sort == Thing.Sort.BAG;
      add(List.of(words(some.labels())), List.of(literal(some.NUMBER())), span(some));
    }
    if (shares.rest() != null) {
      long left = NoReading.ifNull(thing.left());
      NoReading.unless(left >= 0);
      add(
          List.of(words(shares.rest().labels())),
          List.of(Literal.of(left, span(shares.rest()))),
          span(shares.rest()));
    }
    return thing;
  }

  @Override
  public Thing visitSpelledContents(SpelledContentsContext rule) {
    return letters(rule.spelling());
  }

  @Override
  public Thing visitNumberedContents(NumberedContentsContext rule) {
    return numbered(rule.numberedItems());
  }

  @Override
  public Thing visitPortionContents(PortionContentsContext rule) {
    return portions(rule.portion());
  }

  @Override
  public Thing visitSharedContents(SharedContentsContext rule) {
    rule.label().forEach(label -> story.nouns.add(last(label)));
    total(number(rule));
    return shares(rule.shares());
  }

  @Override
  public Thing visitRatioContents(RatioContentsContext rule) {
    NoReading.unless(rule.labels().size() == rule.NUMBER().size());
    thing.ratio = true;
    return add(
        rule.labels().stream().map(FeatureBuilder::words).toList(),
        rule.NUMBER().stream().<Expression>map(Sentences::literal).toList(),
        span(rule));
  }

  @Override
  public Thing visitIsBiased(IsBiasedContext rule) {
    thing.biased = true;
    return thing;
  }

  @Override
  public Thing visitHasSections(HasSectionsContext rule) {
    return total(number(rule));
  }

  @Override
  public Thing visitHasFaces(HasFacesContext rule) {
    return listed(rule.faceList());
  }

  @Override
  public Thing visitHasListedFaces(HasListedFacesContext rule) {
    return listed(rule.faceList());
  }

  @Override
  public Thing visitHasBareFaces(HasBareFacesContext rule) {
    return listed(rule.faceList());
  }

  @Override
  public Thing visitHasPortions(HasPortionsContext rule) {
    // In `a die 3 tmes`, the word is a slip and no face.
    NoReading.unless(rule.getChildCount() > 1);
    return portions(rule.portion());
  }

  @Override
  public Thing visitHasShares(HasSharesContext rule) {
    return shares(rule.shares());
  }

  @Override
  public Thing visitHasFractions(HasFractionsContext rule) {
    for (int at = 0; at < rule.label().size(); at++) {
      thing.addChance(
          new Expression.Word(spelled(rule.label(at)), span(rule.label(at))),
          share(rule.share(at)));
    }
    return thing;
  }

  @Override
  public Thing visitLandsWith(LandsWithContext rule) {
    rule.weighted().forEach(face -> thing.addChance(item(face.item()), share(face.share())));
    return thing;
  }

  @Override
  public Thing visitHasStatedChance(HasStatedChanceContext rule) {
    NoReading.unless(
        rule.statedChance().device().stream()
            .allMatch(device -> ThingBuilder.sort(device.deviceNoun()) == thing.sort));
    thing.addChance(item(rule.statedChance().item()), share(rule.statedChance().share()));
    return thing;
  }

  /** What it merely can land on needs probabilities. */
  @Override
  public Thing visitMayLandOn(MayLandOnContext rule) {
    thing.biased |= says(rule, "can") && !thing.fair;
    return listed(rule.faceList());
  }

  @Override
  public Thing visitHasChance(HasChanceContext rule) {
    thing.addChance(item(rule.item()), share(rule.share()));
    return thing;
  }
}
