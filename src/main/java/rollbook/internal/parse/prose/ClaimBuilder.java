package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.joined;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.number;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.unless;
import static rollbook.internal.parse.prose.Sentences.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser;
import rollbook.internal.parse.generated.ProseParser.AddUpContext;
import rollbook.internal.parse.generated.ProseParser.AllAlikeContext;
import rollbook.internal.parse.generated.ProseParser.AllAmountContext;
import rollbook.internal.parse.generated.ProseParser.AllOfContext;
import rollbook.internal.parse.generated.ProseParser.AmountContext;
import rollbook.internal.parse.generated.ProseParser.BareContext;
import rollbook.internal.parse.generated.ProseParser.BoundAmountContext;
import rollbook.internal.parse.generated.ProseParser.ClaimContext;
import rollbook.internal.parse.generated.ProseParser.ComparedContext;
import rollbook.internal.parse.generated.ProseParser.ComparisonContext;
import rollbook.internal.parse.generated.ProseParser.ConditionContext;
import rollbook.internal.parse.generated.ProseParser.DeniedContext;
import rollbook.internal.parse.generated.ProseParser.DeviceSingleContext;
import rollbook.internal.parse.generated.ProseParser.EndingContext;
import rollbook.internal.parse.generated.ProseParser.EveryTimeContext;
import rollbook.internal.parse.generated.ProseParser.GettingContext;
import rollbook.internal.parse.generated.ProseParser.GroupContext;
import rollbook.internal.parse.generated.ProseParser.GroupedContext;
import rollbook.internal.parse.generated.ProseParser.ItTakesContext;
import rollbook.internal.parse.generated.ProseParser.LinkContext;
import rollbook.internal.parse.generated.ProseParser.LoneConditionContext;
import rollbook.internal.parse.generated.ProseParser.MatchingContext;
import rollbook.internal.parse.generated.ProseParser.NegationContext;
import rollbook.internal.parse.generated.ProseParser.NounContext;
import rollbook.internal.parse.generated.ProseParser.OnlySingleContext;
import rollbook.internal.parse.generated.ProseParser.PlainAmountContext;
import rollbook.internal.parse.generated.ProseParser.PlainContext;
import rollbook.internal.parse.generated.ProseParser.QuantifiedContext;
import rollbook.internal.parse.generated.ProseParser.RelatedContext;
import rollbook.internal.parse.generated.ProseParser.SamenessContext;
import rollbook.internal.parse.generated.ProseParser.SignContext;
import rollbook.internal.parse.generated.ProseParser.SingleValueContext;
import rollbook.internal.parse.generated.ProseParser.TestedContext;
import rollbook.internal.parse.generated.ProseParser.TheOtherContext;
import rollbook.internal.parse.generated.ProseParser.TurnsContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/** Builds the conditions of ProseClaims.g4 that have a subject, and joins them. */
final class ClaimBuilder extends ProseBuilder<Expression> {
  private final TraitBuilder traits;

  ClaimBuilder(Discourse story) {
    super(story);
    traits = new TraitBuilder(story);
  }

  static boolean isNegated(@Nullable LinkContext link) {
    return link != null
        && (link.negation() != null || says(link, "not", "isn't", "aren't", "wasn't"));
  }

