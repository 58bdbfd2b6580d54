package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.last;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.NounContext;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Inflection;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Rewriter;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/** What the sentences of one file have said so far, and the block to which the next one adds. */
final class Discourse {
  /** The name of what `add the scores` and its like work out. */
  static final String RESULT = "result";

  /** The name of the number of rolls that `roll until` has made. */
  static final String TRIES = "tries";

  /** The names that the file sets, which hide words. */
  final Set<String> names;

  /** The names that sentences set without saying them. */
  final Set<String> implied = new HashSet<>();

  /** Every other name that a plain statement may use. */
  private final Set<String> known;

  final List<Thing> things = new ArrayList<>();
  final Set<String> nouns =
      new HashSet<>(List.of("counter", "ball", "marble", "item", "one", "coin", "card", "dice"));
  final People people = new People();
  final LatestRoll roll = new LatestRoll(this);
  final MoneyBuilder money;
  final TaleBuilder tales = new TaleBuilder(this);
  List<Statement> body = new ArrayList<>();

  /** What sentences of their own have given, and whether a question has taken that. */
  final List<Expression> premises = new ArrayList<>();

  boolean premisesUsed;

  /** Whether a sentence has asked a question. */
  boolean asked;

  /** The die, coin or spinner that `it` means. */
  @Nullable Thing device;

  /** The bag that was last spoken of. */
  @Nullable Thing bag;

  private final Function<Span, Expression> plainGrammar;

  Discourse(
      Source source,
      Set<String> names,
      Set<String> known,
      Function<Span, Expression> plainGrammar) {
    this.plainGrammar = plainGrammar;
    this.names = names;
    this.known = known;
    money = new MoneyBuilder(this, source);
  }

  Expression plain(Span text) {
    try {
      return plainGrammar.apply(text);
    } catch (Refusal refusal) {
      throw new NoReading();
    }
  }

  /** Makes a thing, with a name that nothing else has. */
  Thing newThing(Thing.Sort sort, String noun, String tag, Span span) {
    String wanted = tag.isEmpty() ? noun : noun + "_" + tag;
    String name = wanted;
    for (int number = 2;
        named(name) != null || names.contains(name.toLowerCase(Locale.ROOT));
        number++) {
      name = wanted + "_" + number;
    }
    known.add(name.toLowerCase(Locale.ROOT));
    things.add(new Thing(sort, new Name(name, span), tag.toLowerCase(Locale.ROOT)));
    return things.get(things.size() - 1);
  }

  @Nullable Thing named(String name) {
    return things.stream()
        .filter(thing -> thing.name.text().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }

  List<Thing> things(Thing.Sort sort) {
    return things.stream().filter(thing -> thing.sort == sort).toList();
  }

  Set<String> words() {
    Set<String> words = new LinkedHashSet<>();
    things.forEach(thing -> words.addAll(thing.words()));
    words.addAll(CoinSide.WORDS);
    return words;
  }

  /** The word on a face that this spells, perhaps as a plural; null if there is none. */
  @Nullable String word(String written) {
    return Inflection.among(written, words());
  }

  boolean isNoun(String written) {
    return Inflection.among(written, nouns) != null;
  }

  /** Refuses a noun that the file has not used for anything. */
  void requireNoun(@Nullable NounContext noun) {
    NoReading.unless(noun == null || noun.WORD() == null || isNoun(last(noun)));
  }

  /** Whether the file has values of its own, which a word such as `score` could be meant for. */
  boolean hasOwnValues() {
    return !names.stream().allMatch(people::isNamed);
  }

  /** Sets a name that the sentence does not say. */
  Name imply(String name, Span span) {
    NoReading.unless(!names.contains(name));
    implied.add(name);
    known.add(name);
    return new Name(name, span);
  }

  /**
   * The file with its things declared, or written in plain notation where they need no declaration.
   */
  List<Statement> finish(List<Statement> statements, List<Diagnostic> mistakes) {
    List<Statement> all = new ArrayList<>();
    for (Thing thing : things) {
      try {
        Stream.ofNullable(thing.declaration()).forEach(all::add);
      } catch (Refusal refusal) {
        mistakes.addAll(refusal.diagnostics());
        all.add(
            new Statement.Broken(List.of(thing.name.key(), "roll"), List.of(), thing.name.span()));
      }
    }
    List<Statement> steps = Walk.statements(statements);
    for (Thing thing : things) {
      if (!thing.declared
          && thing.sort != Thing.Sort.BAG
          && mistakes.isEmpty()
          && things(thing.sort).stream().noneMatch(like -> isUsed(like, steps))) {
        mistakes.add(
            Diagnostic.error(
                "incomplete",
                thing.name.span(),
                "This is never rolled.",
                "Say what is done with it: `roll it twice`."));
      }
    }
    all.addAll(
        new Rewriter() {
          @Override
          public Expression expression(Expression node) {
            if (!(node instanceof Phrase.Several several) || several.pool() != null) {
              return super.expression(node);
            }
            Thing thing =
                named(several.thing().key().equals("coins") ? "coin" : several.thing().key());
            if (thing == null || thing.declared) {
              return super.expression(node);
            }
            Expression plain = thing.plain(several.count(), node.span());
            if (plain != null && thing.total == null && thing.name.key().matches("coin|dice")) {
              return super.expression(node);
            }
            return plain != null
                ? plain
                : new Phrase.Several(
                    several.count(),
                    new Name(thing.name.text(), several.thing().span()),
                    null,
                    node.span());
          }
        }.block(statements));
    return List.copyOf(all);
  }

  private static boolean isUsed(Thing thing, List<Statement> steps) {
    return steps.stream()
        .flatMap(step -> Walk.expressions(step).stream())
        .map(part -> part instanceof Phrase.Several several ? several.thing() : part)
        .anyMatch(
            part ->
                part instanceof Name name
                    && (Inflection.same(name.key(), thing.name.key())
                        || (name.key().equals("die") && thing.name.key().equals("dice"))));
  }
}
