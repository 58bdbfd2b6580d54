package rollbook.internal.syntax;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;

/** Something that has a value. Brackets leave no node. */
public sealed interface Expression
    permits Expression.Literal,
        Expression.Truth,
        Expression.Word,
        Expression.Name,
        Expression.Article,
        Expression.TheRoll,
        Expression.TheOutcome,
        Expression.EndedIn,
        Expression.Dice,
        Expression.Join,
        Expression.Unary,
        Expression.Binary,
        Expression.Between,
        Expression.Is,
        Expression.Conditional,
        Expression.Advantage,
        Expression.Call,
        Phrase {
  Span span();

  /** A number, in digits or as a word. The value of {@code 25%} is 0.25. */
  record Literal(BigDecimal value, boolean percent, Span span) implements Expression {
    public static Literal of(long value, Span span) {
      return new Literal(BigDecimal.valueOf(value), false, span);
    }

    public boolean is(long whole) {
      return value.compareTo(BigDecimal.valueOf(whole)) == 0;
    }
  }

  /** {@code true} or {@code false}. */
  record Truth(boolean value, Span span) implements Expression {}

  /** Text in quotes. */
  record Word(String text, Span span) implements Expression {}

  /** A name, or a one-word phrase such as {@code sum} that no name hides. */
  record Name(String text, Span span) implements Expression {
    /** The same for every spelling of one name. */
    public String key() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  /** {@code a} or {@code an} as a count. */
  record Article(Span span) implements Expression {}

  /** {@code the roll}. */
  record TheRoll(Span span) implements Expression {}

  /** {@code outcome}, in a question. */
  record TheOutcome(Span span) implements Expression {}

  /** {@code win}, {@code lose} or {@code tie}, in a question. */
  record EndedIn(String outcome, Span span) implements Expression {}

  /**
   * Dice in the usual notation.
   *
   * @param count null when none is written
   * @param sides null for Fate dice
   */
  record Dice(@Nullable Expression count, @Nullable Expression sides, Suffixes suffixes, Span span)
      implements Expression {}

  /** Pools in square brackets. */
  record Join(List<Expression> parts, Span span) implements Expression {}

  /** An operator on one value. */
  record Unary(Kind kind, Expression operand, Span span) implements Expression {
    /** Which operator. */
    public enum Kind {
      NOT,
      NEGATIVE,
      ROUNDED_DOWN,
      ROUNDED_UP
    }
  }

  /** An operator on two values, as a symbol or in words. */
  record Binary(Operator operator, Expression left, Expression right, Span span)
      implements Expression {}

  /** Both ends are included. */
  record Between(Expression value, Expression low, Expression high, Span span)
      implements Expression {}

  /** {@code X is [not] FACES}. */
  record Is(Expression value, boolean negated, List<Face> faces, Span span) implements Expression {}

  /** {@code if C then A otherwise B}. */
  record Conditional(Expression condition, Expression then, Expression otherwise, Span span)
      implements Expression {}

  /**
   * {@code X with advantage}, or with disadvantage.
   *
   * @param bracketed whether X stands in brackets
   */
  record Advantage(Expression value, boolean higher, boolean bracketed, Span span)
      implements Expression {}

  /** A built-in function, a definition or a table, with brackets. */
  record Call(Name name, List<Expression> arguments, Span span) implements Expression {
    public static final List<String> BUILT_IN = List.of("min", "max", "abs", "floor", "ceil");
  }
}