  @Override
  public Expression visitCondition(ConditionContext rule) {
    new Ellipsis(story).refuseSharedWords(rule);
    List<ClaimContext> claims = rule.allOf().stream().flatMap(all -> all.claim().stream()).toList();
    for (int at = 1; at < claims.size(); at++) {
      ClaimContext before = claims.get(at - 1);
      // `sum = 7 or 11` is left to the plain grammar, which offers `is`.
      NoReading.unless(
          !(claims.get(at) instanceof BareContext number
              && number.getStart().equals(number.getStop())
              && number.getStop().getType() == ProseParser.NUMBER
              && !within(before, SignContext.class).isEmpty()));
      boolean denied =
          before.getRuleContext(NegationContext.class, 0) != null
              || before instanceof DeniedContext;
      if (denied
          && claims.get(at) instanceof BareContext next
          && next.negation() == null
          && !((Lexeme) next.getStop()).is(ProseParser.NAME)) {
        throw unclear(
            span(rule),
            "The `not` could be about the first part, or about all of it.",
            "Put brackets around what it is about: `not (red or blue)`.");
      }
    }
    boolean listed =
        rule.allOf().stream()
            .noneMatch(
                all ->
                    says(all, "but") || all.comma().stream().anyMatch(comma -> says(comma, "and")));
    if (rule.allOf().size() > 1 && listed) {
      return joined(Operator.OR, claims.stream().map(this::visit).toList());
    } else if (rule.allOf().size() > 1
        && claims.stream()
            .anyMatch(claim -> claim instanceof BareContext || claim instanceof GettingContext)) {
      throw unclear(
          span(rule),
          "With both `and` and `or`, it is unclear which parts go together.",
          "Put brackets around those that do.");
    }
    return joined(Operator.OR, rule.allOf().stream().map(this::visit).toList());
  }

  /** Plain counts, as in `one head and one tail`, describe one hand together. */
  @Override
  public Expression visitAllOf(AllOfContext rule) {
    List<Expression> claims = new ArrayList<>();
    List<Expression> hand = new ArrayList<>();
    for (ClaimContext written : rule.claim()) {
      Expression claim = visit(written);
      if (claim instanceof Idiom counts && counts.form() == Idiom.Form.HAND) {
        hand.addAll(counts.operands());
      } else {
        claims.add(claim);
      }
    }
    if (!hand.isEmpty()) {
      claims.add(0, new Idiom(Idiom.Form.HAND, hand, List.of(), span(rule)));
    }
    return joined(Operator.AND, claims);
  }

  @Override
  public Expression visitGrouped(GroupedContext rule) {
    return visit(rule.condition());
  }

  /** In `one is red and the other is blue`, the second half of a hand of two. */
  @Override
  public Expression visitTheOther(TheOtherContext rule) {
    story.requireNoun(rule.noun());
    List<ClaimContext> hand = rule.getParent().getRuleContexts(ClaimContext.class);
    NoReading.unless(
        hand.size() == 2
            && hand.get(0) instanceof QuantifiedContext one
            && one.amount() instanceof PlainAmountContext
            && first(one).equals("1")
            && !isNegated(rule.link()));
    Expression count = Objects.requireNonNullElse(number(rule), Literal.of(1, span(rule)));
    return new AmountBuilder(story, traits.traits(rule.traits()), span(rule))
        .has(Quantifier.PLAIN, count);
  }

  @Override
  public Expression visitMatching(MatchingContext rule) {
    story.requireNoun(rule.noun());
    Span span = span(rule);
    Expression same =
        idiom(
            Idiom.Form.SIZED,
            span,
            Literal.of(2, span),
            idiom(Idiom.Form.SAME, span, new Expression.Word("", span)));
    return ofGroup(rule.group(), null, unless(rule.negation() != null, same));
  }

  @Override
  public Expression visitDenied(DeniedContext rule) {
    return unless(true, visit(rule.claim()));
  }

  @Override
  public Expression visitEnding(EndingContext rule) {
    Span span = span(rule);
    // In `if total > 10, win`, the last word is what is done.
    NoReading.unless(
        !(rule.getParent().getParent().getParent() instanceof LoneConditionContext)
            || rule.getParent().getChildCount() == 1);
    NoReading.unless(
        rule.WORD() == null || (story.people.isPerson(first(rule)) && !story.people.areSeveral()));
    if (rule.WORD() != null || rule.pronoun() != null) {
      story.people.winner(first(rule));
    }
    boolean wins = says(rule, "win", "wins", "winning");
    String face = rule.getChildCount() == 1 ? story.word(last(rule)) : null;
    if (face != null) {
      return new HaulBuilder(story)
          .got(new Face.Single(new Expression.Word(face, span), span), span);
    } else if (!story.implied.contains(MoneyBuilder.PRIZES)) {
      NoReading.unless(!says(rule, "prize", "money"));
      return new Expression.EndedIn(wins ? "win" : says(rule, "tie") ? "tie" : "lose", span);
    }
    NoReading.unless(wins ? !says(rule, "money") : says(rule, "money") && !says(rule, "tie"));
    return binary(
        wins ? Operator.MORE : Operator.LESS,
        new Name(wins ? MoneyBuilder.PRIZES : MoneyBuilder.PROFIT, span),
        Literal.of(0, span));
  }

