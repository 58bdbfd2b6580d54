package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.joined;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unless;
import static rollbook.internal.parse.prose.Sentences.when;
import static rollbook.internal.parse.prose.Sentences.whole;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.AllAmountContext;
import rollbook.internal.parse.generated.ProseParser.AmountContext;
import rollbook.internal.parse.generated.ProseParser.BoundAmountContext;
import rollbook.internal.parse.generated.ProseParser.ChanceNounContext;
import rollbook.internal.parse.generated.ProseParser.NoAmountContext;
import rollbook.internal.parse.generated.ProseParser.OpenAmountContext;
import rollbook.internal.parse.generated.ProseParser.SayingContext;
import rollbook.internal.parse.generated.ProseParser.TaleChanceContext;
import rollbook.internal.parse.generated.ProseParser.TaleCountContext;
import rollbook.internal.parse.generated.ProseParser.TaleOddsContext;
import rollbook.internal.parse.generated.ProseParser.TaleQuestionContext;
import rollbook.internal.parse.generated.ProseParser.TaleShareContext;
import rollbook.internal.parse.generated.ProseParser.TaleTrialsContext;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Statement;

/**
 * Builds the events of ProseTales.g4. A later sentence may name an event by some of its words, if
 * they fit no other. Nothing is added to the file until a question is asked.
 */
final class TaleBuilder extends ProseBuilder<Discourse> {
  /** Stems that count several goes as one: `3 pairs`, `2 weeks`. */
  private static final String COLLECTIVE =
      "pair|dozen|hundr|thousand|box|pack|packet|bag|carton|crat|batch|tray|"
          + "minut|hour|week|fortnight|month|term|year";

  /** One probability of an event, which holds if the cause does; with no cause, always. */
  private record Branch(@Nullable Saying cause, Expression chance, boolean denied, Span span) {}

  private record Tale(Saying words, Name name, List<Branch> branches) {}

  private final List<Tale> tales = new ArrayList<>();
  private final Set<Name> told = new HashSet<>();
  private @Nullable Literal trials;
  private List<String> trialWords = List.of();

  TaleBuilder(Discourse story) {
    super(story);
  }

  /** Notes an event that a plain sentence has already set. */
  void known(Name name) {
    tales.add(new Tale(new Saying(List.of(Saying.stem(name.key())), "", false), name, List.of()));
    told.add(name);
  }

  /**
   * Events with stated probabilities may exclude one another, so only the file can say that they
   * are independent.
   */
  boolean mayAddRoot(Span span) {
    long roots =
        tales.stream()
            .filter(tale -> tale.branches.isEmpty() || tale.branches.get(0).cause == null)
            .count();
    String text = span.source().text();
    // `A and B are independent` says nothing of a third.
    boolean ofTwo = text.matches("(?is).*\\w and \\w+ are independent.*");
    return roots == 0 || (text.matches("(?is).*\\bindependent.*") && (roots < 2 || !ofTwo));
  }

  private Discourse state(Saying effect, @Nullable Saying cause, Expression chance, Span span) {
    NoReading.unless(
        story.things.isEmpty()
            && story.roll.isEmpty()
            && trials == null
            && (cause != null || mayAddRoot(span)));
    Branch branch = new Branch(cause, chance, effect.denied(), span);
    for (Tale tale : tales) {
      if (tale.words.stems().containsAll(effect.stems())
          || effect.stems().containsAll(tale.words.stems())) {
        NoReading.unless(
            cause != null
                && (effect.names(tale.words) || tale.words.names(effect))
                && tale.branches.size() == 1
                && tale.branches.get(0).cause != null
                && !told.contains(tale.name));
        tale.branches.add(branch);
        return story;
      }
    }
    String name = "event_" + (tales.size() + 1);
    tales.add(new Tale(effect, story.imply(name, span), new ArrayList<>(List.of(branch))));
    return story;
  }

  @Override
  public Discourse visitTaleChance(TaleChanceContext rule) {
    NoReading.unless(rule.saying().size() <= 2);
    return state(
        Saying.of(List.of(rule.effect)),
        rule.cause == null ? null : Saying.of(List.of(rule.cause)),
        share(rule.share()),
        span(rule));
  }

