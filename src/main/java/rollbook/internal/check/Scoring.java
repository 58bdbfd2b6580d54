package rollbook.internal.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;

/** Lowers the scoring rules that stand together, which apply at once. */
final class Scoring {
  private final Frame frame;
  private final Outline outline;
  private final List<Stmt> out;
  private final Map<Variable, Expr> points = new LinkedHashMap<>();
  private final Map<Variable, Expr> voided = new LinkedHashMap<>();

  /**
   * Whether results go into slots as they are found, rather than into one expression for the tally.
   */
  private boolean stepwise;

  private Expr anyFired = Core.ZERO;

  Scoring(Frame frame, List<Stmt> out) {
    this.frame = frame;
    this.outline = frame.lowering.outline;
    this.out = out;
  }

  /** The rule that a statement is, with or without an {@code if} on its line; else null. */
  static @Nullable Rule ruleOf(Statement statement) {
    Statement inner =
        statement instanceof Statement.If guarded
                && !guarded.block()
                && guarded.otherwise().isEmpty()
            ? guarded.then().get(0)
            : statement;
    return inner instanceof Rule rule ? rule : null;
  }

  static boolean readsTheRoll(Rule rule) {
    return !(rule.trigger() instanceof Phrase phrase) || phrase.pool() == null;
  }

  /** The tally of a rule that adds points. */
  static Name tally(Rule rule, Outline outline) {
    Name named = rule.tally();
    return named == null || outline.namesDice(named)
        ? new Name(rule.verb().tally(), rule.span())
        : named;
  }

  /** The amount of a rule that adds points, with the die that its last name may be. */
  static Expression amount(Rule rule, Outline outline) {
    Expression amount = Objects.requireNonNull(rule.amount());
    return rule.tally() != null && outline.namesDice(rule.tally())
        ? endingInDice(amount, rule.tally())
        : amount;
  }

  private static Expression endingInDice(Expression amount, Name die) {
    Span span = amount.span().to(die.span());
    boolean bracketed =
        amount
            .span()
            .source()
            .text()
            .substring(amount.span().end(), die.span().start())
            .contains(")");
    if (!bracketed && amount instanceof Expression.Binary binary) {
      return new Expression.Binary(
          binary.operator(), binary.left(), endingInDice(binary.right(), die), span);
    } else if (!bracketed
        && amount instanceof Expression.Unary unary
        && unary.kind() == Expression.Unary.Kind.NEGATIVE) {
      return new Expression.Unary(unary.kind(), endingInDice(unary.operand(), die), span);
    }
    boolean article = !bracketed && amount instanceof Name name && name.key().equals("a");
    return new Phrase.Several(
        article ? new Expression.Article(amount.span()) : amount, die, null, span);
  }

  void apply(List<Statement> statements) {
    List<Rule> rules =
        statements.stream().map(statement -> Objects.requireNonNull(ruleOf(statement))).toList();
    for (Rule rule : rules) {
      stepwise |= rule.otherwise();
      if (rule.amount() != null) {
        frame.attempt(
            () -> points.putIfAbsent(frame.values.names.target(tally(rule, outline)), Core.ZERO));
      }
    }
    boolean otherwise = stepwise;
    stepwise |= frame.narrating || points.size() > 1;
    frame.attempt(() -> checkTogether(rules));
    for (int at = 0; at < rules.size(); at++) {
      Rule rule = rules.get(at);
      Expression guard =
          statements.get(at) instanceof Statement.If guarded ? guarded.condition() : null;
      frame.attempt(() -> rule(rule, guard, otherwise));
    }
    Span span = rules.get(0).span();
    for (Map.Entry<Variable, Expr> entry : points.entrySet()) {
      Variable tally = entry.getKey();
      Expr before = frame.read(tally, tally.kind, span).number(span);
      Expr added = Core.choose(voided.getOrDefault(tally, Core.ZERO), Core.ZERO, entry.getValue());
      Span first =
          rules.stream()
              .filter(
                  rule ->
                      rule.amount() != null
                          && tally(rule, outline).text().equalsIgnoreCase(tally.name))
              .findFirst()
              .orElse(rules.get(0))
              .span();
      frame.store(tally, Value.number(Core.binary(BinaryOp.ADD, before, added, first)), first, out);
      Steps.tellValue(frame, tally, tally.name + " is", rules.get(rules.size() - 1).span(), out);
    }
  }

  private void checkTogether(List<Rule> rules) {
    Rule first = rules.get(0);
    Span cancel =
        rules.stream()
            .filter(rule -> rule.amount() == null)
            .map(Rule::span)
            .findFirst()
            .orElse(null);
    if (outline.hasUnreadText()) {
      return;
    }
    Flow flow = frame.flow;
    Span parted = cancel != null && flow.scored != null ? cancel : flow.cancelled;
    Span other = flow.scored;
    if (rules.stream().anyMatch(Scoring::readsTheRoll)) {
      flow.scored = other == null ? first.span() : other;
      flow.cancelled = points.isEmpty() ? null : cancel;
      if (parted != null && other != null) {
        throw Refusal.at(
            "parted-cancel",
            parted,
            "This `cancel` is parted from the rule on line "
                + (parted.equals(cancel) ? other : first.span()).line()
                + ", which scores the same roll, so it is unclear what it cancels.",
            "Put the scoring rules of one roll together, with no other statement between them. A"
                + " rule may end in `if C`.");
      }
    }
    if (cancel != null && points.isEmpty()) {
      throw Refusal.at(
          "parted-cancel",
          cancel,
          "`cancel` voids what the scoring rules beside it add, and none stands beside it.",
          "Put it next to them, or set the name outright: `damage = 0 if three 1s`.");
    } else if (first.otherwise()) {
      throw Refusal.at(
          "stray-otherwise",
          first.span(),
          "No scoring rule stands right above this `otherwise`.",
          "Move it below the rules that it gives way to, or leave `otherwise` out.");
    }
  }

