package rollbook.internal.check.resolve;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Statement;
import rollbook.internal.syntax.Statement.Rule;

/**
 * A scoring rule with its names resolved.
 *
 * @param statement the rule, or the one-line {@code if} around it
 * @param guard the condition of that {@code if}
 * @param trigger null if what starts the rule is no phrase
 * @param points null for {@code cancel}
 */
public record ScoringRule(
    Statement statement,
    Rule rule,
    @Nullable Expression guard,
    @Nullable Phrase trigger,
    @Nullable Points points) {
  /** What a rule adds to a tally, or takes from it. */
  public record Points(Expression amount, Name tally) {}

  /** The rule that a statement is, with or without an {@code if} on its line; else null. */
  public static @Nullable ScoringRule of(Statement statement, FileSymbols file) {
    Statement.If guarded =
        statement instanceof Statement.If branch && !branch.block() && branch.otherwise().isEmpty()
            ? branch
            : null;
    if (!((guarded == null ? statement : guarded.then().get(0)) instanceof Rule rule)) {
      return null;
    }
    Expression amount = rule.amount();
    Name tally = tally(rule, file);
    if (amount != null && rule.tally() != null && file.namesDice(rule.tally())) {
      amount = endingInDice(amount, rule.tally());
    }
    return new ScoringRule(
        statement,
        rule,
        guarded == null ? null : guarded.condition(),
        trigger(rule),
        amount == null || tally == null ? null : new Points(amount, tally));
  }

  public Span span() {
    return rule.span();
  }

  /** The text after the trigger. */
  public String effect() {
    return new Span(span().source(), rule.trigger().span().end(), span().end())
        .text()
        .replaceFirst("^[\\s)]*", "");
  }

  public static boolean readsTheRoll(Rule rule) {
    return !(rule.trigger() instanceof Phrase phrase) || phrase.pool() == null;
  }

  /** A bare {@code heads} or {@code two heads} is a phrase here, whatever names are set. */
  private static @Nullable Phrase trigger(Rule rule) {
    if (rule.trigger() instanceof Phrase.Several several) {
      return CoinSide.of(several.thing()) == null ? null : BareWords.asHas(several);
    }
    return rule.trigger() instanceof Name name
        ? BareWords.phrase(name)
        : rule.trigger() instanceof Phrase phrase ? phrase : null;
  }

  static @Nullable Name tally(Rule rule, FileSymbols file) {
    Name named = rule.tally();
    if (rule.amount() == null) {
      return null;
    }
    return named == null || file.namesDice(named) || file.isModifier(named)
        ? new Name(rule.verb().tally(), rule.span())
        : named;
  }

  /** The amount, with the die that the name after it has turned out to be. */
  private static Expression endingInDice(Expression amount, Name die) {
    Span span = amount.span().to(die.span());
    boolean bracketed =
        new Span(span.source(), /* start= */ amount.span().end(), /* end= */ die.span().start())
            .text()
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
}
