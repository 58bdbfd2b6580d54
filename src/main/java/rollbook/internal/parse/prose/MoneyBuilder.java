package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.binary;
import static rollbook.internal.parse.prose.Sentences.first;
import static rollbook.internal.parse.prose.Sentences.idiom;
import static rollbook.internal.parse.prose.Sentences.last;
import static rollbook.internal.parse.prose.Sentences.lexeme;
import static rollbook.internal.parse.prose.Sentences.literal;
import static rollbook.internal.parse.prose.Sentences.mentions;
import static rollbook.internal.parse.prose.Sentences.says;
import static rollbook.internal.parse.prose.Sentences.span;
import static rollbook.internal.parse.prose.Sentences.unclear;
import static rollbook.internal.parse.prose.Sentences.unless;
import static rollbook.internal.parse.prose.Sentences.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser.ActionContext;
import rollbook.internal.parse.generated.ProseParser.AwardContext;
import rollbook.internal.parse.generated.ProseParser.CashContext;
import rollbook.internal.parse.generated.ProseParser.ConditionContext;
import rollbook.internal.parse.generated.ProseParser.CostsContext;
import rollbook.internal.parse.generated.ProseParser.CountedContext;
import rollbook.internal.parse.generated.ProseParser.EachGoContext;
import rollbook.internal.parse.generated.ProseParser.EarningsContext;
import rollbook.internal.parse.generated.ProseParser.ElsePrizeContext;
import rollbook.internal.parse.generated.ProseParser.OtherwisePrizeContext;
import rollbook.internal.parse.generated.ProseParser.PrizeAfterContext;
import rollbook.internal.parse.generated.ProseParser.PrizeBeforeContext;
import rollbook.internal.parse.generated.ProseParser.StakeIsContext;
import rollbook.internal.parse.generated.ProseParser.StakesContext;
import rollbook.internal.parse.generated.ProseParser.TurnNounContext;
import rollbook.internal.parse.generated.ProseParser.WhoContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.source.Source;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Walk;

/**
 * Builds the stake and the prizes of ProseMoney.g4. Where a file has both pounds and pence, all is
 * in pounds.
 */
final class MoneyBuilder extends ProseBuilder<Discourse> {
  static final String PRIZES = "prizes";
  static final String STAKE = "stake";
  static final String PROFIT = "profit";
  private static final String WON = "prize_won";
  private static final Pattern LARGE_UNIT =
      Pattern.compile("(?im)^[^#\\n]*?([$\\u00A3\\u20AC]\\d|\\d *(pound|dollar|euro))");

  private final Source source;

  /** Whether every prize so far is paid for each die, so that they add up and do not overlap. */
  private boolean allForEach = true;

  /** The sentence that gives the stake. */
  private @Nullable ParserRuleContext staking;

  MoneyBuilder(Discourse story, Source source) {
    super(story);
    this.source = source;
  }

  boolean inLargeUnits() {
    return LARGE_UNIT.matcher(source.text()).find();
  }

  Literal amount(Lexeme money) {
    String digits = money.word().replaceAll("[^0-9.]", "");
    NoReading.unless(digits.length() < 19);
    return inUnits(new BigDecimal(digits), Character.isDigit(money.word().charAt(0)), money.span());
  }

  private Literal inUnits(BigDecimal amount, boolean small, Span span) {
    return new Literal(small && inLargeUnits() ? amount.movePointLeft(2) : amount, false, span);
  }

  Literal amount(CashContext cash) {
    return cash.MONEY() != null
        ? amount(lexeme(cash.MONEY()))
        : inUnits(literal(cash.NUMBER()).value(), says(cash, "pence", "cents"), span(cash));
  }

  /** Adds a step, and below it the profit so far, which takes the place of the one above. */
  private Discourse add(Statement step, Span span) {
    int last = story.body.size() - 1;
    if (last >= 0
        && story.body.get(last) instanceof Statement.Assign above
        && above.name().key().equals(PROFIT)) {
      story.body.remove(last);
    }
    story.body.add(step);
    if (story.implied.contains(PRIZES)) {
      Expression won = new Name(PRIZES, span);
      Span nowhere = new Span(source, span.end(), span.end());
      story.body.add(
          new Statement.Assign(
              story.imply(PROFIT, span),
              story.implied.contains(STAKE)
                  ? binary(Operator.MINUS, won, new Name(STAKE, span))
                  : won,
              nowhere));
    }
    return story;
  }

  private Discourse stake(
      CashContext cash, @Nullable ActionContext action, ParserRuleContext rule) {
    Span span = span(rule);
    NoReading.unless(!story.implied.contains(STAKE));
    staking = rule;
    add(new Statement.Assign(story.imply(STAKE, span), amount(cash), span), span);
    if (action != null) {
      new ActionBuilder(story).visit(action);
      story.roll.offered = true;
    }
    return story;
  }

  /** Refuses a stake that is paid once, if the words could charge it for each of several goes. */
  void requireOneStake(List<Statement> statements) {
    ParserRuleContext rule = staking;
    if (rule == null) {
      return;
    }
    boolean several =
        story.roll.severalGoes
            || Walk.statements(statements).stream()
                .anyMatch(
                    step -> step instanceof Statement.Repeat || step instanceof Statement.Loop);
    boolean eachRoll =
        Stream.concat(Stream.of(rule), rule.getRuleContexts(EachGoContext.class).stream())
            .anyMatch(part -> part.getRuleContext(TurnNounContext.class, 0) != null);
    boolean eachGo =
        allForEach && story.implied.contains(PRIZES) && mentions(rule, "go", "turn", "per", "each");
    if (several && (eachRoll || eachGo)) {
      throw unclear(
          span(rule),
          "This could be paid once, or for each of several goes.",
          "Give what they cost in all, as in `It costs £3 to play`.");
    }
  }

