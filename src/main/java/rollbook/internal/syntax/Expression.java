package rollbook.internal.syntax;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Operator.Level;

/** Something that has a value. Brackets leave no node. */
public sealed interface Expression
    permits Idiom,
        Expression.Literal,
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
        Expression.Answered,
        Phrase {
  Span span();

  /** How tightly it binds; most forms are closed at both ends, or end in a pool. */
  default Level level() {
    return Level.PHRASE;
  }

  <R> R accept(Visitor<R> visitor);

  /** Has a method for each form, so that a form which is not handled does not compile. */
  interface Visitor<R> {
    R visitLiteral(Literal node);

    R visitTruth(Truth node);

    R visitWord(Word node);

    R visitName(Name node);

    R visitArticle(Article node);

    R visitTheRoll(TheRoll node);

    R visitTheOutcome(TheOutcome node);

    R visitEndedIn(EndedIn node);

    R visitDice(Dice node);

    R visitJoin(Join node);

    R visitUnary(Unary node);

    R visitBinary(Binary node);

    R visitBetween(Between node);

    R visitIs(Is node);

    R visitConditional(Conditional node);

    R visitAdvantage(Advantage node);

    R visitCall(Call node);

    R visitAnswered(Answered node);

    R visitPhrase(Phrase node);

    R visitIdiom(Idiom node);
  }

  /** A number, in digits or as a word. The value of {@code 25%} is 0.25. */
  record Literal(BigDecimal value, boolean percent, Span span) implements Expression {
    @Override
    public Level level() {
      return value.signum() < 0 ? Level.NEGATIVE : Level.ATOM;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitLiteral(this);
    }

    public static Literal of(long value, Span span) {
      return new Literal(BigDecimal.valueOf(value), false, span);
    }

    public boolean is(long whole) {
      return value.compareTo(BigDecimal.valueOf(whole)) == 0;
    }
  }

  /** {@code true} or {@code false}. */
  record Truth(boolean value, Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTruth(this);
    }
  }

  /** Text in quotes. */
  record Word(String text, Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitWord(this);
    }
  }

  /** A name, or a one-word phrase such as {@code sum} that no name hides. */
  record Name(String text, Span span) implements Expression {
    @Override
    public Level level() {
      return Level.ATOM;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitName(this);
    }

    /** The same for every spelling of one name. */
    public String key() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  /** {@code a} or {@code an} as a count. */
  record Article(Span span) implements Expression {
    @Override
    public Level level() {
      return Level.ATOM;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitArticle(this);
    }
  }

  /** {@code the roll}. */
  record TheRoll(Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTheRoll(this);
    }
  }

  /** {@code outcome}, in a question. */
  record TheOutcome(Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitTheOutcome(this);
    }
  }

  /** {@code win}, {@code lose} or {@code tie}, in a question. */
  record EndedIn(String outcome, Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitEndedIn(this);
    }
  }

  /**
   * Dice in the usual notation.
   *
   * @param count null when none is written
   * @param sides null for Fate dice
   */
  record Dice(@Nullable Expression count, @Nullable Expression sides, Suffixes suffixes, Span span)
      implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitDice(this);
    }
  }

  /** Pools in square brackets. */
  record Join(List<Expression> parts, Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitJoin(this);
    }
  }

  /** An operator on one value. */
  record Unary(Kind kind, Expression operand, Span span) implements Expression {
    @Override
    public Level level() {
      return switch (kind) {
        case NOT -> Level.NOT;
        case NEGATIVE -> Level.NEGATIVE;
        case ROUNDED_DOWN, ROUNDED_UP -> Level.PRODUCT;
      };
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitUnary(this);
    }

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
      implements Expression {
    @Override
    public Level level() {
      return operator.level();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBinary(this);
    }
  }

  /** Both ends are included. */
  record Between(Expression value, Expression low, Expression high, Span span)
      implements Expression {
    @Override
    public Level level() {
      return Level.COMPARISON;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitBetween(this);
    }
  }

  /** {@code X is [not] FACES}. */
  record Is(Expression value, boolean negated, List<Face> faces, Span span) implements Expression {
    @Override
    public Level level() {
      return Level.COMPARISON;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitIs(this);
    }
  }

  /** {@code if C then A otherwise B}. */
  record Conditional(Expression condition, Expression then, Expression otherwise, Span span)
      implements Expression {
    @Override
    public Level level() {
      return Level.CONDITIONAL;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitConditional(this);
    }
  }

  /**
   * {@code X with advantage}, or with disadvantage.
   *
   * @param bracketed whether X stands in brackets
   */
  record Advantage(Expression value, boolean higher, boolean bracketed, Span span)
      implements Expression {
    @Override
    public Level level() {
      return Level.SUM;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAdvantage(this);
    }
  }

  /** A question in brackets, which stands for its answer. */
  record Answered(Query query, Span span) implements Expression {
    @Override
    public Level level() {
      return Level.ATOM;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitAnswered(this);
    }
  }

  /** A built-in function, a definition or a table, with brackets. */
  record Call(Name name, List<Expression> arguments, Span span) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitCall(this);
    }

    public static final List<String> BUILT_IN =
        Stream.of(BuiltIn.values()).map(BuiltIn::word).toList();
  }
}