  private Expression tries(AmountContext amount, Span span) {
    Expression tries = new ValueBuilder(story).tries(span);
    return amount instanceof PlainAmountContext
        ? binary(Operator.EQUAL, tries, NoReading.ifNull(number(amount)))
        : new AmountBuilder(story, new Face.Single(tries, span), span).visit(amount);
  }

  @Override
  public Expression visitTurns(TurnsContext rule) {
    return tries(rule.amount(), span(rule));
  }

  @Override
  public Expression visitItTakes(ItTakesContext rule) {
    return tries(rule.amount(), span(rule));
  }

  @Override
  public Expression visitAddUp(AddUpContext rule) {
    return is(
        ValueBuilder.sized(rule, new Phrase.Read(Phrase.Read.What.SUM, null, span(rule))),
        rule.negation() != null,
        traits.traits(rule.traits()),
        span(rule));
  }

  static Expression is(Expression subject, boolean negated, Face face, Span span) {
    if (subject instanceof Idiom one && one.form() == Idiom.Form.ONE) {
      return new Idiom(
          Idiom.Form.ONE,
          List.of(),
          List.of(negated ? TraitBuilder.not(face) : face),
          subject.span());
    }
    return new Expression.Is(subject, negated, List.of(face), span);
  }

  @Override
  public Expression visitQuantified(QuantifiedContext rule) {
    AmountContext amount = rule.amount();
    boolean negated = isNegated(rule.link());
    boolean every = amount instanceof AllAmountContext;
    Expression claim;
    if (rule.predicate().sameness() == null) {
      if (negated && (every || rule.both() != null)) {
        throw notAll(span(rule));
      }
      Face face = traits.traits(rule.predicate().traits());
      NoReading.unless(TraitBuilder.name(face) == null);
      claim =
          new AmountBuilder(story, negated ? TraitBuilder.not(face) : face, span(rule))
              .visit(amount);
    } else if (every || (amount instanceof PlainAmountContext && !says(amount, "any"))) {
      claim =
          ValueBuilder.sized(
              amount,
              unless(negated, alike(rule.predicate().sameness(), every || rule.both() != null)));
    } else {
      boolean atLeast =
          says(amount, "any")
              || (amount instanceof BoundAmountContext bounded && says(bounded.bound(), "least"))
              || says(amount, "more");
      NoReading.unless(atLeast && !negated && !says(rule.predicate().sameness(), "different"));
      claim = new Phrase.OfAKind(NoReading.ifNull(number(amount)), null, span(rule));
    }
    return ofGroup(rule.group(), rule.everyTime(), claim);
  }

  private static Refusal notAll(Span span) {
    return unclear(
        span,
        "This could mean that none is, or that not every one is.",
        "For none, write `none are ...`.",
        "For not every one, write `not (all are ...)`.");
  }

  /** The claim, for a roll that must be just the things and the number that the words say. */
  private Expression ofGroup(
      @Nullable GroupContext group, @Nullable EveryTimeContext times, Expression claim) {
    NounContext noun = group == null ? null : group.noun();
    story.requireNoun(noun);
    NoReading.unless(
        noun == null
            || noun.deviceNoun() == null
            || story.roll.parts().stream()
                .allMatch(part -> ValueBuilder.isOf(noun.deviceNoun(), part))
            || story.roll.isSplit()
            || story.bag != null);
    Expression sized = group == null ? claim : ValueBuilder.sized(group, claim);
    return times == null ? sized : ValueBuilder.sized(times, sized);
  }

  /** `all` says that `different` is about every pair of them. */
  static Expression alike(SamenessContext rule, boolean all) {
    Span span = span(rule);
    Expression kind =
        new Expression.Word(rule.kindNoun() == null ? "" : last(rule.kindNoun()), span);
    return idiom(
        !says(rule, "different")
            ? Idiom.Form.SAME
            : all ? Idiom.Form.ALL_DIFFERENT : Idiom.Form.DIFFERENT,
        span,
        kind);
  }