  @Override
  public Discourse visitCosts(CostsContext rule) {
    return stake(rule.cash(), rule.action(), rule);
  }

  @Override
  public Discourse visitStakeIs(StakeIsContext rule) {
    return stake(rule.cash(), null, rule);
  }

  @Override
  public Discourse visitStakes(StakesContext rule) {
    NoReading.unless(
        rule.who() == null || rule.who().WORD() == null || story.word(last(rule.who())) == null);
    if (rule.who() != null) {
      story.people.winner(last(rule.who()));
      story.people.actor(rule.who().pronoun() == null ? rule.who() : null, false);
    }
    return stake(rule.cash(), rule.action(), rule);
  }

  private Discourse prize(
      @Nullable ConditionContext when,
      boolean otherwise,
      @Nullable AwardContext award,
      ParserRuleContext rule) {
    Span span = span(rule);
    story.people.requireOne(rule);
    rule.getRuleContexts(WhoContext.class).forEach(who -> story.people.winner(last(who)));
    boolean first = !story.implied.contains(PRIZES);
    NoReading.unless(!(first && otherwise));
    if (when == null && (award == null || award.cash() == null)) {
      return story;
    }
    Expression times = when == null ? null : timesPaid(when, rule);
    Expression condition =
        times != null
            ? binary(Operator.MORE, times, Literal.of(0, span))
            : when == null ? null : condition(when);
    if (otherwise) {
      Expression none = unless(true, new Name(WON, span));
      condition = condition == null ? none : binary(Operator.AND, none, condition);
    }
    AwardContext given = Objects.requireNonNull(award);
    if (says(given, "pays") && rule.getRuleContext(WhoContext.class, 0) != null) {
      throw unclear(
          span(given),
          "This could be paid by the player, or to the player.",
          "For by the player, write `loses`.",
          "For to the player, write `wins`.");
    }
    story.roll.requireWhole(Walk.expressions(Objects.requireNonNull(condition)));
    boolean lost = says(given, "lose", "loses");
    if (lost && story.implied.contains(STAKE)) {
      throw unclear(
          span(given),
          "This loss could be the stake, or come on top of it.",
          "For the stake, write `wins nothing`.",
          "For more, leave out the stake, and give each gain and loss in full.");
    }
    Expression once = given.cash() == null ? Literal.of(0, span) : amount(given.cash());
    Expression amount = times == null ? once : binary(Operator.TIMES, once, times);
    allForEach &= times != null;
    if (first) {
      Span nowhere = new Span(source, span.start(), span.start());
      story.body.add(
          new Statement.Assign(story.imply(WON, span), new Expression.Truth(false, span), nowhere));
    }
    Statement paid =
        new Statement.Add(
            lost,
            first || otherwise || allForEach
                ? amount
                : idiom(Idiom.Form.PRIZE, span, amount, new Name(WON, span)),
            story.imply(PRIZES, span),
            span);
    Statement noted =
        new Statement.Assign(new Name(WON, span), new Expression.Truth(true, span), span);
    return add(
        new Statement.If(
            Objects.requireNonNull(condition), List.of(paid, noted), List.of(), true, span),
        span);
  }

  /** How many dice a prize `for each head` is paid on; null for a prize that is paid once. */
  private @Nullable Expression timesPaid(ConditionContext when, ParserRuleContext prize) {
    if (!first(when).matches("each|every") || says(prize, "if", "when")) {
      return null;
    }
    List<CountedContext> counted = within(when, CountedContext.class);
    NoReading.unless(
        counted.size() == 1
            && span(counted.get(0)).equals(span(when))
            && says(counted.get(0).amount(), "each", "every")
            && !ClaimBuilder.isNegated(counted.get(0).link()));
    return TraitBuilder.count(new HaulBuilder(story).counted(counted.get(0)));
  }

  @Override
  public Discourse visitOtherwisePrize(OtherwisePrizeContext rule) {
    return prize(null, true, rule.award(), rule);
  }

  @Override
  public Discourse visitElsePrize(ElsePrizeContext rule) {
    return prize(null, true, rule.award(), rule);
  }

  @Override
  public Discourse visitPrizeAfter(PrizeAfterContext rule) {
    return prize(rule.condition(), says(rule, "otherwise", "other"), rule.award(), rule);
  }

  @Override
  public Discourse visitPrizeBefore(PrizeBeforeContext rule) {
    return prize(rule.condition(), false, rule.award(), rule);
  }

  /** The value of `profit`, `loss` or `prize`. */
  Expression earnings(EarningsContext rule) {
    Span span = span(rule);
    boolean staked = story.implied.contains(STAKE);
    NoReading.unless(story.implied.contains(PRIZES) || (staked && story.names.contains("payout")));
    if (says(rule, "winnings") && staked && !says(rule, "net")) {
      throw unclear(
          span,
          "Winnings could be counted with the stake taken off, or without.",
          "With it taken off, write `profit`.",
          "Without, write `prize`.");
    }
    Expression won = new Name(story.implied.contains(PRIZES) ? PRIZES : "payout", span);
    if (says(rule, "prize", "payout") && !says(rule, "net")) {
      return won;
    }
    Expression profit = staked ? binary(Operator.MINUS, won, new Name(STAKE, span)) : won;
    return says(rule, "loss")
        ? new Expression.Unary(Expression.Unary.Kind.NEGATIVE, profit, span)
        : profit;
  }
}