  private Discourse percent(List<SayingContext> words, TerminalNode number, Span span) {
    // A second percentage could be of everyone, or only of those in the first.
    NoReading.unless(tales.isEmpty());
    return state(
        Saying.of(words),
        null,
        new Literal(literal(number).value().movePointLeft(2), false, span),
        span);
  }

  @Override
  public Discourse visitTaleShare(TaleShareContext rule) {
    return percent(rule.saying(), rule.NUMBER(), span(rule));
  }

  @Override
  public Discourse visitTaleOdds(TaleOddsContext rule) {
    return percent(rule.saying(), rule.NUMBER(), span(rule));
  }

  /** How often the one event has its chance: `three seeds are planted`. */
  @Override
  public Discourse visitTaleTrials(TaleTrialsContext rule) {
    NoReading.unless(trials == null && tales.size() == 1 && !Saying.of(rule.saying()).denied());
    SayingContext counted = rule.saying(rule.saying().size() - 1);
    String noun = Saying.stem(first(counted));
    NoReading.unless(
        tales.get(0).words.stems().contains(noun)
            || !(noun.matches(COLLECTIVE) || (says(counted, "of") && !noun.equals("of"))));
    trials = Literal.of(whole(literal(rule.NUMBER())), span(rule));
    trialWords = Saying.of(rule.saying()).stems();
    return story;
  }

  private Tale find(Saying words) {
    List<Tale> same =
        tales.stream().filter(tale -> tale.words.stems().equals(words.stems())).toList();
    List<Tale> fitting =
        same.isEmpty() ? tales.stream().filter(tale -> words.couldName(tale.words)).toList() : same;
    NoReading.unless(fitting.size() == 1 && words.names(fitting.get(0).words));
    return fitting.get(0);
  }

  private static Expression happens(Branch branch) {
    return unless(branch.denied, idiom(Idiom.Form.CHANCE, branch.span, branch.chance));
  }

  /** Whether the words hold, with the event set above the question, and its cause above that. */
  private Expression holds(Saying words, int depth) {
    Tale tale = find(words);
    NoReading.unless(depth <= tales.size());
    if (!told.contains(tale.name)) {
      Branch first = tale.branches.get(0);
      Expression value = happens(first);
      if (first.cause != null) {
        Saying other =
            NoReading.ifNull(tale.branches.size() == 2 ? tale.branches.get(1).cause : null);
        NoReading.unless(
            find(other).equals(find(first.cause)) && other.denied() != first.cause.denied());
        value =
            new Expression.Conditional(
                holds(first.cause, depth + 1), value, happens(tale.branches.get(1)), first.span);
      }
      story.body.add(new Statement.Assign(tale.name, value, first.span));
      told.add(tale.name);
    }
    return unless(words.denied(), new Name(tale.name.text(), tale.name.span()));
  }

  private Discourse ask(
      Expression claim,
      @Nullable Expression given,
      ParserRuleContext rule,
      ChanceNounContext noun) {
    Span span = span(rule);
    String label =
        span(noun).to(span).text().replaceAll("\\s+", " ")
            + (given == null || mentions(rule, "given") ? "" : ", given the first part");
    story.body.add(
        new Declaration.Show(
            new Query(Query.Kind.CHANCE, null, List.of(claim), given, span), label, span));
    return story;
  }

  @Override
  public Discourse visitTaleQuestion(TaleQuestionContext rule) {
    NoReading.unless(trials == null && rule.saying().size() <= rule.parts.size() + 1);
    List<Saying> parts = rule.parts.stream().map(part -> Saying.of(List.of(part))).toList();
    // In `not A or B`, the `not` could be about both.
    NoReading.unless(
        parts.size() == 1
            || !(parts.get(0).denied() && !parts.get(1).denied() && says(rule, "or")));
    Saying cause = rule.cause == null ? null : Saying.of(List.of(rule.cause));
    List<Tale> named =
        Stream.concat(parts.stream(), Stream.ofNullable(cause)).map(this::find).toList();
    // `he passes and she passes` is of two people.
    NoReading.unless(parts.size() == 1 || !named.get(0).equals(named.get(1)));
    Expression claim =
        joined(
            says(rule, "or") ? Operator.OR : Operator.AND,
            parts.stream().map(part -> holds(part, 0)).toList());
    return ask(claim, cause == null ? null : holds(cause, 0), rule, rule.chanceNoun());
  }

