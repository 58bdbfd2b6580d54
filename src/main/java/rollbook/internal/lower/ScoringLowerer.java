package rollbook.internal.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import rollbook.internal.check.resolve.ScoringRule;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;

/** Lowers the scoring rules that stand together, which apply at once. */
final class ScoringLowerer {
  private final FrameLowerer frame;
  private final List<Stmt> out;
  private final Map<Variable, Expr> points = new LinkedHashMap<>();
  private final Map<Variable, Expr> voided = new HashMap<>();

  /**
   * Whether results go into slots as they are found, rather than into one expression for the tally.
   */
  private boolean stepwise;

  private Expr anyFired = ExprBuilder.ZERO;

  ScoringLowerer(FrameLowerer frame, List<Stmt> out) {
    this.frame = frame;
    this.out = out;
  }

  void apply(List<ScoringRule> rules) {
    Map<Variable, Span> firstRules = new LinkedHashMap<>();
    for (ScoringRule rule : rules) {
      if (rule.points() != null) {
        firstRules.putIfAbsent(frame.body.scope().target(rule.points().tally()), rule.span());
      }
    }
    firstRules.keySet().forEach(tally -> points.put(tally, ExprBuilder.ZERO));
    boolean otherwise = rules.stream().anyMatch(rule -> rule.rule().otherwise());
    stepwise = otherwise || frame.narrating || points.size() > 1;
    rules.forEach(rule -> rule(rule, otherwise));
    firstRules.forEach(
        (tally, span) -> {
          Expr added =
              ExprBuilder.choose(
                  voided.getOrDefault(tally, ExprBuilder.ZERO),
                  ExprBuilder.ZERO,
                  Objects.requireNonNull(points.get(tally)));
          frame.storeNumber(
              tally, ExprBuilder.binary(BinaryOp.ADD, frame.load(tally), added, span), span, out);
          frame.tellValue(out, rules.get(rules.size() - 1).span(), tally.name() + " is", tally);
        });
  }

  private Expr kept(Expr value) {
    return stepwise && !(value instanceof Expr.Const) ? frame.stored(value, out) : value;
  }

  private void rule(ScoringRule rule, boolean firingsMatter) {
    Span span = rule.span();
    Phrase trigger = Objects.requireNonNull(rule.trigger());
    Expr applies =
        ExprBuilder.and(
            rule.rule().otherwise() ? ExprBuilder.not(anyFired) : ExprBuilder.ONE,
            rule.guard() == null ? ExprBuilder.ONE : frame.value(rule.guard()));
    Expr times = kept(ExprBuilder.choose(applies, frame.value(trigger), ExprBuilder.ZERO));
    Expr fired =
        trigger.isTest()
            ? times
            : ExprBuilder.binary(BinaryOp.AT_LEAST, times, ExprBuilder.ONE, span);
    anyFired = firingsMatter ? kept(ExprBuilder.or(anyFired, fired)) : anyFired;
    List<Stmt> telling =
        rule.points() == null
            ? cancel(rule, fired)
            : add(rule, rule.points(), times, trigger.isTest());
    if (frame.narrating) {
      ExprBuilder.branch(out, fired, telling, List.of());
    }
  }

  private static String fires(ScoringRule rule) {
    return FrameLowerer.told("`" + rule.span().text() + "` fires");
  }

  /** Voids the tallies, and gives the narration. */
  private List<Stmt> cancel(ScoringRule rule, Expr fired) {
    Name named = rule.rule().tally();
    for (Variable tally :
        named == null ? points.keySet() : Set.of(frame.body.scope().target(named))) {
      voided.merge(tally, fired, ExprBuilder::or);
    }
    List<Stmt> telling = new ArrayList<>();
    frame.tell(
        telling,
        rule.span(),
        fires(rule)
            + ", so these rules add nothing"
            + (named == null ? "" : " to " + named.text()));
    return telling;
  }

  /** Adds the rule's points, and gives the narration. */
  private List<Stmt> add(ScoringRule rule, ScoringRule.Points given, Expr times, boolean once) {
    Span span = rule.span();
    Variable tally = frame.body.scope().target(given.tally());
    Expr worth = kept(worth(times, once, given.amount()));
    boolean cost = rule.rule().verb() == Statement.Verb.COST;
    points.merge(
        tally,
        worth,
        (before, more) ->
            cost
                ? ExprBuilder.binary(BinaryOp.SUBTRACT, before, more, span)
                : ExprBuilder.plus(before, more, span));
    String effect = (cost ? " and takes %s from " : " and adds %s to ") + tally.name();
    Shown amount = new Shown("", worth, Shown.Style.NUMBER);
    List<Stmt> telling = new ArrayList<>();
    ExprBuilder.branch(
        telling,
        ExprBuilder.binary(BinaryOp.EQUAL, times, ExprBuilder.ONE, span),
        List.of(new Stmt.Tell(span, fires(rule) + (once ? "" : " once") + effect, List.of(amount))),
        List.of(
            new Stmt.Tell(
                span,
                fires(rule) + " %s times" + effect,
                List.of(new Shown("", times, Shown.Style.NUMBER), amount))));
    return telling;
  }

  /** What a rule adds when it fires so many times, with any dice rolled anew each time. */
  private Expr worth(Expr times, boolean once, Expression written) {
    Span span = written.span();
    Expr value = frame.value(written);
    Expr amount = frame.summed(value, frame.body.type(written), span);
    if (once) {
      return ExprBuilder.choose(times, amount, ExprBuilder.ZERO);
    } else if (amount instanceof Expr.Const) {
      return ExprBuilder.is(amount, 1)
          ? times
          : ExprBuilder.binary(BinaryOp.MULTIPLY, times, amount, span);
    } else if (frame.body.dicePlaces(written) == 0) {
      Bindings lets = new Bindings(frame);
      Expr count = lets.shared(times);
      return lets.around(
          ExprBuilder.choose(
              ExprBuilder.binary(BinaryOp.AT_LEAST, count, ExprBuilder.ONE, span),
              ExprBuilder.binary(BinaryOp.MULTIPLY, count, amount, span),
              ExprBuilder.ZERO));
    } else if (amount.type() == Type.WHOLE) {
      Die die =
          value instanceof Expr.Dice dice
                  && ExprBuilder.is(dice.count(), 1)
                  && !frame.body.type(written).showsWords()
              ? dice.die()
              : new Die.Computed(amount);
      return new Expr.Measure(new Expr.Dice(times, die, span), Reading.SUM, span);
    }
    // No die has a fraction for a face, so these are added up one by one.
    Expr.Load sum = new Expr.Load(frame.temporary(Type.FRACTION), Type.FRACTION);
    out.add(new Stmt.Assign(sum.slot(), ExprBuilder.ZERO));
    new StatementLowerer(frame, out)
        .counted(
            ExprBuilder.ONE,
            times,
            span,
            counter -> List.of(new Stmt.Assign(sum.slot(), ExprBuilder.plus(sum, amount, span))));
    return sum;
  }
}
