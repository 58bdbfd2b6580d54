package rollbook.internal.parse.tree;

import static rollbook.internal.parse.generated.RollbookLexer.OTHERWISE;

import java.math.BigDecimal;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.RollbookParser.WholeContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;

/** Reads spans, names and numbers from the parse tree. */
final class Nodes {
  private static final int MOST_DIGITS = 20_000;

  private Nodes() {}

  static Lexeme first(ParserRuleContext rule) {
    return (Lexeme) rule.getStart();
  }

  static Lexeme last(ParserRuleContext rule) {
    return (Lexeme) rule.getStop();
  }

  static boolean isOneToken(ParserRuleContext rule) {
    return rule.getStart().equals(rule.getStop());
  }

  static Lexeme lexeme(TerminalNode node) {
    return (Lexeme) node.getSymbol();
  }

  static String word(TerminalNode node) {
    return lexeme(node).word();
  }

  static @Nullable String optionalWord(@Nullable TerminalNode node) {
    return node == null ? null : word(node);
  }

  static Span span(ParserRuleContext rule) {
    return first(rule).span().to(last(rule).span());
  }

  /** The span of a statement, with any {@code the} or {@code otherwise} that starts its line. */
  static Span statementSpan(ParserRuleContext statement) {
    ParserRuleContext start = followsOtherwise(statement) ? line(statement) : statement;
    return first(start).spanWithThe().to(last(statement).span());
  }

  /** Whether the rule comes straight after an {@code otherwise} that starts its line. */
  static boolean followsOtherwise(ParserRuleContext rule) {
    return rule.getStart().getTokenIndex() == 1 && first(line(rule)).is(OTHERWISE);
  }

  private static ParserRuleContext line(ParserRuleContext rule) {
    return rule.getParent() == null ? rule : line(rule.getParent());
  }

  static Expression.Name name(Token token) {
    Span span = ((Lexeme) token).span();
    return new Expression.Name(Scanner.composed(span.text()), span);
  }

  static Expression.Name name(ParserRuleContext rule) {
    return name(rule.getStart());
  }

  static Expression.@Nullable Name optionalName(@Nullable ParserRuleContext rule) {
    return rule == null ? null : name(rule);
  }

  static Expression.Literal literal(String word, boolean negative, Span span) {
    if (word.length() > MOST_DIGITS) {
      throw Refusal.at(
          "limit",
          span,
          "This number is longer than the limit of " + Limits.grouped(MOST_DIGITS) + " digits.");
    }
    boolean percent = word.endsWith("%");
    BigDecimal value =
        percent
            ? new BigDecimal(word.substring(0, word.length() - 1)).movePointLeft(2)
            : new BigDecimal(word);
    return new Expression.Literal(negative ? value.negate() : value, percent, span);
  }

  static long whole(WholeContext whole) {
    return whole(word(whole.NUMERAL()), whole.MINUS() != null, span(whole));
  }

  static long whole(String word, boolean negative, Span span) {
    BigDecimal value = literal(word, negative, span).value();
    if (value.stripTrailingZeros().scale() > 0) {
      throw Refusal.at(
          "not-whole",
          span,
          "A whole number is needed here.",
          "For a share, take a whole number of hundredths and divide it by 100 where it is used.");
    }
    if (value.toBigInteger().bitLength() >= Long.SIZE) {
      throw Refusal.at(
          "limit",
          span,
          "This number is too large: the limit is " + Limits.grouped(Long.MAX_VALUE) + ".");
    }
    return value.longValue();
  }
}