  private Expr kept(Expr value) {
    return stepwise && !(value instanceof Expr.Const) ? frame.stored(value, out) : value;
  }

  private void rule(Rule rule, @Nullable Expression guard, boolean firingsMatter) {
    Span span = rule.span();
    Expr applies =
        Core.and(
            rule.otherwise() ? Core.not(anyFired) : Core.ONE,
            guard == null ? Core.ONE : frame.values.truth(guard));
    Value trigger = Triggers.lower(rule, frame);
    boolean once = trigger.kind().isTruth();
    Expr times = kept(Core.choose(applies, trigger.expr(), Core.ZERO));
    Expr fired = once ? times : Core.binary(BinaryOp.AT_LEAST, times, Core.ONE, span);
    anyFired = firingsMatter ? kept(Core.or(anyFired, fired)) : anyFired;
    String told = Frame.told("`" + span.text() + "`");
    List<Stmt> telling = new ArrayList<>();
    if (rule.amount() == null) {
      for (Variable tally : cancelled(rule)) {
        voided.put(tally, Core.or(voided.getOrDefault(tally, Core.ZERO), fired));
      }
      frame.tell(
          telling,
          span,
          told
              + " fires, so these rules add nothing"
              + (rule.tally() == null ? "" : " to " + rule.tally().text()));
    } else {
      Variable tally = frame.values.names.target(tally(rule, outline));
      Expr worth = kept(worth(times, once, amount(rule, outline)));
      boolean cost = rule.verb() == Statement.Verb.COST;
      Expr before = points.getOrDefault(tally, Core.ZERO);
      points.put(
          tally,
          cost
              ? Core.binary(BinaryOp.SUBTRACT, before, worth, span)
              : Core.plus(before, worth, span));
      if (frame.narrating) {
        String effect = cost ? " and takes %s from " + tally.name : " and adds %s to " + tally.name;
        Shown amount = new Shown("", worth, Shown.Style.NUMBER);
        Stmt one =
            new Stmt.Tell(span, told + " fires" + (once ? "" : " once") + effect, List.of(amount));
        Stmt many =
            new Stmt.Tell(
                span,
                told + " fires %s times" + effect,
                List.of(new Shown("", times, Shown.Style.NUMBER), amount));
        Core.branch(
            telling,
            Core.binary(BinaryOp.EQUAL, times, Core.ONE, span),
            List.of(one),
            List.of(many));
      }
    }
    if (frame.narrating) {
      Core.branch(out, fired, telling, List.of());
    }
  }

  private Collection<Variable> cancelled(Rule rule) {
    Name named = rule.tally();
    if (named == null || points.isEmpty() || outline.hasUnreadText()) {
      return points.keySet();
    }
    Variable tally = frame.names.containsKey(named.key()) ? frame.variable(named.key()) : null;
    if (tally == null || !points.containsKey(tally)) {
      List<String> names = points.keySet().stream().map(variable -> variable.name).toList();
      throw Refusal.at(
          "unknown-name",
          named.span(),
          "None of these rules adds to `" + named.text() + "`.",
          Spelling.didYouMean(
              named.text(),
              names,
              "To cancel all that they add, write `cancel` alone; for one tally, `cancel "
                  + names.get(0)
                  + "`."));
    }
    return List.of(tally);
  }

  /** What a rule adds when it fires so many times, with any dice rolled anew each time. */
  private Expr worth(Expr times, boolean once, Expression written) {
    Span span = written.span();
    int before = frame.dicePlaces;
    Value value = frame.values.of(written);
    Expr amount = value.number(span);
    if (once) {
      return Core.choose(times, amount, Core.ZERO);
    } else if (amount instanceof Expr.Const) {
      return Core.is(amount, 1) ? times : Core.binary(BinaryOp.MULTIPLY, times, amount, span);
    } else if (frame.dicePlaces == before) {
      Lets lets = new Lets(frame);
      Expr count = lets.shared(times);
      return lets.around(
          Core.choose(
              Core.binary(BinaryOp.AT_LEAST, count, Core.ONE, span),
              Core.binary(BinaryOp.MULTIPLY, count, amount, span),
              Core.ZERO));
    } else if (amount.type() == Type.WHOLE) {
      Die die =
          value.expr() instanceof Expr.Dice dice && Core.is(dice.count(), 1)
              ? dice.die()
              : new Die.Computed(amount);
      return new Expr.Measure(new Expr.Dice(times, die, span), Reading.SUM, span);
    }
    // No die has a fraction for a face, so these are added up one by one.
    Expr.Load left = frame.stored(times, out);
    Expr.Load sum = new Expr.Load(frame.temporary(Type.FRACTION), Type.FRACTION);
    out.add(new Stmt.Assign(sum.slot(), Core.ZERO));
    out.add(
        new Stmt.Loop(
            List.of(
                new Stmt.If(
                    Core.binary(BinaryOp.AT_MOST, left, Core.ZERO, span),
                    List.of(new Stmt.Break()),
                    List.of()),
                new Stmt.Assign(left.slot(), Core.binary(BinaryOp.SUBTRACT, left, Core.ONE, span)),
                new Stmt.Assign(sum.slot(), Core.plus(sum, amount, span))),
            span));
    return sum;
  }
}
