package rollbook.internal.parse.prose;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import rollbook.internal.parse.generated.ProseParser;
import rollbook.internal.parse.generated.ProseParser.CountContext;
import rollbook.internal.parse.generated.ProseParser.SignedContext;
import rollbook.internal.parse.generated.ProseParser.TimesContext;
import rollbook.internal.parse.token.Lexeme;
import rollbook.internal.parse.token.Scanner;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Statement;

/** Reads the words of a sentence's parse tree, and makes small pieces of syntax. */
final class Sentences {
  private Sentences() {}

  static Lexeme lexeme(TerminalNode node) {
    return (Lexeme) node.getSymbol();
  }

  static Span span(ParserRuleContext rule) {
    return ((Lexeme) rule.getStart()).span().to(((Lexeme) rule.getStop()).span());
  }

  static String first(ParserRuleContext rule) {
    return ((Lexeme) rule.getStart()).word();
  }

  static String last(ParserRuleContext rule) {
    return ((Lexeme) rule.getStop()).word();
  }

  /** Whether one of the words stands in the rule itself, and not in a rule inside it. */
  static boolean says(@Nullable ParserRuleContext rule, String... words) {
    return rule != null
        && rule.children != null
        && rule.children.stream()
            .anyMatch(
                child ->
                    child instanceof TerminalNode word
                        && !lexeme(word).is(ProseParser.NAME)
                        && lexeme(word).says(words));
  }

  /** Whether one of the words stands anywhere in the rule. */
  static boolean mentions(@Nullable ParserRuleContext rule, String... words) {
    return rule != null
        && (says(rule, words)
            || rule.getRuleContexts(ParserRuleContext.class).stream()
                .anyMatch(part -> mentions(part, words)));
  }

  /** Every rule of a kind, at any depth. */
  static <T extends ParserRuleContext> List<T> within(ParserRuleContext rule, Class<T> kind) {
    List<T> found = new ArrayList<>();
    for (ParserRuleContext part : rule.getRuleContexts(ParserRuleContext.class)) {
      if (kind.isInstance(part)) {
        found.add(kind.cast(part));
      }
      found.addAll(within(part, kind));
    }
    return found;
  }

  /** The rule's own first number or name; null if it has none. */
  static @Nullable Expression number(@Nullable ParserRuleContext rule) {
    for (ParseTree child :
        rule == null || rule.children == null ? List.<ParseTree>of() : rule.children) {
      if (child instanceof TerminalNode word
          && lexeme(word).is(ProseParser.NUMBER, ProseParser.NAME)) {
        return lexeme(word).is(ProseParser.NAME) ? name(lexeme(word)) : literal(word);
      }
    }
    return null;
  }

  /** A number, or the face of a plural. */
  static Literal literal(TerminalNode number) {
    String digits = lexeme(number).word();
    NoReading.unless(digits.length() < 19);
    return new Literal(new BigDecimal(digits), false, lexeme(number).span());
  }

  static long whole(@Nullable Expression number) {
    NoReading.unless(
        number instanceof Literal literal && literal.value().stripTrailingZeros().scale() <= 0);
    return ((Literal) Objects.requireNonNull(number)).value().longValue();
  }

  static boolean isOne(Expression count) {
    return count instanceof Literal literal && literal.is(1);
  }

  static Name name(Lexeme word) {
    return new Name(Scanner.composed(word.span().text()), word.span());
  }

  static Expression count(@Nullable CountContext count, Span otherwise) {
    Expression number = number(count);
    return number != null
        ? number
        : Literal.of(says(count, "pair") ? 2 : 1, count == null ? otherwise : span(count));
  }

  static Expression times(TimesContext times) {
    Expression number = number(times);
    return number != null
        ? number
        : Literal.of(says(times, "once") ? 1 : says(times, "twice") ? 2 : 3, span(times));
  }

  static Literal signed(SignedContext signed) {
    BigDecimal value = literal(signed.NUMBER()).value();
    return new Literal(says(signed, "-") ? value.negate() : value, false, span(signed));
  }

  /** A label as a face spells it: a letter and text in quotes keep their capitals. */
  static String spelled(ParserRuleContext label) {
    Lexeme word = (Lexeme) label.getStop();
    return word.is(ProseParser.LETTER) ? word.span().text() : word.word();
  }

  static Expression binary(Operator operator, Expression left, Expression right) {
    return new Expression.Binary(operator, left, right, left.span().to(right.span()));
  }

  static Expression joined(Operator operator, List<Expression> parts) {
    return parts.stream().reduce((left, right) -> binary(operator, left, right)).orElseThrow();
  }

  static Expression unless(boolean negated, Expression test) {
    return negated ? new Expression.Unary(Expression.Unary.Kind.NOT, test, test.span()) : test;
  }

  static Idiom idiom(Idiom.Form form, Span span, Expression... operands) {
    return new Idiom(form, List.of(operands), List.of(), span);
  }

  static Statement.If when(Expression condition, Statement then, Span span) {
    return new Statement.If(condition, List.of(then), List.of(), false, span);
  }

  /** Refuses words that can be read in several ways, with a wording for each. */
  static Refusal unclear(Span span, String message, String... readings) {
    return Refusal.at("two-readings", span, message, readings);
  }
}