  @Override
  public Expression visitAllAlike(AllAlikeContext rule) {
    boolean negated = isNegated(rule.link());
    boolean after =
        !rule.both().isEmpty()
            && rule.both(0).getStart().getTokenIndex() > rule.link().getStart().getTokenIndex();
    Expression claim;
    if (rule.predicate().sameness() != null) {
      claim = alike(rule.predicate().sameness(), !rule.both().isEmpty());
    } else if (negated && !after) {
      throw notAll(span(rule));
    } else {
      claim =
          new AmountBuilder(story, traits.traits(rule.predicate().traits()), span(rule))
              .has(Quantifier.ALL, null);
    }
    return ofGroup(
        rule.group(), rule.everyTime(), ValueBuilder.sized(rule, unless(negated, claim)));
  }

  @Override
  public Expression visitTested(TestedContext rule) {
    Span span = span(rule);
    Face face = traits.traits(rule.traits());
    boolean negated = isNegated(rule.link()) || rule.negation() != null;
    Expression subject =
        rule.value() != null
            ? value(rule.value())
            : story.roll.combined ? new Name(Discourse.RESULT, span) : idiom(Idiom.Form.ONE, span);
    boolean plural =
        rule.value() instanceof SingleValueContext single
            && (single.single() instanceof OnlySingleContext
                || single.single() instanceof DeviceSingleContext)
            && !(subject instanceof Phrase)
            && (mentions(rule.link(), "are", "were", "aren't")
                || within(single, NounContext.class).stream()
                    .anyMatch(noun -> last(noun).matches(".*[^s]s")));
    plural |= rule.everyTime() != null;
    if (plural && negated) {
      throw notAll(span);
    }
    NoReading.unless(
        rule.everyTime() == null || (subject instanceof Idiom one && one.form() == Idiom.Form.ONE));
    return plural
        ? ofGroup(
            null, rule.everyTime(), new AmountBuilder(story, face, span).has(Quantifier.ALL, null))
        : is(subject, negated, face, span);
  }

  @Override
  public Expression visitCompared(ComparedContext rule) {
    ComparisonContext how = rule.comparison();
    Operator operator =
        how.sign() != null
            ? TraitBuilder.operator(how.sign())
            : how.order() != null
                ? TraitBuilder.operator(how.order())
                : says(how, "beats", "exceeds") ? Operator.MORE : Operator.EQUAL;
    return unless(
        isNegated(how.link()), binary(operator, value(rule.value(0)), value(rule.value(1))));
  }

  @Override
  public Expression visitRelated(RelatedContext rule) {
    Operator operator =
        rule.relation() != null
            ? (TraitBuilder.isUp(rule.relation()) ? Operator.MORE : Operator.LESS)
            : says(rule, "same") ? Operator.EQUAL : Operator.NOT_EQUAL;
    // Faces with several words are equal only if all their words are.
    NoReading.unless(
        story.things.stream()
            .flatMap(thing -> thing.sides.stream())
            .noneMatch(side -> side.face() instanceof Expression.Binary));
    return unless(
        isNegated(rule.link()), binary(operator, value(rule.value(0)), value(rule.value(1))));
  }

  @Override
  public Expression visitGetting(GettingContext rule) {
    // `It does not land on heads both times` could mean never, or not always.
    NoReading.unless(!(first(rule).equals("it") && isNegated(rule.link())));
    return unless(
        rule.negation() != null || isNegated(rule.link()),
        new HaulBuilder(story).visit(rule.haul()));
  }

  @Override
  public Expression visitBare(BareContext rule) {
    TestedContext earlier = new Ellipsis(story).subjectOf(rule);
    if (earlier != null) {
      Face face = traits.trait(((PlainContext) rule.haul()).trait());
      return is(value(earlier.value()), rule.negation() != null, face, span(rule));
    }
    return unless(rule.negation() != null, new HaulBuilder(story).visit(rule.haul()));
  }
}