  @Override
  public Discourse visitTaleCount(TaleCountContext rule) {
    if (trials == null) {
      return howManyOfThem(rule);
    }
    Literal times = trials;
    Tale tale = tales.get(0);
    Saying words = Saying.of(rule.saying());
    List<String> own = new ArrayList<>(words.stems());
    own.removeAll(trialWords);
    NoReading.unless(
        !own.isEmpty()
            && new Saying(own, words.who(), false).names(tale.words)
            && !tale.branches.isEmpty()
            && tale.branches.get(0).cause == null);
    Span span = span(rule);
    Name count = story.imply(words.denied() ? "failures" : "successes", span);
    AmountContext amount = rule.amount();
    Expression claim;
    if (amount instanceof AllAmountContext) {
      NoReading.unless(
          !words.denied()
              && !says(amount, "only")
              && (says(amount, "both")
                  ? times.is(2)
                  : number(amount) == null || whole(number(amount)) == whole(times)));
      claim = binary(Operator.EQUAL, count, times);
    } else {
      NoReading.unless(!says(amount, "neither", "either", "both"));
      claim = new AmountBuilder(story, new Face.Single(count, span), span).visit(amount);
    }
    if (told.add(new Name(count.text(), times.span()))) {
      Statement once = new Statement.Add(false, Literal.of(1, span), count, times.span());
      story.body.add(
          new Statement.Repeat(
              times,
              List.of(
                  when(unless(words.denied(), happens(tale.branches.get(0))), once, times.span())),
              times.span()));
    }
    return ask(claim, null, rule, rule.chanceNoun());
  }

  /** Of events that differ only in who or when: `it rains on at least one of the days`. */
  private Discourse howManyOfThem(TaleCountContext rule) {
    Saying words = Saying.of(rule.saying());
    Set<String> shared = new HashSet<>(words.stems());
    shared.removeAll(Set.of("day", "event", "occur", "happen"));
    NoReading.unless(
        tales.size() > 1
            && tales.stream()
                .allMatch(
                    tale ->
                        tale.words.stems().containsAll(shared)
                            && (tale.branches.isEmpty() || tale.branches.get(0).cause == null)));
    AmountContext amount = rule.amount();
    boolean every = amount instanceof AllAmountContext;
    NoReading.unless(
        (!says(amount, "both", "neither", "either") || tales.size() == 2)
            && (!words.denied() || amount instanceof BoundAmountContext));
    NoReading.unless(
        !every
            || (!says(amount, "only")
                && (number(amount) == null || whole(number(amount)) == tales.size())));
    Span span = span(rule);
    Expression count =
        joined(
            Operator.PLUS,
            tales.stream()
                .map(tale -> holds(new Saying(tale.words.stems(), "", words.denied()), 0))
                .toList());
    return ask(
        compared(count, amount, Literal.of(tales.size(), span)), null, rule, rule.chanceNoun());
  }

  private static Expression compared(Expression count, AmountContext amount, Literal all) {
    if (amount instanceof BoundAmountContext bounded) {
      return binary(
          AmountBuilder.quantifier(bounded.bound()).comparison(),
          count,
          NoReading.ifNull(number(amount)));
    } else if (amount instanceof OpenAmountContext) {
      return binary(
          says(amount, "more") ? Operator.AT_LEAST : Operator.AT_MOST,
          count,
          NoReading.ifNull(number(amount)));
    }
    NoReading.unless(amount instanceof AllAmountContext || amount instanceof NoAmountContext);
    return binary(
        Operator.EQUAL,
        count,
        amount instanceof AllAmountContext ? all : Literal.of(0, all.span()));
  }

  /** The first event that no question has used, since a sentence must not be dropped in silence. */
  @Nullable Span unused() {
    boolean asked =
        tales.stream().anyMatch(tale -> !tale.branches.isEmpty() && told.contains(tale.name))
            || story.implied.contains("successes")
            || story.implied.contains("failures");
    if (trials != null && !asked) {
      return trials.span();
    }
    return asked
        ? null
        : tales.stream()
            .filter(tale -> !tale.branches.isEmpty())
            .map(tale -> tale.name.span())
            .findFirst()
            .orElse(null);
  }
}
